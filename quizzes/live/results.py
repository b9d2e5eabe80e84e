"""What the projector shows of a live round's answers. Visitors and shows of hands count here, and in no report."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Sum

from quizzes.assignments.hand_results import causes
from quizzes.assignments.marks import answers_to
from quizzes.display.card import Card, Named
from quizzes.models import AssignedHand, LiveRound

from .players import Player, players


class Bar(NamedTuple):
    """One answer to a hand. `answer` is in words and `value` as it is stored, or "" for a hand that was skipped."""

    value: str
    answer: str
    right: bool
    times: int
    mistakes: list[Named]


def bars(live: LiveRound, hand: AssignedHand, learners: Collection[int] | None = None) -> list[Bar]:
    """The right answer, even if nobody gave it, and then the others, commonest first."""
    puzzle, display = hand.puzzle, Card(hand.puzzle).display
    given, suggested = Counter({puzzle.answer: 0} | hand.hands_up), defaultdict(list)
    attempts = answers_to(live.assignment).filter(question=hand.number, learner__in=learners or players(live))
    for answer, mistakes in attempts.values_list("answer", "mistakes"):
        given[answer] += 1
        suggested[answer].append(mistakes)
    found = [
        Bar(
            value, value and display.name(value), value == puzzle.answer, times, causes(puzzle, value, suggested[value])
        )
        for value, times in given.items()
    ]
    return sorted(found, key=lambda bar: (not bar.right, -bar.times, bar.value))


def commonest_mistake(live: LiveRound) -> Card | None:
    """The mistake behind most wrong answers, drawn on the hand where it was made most."""
    learners, made = players(live), defaultdict(list)
    for hand in live.assignment.hands.all():
        for bar in bars(live, hand, learners):
            if bar.mistakes:
                made[bar.mistakes[0].id].append((bar.times, hand.number, hand.puzzle))
    if not made:
        return None
    mistake = max(made, key=lambda mistake: sum(times for times, _, _ in made[mistake]))
    return Card.showing(max(made[mistake])[2], mistake)


def top_five(live: LiveRound) -> list[tuple[Player, int]]:
    """With their right answers: the most, and of equals the quicker. Nobody is among them without one."""
    there = players(live)
    right = answers_to(live.assignment).filter(right=True, learner__in=there).values_list("learner")
    ranked = right.annotate(rights=Count("pk"), taken=Sum("milliseconds")).order_by("-rights", "taken", "learner")
    return [(there[learner], rights) for learner, rights, _ in ranked[:5]]
