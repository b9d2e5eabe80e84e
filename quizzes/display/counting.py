"""How a counting puzzle is shown."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.puzzles.questions.counting import CountPuzzle

from .base import Explanation, Note, buttons
from .explaining import explain_count, hint_for
from .hand import HandDisplay
from .working import count_notes, sum_line

_PAD = buttons(((str(number), str(number)) for number in range(10)), range(10))


class CountDisplay(HandDisplay[CountPuzzle]):
    asks_for_number = True

    @property
    def question(self) -> str:
        return gettext("How many dora do they really hold?") if self._theirs else gettext("How many dora do you hold?")

    def facts(self) -> list[str]:
        return [gettext("The dice showed doubles")] if self.puzzle.doubles else []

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

    @property
    def _theirs(self) -> bool:
        """Whether the hand is another player's, who has announced a count."""
        return self.puzzle.layout.get("announced") is not None
