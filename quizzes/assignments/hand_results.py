"""The report on one hand that several learners answered: who said what, and the mistakes that give each answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quizzes.display.card import Card, Named, named
from quizzes.models import AssignedHand, Assignment, Member
from quizzes.puzzles.puzzle import Puzzle

from .marks import answers_to


class Given(NamedTuple):
    """One learner's answer, and the mistakes that their attempt was put down to."""

    member: Member
    answer: str
    mistakes: Sequence[str] = ()


class AnswerCounts(NamedTuple):
    """Those who gave one answer to a hand. `answer` is in words and `value` as it is stored, or "" for "Show me"."""

    answer: str
    right: bool
    members: list[Member]
    mistakes: list[Named]  # the likeliest first
    value: str = ""


class HandReport(NamedTuple):
    number: int
    card: Card
    note: str
    answers: int
    right: int
    spread: list[AnswerCounts]  # the commonest answer first

    @property
    def commonest_mistake(self) -> Named | None:
        return next((spread.mistakes[0] for spread in self.spread if spread.mistakes), None)


def hand_reports(assignment: Assignment, hands: Sequence[AssignedHand], members: Iterable[Member]) -> list[HandReport]:
    by_learner = {member.learner_id: member for member in members}
    given: dict[int, list[Given]] = {hand.number: [] for hand in hands}
    attempts = answers_to(assignment).filter(question__in=given).order_by("pk")
    for number, learner, answer, mistakes in attempts.values_list("question", "learner", "answer", "mistakes"):
        if learner in by_learner:
            given[number].append(Given(by_learner[learner], answer, mistakes))
    return [hand_report(hand.number, hand.puzzle, given[hand.number], hand.note) for hand in hands]


def hand_report(number: int, puzzle: Puzzle, given: Iterable[Given], note: str = "") -> HandReport:
    by_answer = defaultdict(list)
    for one in given:
        by_answer[one.answer].append(one)
    card, spread = Card(puzzle, answer=""), []
    for answer, givers in sorted(by_answer.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        members = [giver.member for giver in givers]
        words = answer and card.display.name(answer)
        spread.append(AnswerCounts(words, answer == puzzle.answer, members, causes(puzzle, answer, givers), answer))
    answers = sum(map(len, by_answer.values()))
    return HandReport(number, card, note, answers, len(by_answer.get(puzzle.answer, ())), spread)


def causes(puzzle: Puzzle, answer: str, givers: Iterable[Given] = ()) -> list[Named]:
    """The mistakes that give this answer: first those that its givers make, then those that the hand was built for."""
    likeliest = Counter(giver.mistakes[0] for giver in givers if giver.mistakes)
    fitting = [mistake for mistake, predicted in puzzle.predictions.items() if predicted == answer]
    fitting.sort(key=lambda mistake: (-likeliest[mistake], mistake not in puzzle.built_around))
    return [named(mistake, puzzle.skill) for mistake in fitting]
