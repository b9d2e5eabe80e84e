"""The answers to one hand, and the mistakes that give each: for a report, the projector and a worksheet's key."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from quizzes.display.card import Card, Named, named
from quizzes.display.kinds import display
from quizzes.models import AssignedHand, Attempt
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle


@dataclass
class AnswerGroup:
    """One answer to a hand, and those who gave it."""

    puzzle: Puzzle
    value: str  # as it is stored, or "" for a hand that was skipped
    times: int = 0
    names: list[str] = field(default_factory=list)
    suggested: Counter[str] = field(default_factory=Counter)  # how often each mistake was named first to them

    @property
    def answer(self) -> str:
        return self.value and display(self.puzzle).name(self.value)

    @property
    def right(self) -> bool:
        return self.value == self.puzzle.answer

    @property
    def mistakes(self) -> list[Named]:
        """Those that give it: first one that the hand was built around, then of its skill, then the most suggested."""
        skill, built_around = self.puzzle.skill, self.puzzle.built_around
        fitting = [mistake for mistake, predicted in self.puzzle.predictions.items() if predicted == self.value]
        fitting.sort(key=lambda id: (id not in built_around, skill not in MISTAKES[id].skills, -self.suggested[id]))
        return [named(mistake, skill) for mistake in fitting]


class HandResults:
    """Of the learners in `names`, which is by id. `unnamed` adds a count for some answers. The commonest is first."""

    def __init__(self, hand: AssignedHand, names: Mapping[int, str], unnamed: Mapping[str, int] | None = None) -> None:
        groups = {value: AnswerGroup(hand.puzzle, value, times) for value, times in (unnamed or {}).items()}
        attempts = Attempt.objects.filter(assignment=hand.assignment_id, question=hand.number).order_by("pk")
        for learner, value, mistakes in attempts.values_list("learner", "answer", "mistakes"):
            if learner in names:
                group = groups.setdefault(value, AnswerGroup(hand.puzzle, value))
                group.times += 1
                group.names.append(names[learner])
                group.suggested.update(mistakes[:1])
        self.number, self.note, self.card = hand.number, hand.note, Card.showing(hand.puzzle)
        self.groups = sorted(groups.values(), key=lambda group: (-group.times, group.value))
        self.answers = sum(group.times for group in self.groups)
        self.right = sum(group.times for group in self.groups if group.right)
