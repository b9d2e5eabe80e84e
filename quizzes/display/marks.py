"""Marks on the tiles: what each is worth, and where a mistaken way of counting differs from that."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.dora import Count
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import Marks

from .tiles import draw_tile, faces, join

DIFFERENCES = {  # each has a shape of its own in tiles.css, so that none depends on colour
    "missed": _("missed"),
    "undercounted": _("missed in part"),
    "overcounted": _("counted too high"),
    "not-dora": _("not a dora"),
}


class Marked(NamedTuple):
    face: Tile
    worth: int = 0
    counted: int | None = None  # by a mistake, if one is being shown

    @property
    def difference(self) -> str:
        """One of `DIFFERENCES`, or "" where the mistake comes to the true worth."""
        if self.counted is None or self.counted == self.worth:
            return ""
        if self.counted < self.worth:
            return "undercounted" if self.counted else "missed"
        return "overcounted" if self.worth else "not-dora"

    def draw(self, *, face_down: bool = False, lying: str = "") -> SafeString:
        """A tile lies on its side if it was called ("sideways") or "added" to a pon."""
        face = None if face_down else self.face
        data = ({"counted": self.counted} if self.counted else {}) | ({lying: ""} if lying else {})
        drawn = draw_tile(face, tile=face or "back", **data) if data else faces()[face]
        if lying:
            drawn = format_html('<span class="sideways">{}</span>', drawn)
        if not self.worth:
            return mark_difference(drawn, self.difference)
        spoken = gettext("worth %(number)s") % {"number": self.worth}
        badge = '<span class="scores">{}<b role="img" aria-label="{}">+{}</b>{}</span>'
        return format_html(badge, drawn, spoken, self.worth, _sign(self.difference))


class MarkedHand(NamedTuple):
    concealed: list[Marked]
    melds: list[list[Marked]]
    aside: list[Marked]

    @property
    def held(self) -> list[Marked]:
        """All but the tiles set aside."""
        return [*self.concealed, *(marked for meld in self.melds for marked in meld)]

    def grouped(self, groups: Iterable[Iterable[Tile]]) -> list[list[Marked]]:
        """The concealed tiles in another arrangement."""
        copies = defaultdict(list)
        for marked in self.concealed:
            copies[marked.face].append(marked)
        return [[copies[face].pop(0) for face in group] for group in groups]


def mark_hand(hand: Hand, count: Count | None = None, slip: Marks | None = None) -> MarkedHand:
    worths = {(held.tile, held.set_aside): held.worth.total for held in count.holdings} if count else {}
    counted = iter(slip.worths if slip else ())

    def mark(tiles: Sequence[Tile], aside: bool = False) -> list[Marked]:
        return [Marked(face, worths.get((face, aside), 0), next(counted, None)) for face in tiles]

    return MarkedHand(mark(hand.concealed), [mark(meld.tiles) for meld in hand.melds], mark(hand.aside, aside=True))


def upright(tiles: Iterable[Marked]) -> SafeString:
    drawn = faces()
    return join(marked.draw() if marked.worth or marked.counted else drawn[marked.face] for marked in tiles)


def mark_difference(tile: SafeString, difference: str) -> SafeString:
    """A tile that is worth nothing itself, with the sign of a difference if there is one."""
    return format_html('<span class="stray">{}{}</span>', tile, _sign(difference)) if difference else tile


def _sign(difference: str) -> str:
    sign = '<i class="sign {}" role="img" aria-label="{}"></i>'
    return format_html(sign, difference, DIFFERENCES[difference]) if difference else ""
