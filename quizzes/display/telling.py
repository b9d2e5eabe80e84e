"""A mistake said with one table's own tiles. It is derived from the marks, so a new mistake needs no line here."""

from collections import Counter

from django.utils.translation import gettext, ngettext

from quizzes.mahjong.dora import Count, Pointer
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import IndicatorReading, Marks
from quizzes.words.tiles import tile_name

from .marks import mark_hand


def tell(table: Table, count: Count, slip: Marks) -> str:
    """One sentence on where this way of counting first goes wrong. The marks show the rest."""
    if astray := misread(table, count, slip):
        return _of_an_indicator(*telling_pair(astray))
    if scored := [reading for reading in slip.readings if reading.worth]:
        sentence = gettext("The %(tile)s is an indicator, and is worth nothing itself.")
        return sentence % {"tile": tile_name(scored[0].indicator)}
    return _of_a_worth(table, count, slip)


def misread(table: Table, count: Count, slip: Marks) -> list[tuple[Pointer, IndicatorReading]]:
    """The indicators at which a mistake went astray, and where that touches a tile that the player holds."""
    held = {face.kind for face in table.hand.tiles + table.hand.aside}
    pairs = zip(count.pointers, slip.readings, strict=True)
    return [
        (pointer, reading)
        for pointer, reading in pairs
        if (true := None if pointer.ignored else pointer.dora) != reading.dora and {true, reading.dora} & held
    ]


def telling_pair(astray: list[tuple[Pointer, IndicatorReading]]) -> tuple[Pointer, IndicatorReading]:
    """Of several misread indicators, the one with most to teach: one that wraps, or else whose dora is held."""
    return max(astray, key=lambda pair: (pair[0].wrapped, pair[0].held))


def _of_an_indicator(pointer: Pointer, reading: IndicatorReading) -> str:
    names = {"indicator": tile_name(pointer.indicator), "dora": tile_name(pointer.dora), "number": pointer.held}
    if pointer.ignored:
        return gettext("The %(indicator)s does not count here, so it adds nothing to the %(dora)s.") % names
    if not reading.read:
        return gettext("The %(indicator)s counts too: it adds %(number)s for the %(dora)s.") % names
    if reading.dora is None or reading.dora == pointer.indicator.kind:
        return gettext("The %(indicator)s points at the %(dora)s.") % names
    sentence = gettext("The %(indicator)s points at the %(dora)s, not the %(tile)s.")
    return sentence % (names | {"tile": tile_name(reading.dora)})


def _of_a_worth(table: Table, count: Count, slip: Marks) -> str:
    hand = mark_hand(table.hand, count, slip)
    for tiles in (hand.held, hand.aside):
        errors = Counter[Tile]()
        for marked in tiles:
            errors[marked.face] += (marked.counted or 0) - marked.worth
        face = max(errors, key=lambda face: abs(errors[face]), default=None)
        if face and errors[face]:
            copies = [marked for marked in tiles if marked.face == face]
            worth = sum(marked.worth for marked in copies)
            sentence = ngettext(
                "Here the %(tile)s is worth %(worth)s, not %(counted)s.",
                "Here the %(number)s copies of the %(tile)s are worth %(worth)s, not %(counted)s.",
                len(copies),
            )
            values = {"number": len(copies), "worth": worth, "counted": worth + errors[face]}
            return sentence % (values | {"tile": tile_name(face)})
    return ""
