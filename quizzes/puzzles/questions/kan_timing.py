"""Does the kan's indicator count?"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.tiles import Tile, tile, write_tiles
from quizzes.mahjong.wall import Ending, Kan, kan_indicator_counts
from quizzes.puzzles.dealer.winning import run_suits
from quizzes.puzzles.puzzle import Puzzle

from .stock import Stock

# How often each case comes up among those with the same answer.
SHARES: dict[tuple[Kan, Ending], int] = {
    ("closed", "replacement"): 6,
    ("open", "replacement"): 3,
    ("added", "replacement"): 3,
    ("open", "discard"): 2,
    ("added", "discard"): 3,
    ("added", "robbed"): 4,
}


@dataclass(frozen=True, kw_only=True)
class KanTimingPuzzle(Puzzle):
    kind = "kan-timing"
    choices = ("yes", "no")
    CASES = ("closed", "open", "added")

    kan: Kan
    ending: Ending
    quad: tuple[Tile, ...]  # the last is the one called, added or robbed
    win: Tile  # the winning tile
    indicator: Tile  # the one that the kan would turn

    @property
    def answer(self) -> str:
        return "yes" if kan_indicator_counts(self.kan, self.ending, self.rules) else "no"

    @property
    def cases(self) -> tuple[str, ...]:
        return (self.kan,)

    def shown(self) -> dict[str, Any]:
        return {
            "kan": self.kan,
            "ending": self.ending,
            "quad": write_tiles(self.quad),
            "win": str(self.win),
            "indicator": str(self.indicator),
            "rules": self.rules.full_code,
        }

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        tiles = {"quad": read_tiles(shown["quad"]), "win": tile(shown["win"]), "indicator": tile(shown["indicator"])}
        return super().read_shown(shown) | tiles


def has_kan_timing(rules: Rules) -> bool:
    return rules.kan_dora and rules.open_kan != "unknown"


def kan_timing_unconfirmed(rules: Rules) -> bool:
    return rules.kan_dora and rules.open_kan == "unknown"


def make_kan_timing(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> KanTimingPuzzle:
    """Yes and no are as likely. Every kan is of a tile that fits a run, for no other can be robbed by a plain hand."""
    counts = rng.random() < 0.5
    cases = [case for case in SHARES if kan_indicator_counts(*case, rules) is counts]
    kan, ending = rng.choices(cases, [SHARES[case] for case in cases])[0]
    stock = Stock(rules, rng)
    quad = stock.take([Tile(rng.choice(run_suits(rules.players)), rng.randint(1, 9))] * 4)
    winning = quad[-1] if ending == "robbed" else stock.draw(face for face in stock.left if not face.is_honour)
    return KanTimingPuzzle(
        kan=kan, ending=ending, quad=quad, win=winning, indicator=stock.draw(), rules=rules, skill="kan-timing"
    )
