"""Marks on the tiles: what each is worth, and beside that what a mistaken way of counting made of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.dora import Count
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import Marks
from quizzes.words.caching import cached_by_language

from .tiles import faces


class Marked(NamedTuple):
    face: Tile
    worth: int = 0
    counted: int | None = None  # by a mistake, if one is being shown

    def draw(self, *, face_down: bool = False, sideways: str = "") -> str:
        """`sideways` is the attribute that says why the tile lies so."""
        drawn: str = faces()[None if face_down else self.face]
        if self.counted:
            drawn = drawn.replace(" role=", f' data-counted="{self.counted}" role=', 1)
        if sideways:
            drawn = f'<span class="sideways">{drawn.replace(" role=", f" {sideways} role=", 1)}</span>'
        if not (self.worth or self.counted):
            return drawn
        badges = _badges(self.worth, self.counted)
        return f'<span class="{"scores" if self.worth else "stray"}">{drawn}{badges}</span>'


class MarkedHand(NamedTuple):
    concealed: list[Marked]
    melds: list[list[Marked]]
    aside: list[Marked]

    def grouped(self, groups: Iterable[Iterable[Tile]]) -> list[list[Marked]]:
        """The concealed tiles in another arrangement."""
        copies = defaultdict(list)
        for marked in self.concealed:
            copies[marked.face].append(marked)
        return [[copies[face].pop(0) for face in group] for group in groups]


def mark_hand(hand: Hand, count: Count | None = None, slip: Marks | None = None) -> MarkedHand:
    worths = {(held.tile, held.set_aside): held.worth.total for held in count.holdings} if count else {}

    def mark(tiles: Sequence[Tile], counted: Sequence[int] | None, aside: bool = False) -> list[Marked]:
        return [
            Marked(face, worths.get((face, aside), 0), counted[at] if counted else None)
            for at, face in enumerate(tiles)
        ]

    return MarkedHand(
        mark(hand.concealed, slip.concealed if slip else None),
        [mark(meld.tiles, slip.melds[at] if slip else None) for at, meld in enumerate(hand.melds)],
        mark(hand.aside, slip.aside if slip else None, aside=True),
    )


@cached_by_language
def _badges(worth: int, counted: int | None) -> str:
    spoken = gettext("worth %(number)s") % {"number": worth}
    true = format_html('<b role="img" aria-label="{}">+{}</b>', spoken, worth) if worth else ""
    return true + ("" if counted is None else slip_badge(counted))


def slip_badge(counted: int) -> SafeString:
    """Square, dashed and below the tile, where a true mark is round, solid and above it."""
    spoken = gettext("counted as %(number)s") % {"number": counted} if counted else gettext("missed")
    return format_html('<i class="slip" role="img" aria-label="{}">{}</i>', spoken, counted or "✕")


@cached_by_language
def legend(total: int, counted: int) -> SafeString:
    return format_html(
        '<p class="legend"><span><b>{}</b> {}</span> <span><i class="slip">{}</i> {}</span></p>',
        total,
        gettext("the true count"),
        counted,
        gettext("with the mistake"),
    )
