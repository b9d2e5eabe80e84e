"""Spoken names of tiles."""

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.tiles import Tile

_SUITED = {"m": _("%(number)s of characters"), "p": _("%(number)s of circles"), "s": _("%(number)s of bamboo")}
_NAMED = {
    "0m": _("red 5 of characters"),
    "0p": _("red 5 of circles"),
    "0s": _("red 5 of bamboo"),
    "1z": _("East"),
    "2z": _("South"),
    "3z": _("West"),
    "4z": _("North"),
    "5z": _("white dragon"),
    "6z": _("green dragon"),
    "7z": _("red dragon"),
    "0z": _("dotted white dragon"),
    "1f": _("plum flower"),
    "2f": _("orchid flower"),
    "3f": _("chrysanthemum flower"),
    "4f": _("bamboo flower"),
    "5f": _("spring flower"),
    "6f": _("summer flower"),
    "7f": _("autumn flower"),
    "8f": _("winter flower"),
}


def tile_name(tile: Tile) -> str:
    if str(tile) in _NAMED:
        return str(_NAMED[str(tile)])
    # Translators: the numbers one to nine as they are written in a tile's name, with a space between them.
    numbers = pgettext("tile numbers", "1 2 3 4 5 6 7 8 9").split()
    return _SUITED[tile.suit] % {"number": numbers[tile.rank - 1]}


def listed(names: list[str]) -> str:
    # Translators: what stands between the items of a list.
    return gettext(", ").join(names)
