"""A table on its felt: rules, indicators and hand, before or after the count."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.dora import Count, Pointer
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.rules import MOST_INDICATORS, Rules
from quizzes.mahjong.shapes import display_groups
from quizzes.mahjong.table import Table
from quizzes.puzzles.counting_methods import IndicatorReading, Marks
from quizzes.words.caching import cached_by_language
from quizzes.words.rules import rules_parts

from .base import with_glossary
from .marks import Marked, legend, mark_hand, slip_badge
from .tiles import faces, join


class _Labels(NamedTuple):
    indicators: str
    ura: str
    hand: str
    meld: str
    closed_kan: str
    aside: str
    points_at: str
    ignored: str
    taken_for: str
    taken_for_nothing: str


@cached_by_language
def _labels() -> _Labels:
    labels = (
        gettext("Indicators"),
        gettext("Ura indicators"),
        gettext("Your hand"),
        gettext("Called meld"),
        gettext("Closed kan"),
        gettext("Set aside"),
        gettext("points at"),
        gettext("does not count"),
        gettext("was taken to point at"),
        gettext("was taken to point at nothing"),
    )
    return _Labels(*map(escape, labels))


def felt(*parts: str) -> SafeString:
    """Safe markup, laid on the felt."""
    return join(['<div class="felt">', *parts, "</div>"])


def draw_table(
    table: Table, count: Count | None = None, facts: Iterable[str] = (), slip: Marks | None = None
) -> SafeString:
    """With a count, each indicator shows its dora and each scoring tile its worth. `facts` are more things to know.

    `slip` is a mistaken way of counting, to be drawn beside the true one.
    """
    return felt(
        rules_line(table.rules, facts, _riichi(table)),
        draw_indicators(table, count, slip),
        draw_hand(table.hand, count, slip),
        legend(count.total, slip.total) if count and slip else "",
    )


def rules_line(rules: Rules, facts: Iterable[str] = (), more: str = "") -> SafeString:
    """The rule set, with every house rule and each fact picked out. `more` is safe markup."""
    chips = (f'<span class="chip">{with_glossary(fact)}</span>' for fact in facts)
    return join(['<p class="facts">', _rules_chips(rules), *chips, more, "</p>"])


@cached_by_language
def _rules_chips(rules: Rules) -> str:
    name, *changes = rules_parts(rules)
    chips = (f'<span class="chip">{with_glossary(change)}</span>' for change in changes)
    return f'<span class="rule-set">{escape(name)}</span>{"".join(chips)}'


def _riichi(table: Table) -> str:
    if table.riichi:
        return format_html('<span class="chip riichi">{}</span>', with_glossary(gettext("You are in riichi")))
    words = with_glossary(gettext("You are not in riichi"))
    return format_html('<span class="chip">{}</span>', words) if table.ura else ""


def draw_indicators(
    table: Table, count: Count | None = None, slip: Marks | None = None, ura: bool = True
) -> SafeString:
    labels, drawn = _labels(), faces()
    pointers = _pointers(table, count, slip) if count else []
    first_ura = len(table.indicators)
    rows = []
    for zone, label, tiles, worked in (
        ("indicators", labels.indicators, table.indicators, pointers[:first_ura]),
        ("ura", labels.ura, table.ura if ura else (), pointers[first_ura:]),
    ):
        if not tiles:
            continue
        body = "".join(worked)
        if not count:
            backs = "" if table.ura else drawn[None] * (MOST_INDICATORS - len(tiles))  # two rows need the room
            body = f'<span class="tiles" data-zone="{zone}">{"".join(drawn[face] for face in tiles)}</span>'
            body += f'<span class="tiles unturned" aria-hidden="true">{backs}</span>'
        rows.append(f'<div class="wall-row"><span class="label">{label}</span><span class="stacks">{body}</span></div>')
    return join([f'<div class="wall-rows{" worked" if count else ""}">', *rows, "</div>"])


def _pointers(table: Table, count: Count, slip: Marks | None) -> list[str]:
    if not slip:
        return [_pointer(pointer) for pointer in count.pointers]
    astray = misread(table, count, slip)
    return [
        _pointer(pointer, glance, (pointer, glance) in astray)
        for pointer, glance in zip(count.pointers, slip.indicators + slip.ura, strict=True)
    ]


def misread(table: Table, count: Count, slip: Marks) -> list[tuple[Pointer, IndicatorReading]]:
    """The indicators at which a mistake went astray, and where that touches a tile that the player holds."""
    held = {face.kind for face in table.hand.tiles + table.hand.aside}
    pairs = zip(count.pointers, slip.indicators + slip.ura, strict=True)
    return [
        (pointer, glance)
        for pointer, glance in pairs
        if (true := None if pointer.ignored else pointer.dora) != glance.dora and {true, glance.dora} & held
    ]


@cached_by_language
def _pointer(pointer: Pointer, glance: IndicatorReading | None = None, astray: bool = False) -> str:
    labels, drawn = _labels(), faces()
    indicator = Marked(pointer.indicator, counted=glance.worth if glance else None).draw()
    if astray and glance and not glance.read:
        indicator = f'<span class="stray">{indicator}{slip_badge(0)}</span>'
    parts = [f'<span data-zone="{"ura" if pointer.is_ura else "indicators"}">{indicator}</span>']
    if pointer.ignored:
        parts.append(f'<span class="cross" role="img" aria-label="{labels.ignored}"></span>')
    else:
        parts.append(f'<span class="arrow" role="img" aria-label="{labels.points_at}"></span>')
        parts.append(f'<span class="target">{drawn[pointer.dora]}</span>')
    if astray and glance and glance.dora:
        parts.append(f'<span class="astray" role="group" aria-label="{labels.taken_for}">{drawn[glance.dora]}</span>')
    elif astray and glance and glance.read:
        parts.append(f'<span class="astray" role="img" aria-label="{labels.taken_for_nothing}"></span>')
    return f'<span class="pointer{" ignored" if pointer.ignored else ""}">{"".join(parts)}</span>'


def draw_hand(hand: Hand, count: Count | None = None, slip: Marks | None = None) -> SafeString:
    labels, marked = _labels(), mark_hand(hand, count, slip)
    groups = (f'<span class="tiles">{upright(group)}</span>' for group in marked.grouped(display_groups(hand)))
    parts = [f'<span class="concealed" data-zone="hand">{"".join(groups)}</span>']
    for meld, tiles in zip(hand.melds, marked.melds, strict=True):
        parts.append(closed_kan(tiles) if meld.closed else apart("meld", labels.meld, upright(tiles)))
    parts.append(set_aside(marked.aside))
    classes = f"hand{' counted' if count else ''}{' mistaken' if slip else ''}"
    return join([f'<div class="{classes}" role="group" aria-label="{labels.hand}">', *parts, "</div>"])


def upright(tiles: Iterable[Marked]) -> str:
    drawn = faces()
    return "".join([marked.draw() if marked.worth or marked.counted else drawn[marked.face] for marked in tiles])


def apart(zone: str, label: str, tiles: str) -> str:
    """A group that lies apart from the concealed tiles. `label` and `tiles` are safe markup."""
    return f'<span class="tiles apart" data-zone="{zone}" role="group" aria-label="{label}">{tiles}</span>'


def set_aside(tiles: Sequence[Marked]) -> str:
    return apart("aside", _labels().aside, upright(tiles)) if tiles else ""


def closed_kan(tiles: Sequence[Marked]) -> str:
    """The outer two lie face down, but never a red or dotted one."""
    first, last, *middle = tiles  # sorted, so the red ones go in the middle
    left, right = (end.draw(face_down=not end.face.marked) for end in (first, last))
    return apart("closed-kan", _labels().closed_kan, left + upright(middle) + right)
