"""A finished live round for the demonstration, played through the same steps as a real one."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random

from django.http import HttpRequest

from quizzes.assignments.sources import Source
from quizzes.live import rounds, steps
from quizzes.models import Classroom, LiveRound, Member
from quizzes.puzzles.puzzle import Puzzle
from quizzes.visiting.visitors import Visitor

_A_HAND = timedelta(minutes=1)


def simulate(
    classroom: Classroom,
    source: Source,
    start: datetime,
    rng: Random,
    *,
    hands: int,
    answer: Callable[[Member, Puzzle], str | None],
) -> LiveRound:
    """`answer` gives a member's answer to a hand, or None if they give none."""
    members = [(member, _visitor(member)) for member in classroom.members.select_related("learner__user")]
    played = rounds.start(classroom, source, start)
    for number in range(hands):
        asked = start + number * _A_HAND
        steps.take(played, "ask", rng, asked)
        for member, visitor in members:
            ticket = rounds.question(played, visitor)
            if (given := answer(member, ticket.puzzle)) is not None:
                rounds.answer(played, visitor, ticket, given, asked + timedelta(seconds=rng.uniform(4, 25)))
        steps.take(played, "reveal", rng, asked + _A_HAND / 2)
    steps.take(played, "end", rng, start + hands * _A_HAND)
    return played


def _visitor(member: Member) -> Visitor:
    request = HttpRequest()
    request.user = member.user
    return Visitor(request)
