"""What the questions about a hand have in common."""

from typing import TypeVar

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from quizzes.mahjong.dora import Count
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import Marks
from quizzes.puzzles.mistakes import marks
from quizzes.puzzles.puzzle import HandPuzzle
from quizzes.puzzles.questions.won import WonPuzzle
from quizzes.puzzles.views import TABLE, Layout

from .base import Display
from .real_table import draw_real_table
from .table import draw_table

H = TypeVar("H", bound=HandPuzzle)


class HandDisplay(Display[H]):
    """It draws the puzzle's table in the puzzle's view."""

    @property
    def riichi(self) -> bool:
        return self.puzzle.table.riichi

    def facts(self) -> list[str]:
        """What the felt says beside the rules."""
        return []

    def given(self) -> str:
        """What else the question gives, under the felt."""
        return ""

    def scene(self) -> SafeString:
        return self._draw(None, None)

    def revealed(self, answer: str = "", mistake: str = "") -> SafeString:
        """A mistake is marked if it gives this answer by itself."""
        alone = mistake and self.puzzle.predictions.get(mistake) == answer
        return self._draw(self.puzzle.count, marks(self.puzzle.table, mistake) if alone else None)

    def glimpse(self) -> tuple[Tile, ...]:
        return self.puzzle.table.indicators[:3]

    def link(self) -> str:
        win = self.puzzle.win.query() if isinstance(self.puzzle, WonPuzzle) else {}
        return reverse("explain", query=self.puzzle.table.query() | win)

    def _draw(self, counted: Count | None, slip: Marks | None) -> SafeString:
        puzzle = self.puzzle
        given = "" if slip else self.given()  # a mistake is in the count alone, and its lesson needs the room
        if puzzle.view == TABLE:
            felt = draw_real_table(puzzle.table, Layout.load(puzzle.layout), counted, self.facts(), slip)
        else:
            felt = draw_table(puzzle.table, counted, self.facts(), slip)
        return format_html('{}<p class="given">{}</p>', felt, given) if given else felt
