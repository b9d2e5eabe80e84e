"""Choosing a rule set and changing its options. `templates/parts/rules_fields.html` draws these fields."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.rules import DEFAULT_RULES, OPTION_NAMES, RULE_SETS, Rules, house_rules, read_rules
from quizzes.mahjong.tiles import write_tiles
from quizzes.words import rules as words
from quizzes.words.errors import explain_error

HOUSE = "house_"  # each option's field is this and the name of its field in `Rules`

_LABELS = {
    "reds": _("Red fives"),
    "kan_dora": _("Kan dora"),
    "ura": _("Ura dora"),
    "kan_ura": _("Kan ura"),
    "dice_doubles": _("Doubles on the dice"),
    "flowers": _("Flowers"),
    "dotted_white": _("Dotted white dragon"),
    "open_kan": _("An open kan's indicator"),
    "thirteen_han": _("13 han or more"),
    "round_up": _("Rounding up to mangan"),
    "double_wind_fu": _("A pair of double winds"),
}


def _options() -> dict[str, dict[Any, Any]]:
    """For each option, the values on offer and their words."""
    reds = {
        (0, 0, 0): gettext("No red fives"),
        (1, 1, 1): gettext("One in each suit"),
        (1, 2, 1): gettext("One in each suit, and a second in circles"),
    }
    return {
        "reds": reds,
        **{field: {True: on, False: off} for field, (off, on) in words.SWITCHES.items()},
        "open_kan": {value: name for value, name in words.OPEN_KAN.items() if value != "unknown"},
        "thirteen_han": {value: name for value, name in words.THIRTEEN_HAN.items() if value != "unknown"},
        "double_wind_fu": dict(words.DOUBLE_WIND),
    }


def _spelt(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "".join(map(str, value)) if isinstance(value, tuple) else str(value)


class RulesForm(forms.Form):
    """A base for any form that chooses rules. Once valid, `chosen` is the rules, or None if `blank` was picked."""

    chosen: Rules | None = None

    def __init__(self, *args: Any, current: Rules | None = DEFAULT_RULES, blank: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._blank = blank
        self._values: dict[str, dict[str, Any]] = {}
        sets = [("", blank)] * bool(blank) + list(words.RULE_SET_NAMES.items())
        self.fields["rules"] = forms.ChoiceField(label=_("Rule set"), choices=sets, required=False)
        self.initial["rules"] = current.base if current else ""
        for field, offered in _options().items():
            self._add_option(field, offered, current)
        self.fields[HOUSE + "permanent"] = forms.CharField(
            label=_("Permanent dora"),
            help_text=_("Tiles that are always worth one, such as 7p 4z."),
            required=False,
            initial=write_tiles(current.permanent) if current else "",
        )

    def _add_option(self, field: str, offered: dict[Any, Any], current: Rules | None) -> None:
        initial = ""
        if current and field in current.changes:
            value = getattr(current, field)
            if field == "reds" and current.players == 3 and (1, *value[1:]) in offered:
                value = (1, *value[1:])
            # A link or a game record can have a value that the form does not otherwise offer.
            offered.setdefault(value, words.option(current, field))
            initial = _spelt(value)
        if (posted := self._posted(field)) is not None:
            offered.setdefault(getattr(posted, field), words.option(posted, field))
        self._values[field] = {_spelt(value): value for value in offered}
        choices = [("", gettext("As the rule set has it")), *((_spelt(value), name) for value, name in offered.items())]
        self.fields[HOUSE + field] = forms.ChoiceField(
            label=_LABELS[field], choices=choices, required=False, initial=initial
        )

    def _posted(self, field: str) -> Rules | None:
        """The default rules with this one option as it was sent, if a link could have that value."""
        with suppress(MahjongError):
            return read_rules(f"{DEFAULT_RULES.base}.{OPTION_NAMES[field]}-{self.data.get(HOUSE + field, '')}")
        return None

    def rule_set_users(self) -> list[tuple[Any, Any]]:
        return [(name, words.RULE_SET_USERS[base]) for base, name in words.RULE_SET_NAMES.items()]

    def house_fields(self) -> Iterable[forms.BoundField]:
        return [field for field in self if field.name.startswith(HOUSE)]

    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_fields())

    def clean(self) -> None:
        data = self.cleaned_data
        picked = {field: data.get(HOUSE + field) for field in self._values}
        changes = {field: self._values[field][value] for field, value in picked.items() if value}
        try:
            if permanent := read_tiles(data.get(HOUSE + "permanent", "")):
                changes["permanent"] = tuple(sorted({tile.kind for tile in permanent}))
            if data.get("rules") or changes or not self._blank:
                self.chosen = house_rules(RULE_SETS[data.get("rules") or DEFAULT_RULES.base], **changes)
        except MahjongError as error:
            self.add_error(HOUSE + "permanent", explain_error(error))
