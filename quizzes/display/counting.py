"""How a counting puzzle is shown."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.dora import Count
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import Marks
from quizzes.puzzles.questions.counting import CountPuzzle

from .base import Display, Explanation, Note, buttons
from .explaining import explain_count, hint_for, marks_of
from .real_table import draw_in_view
from .working import count_notes, sum_line

_PAD = buttons(((str(number), str(number)) for number in range(10)), range(10))


def explain_link(query: dict[str, str]) -> str:
    return f"{reverse('explain')}?{urlencode(query)}"


class CountDisplay(Display[CountPuzzle]):
    asks_for_number = True

    @property
    def question(self) -> str:
        return gettext("How many dora do they really hold?") if self._theirs else gettext("How many dora do you hold?")

    @property
    def riichi(self) -> bool:
        return self.puzzle.table.riichi

    def scene(self) -> SafeString:
        return self._draw()

    def revealed(self) -> SafeString:
        return self._draw(self.puzzle.count)

    def mistaken(self, answer: str, mistake: str) -> SafeString:
        slip = marks_of(self.puzzle.table, mistake)
        return self._draw(self.puzzle.count, slip if slip and str(slip.total) == answer else None)

    def pad(self) -> SafeString:
        return _PAD

    def correction(self, answer: str) -> str:
        numbers = {"given": answer, "right": self.puzzle.answer}
        if self._theirs:
            return gettext("They hold %(right)s, not %(given)s.") % numbers
        return gettext("You hold %(right)s, not %(given)s.") % numbers

    def solution(self) -> str:
        sentence = gettext("They hold %(right)s.") if self._theirs else gettext("You hold %(right)s.")
        return sentence % {"right": self.puzzle.answer}

    def summary(self) -> str:
        if self._theirs:
            true = self.puzzle.layout["announced"] == self.puzzle.count.total
            return gettext("Their count was right.") if true else gettext("Their count was wrong.")
        return sum_line(self.puzzle.count)

    def recap(self) -> str:
        count = self.puzzle.count
        return self.summary() if self._theirs or count.by_kind.dora < count.total else ""

    def explanation(self, mistake: str = "") -> Explanation:
        return explain_count(self.puzzle.table, self.puzzle.count, mistake, self.puzzle.skill)

    def hint(self) -> Note:
        return hint_for(self.puzzle)

    def notes(self) -> list[Note]:
        return count_notes(self.puzzle.table, self.puzzle.count)

    def glimpse(self) -> tuple[Tile, ...]:
        return self.puzzle.table.indicators[:3]

    def link(self) -> str:
        return explain_link(self.puzzle.table.query())

    @property
    def _theirs(self) -> bool:
        """Whether the hand is another player's, who has announced a count."""
        return self.puzzle.layout.get("announced") is not None

    def _draw(self, count: Count | None = None, slip: Marks | None = None) -> SafeString:
        facts = [gettext("The dice showed doubles")] if self.puzzle.doubles else []
        return draw_in_view(self.puzzle, count, facts, slip)
