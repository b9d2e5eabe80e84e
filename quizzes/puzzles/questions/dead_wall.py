"""Which tile of the dead wall is it?"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from quizzes.mahjong import wall
from quizzes.mahjong.rules import MOST_INDICATORS, Rules
from quizzes.mahjong.tiles import Tile, tile
from quizzes.mahjong.wall import WallPlace
from quizzes.puzzles.puzzle import Puzzle

from .stock import Stock

Sought = Literal["first", "kan", "ura", "replacement"]


@dataclass(frozen=True, kw_only=True)
class DeadWallPuzzle(Puzzle):
    """An answer names a tile as it is seen: "3-top" is the top of the third stack from the left."""

    kind = "dead-wall"

    sought: Sought
    kan: int  # whose indicator or ura is sought; 0 for the first
    face_up: tuple[Tile, ...]
    drawn: int  # replacement tiles that are gone
    across: bool  # seen from across the table, so with the break on the right
    hidden: Tile  # the face of the tile sought

    @property
    def place(self) -> WallPlace:
        if self.sought == "replacement":
            return wall.replacement_place(self.drawn)
        return wall.indicator_place(self.rules.players, self.kan, ura=self.sought == "ura")

    @property
    def tiles(self) -> dict[WallPlace, Tile | None]:
        """What is left of the wall, stack by stack from the left. None is a tile face down."""
        players = self.rules.players
        gone = [wall.replacement_place(number) for number in range(self.drawn)]
        turned = {wall.indicator_place(players, kan): face for kan, face in enumerate(self.face_up)}
        stacks = sorted(range(1, wall.stacks(players) + 1), reverse=self.across)
        places = (WallPlace(stack, top) for stack in stacks for top in (True, False))
        return {place: turned.get(place) for place in places if place not in gone}

    def spelt(self, place: WallPlace) -> str:
        column = wall.stacks(self.rules.players) + 1 - place.stack if self.across else place.stack
        return f"{column}-{'top' if place.top else 'bottom'}"

    @property
    def answer(self) -> str:
        return self.spelt(self.place)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(map(self.spelt, self.tiles))

    @classmethod
    def cases_under(cls, skill: str, rules: Rules) -> tuple[str, ...]:
        return tuple(sought for sought, share in _shares(rules).items() if share)

    @property
    def cases(self) -> tuple[str, ...]:
        return (self.sought,)

    def shown(self) -> dict[str, Any]:
        return {
            "sought": self.sought,
            "kan": self.kan,
            "face_up": list(map(str, self.face_up)),
            "drawn": self.drawn,
            "across": self.across,
            "hidden": str(self.hidden),
            "rules": self.rules.full_code,
        }

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        tiles = {"face_up": tuple(map(tile, shown["face_up"])), "hidden": tile(shown["hidden"])}
        return super().read_shown(shown) | tiles


def _shares(rules: Rules) -> dict[Sought, int]:
    """How often each tile is asked for. One that these rules do not use never is."""
    return {"first": 27, "kan": 33 if rules.kan_dora else 0, "ura": 27 if rules.ura else 0, "replacement": 13}


def make_dead_wall(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> DeadWallPuzzle:
    weights = _shares(rules)
    sought = rng.choices(list(weights), list(weights.values()))[0]
    most = {"first": 0, "ura": MOST_INDICATORS - 1}.get(sought, MOST_INDICATORS - 2)  # a next kan needs room
    kans = rng.randint(0, most)
    turned = 0 if sought == "first" else 1 + kans if rules.kan_dora else 1
    kan = turned if sought == "kan" else rng.randrange(turned) if sought == "ura" and rules.kan_ura else 0
    stock = Stock(rules, rng)
    return DeadWallPuzzle(
        sought=sought,
        kan=kan,
        face_up=tuple(stock.draw() for _ in range(turned)),
        drawn=kans,
        across=rng.random() < 0.4,
        hidden=stock.draw(),
        rules=rules,
        skill="dead-wall",
    )
