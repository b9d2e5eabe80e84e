"""What the questions about a finished hand have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table, load_table
from quizzes.mahjong.yaku import Score, Win, read_win, score
from quizzes.puzzles.puzzle import Puzzle


@dataclass(frozen=True, kw_only=True)
class WonPuzzle(Puzzle):
    table: Table
    win: Win

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @cached_property
    def score(self) -> Score:
        return score_of(self.table, self.win)

    def shown(self) -> dict[str, Any]:
        return self.table.stored() | self.win.query()


def score_of(table: Table, win: Win) -> Score:
    """The score of a hand that is known to be complete."""
    found = score(table, win)
    if found is None:
        raise ValueError(f"not a complete hand: {table.hand}")
    return found


def read_won(shown: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that `WonPuzzle.shown` wrote."""
    return {"table": load_table(shown), "win": read_win(shown)}
