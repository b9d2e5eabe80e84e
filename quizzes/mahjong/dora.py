"""The count, with its reasons."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .rules import Rules
from .table import Table
from .tiles import Tile, dora_of, wraps

Ignored = Literal["", "no-riichi", "no-ura", "no-kan-ura", "no-kan-dora"]


class Pointer(NamedTuple):
    """One indicator and the dora that it points at."""

    indicator: Tile
    dora: Tile
    is_ura: bool
    wrapped: bool
    held: int  # copies of the dora in the hand or set aside
    ignored: Ignored  # why it does not count for this player, if it does not


class Worth(NamedTuple):
    """Han by kind of dora, for one tile or for a whole hand. Bonuses add."""

    dora: int = 0
    ura: int = 0
    red: int = 0
    aside: int = 0
    permanent: int = 0
    dotted: int = 0

    @property
    def total(self) -> int:
        return sum(self)


class Holding(NamedTuple):
    """The copies of one face that score, and what each of them is worth."""

    tile: Tile
    set_aside: bool
    copies: int
    worth: Worth


@dataclass(frozen=True)
class Count:
    pointers: tuple[Pointer, ...]
    holdings: tuple[Holding, ...]
    by_kind: Worth

    @property
    def total(self) -> int:
        return self.by_kind.total

    def worth(self, tile: Tile, set_aside: bool = False) -> Worth:
        """What one held copy of this face is worth."""
        found = (held.worth for held in self.holdings if held.tile == tile and held.set_aside == set_aside)
        return next(found, Worth())


def count(table: Table) -> Count:
    """Counts the dora that the hand holds, whether or not it can win.

    >>> from quizzes.mahjong.table import read_table
    >>> count(read_table({"hand": "234678m067p23488s", "indicators": "4p4p"})).by_kind
    Worth(dora=2, ura=0, red=1, aside=0, permanent=0, dotted=0)
    """
    tiles, aside = table.hand.tiles, table.hand.aside
    pointers = _pointers(table, [tile.kind for tile in tiles + aside])
    face_up = [pointer.dora for pointer in pointers if not pointer.ignored and not pointer.is_ura]
    ura = [pointer.dora for pointer in pointers if not pointer.ignored and pointer.is_ura]
    permanent = table.rules.permanent
    scoring = {*face_up, *ura, *permanent}

    holdings = []
    for set_aside, faces in ((False, [tile for tile in tiles if tile.marked or tile in scoring]), (True, aside)):
        for face, copies in Counter(faces).items():
            worth = Worth(
                dora=face_up.count(face.kind),
                ura=ura.count(face.kind),
                red=int(face.is_red),
                aside=int(set_aside),
                permanent=int(face.kind in permanent),
                dotted=int(face.is_dotted),
            )
            holdings.append(Holding(face, set_aside, copies, worth))
    every_copy = [held.worth for held in holdings for _ in range(held.copies)]
    return Count(pointers, tuple(holdings), Worth(*map(sum, zip(*every_copy, strict=True))))


def _pointers(table: Table, held: list[Tile]) -> tuple[Pointer, ...]:
    players = table.rules.players
    pointers = []
    for is_ura, row in ((False, table.indicators), (True, table.ura)):
        for stack, indicator in enumerate(row):
            dora = dora_of(indicator, players)
            ignored = why_ignored(table.rules, table.riichi, stack, is_ura)
            pointers.append(Pointer(indicator, dora, is_ura, wraps(indicator, players), held.count(dora), ignored))
    return tuple(pointers)


def why_ignored(rules: Rules, riichi: bool, stack: int, is_ura: bool) -> Ignored:
    """Why the indicator in this place does not count, if it does not. The first stack is 0."""
    if is_ura and not rules.ura:
        return "no-ura"
    if is_ura and not riichi:
        return "no-riichi"
    if not rules.kan_dora and stack > int(rules.dice_doubles):
        return "no-kan-dora"
    if is_ura and stack and not rules.kan_ura:
        return "no-kan-ura"
    return ""


def missing_ura(table: Table) -> int:
    """How many ura would count for this player, and are not given."""
    covered = range(len(table.ura), len(table.indicators))
    return sum(not why_ignored(table.rules, table.riichi, stack, is_ura=True) for stack in covered)
