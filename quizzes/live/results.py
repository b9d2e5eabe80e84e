"""What the projector shows of a live round's answers."""

from typing import NamedTuple

from django.db.models import Count, Sum

from quizzes.assignments.hand_results import AnswerCounts, HandReport, hand_reports
from quizzes.assignments.marks import answers_to
from quizzes.assignments.results import Results
from quizzes.display.card import Named
from quizzes.models import LiveRound, Member


class Summary(NamedTuple):
    learners: int  # who answered any hand
    answers: int
    right: int


def last_hand(live: LiveRound) -> HandReport:
    return hand_reports(live.assignment, [live.last_hand()], live.assignment.classroom.members.all())[0]


def bars(hand: HandReport) -> list[AnswerCounts]:
    """The right answer, even if nobody gave it, and then the others, commonest first."""
    answer = hand.card.puzzle.answer
    nobody = AnswerCounts(hand.card.display.name(answer), True, [], [], answer)
    right = next((spread for spread in hand.spread if spread.right), nobody)
    return [right, *(spread for spread in hand.spread if not spread.right)]


def mistake_to_teach(hand: HandReport, marked: str) -> Named | None:
    """The one behind the `marked` answer, or else the commonest."""
    chosen = (spread.mistakes[0] for spread in hand.spread if spread.value == marked and spread.mistakes)
    return next(chosen, hand.commonest_mistake)


def summary(results: Results) -> Summary:
    marks = [mark for _, mark in results.rows if mark.answers]
    return Summary(len(marks), sum(mark.answers for mark in marks), sum(mark.right or 0 for mark in marks))


def top_five(results: Results) -> list[Member]:
    """The most right answers, and of equals the quicker. Nobody is among them without a right answer."""
    right = answers_to(results.assignment).filter(right=True, learner__in=results.members).values_list("learner")
    ranked = right.annotate(rights=Count("pk"), taken=Sum("milliseconds")).order_by("-rights", "taken", "learner")
    return [results.members[learner] for learner, _, _ in ranked[:5]]
