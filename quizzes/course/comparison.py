"""The rule sets side by side, read from `RULE_SETS`."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from quizzes.mahjong.rules import RULE_SETS, Rules
from quizzes.words.rules import RULE_SET_USERS
from quizzes.words.yaku import LIMIT_NAMES

CHECKED = ("online", "online-sanma")  # against game records; the others are second-hand


class ComparedRules(NamedTuple):
    rules: Rules
    users: str
    checked: bool
    cells: dict[str, str]  # by heading; "" where we could not confirm the rule


def rows() -> list[ComparedRules]:
    return [
        ComparedRules(rules, str(RULE_SET_USERS[base]), base in CHECKED, _cells(rules))
        for base, rules in RULE_SETS.items()
    ]


def _cells(rules: Rules) -> dict[str, str]:
    used = {True: pgettext("a rule is used", "Yes"), False: pgettext("a rule is used", "No")}
    timings = {"late": gettext("Turned late"), "at-once": gettext("Turned at once")}
    turned = timings.get(rules.open_kan, "") if rules.kan_dora else gettext("Never turned")
    return {
        gettext("Red fives"): str(rules.red_fives),
        gettext("Kan dora"): used[rules.kan_dora],
        gettext("Ura dora"): used[rules.ura],
        gettext("Kan ura"): used[rules.kan_ura],
        gettext("An open kan's indicator"): turned,
        gettext("13 han or more"): str(LIMIT_NAMES.get(rules.thirteen_han, "")),
        gettext("Rounding up to mangan"): used[rules.round_up],
        gettext("A pair of double winds"): gettext("%(fu)s fu") % {"fu": rules.double_wind_fu},
        gettext("Two yakuman in one hand"): gettext("Both paid") if rules.yakuman_add_up else gettext("One paid"),
        gettext("Ippatsu"): used[rules.ippatsu],
    }
