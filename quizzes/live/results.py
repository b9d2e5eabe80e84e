"""What the projector shows of a live round's answers. Visitors and shows of hands count here, and in no report."""

from collections import defaultdict

from django.db.models import Count, Sum

from quizzes.assignments.hand_results import AnswerGroup, HandResults
from quizzes.assignments.marks import answers_to
from quizzes.display.card import Card
from quizzes.models import AssignedHand, LiveRound

from .players import Player, players


def bars(live: LiveRound, hand: AssignedHand) -> list[AnswerGroup]:
    """The right answer, even if nobody gave it, and then the others, commonest first."""
    names = {learner: player.name for learner, player in players(live).items()}
    groups = HandResults(hand, names, {hand.puzzle.answer: 0} | hand.hands_up).groups
    return sorted(groups, key=lambda group: not group.right)


def commonest_mistake(live: LiveRound) -> Card | None:
    """The mistake behind most wrong answers, drawn on the hand where it was made most."""
    made = defaultdict(list)
    for hand in live.assignment.hands.all():
        for bar in bars(live, hand):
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
