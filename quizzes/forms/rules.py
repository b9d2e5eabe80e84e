"""Choosing a rule set and changing its options. `templates/parts/rules_fields.html` draws these fields."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS, Rules, house_rules, read_option
from quizzes.mahjong.tiles import write_tiles
from quizzes.words import rules as words
from quizzes.words.errors import explain_error

HOUSE = "house_"  # each option's field is this and the name of its field in `Rules`

_ON_OFF = ("on", "off")
_OFFERED = {  # each option's label, and its values as a rules code spells them
    "reds": (_("Red fives"), ("000", "111", "121")),
    "kan_dora": (_("Kan dora"), _ON_OFF),
    "ura": (_("Ura dora"), _ON_OFF),
    "kan_ura": (_("Kan ura"), _ON_OFF),
    "dice_doubles": (_("Doubles on the dice"), _ON_OFF),
    "flowers": (_("Flowers"), _ON_OFF),
    "dotted_white": (_("Dotted white dragon"), _ON_OFF),
    "open_kan": (_("An open kan's indicator"), ("late", "at-once")),
    "thirteen_han": (_("13 han or more"), ("yakuman", "sanbaiman", "no-limit")),
    "round_up": (_("Rounding up to mangan"), _ON_OFF),
    "double_wind_fu": (_("A pair of double winds"), ("2", "4")),
}
_REDS = {"111": _("One in each suit"), "121": _("One in each suit, and a second in circles")}


class RulesForm(forms.Form):
    """A base for any form that chooses rules. Once valid, `chosen` is the rules, or None if `blank` was picked."""

    chosen: Rules | None = None

    def __init__(self, *args: Any, current: Rules | None = DEFAULT_RULES, blank: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._blank = blank
        sets = [("", blank)] * bool(blank) + list(words.RULE_SET_NAMES.items())
        self.fields["rules"] = forms.ChoiceField(label=_("Rule set"), choices=sets, required=False)
        self.initial["rules"] = current.base if current else ""
        for field in _OFFERED:
            self._add_option(field, current)
        self.fields[HOUSE + "permanent"] = forms.CharField(
            label=_("Permanent dora"),
            help_text=_("Tiles that are always worth one, such as 7p 4z."),
            required=False,
            initial=write_tiles(current.permanent) if current else "",
        )

    def _add_option(self, field: str, current: Rules | None) -> None:
        label, values = _OFFERED[field]
        initial = current.option_code(field).partition("-")[2] if current and field in current.changes else ""
        if current and current.players == 3 and field == "reds" and "1" + initial[1:] in _REDS:
            initial = "1" + initial[1:]  # the same choice, since three players have no five of characters
        choices = {"": gettext("As the rule set has it")}
        # A link or a game record can have a value that the form does not otherwise offer.
        for value in (*values, initial, self.data.get(HOUSE + field, "")):
            with suppress(KeyError):
                name = words.option(house_rules(DEFAULT_RULES, **{field: read_option(field, value)}), field)
                choices[value] = str(_REDS.get(value, name))
        self.fields[HOUSE + field] = forms.ChoiceField(label=label, choices=choices, required=False, initial=initial)

    def rule_set_users(self) -> list[tuple[Any, Any]]:
        return [(name, words.RULE_SET_USERS[base]) for base, name in words.RULE_SET_NAMES.items()]

    def house_fields(self) -> Iterable[forms.BoundField]:
        return [field for field in self if field.name.startswith(HOUSE)]

    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_fields())

    def clean(self) -> None:
        data = self.cleaned_data
        changes = {field: read_option(field, value) for field in _OFFERED if (value := data.get(HOUSE + field))}
        try:
            if permanent := read_tiles(data.get(HOUSE + "permanent", "")):
                changes["permanent"] = permanent
            if data.get("rules") or changes or not self._blank:
                self.chosen = house_rules(RULE_SETS[data.get("rules") or DEFAULT_RULES.base], **changes)
        except MahjongError as error:
            self.add_error(HOUSE + "permanent", explain_error(error))
