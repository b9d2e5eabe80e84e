"""One puzzle on a page, asked or answered: what `templates/puzzles/card.html` draws."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from quizzes.models import Attempt
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle
from quizzes.words.mistakes import MISTAKE_WORDS, MistakeWords

from .base import Display, Explanation, Note
from .kinds import display


class Named(NamedTuple):
    """A mistake with its words, and the skill whose lesson and drill cover it."""

    id: str
    words: MistakeWords
    skill: str


def named(mistake: str, skill: str = "") -> Named:
    skills = MISTAKES[mistake].skills
    return Named(mistake, MISTAKE_WORDS[mistake], skill if skill in skills else skills[0])


@dataclass
class Card:
    puzzle: Puzzle
    ticket: str = ""  # while it is being asked
    answer: str | None = None  # once it is answered; "" is "Show me"
    mistakes: tuple[str, ...] = ()
    attempt_id: int | None = None
    next_url: str = ""
    next_label: str = ""  # "Next" unless this is given
    next_is_page: bool = False  # whether Next leaves for another page, rather than swapping in a puzzle
    hints: bool = False  # whether the question offers a hint
    passes: bool = False  # whether "Show me" would show nothing, and is called "Skip"
    withheld: bool = False  # the answer is in, and nothing may tell how it went
    repeated: bool = False  # it was answered again, and this is the first answer
    news: str = ""  # a few words on what the answer achieved
    ahead: bool = True  # whether the puzzle that Next swaps in may be fetched while the feedback is read

    @classmethod
    def of(cls, attempt: Attempt, **more: Any) -> "Card":
        """A stored attempt, with the feedback that it was given. A teacher's page passes `withheld=False`."""
        more = {"withheld": attempt.withheld, "repeated": attempt.repeated} | more
        return cls(
            attempt.puzzle, answer=attempt.answer, mistakes=tuple(attempt.mistakes), attempt_id=attempt.pk, **more
        )

    @classmethod
    def showing(cls, puzzle: Puzzle, mistake: str = "") -> "Card":
        """The solution, with one of the puzzle's `predictions` marked on it if that is given."""
        if not mistake:
            return cls(puzzle, answer="")
        return cls(puzzle, answer=puzzle.predictions[mistake], mistakes=(mistake,))

    @cached_property
    def display(self) -> Display[Any]:
        return display(self.puzzle)

    @property
    def right(self) -> bool:
        return self.answer == self.puzzle.answer

    @property
    def revealed(self) -> str:
        if self.withheld:
            return self.display.scene()
        return self.display.revealed(self.answer or "", *self.mistakes[:1])

    @property
    def verdict(self) -> str:
        if self.withheld:
            return gettext("Your answer is in")
        if self.right:
            return gettext("Right!")
        return self.display.correction(self.answer) if self.answer else self.display.solution()

    @property
    def summary(self) -> str:
        return self.display.summary() if self.right else self.display.recap()

    @cached_property
    def explanation(self) -> Explanation:
        """A miss always has something on view, even if no mistake explains it."""
        told, notes, folded = self.display.explanation(*self.mistakes[:1])
        if self.right or told or notes:
            return Explanation(told, notes, folded)
        return Explanation(told, folded[:1], folded[1:])

    @property
    def hint(self) -> list[Note]:
        return [self.display.hint()] if self.hints else []

    @property
    def given(self) -> str:
        if not self.answer:
            return gettext("You skipped this one.")
        return gettext("You answered: %(answer)s") % {"answer": self.display.name(self.answer)}

    @property
    def return_url(self) -> str:
        """This feedback and its Next, for Back to return to: the page that asked would deal another puzzle."""
        if not (self.attempt_id and self.next_url):
            return ""
        return reverse("attempt", args=[self.attempt_id], query={"next": self.next_url})

    @property
    def lesson(self) -> str:
        return self.suggestions[0].skill if self.mistakes else self.puzzle.skill

    @cached_property
    def suggestions(self) -> list[Named]:
        return [named(mistake, self.puzzle.skill) for mistake in self.mistakes]
