"""What a page needs in order to show any kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.puzzle import Puzzle
from quizzes.words.mistakes import MISTAKE_WORDS

P = TypeVar("P", bound=Puzzle)


class Note(NamedTuple):
    """One point of an explanation. `picture` is safe markup, and `sum` is its arithmetic."""

    topic: str  # a code, for styles and tests
    title: str
    text: str
    picture: str = ""
    sum: str = ""


class Explanation(NamedTuple):
    """All that follows the verdict."""

    told: str  # the likeliest mistake put right, after the sentence that suggests it
    notes: list[Note]  # on view
    folded: list[Note]


@dataclass(frozen=True)
class Display(ABC, Generic[P]):
    """One subclass for each kind of puzzle, listed in `display.kinds`. `puzzles/card.html` draws them all."""

    puzzle: P

    asks_for_number: ClassVar[bool] = False  # adds "10 or more" and its field to the pad

    @property
    @abstractmethod
    def question(self) -> str: ...

    @abstractmethod
    def scene(self) -> SafeString:
        """The felt before the answer. It must not give the answer away."""

    @abstractmethod
    def revealed(self, answer: str = "", mistake: str = "") -> SafeString:
        """The felt after the answer. Where the kind can, it marks the answer given or the mistake behind it."""

    @abstractmethod
    def summary(self) -> str:
        """The working in one line, which stays in view under the verdict."""

    @abstractmethod
    def notes(self) -> list[Note]: ...

    def recap(self) -> str:
        """The summary after a miss, without what the verdict has just said."""
        return self.summary()

    def explanation(self, mistake: str = "") -> Explanation:
        """Two notes fit a phone."""
        notes = self.notes()
        return Explanation(str(MISTAKE_WORDS[mistake].rule) if mistake else "", notes[:2], notes[2:])

    @abstractmethod
    def hint(self) -> Note:
        """The loop or the rule, never the answer."""

    def name(self, answer: str) -> str:
        """An answer in words."""
        return answer

    def pad(self) -> SafeString:
        return buttons((choice, self.name(choice)) for choice in self.puzzle.choices)

    def correction(self, answer: str) -> str:
        """The verdict on a wrong answer."""
        names = {"given": self.name(answer), "right": self.name(self.puzzle.answer)}
        return gettext("The answer is “%(right)s”, not “%(given)s”.") % names

    def solution(self) -> str:
        """What "Show me" says."""
        return gettext("The answer is “%(right)s”.") % {"right": self.name(self.puzzle.answer)}

    @property
    def riichi(self) -> bool:
        return False

    def glimpse(self) -> tuple[Tile, ...]:
        """Up to three indicators, which tell this puzzle from the others in a list."""
        return ()

    def link(self) -> str:
        """The permanent link, where the kind has one."""
        return ""


def buttons(choices: Iterable[tuple[str, str]], keys: Iterable[int] | None = None) -> SafeString:
    """Answer buttons from values and their labels. The digit keys are 1 to 9 in order, unless others are given."""
    digits = iter(keys or range(1, 10))
    rows = ((value, next(digits, ""), label) for value, label in choices)
    return format_html_join("", '<button name="answer" value="{}" data-key="{}">{}</button>', rows)
