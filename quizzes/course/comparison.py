"""The rule sets side by side, read from `RULE_SETS`."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from quizzes.mahjong.rules import RULE_SETS, Rules
from quizzes.words.rules import RULE_SET_USERS
from quizzes.words.yaku import LIMIT_NAMES

CHECKED = ("online", "online-sanma")  # against game records; the others are second-hand


class ComparedRules(NamedTuple):
    rules: Rules
    cells: list[str]  # "" where we could not confirm the rule
    checked: bool

    @property
    def users(self) -> str:
        return str(RULE_SET_USERS[self.rules.base])

    @property
    def options(self) -> list[tuple[str, str]]:
        return list(zip(headings(), self.cells, strict=True))


def headings() -> list[str]:
    return [
        gettext("Red fives"),
        gettext("Kan dora"),
        gettext("Ura dora"),
        gettext("Kan ura"),
        gettext("An open kan's indicator"),
        gettext("13 han or more"),
        gettext("Rounding up to mangan"),
        gettext("A pair of double winds"),
        gettext("Two yakuman in one hand"),
        gettext("Ippatsu"),
    ]


def rows() -> list[ComparedRules]:
    return [ComparedRules(rules, _cells(rules), rules.base in CHECKED) for rules in RULE_SETS.values()]


def _cells(rules: Rules) -> list[str]:
    used = {True: pgettext("a rule is used", "Yes"), False: pgettext("a rule is used", "No")}
    turned = {"late": gettext("Turned late"), "at-once": gettext("Turned at once")}
    return [
        str(rules.red_fives),
        *(used[each] for each in (rules.kan_dora, rules.ura, rules.kan_ura)),
        turned.get(rules.open_kan, "") if rules.kan_dora else gettext("Never turned"),
        str(LIMIT_NAMES.get(rules.thirteen_han, "")),
        used[rules.round_up],
        gettext("%(fu)s fu") % {"fu": rules.double_wind_fu},
        gettext("Both paid") if rules.yakuman_add_up else gettext("One paid"),
        used[rules.ippatsu],
    ]
