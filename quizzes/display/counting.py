"""How a counting puzzle is shown."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.questions.counting import CountPuzzle

from .base import Display, Note, buttons
from .table import draw_table
from .working import count_notes, sum_line

_PAD = buttons(((str(number), str(number)) for number in range(10)), range(10))


def explain_link(query: dict[str, str]) -> str:
    return f"{reverse('explain')}?{urlencode(query)}"


class CountDisplay(Display[CountPuzzle]):
    asks_for_number = True

    @property
    def question(self) -> str:
        return gettext("How many dora do you hold?")

    @property
    def riichi(self) -> bool:
        return self.puzzle.table.riichi

    def scene(self) -> SafeString:
        return draw_table(self.puzzle.table, facts=self._facts())

    def revealed(self) -> SafeString:
        return draw_table(self.puzzle.table, self.puzzle.count, self._facts())

    def pad(self) -> SafeString:
        return _PAD

    def correction(self, answer: str) -> str:
        return gettext("Not %(given)s: it is %(right)s.") % {"given": answer, "right": self.puzzle.answer}

    def solution(self) -> str:
        return gettext("It is %(right)s.") % {"right": self.puzzle.answer}

    def summary(self) -> str:
        return sum_line(self.puzzle.count)

    def notes(self) -> list[Note]:
        return count_notes(self.puzzle.table, self.puzzle.count)

    def glimpse(self) -> tuple[Tile, ...]:
        return self.puzzle.table.indicators[:3]

    def link(self) -> str:
        return explain_link(self.puzzle.table.query())

    def _facts(self) -> list[str]:
        return [gettext("The dice showed doubles")] if self.puzzle.doubles else []
