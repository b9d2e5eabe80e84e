"""The fields of `/explain/`. They only keep what was typed: `mahjong.table` and `mahjong.yaku` read it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.table import read_switch
from quizzes.mahjong.tiles import EAST, SOUTH, WINDS
from quizzes.mahjong.yaku import read_wind
from quizzes.words.tiles import tile_name
from quizzes.words.yaku import LUCK_NAMES

from .rules import RulesForm

TILE_FIELDS = ("hand", "indicators", "ura", "aside", "win")


def _tiles(label: Any, example: str = "") -> forms.Field:
    attrs = {"placeholder": example, "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
    return forms.Field(label=label, required=False, widget=forms.TextInput(attrs))


class Checkbox(forms.CheckboxInput):
    """Ticked by whatever a link may say for yes. Django takes `widget_type` from this name."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        text = data.get(name, "")
        if self.attrs["value"] != "1":
            return bool(text.strip() == self.attrs["value"])
        with suppress(MahjongError):
            return read_switch(text)
        return False


def _switch(label: Any, value: str = "1") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, widget=Checkbox({"value": value}))


class _Wind(forms.Select):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        with suppress(MahjongError):
            return str(read_wind(data.get(name, "")) or (SOUTH if name == "seat" else EAST))
        return ""


def _winds() -> list[tuple[str, str]]:
    return [(str(wind), tile_name(wind)) for wind in WINDS]


class ExplainForm(RulesForm):
    hand = _tiles(_("Hand"), "234m 067p 88s (777z) [1111s]")
    indicators = _tiles(_("Indicators"), "4p 9s")
    ura = _tiles(_("Ura indicators"))
    aside = _tiles(_("Set aside"))
    riichi = _switch(_("Riichi"))
    win = _tiles(_("Winning tile"))
    tsumo = _switch(_("Self-draw"))
    seat = forms.ChoiceField(label=_("Seat wind"), choices=_winds, required=False, widget=_Wind)
    round = forms.ChoiceField(label=_("Round wind"), choices=_winds, required=False, widget=_Wind)
    minimum = _switch(_("Two-han minimum"), "2")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({luck: _switch(name) for luck, name in LUCK_NAMES.items()})
        self.fields["win-in-hand"] = forms.CharField(required=False, widget=forms.HiddenInput)

    def tile_fields(self) -> Iterable[forms.BoundField]:
        return [self[name] for name in TILE_FIELDS]

    def win_switches(self) -> Iterable[forms.BoundField]:
        return [self[name] for name in ("tsumo", *LUCK_NAMES, "minimum")]
