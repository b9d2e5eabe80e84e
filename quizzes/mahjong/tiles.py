"""Tiles, and the loops that indicators point along."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

SUITS = "mps"


class Tile(NamedTuple):
    """One face. `marked` is the red five of a suit, or the dotted white dragon.

    >>> tile("0p").kind
    tile('5p')
    """

    suit: str
    rank: int
    marked: bool = False

    def __str__(self) -> str:
        return f"{0 if self.marked else self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"tile('{self}')"

    @property
    def kind(self) -> "Tile":
        """The same tile without its mark: what an indicator points at."""
        return Tile(self.suit, self.rank) if self.marked else self

    @property
    def is_red(self) -> bool:
        return self.marked and self.suit != "z"

    @property
    def is_dotted(self) -> bool:
        return self.marked and self.suit == "z"

    @property
    def is_honour(self) -> bool:
        return self.suit == "z"

    @property
    def is_flower(self) -> bool:
        return self.suit == "f"


CHARACTERS, CIRCLES, BAMBOO = (tuple(Tile(suit, rank) for rank in range(1, 10)) for suit in SUITS)
WINDS = EAST, SOUTH, WEST, NORTH = tuple(Tile("z", rank) for rank in range(1, 5))
DRAGONS = WHITE, GREEN, RED = tuple(Tile("z", rank) for rank in range(5, 8))
FLOWERS = tuple(Tile("f", rank) for rank in range(1, 9))
RED_FIVES = tuple(Tile(suit, 5, marked=True) for suit in SUITS)
DOTTED_WHITE = Tile("z", 5, marked=True)

KINDS = CHARACTERS + CIRCLES + BAMBOO + WINDS + DRAGONS
TILES = {str(face): face for face in (*KINDS, *RED_FIVES, DOTTED_WHITE, *FLOWERS)}

LOOPS = {
    4: (CHARACTERS, CIRCLES, BAMBOO, WINDS, DRAGONS),
    3: ((CHARACTERS[0], CHARACTERS[8]), CIRCLES, BAMBOO, WINDS, DRAGONS),
}
_LOOP_OF = {players: {kind: loop for loop in loops for kind in loop} for players, loops in LOOPS.items()}


def tile(code: str) -> Tile:
    """The tile with exactly this code. What people type goes through `notation` instead."""
    return TILES[code]


def loop_of(indicator: Tile, players: int = 4) -> tuple[Tile, ...]:
    return _LOOP_OF[players][indicator.kind]


def dora_of(indicator: Tile, players: int = 4) -> Tile:
    """The next tile of the indicator's loop.

    >>> dora_of(tile("9p")), dora_of(tile("1m"), players=3)
    (tile('1p'), tile('9m'))
    """
    loop = loop_of(indicator, players)
    return loop[(loop.index(indicator.kind) + 1) % len(loop)]


def wraps(indicator: Tile, players: int = 4) -> bool:
    """Whether the dora is not simply the next one up: 9→1, North→East, red→white, and 1m→9m with three players."""
    return dora_of(indicator, players).rank != indicator.rank + 1


def write_tiles(tiles: Iterable[Tile]) -> str:
    """The tiles in mpsz, in the order given.

    >>> write_tiles(map(tile, ["4m", "0m", "6m", "1z"]))
    '406m1z'
    """
    runs = groupby(tiles, key=lambda face: face.suit)
    return "".join("".join(str(face)[0] for face in run) + suit for suit, run in runs)
