"""The report on one hand that several learners answered: who said what, and the mistakes that give each answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quizzes.display.card import Card, Named, named
from quizzes.models import AssignedHand, Assignment, Member
from quizzes.puzzles.mistakes import MISTAKES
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
        mistakes = causes(puzzle, answer, (giver.mistakes for giver in givers))
        spread.append(AnswerCounts(words, answer == puzzle.answer, members, mistakes, answer))
    answers = sum(map(len, by_answer.values()))
    return HandReport(number, card, note, answers, len(by_answer.get(puzzle.answer, ())), spread)


def causes(puzzle: Puzzle, answer: str, suggested: Iterable[Sequence[str]] = ()) -> list[Named]:
    """The mistakes that give this answer. First comes the one that the hand is about.

    That is one that it was built around, or else one of its own skill. Among equals, the first is the one that was
    most often `suggested` to those who gave the answer.
    """
    likeliest = Counter(mistakes[0] for mistakes in suggested if mistakes)

    def rank(mistake: str) -> tuple[bool, bool, int]:
        return mistake not in puzzle.built_around, puzzle.skill not in MISTAKES[mistake].skills, -likeliest[mistake]

    fitting = [mistake for mistake, predicted in puzzle.predictions.items() if predicted == answer]
    return [named(mistake, puzzle.skill) for mistake in sorted(fitting, key=rank)]
