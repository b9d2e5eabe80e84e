"""A count in words: its sum, and a note on each rule that came into it."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext, ngettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.dora import Count, Pointer
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import NORTH, Tile, dora_of, wraps
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.tiles import listed, tile_name

from .base import Note
from .tiles import loop_from, row

_TERMS = {
    "dora": ngettext_lazy("%(number)s dora", "%(number)s dora", "number"),
    "ura": ngettext_lazy("%(number)s ura", "%(number)s ura", "number"),
    "red": ngettext_lazy("%(number)s red five", "%(number)s red fives", "number"),
    "aside": ngettext_lazy("%(number)s set aside", "%(number)s set aside", "number"),
    "permanent": ngettext_lazy("%(number)s permanent dora", "%(number)s permanent dora", "number"),
    "dotted": ngettext_lazy("%(number)s dotted white", "%(number)s dotted white", "number"),
}
_SUIT_WRAP = _("After 9 the suit starts again at 1.")
_WRAPS = {
    "4z": _("After North the winds start again at East."),
    "7z": _("After red the dragons start again at white."),
    "1m": MISTAKE_WORDS["sanma-1m"].rule,
}
_IGNORED = {
    "no-riichi": _("Without riichi the ura do not count, whoever turned them."),
    "no-ura": _("These rules have no ura dora, even in riichi."),
    "no-kan-ura": _("These rules have no kan ura, so only the first ura counts."),
    "no-kan-dora": _("These rules have no kan dora, so a kan's indicator does not count."),
}


def sum_line(count: Count) -> str:
    """For example "2 dora + 2 ura + 1 red five = 5"."""
    terms = [_TERMS[kind] % {"number": han} for kind, han in count.by_kind._asdict().items() if han]
    if not terms:
        return gettext("You hold no dora.")
    return f"{' + '.join(terms)} = {count.total}" if len(terms) > 1 else terms[0]


def count_notes(table: Table, count: Count) -> list[Note]:
    live = [pointer for pointer in count.pointers if not pointer.ignored]
    wrapped = sorted((pointer for pointer in live if pointer.wrapped), key=lambda pointer: -pointer.held)
    loops: dict[str, Note] = {}  # two nines need only one
    for pointer in wrapped:
        note = loop_note(pointer.indicator, table.rules.players)
        loops.setdefault(note.text, note)
    return [
        *loops.values(),
        *_doubles(live, count),
        *_things_that_do_not_count(table, count),
        *_other_bonuses(table, count),
        Note("pointers", gettext("Indicator by indicator"), "\n".join(_pointer_lines(live))),
    ]


def loop_note(indicator: Tile, players: int) -> Note:
    """The indicator's loop, whether or not it wraps."""
    if wraps(indicator, players):
        text = str(_WRAPS.get(str(indicator.kind), _SUIT_WRAP))
        return Note("wraparound", gettext("Wraparound"), text, loop_from(indicator, players))
    return Note("loop", gettext("The loop"), gettext("Always one step forwards."), loop_from(indicator, players))


def points_at(indicator: Tile, players: int) -> str:
    names = {"indicator": tile_name(indicator), "dora": tile_name(dora_of(indicator, players))}
    return gettext("The %(indicator)s points at the %(dora)s.") % names


def _pointer_lines(live: list[Pointer]) -> Iterator[str]:
    line = gettext("The %(indicator)s points at the %(dora)s: %(number)s held.")
    for (indicator, dora, held), times in Counter((each.indicator, each.dora, each.held) for each in live).items():
        names = {"indicator": tile_name(indicator), "dora": tile_name(dora), "number": held}
        yield line % names + (f" (× {times})" if times > 1 else "")


def _doubles(live: list[Pointer], count: Count) -> Iterator[Note]:
    title = gettext("Double dora")
    for dora, times in Counter(pointer.dora for pointer in sorted(live, key=lambda pointer: -pointer.held)).items():
        if times > 1:
            alike = [pointer for pointer in live if pointer.dora == dora]
            text = gettext("%(number)s indicators point at the %(dora)s, and each counts.")
            sum_ = gettext("%(held)s held × %(number)s indicators = %(total)s")
            values = {"number": times, "dora": tile_name(dora), "held": alike[0].held, "total": times * alike[0].held}
            yield Note("double-dora", title, text % values, row(pointer.indicator for pointer in alike), sum_ % values)
    for tile, _aside, _copies, worth in count.holdings:
        if worth.red and (indicated := worth.dora + worth.ura):
            text = gettext("The %(tile)s is indicated too, and the bonuses add.")
            sum_ = ngettext(
                "1 for red + %(number)s for the indicator = %(total)s",
                "1 for red + %(number)s for the indicators = %(total)s",
                indicated,
            )
            values = {"tile": tile_name(tile), "number": indicated, "total": indicated + 1}
            yield Note("double-dora", title, text % values, row([tile]), sum_ % values)


def _things_that_do_not_count(table: Table, count: Count) -> Iterator[Note]:
    for why in dict.fromkeys(pointer.ignored for pointer in count.pointers if pointer.ignored):
        yield Note(why, gettext("Not counted"), str(_IGNORED[why]))
    read = {pointer.indicator for pointer in count.pointers if not pointer.ignored}
    if reds := [indicator for indicator in table.indicators + table.ura if indicator.is_red and indicator in read]:
        rule = MISTAKE_WORDS["red-indicator-scores"].rule
        yield Note("red-indicator", gettext("A red indicator"), str(rule), row(reds))
    if table.rules.players == 3 and NORTH in table.hand.tiles:
        yield Note("north-in-hand", gettext("North in the hand"), str(MISTAKE_WORDS["north-in-hand"].rule))


def _other_bonuses(table: Table, count: Count) -> Iterator[Note]:
    if any(count.worth(meld.tiles[0].kind).total for meld in table.hand.melds if meld.is_kan):
        yield Note("kan", gettext("A kan of dora"), str(MISTAKE_WORDS["kan-as-three"].rule))
    if norths := table.hand.aside.count(NORTH):
        worth = count.worth(NORTH, set_aside=True).total
        sum_ = f"{norths} × {worth} = {norths * worth}"
        yield Note("north", gettext("North set aside"), str(MISTAKE_WORDS["north-once"].rule), sum=sum_)
    if any(face.is_flower for face in table.hand.aside):
        yield Note("flowers", gettext("Flowers"), gettext("Each flower is set aside, and is worth one."))
    if count.by_kind.permanent:
        names = listed([tile_name(kind) for kind in table.rules.permanent])
        text = gettext("Under these rules each copy is worth one, whatever the indicators are: %(tiles)s.")
        yield Note("permanent", gettext("Permanent dora"), text % {"tiles": names}, row(table.rules.permanent))
    if count.by_kind.dotted:
        text = gettext("Under these rules the white dragon with a dot is worth one.")
        yield Note("dotted", gettext("Dotted white dragon"), text)
