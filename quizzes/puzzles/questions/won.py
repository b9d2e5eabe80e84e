"""What the questions about a finished hand have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quizzes.mahjong.table import Table
from quizzes.mahjong.yaku import Score, Win, read_win, score
from quizzes.puzzles.puzzle import HandPuzzle


@dataclass(frozen=True, kw_only=True)
class WonPuzzle(HandPuzzle):
    win: Win

    @cached_property
    def score(self) -> Score:
        return score_of(self.table, self.win)

    def shown(self) -> dict[str, Any]:
        return super().shown() | self.win.query()

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        return super().read_shown(shown) | {"win": read_win(shown)}


def score_of(table: Table, win: Win) -> Score:
    """The score of a hand that is known to be complete."""
    found = score(table, win)
    if found is None:
        raise ValueError(f"not a complete hand: {table.hand}")
    return found
