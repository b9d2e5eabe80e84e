"""The display for each kind of puzzle."""

from typing import Any

from quizzes.puzzles.puzzle import Puzzle

from .base import Display
from .counting import CountDisplay
from .dead_wall import DeadWallDisplay
from .kan_timing import KanTimingDisplay
from .limits import LimitsDisplay
from .needs_yaku import NeedsYakuDisplay
from .next_tile import NextTileDisplay

DISPLAYS: dict[str, type[Display[Any]]] = {
    "count": CountDisplay,
    "next-tile": NextTileDisplay,
    "dead-wall": DeadWallDisplay,
    "kan-timing": KanTimingDisplay,
    "needs-yaku": NeedsYakuDisplay,
    "limits": LimitsDisplay,
}


def display(puzzle: Puzzle) -> Display[Any]:
    return DISPLAYS[puzzle.kind](puzzle)
