"""A method of counting: which indicators it reads, which tile it takes each to point at, and what a tile is worth."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from quizzes.mahjong.dora import why_ignored
from quizzes.mahjong.hands import Meld
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile, dora_of

Pointing = Callable[[Tile, int], Tile | None]  # from a kind of indicator and the number of players to its dora
Changes = dict[int, int]  # by slot, what is added to a tile's worth


@cache  # without it, dealing takes over half as long again
def pointing_table(points: Pointing, players: int) -> dict[Tile, Tile | None]:
    """Where each face points, marked ones included, for somebody who reads indicators this way."""
    faces = Rules("online", players=players, dotted_white=True).tile_set
    return {face: points(face.kind, players) for face in faces}


class TableIndex:
    """A table's tiles by position and by kind, for the mistakes to count. A tile's slot is its index in `Table.tiles`.

    With `points`, it is the table as somebody sees it who finds the dora in that wrong way.
    """

    def __init__(self, table: Table, points: Pointing = dora_of) -> None:
        hand, rules = table.hand, table.rules
        self.table, self.faces = table, table.tiles
        self.first_ura = len(self.faces) - len(table.ura)
        self.first_indicator = self.first_ura - len(table.indicators)
        self.aside = range(self.first_indicator - len(hand.aside), self.first_indicator)
        self.melded = range(len(hand.concealed), self.aside.start)
        self.slots: dict[Tile | None, list[int]] = {}  # by kind, the player's own tiles
        for slot, face in enumerate(self.faces[: self.first_indicator]):
            self.slots.setdefault(face.kind, []).append(slot)
        self.marked = [slot for slot in range(self.first_indicator) if self.faces[slot].marked]
        self.reds = [slot for slot in self.marked if self.faces[slot].is_red]
        self.live = self.counting_slots(table.riichi)
        self.indicators = [self.faces[slot] for slot in self.live]
        self.dora = pointing_table(points, rules.players)
        self.pointed = [self.dora[indicator] for indicator in self.indicators]
        self.total = CountingMethod()(self)

    def counting_slots(self, riichi: bool) -> list[int]:
        """The indicators that count for a player in riichi, or for one who is not."""
        table = self.table
        return [
            first + stack
            for is_ura, first, row in (
                (False, self.first_indicator, table.indicators),
                (True, self.first_ura, table.ura),
            )
            for stack in range(len(row))
            if not why_ignored(table.rules, riichi, stack, is_ura)
        ]

    def worth(self, face: Tile) -> int:
        """What one tile in the hand is worth."""
        kind = face.kind
        return self.pointed.count(kind) + int(face.marked) + self.table.rules.permanent.count(kind)

    def scores(self, indicator_slot: int) -> bool:
        """Whether this indicator points at a tile that the player holds."""
        return self.dora[self.faces[indicator_slot]] in self.slots

    def melds(self) -> Iterator[tuple[Meld, range]]:
        """Each meld with its slots."""
        start = self.melded.start
        for meld in self.table.hand.melds:
            yield meld, range(start, start + len(meld.tiles))
            start += len(meld.tiles)


class IndicatorReading(NamedTuple):
    """What a way of counting makes of one indicator."""

    indicator: Tile
    read: bool
    dora: Tile | None  # None if it was not read, or was taken to point at nothing
    worth: int  # of the indicator itself, which is never rightly more than 0


class Marks(NamedTuple):
    """What a way of counting makes of every tile, in the order of `Table.tiles`."""

    worths: list[int]  # of the player's own
    readings: list[IndicatorReading]


@dataclass(frozen=True)
class CountingMethod:
    """How a count departs from the true one, which has every default. Calling it gives its total."""

    reads: Callable[[TableIndex], list[int]] | None = None  # the slots of the indicators that it looks at
    points: Pointing | None = None  # where it takes an indicator to point, if it errs about which tile is the dora
    changes: Callable[[TableIndex], Changes] | None = None

    def __call__(self, index: TableIndex) -> int:
        return sum(self._worths(index, self._pointed(index)))

    def _pointed(self, index: TableIndex) -> dict[int, Tile | None]:
        """For the slot of each indicator that is read, the kind of tile that it is taken to point at."""
        dora = pointing_table(self.points, index.table.rules.players) if self.points else index.dora
        return {slot: dora[index.faces[slot]] for slot in (self.reads(index) if self.reads else index.live)}

    def _worths(self, index: TableIndex, pointed: dict[int, Tile | None]) -> list[int]:
        """By slot, what each tile is taken to be worth."""
        worths = [0] * len(index.faces)
        for kind in (*pointed.values(), *index.table.rules.permanent):
            for slot in index.slots.get(kind, ()):
                worths[slot] += 1
        for slot in (*index.marked, *index.aside):
            worths[slot] += 1
        for slot, change in (self.changes(index) if self.changes else {}).items():
            worths[slot] += change
        return worths

    def marks(self, index: TableIndex) -> Marks:
        pointed = self._pointed(index)
        worths = self._worths(index, pointed)
        readings = [
            IndicatorReading(index.faces[slot], slot in pointed, pointed.get(slot), worths[slot])
            for slot in range(index.first_indicator, len(worths))
        ]
        return Marks(worths[: index.first_indicator], readings)
