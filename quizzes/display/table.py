"""A table on its felt: rules, indicators and hand, before or after the count."""

from collections.abc import Iterable, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.dora import Count, Pointer
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.rules import MOST_INDICATORS, Rules
from quizzes.mahjong.shapes import display_groups
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import IndicatorReading, Marks
from quizzes.words.rules import RULE_SET_USERS, rules_parts

from .marks import DIFFERENCES, Marked, mark_difference, mark_hand, upright
from .terms import draw_term, with_glossary
from .tiles import draw_faces, faces, join


def felt(*parts: str) -> SafeString:
    return format_html('<div class="felt">{}</div>', join(parts))


def draw_table(
    table: Table, count: Count | None = None, facts: Iterable[str] = (), slip: Marks | None = None
) -> SafeString:
    """With a count, each indicator shows its dora and each scoring tile its worth. `facts` are more things to know.

    `slip` is a mistaken way of counting, which is marked where it differs from the true one.
    """
    return felt(
        rules_line(table.rules, facts, _riichi(table)),
        draw_indicators(table, count, slip),
        draw_hand(table.hand, count, slip),
        draw_legend(table, count, slip),
    )


def rules_line(rules: Rules, facts: Iterable[str] = (), more: str = "") -> SafeString:
    """The rule set, with every house rule and each fact picked out."""
    name, *changes = rules_parts(rules)
    chips = format_html_join("", '<span class="chip">{}</span>', zip(map(with_glossary, [*changes, *facts])))
    meaning = gettext("The rules in use here. Who plays by them: %(users)s.") % {"users": RULE_SET_USERS[rules.base]}
    named = draw_term(name, "rule-set", meaning)
    return format_html('<p class="facts"><span class="rule-set">{}</span>{}{}</p>', named, chips, more)


def _riichi(table: Table) -> str:
    if table.riichi:
        return format_html('<span class="chip riichi">{}</span>', with_glossary(gettext("You are in riichi")))
    if table.ura:
        return format_html('<span class="chip">{}</span>', with_glossary(gettext("You are not in riichi")))
    return ""


def draw_indicators(table: Table, count: Count | None = None, slip: Marks | None = None) -> SafeString:
    if count:
        readings = slip.readings if slip else [None] * len(count.pointers)
        pointers = list(map(_pointer, count.pointers, readings))
        upper, lower = join(pointers[: len(table.indicators)]), join(pointers[len(table.indicators) :])
    else:
        backs = 0 if table.ura else MOST_INDICATORS - len(table.indicators)  # two rows need the room
        unturned = format_html('<span class="tiles unturned" aria-hidden="true">{}</span>', draw_faces([None] * backs))
        upper, lower = _zone("indicators", table.indicators) + unturned, _zone("ura", table.ura)
    rows = [(gettext("Indicators"), upper)] if table.indicators else []
    rows += [(gettext("Ura indicators"), lower)] if table.ura else []
    row = '<div class="wall-row"><span class="label">{}</span><span class="stacks">{}</span></div>'
    return format_html('<div class="wall-rows{}">{}</div>', " worked" if count else "", format_html_join("", row, rows))


def _zone(name: str, tiles: Iterable[Tile]) -> SafeString:
    return format_html('<span class="tiles" data-zone="{}">{}</span>', name, draw_faces(tiles))


def _pointer(pointer: Pointer, reading: IndicatorReading | None) -> SafeString:
    """An indicator, and the dora that it points at if it counts."""
    indicator = Marked(pointer.indicator, counted=reading.worth if reading else None).draw()
    if reading and _overlooked(pointer, reading):
        indicator = mark_difference(indicator, "missed")
    zone = format_html('<span data-zone="{}">{}</span>', "ura" if pointer.is_ura else "indicators", indicator)
    if pointer.ignored:
        crossed = '<span class="pointer ignored">{}<span class="cross" role="img" aria-label="{}"></span></span>'
        return format_html(crossed, zone, gettext("does not count"))
    return format_html(
        '<span class="pointer">{}<span class="arrow" role="img" aria-label="{}"></span>'
        '<span class="target">{}</span></span>',
        zone,
        gettext("points at"),
        faces()[pointer.dora],
    )


def _overlooked(pointer: Pointer, reading: IndicatorReading) -> bool:
    return bool(pointer.held) and not pointer.ignored and not reading.read


def draw_legend(table: Table, count: Count | None, slip: Marks | None) -> str:
    """What the signs of a mistake mean, for those that are in use."""
    if not (count and slip):
        return ""
    hand, readings = mark_hand(table.hand, count, slip), slip.readings
    tiles = [*hand.held, *hand.aside, *(Marked(reading.indicator, counted=reading.worth) for reading in readings)]
    used = {marked.difference for marked in tiles}
    if any(map(_overlooked, count.pointers, readings)):
        used.add("missed")
    signs = [(difference, words) for difference, words in DIFFERENCES.items() if difference in used]
    items = format_html_join("", '<span><i class="sign {}"></i>{}</span>', signs)
    return format_html('<p class="legend" aria-hidden="true">{}</p>', items) if signs else ""


def draw_hand(hand: Hand, count: Count | None = None, slip: Marks | None = None) -> SafeString:
    marked = mark_hand(hand, count, slip)
    groups = zip(map(upright, marked.grouped(display_groups(hand))))
    melds = (
        closed_kan(tiles) if meld.closed else apart("meld", gettext("Called meld"), upright(tiles))
        for meld, tiles in zip(hand.melds, marked.melds, strict=True)
    )
    return format_html(
        '<div class="hand{}{}" role="group" aria-label="{}"><span class="concealed" data-zone="hand">{}</span>{}</div>',
        " counted" if count else "",
        " mistaken" if slip else "",
        gettext("Your hand"),
        format_html_join("", '<span class="tiles">{}</span>', groups),
        join([*melds, set_aside(marked.aside)]),
    )


def apart(zone: str, label: str, tiles: SafeString) -> SafeString:
    """A group that lies apart from the concealed tiles."""
    group = '<span class="tiles apart" data-zone="{}" role="group" aria-label="{}">{}</span>'
    return format_html(group, zone, label, tiles)


def set_aside(tiles: Sequence[Marked]) -> str:
    return apart("aside", gettext("Set aside"), upright(tiles)) if tiles else ""


def closed_kan(tiles: Sequence[Marked]) -> SafeString:
    """The outer two lie face down, but never a red or dotted one."""
    first, last, *middle = tiles  # sorted, so the red ones go in the middle
    left, right = (end.draw(face_down=not end.face.marked) for end in (first, last))
    return apart("closed-kan", gettext("Closed kan"), left + upright(middle) + right)
