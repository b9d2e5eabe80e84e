"""Which tile is this?"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.rules import Rules, read_rules
from quizzes.mahjong.tiles import DRAGONS, WINDS, Tile, tile
from quizzes.puzzles.puzzle import Puzzle

# What a newcomer cannot read, and how often each is asked. The last are the faces that are slow to count.
_SHARES = (
    (read_tiles("123456789m"), 44),
    (WINDS, 24),
    (DRAGONS, 16),
    (read_tiles("1s"), 8),
    (read_tiles("178p78s"), 8),
)


@dataclass(frozen=True, kw_only=True)
class ReadingPuzzle(Puzzle):
    kind = "tiles"
    CASES = ("m", "p", "s", "wind", "dragon")

    face: Tile

    @property
    def answer(self) -> str:
        return str(self.face)

    @property
    def family(self) -> tuple[Tile, ...]:
        """Its whole suit, or all the honours. They are always offered in order, so the pad gives nothing away."""
        return WINDS + DRAGONS if self.face.is_honour else tuple(Tile(self.face.suit, rank) for rank in range(1, 10))

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(map(str, self.family))

    @property
    def cases(self) -> tuple[str, ...]:
        return ("wind" if self.face in WINDS else "dragon" if self.face in DRAGONS else self.face.suit,)

    def shown(self) -> dict[str, Any]:
        return {"tile": str(self.face), "rules": self.rules.full_code}

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        return {"face": tile(shown["tile"]), "rules": read_rules(shown["rules"])}


def make_reading(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> ReadingPuzzle:
    """Only a tile that these rules play with. Each face keeps its share when others of its group are missing."""
    weights = {face: share / len(faces) for faces, share in _SHARES for face in faces if face in rules.kinds}
    return ReadingPuzzle(face=rng.choices(list(weights), list(weights.values()))[0], rules=rules, skill="tiles")
