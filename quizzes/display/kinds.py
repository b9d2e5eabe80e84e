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
from .points import PointsDisplay
from .reading import ReadingDisplay

DISPLAYS: dict[str, type[Display[Any]]] = {
    "tiles": ReadingDisplay,
    "next-tile": NextTileDisplay,
    "count": CountDisplay,
    "dead-wall": DeadWallDisplay,
    "kan-timing": KanTimingDisplay,
    "needs-yaku": NeedsYakuDisplay,
    "limits": LimitsDisplay,
    "points": PointsDisplay,
}


def display(puzzle: Puzzle) -> Display[Any]:
    return DISPLAYS[puzzle.kind](puzzle)
