"""What every kind of question has in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from quizzes.errors import CodedError
from quizzes.mahjong.dora import Count, count
from quizzes.mahjong.rules import Rules, read_rules
from quizzes.mahjong.table import Table, load_table


class BadAnswer(CodedError, ValueError):
    """Not an answer to this question at all, so neither right nor wrong."""


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """One question as it is shown. Answers are short strings in one spelling each, so `==` grades them."""

    kind: ClassVar[str]
    CASES: ClassVar[tuple[str, ...]] = ()  # see `cases`

    rules: Rules
    skill: str  # the one skill that it is filed under
    built_around: tuple[str, ...] = ()  # the mistakes that it was made to expose
    view: str = ""  # how its tiles are drawn: "", "bare" or "table"
    layout: Mapping[str, Any] = field(default_factory=dict, hash=False)  # as JSON, all else that this view showed

    @property
    @abstractmethod
    def answer(self) -> str: ...

    @property
    def choices(self) -> tuple[str, ...]:
        """The answers on offer."""
        return ()

    @property
    def predictions(self) -> Mapping[str, str]:
        """Each mistake that would change the answer, with the answer that it gives."""
        return {}

    def predict_pairs(self, firsts: Collection[str], seconds: Collection[str]) -> Mapping[tuple[str, str], str]:
        """The answer that a mistake in `firsts` gives together with one in `seconds`, for each pair that is known."""
        return {}

    @property
    def skills(self) -> frozenset[str]:
        """Every skill that a right answer is evidence for."""
        return frozenset({self.skill})

    @classmethod
    def cases_under(cls, skill: str, rules: Rules) -> tuple[str, ...]:
        """Every case that a skill of this kind has under these rules."""
        return cls.CASES

    @property
    def cases(self) -> tuple[str, ...]:
        """The situations that this puzzle asks about, such as a wind where others ask about a dragon."""
        return ()

    def variants(self, mistake: str) -> tuple[str, ...]:
        """The variants in which one of `predictions` shows here. Empty if it has none, or if that is not known."""
        return ()

    def read_answer(self, text: str) -> str:
        """The answer in its one spelling. Raises `BadAnswer` if the text is none."""
        if not text.strip():
            raise BadAnswer("empty")
        if text.strip() not in self.choices:
            raise BadAnswer("not-a-choice")
        return text.strip()

    @abstractmethod
    def shown(self) -> dict[str, Any]:
        """All that was shown, as JSON: with `Rules.full_code`, without the answer. A released format stays readable."""

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that `shown` wrote. A subclass converts those that are not plain JSON."""
        return {**shown, "rules": read_rules(shown["rules"])}


@dataclass(frozen=True, kw_only=True)
class HandPuzzle(Puzzle):
    """A question about a hand and its indicators."""

    table: Table
    rules: Rules = field(init=False)  # the table's

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.table.rules)

    @cached_property
    def count(self) -> Count:
        return count(self.table)

    def shown(self) -> dict[str, Any]:
        return self.table.stored()

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        return {"table": load_table(shown)}
