"""A learner doing homework or sitting a test: their questions, their clock, and which answers are taken."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction

from quizzes.classes.classes import Denied
from quizzes.learning import practice
from quizzes.mahjong.rules import read_rules
from quizzes.models import Assignment, Member, Participation
from quizzes.puzzles.views import in_view
from quizzes.tutor.estimates import Estimates
from quizzes.visiting.tickets import Place, Ticket, fixed_question

from .closing import lock
from .marks import Mark, can_be_done, marks_of
from .sources import Source


def question(
    assignment: Assignment, identity: str, number: int, now: datetime, estimates: Estimates | None = None
) -> Ticket:
    """Questions are numbered from 1. Work on weak spots takes the learner's `estimates`."""
    key, rng = fixed_question(assignment.kind, assignment.key, identity, number)
    if assignment.pk and (hand := assignment.hands.filter(number=number).first()):
        puzzle = hand.puzzle
    else:
        dealt = Source.of(assignment).puzzle(number - 1, read_rules(assignment.rules), rng, estimates)
        puzzle = in_view(dealt, assignment.view, rng)
    return Ticket(puzzle, assignment.kind, now, key, Place(number, assignment.pk, assignment.classroom_id))


def waits_for_start(mark: Mark) -> bool:
    return bool(mark.assignment.minutes and not mark.part.started)


@transaction.atomic
def start(test: Assignment, member: Member, now: datetime) -> None:
    """Starts the learner's clock, once."""
    if lock(test):
        [mark] = marks_of(member, [test], now)
        if can_be_done(mark, now) and waits_for_start(mark):
            Participation.objects.update_or_create(assignment=test, learner=member.learner, defaults={"started": now})


def note_time_out(mark: Mark, member: Member, now: datetime) -> None:
    """Once a learner has seen that their time is up, no change of the clock gives them more."""
    test = mark.assignment
    if mark.stopped and mark.held and not mark.part.timed_out:
        with transaction.atomic():
            if lock(test) and marks_of(member, [test], now)[0].stopped:
                parts = Participation.objects
                parts.update_or_create(assignment=test, learner=member.learner, defaults={"timed_out": True})


@contextmanager
def taking(assignment: Assignment, member: Member, ticket: Ticket, now: datetime) -> Iterator[None]:
    """The block stores the answer, while the assignment cannot change. Raises `Denied` if the answer cannot count."""
    with transaction.atomic():
        if not lock(assignment):
            raise Denied("assignment-changed")
        [mark] = marks_of(member, [assignment], now)
        if is_new := not practice.first_answer(member.learner, ticket):
            _check(mark, ticket, now)
        yield
        if is_new and now > mark.due:
            assignment.attempts.filter(key=ticket.key).update(late=True)


def _check(mark: Mark, ticket: Ticket, now: datetime) -> None:
    if mark.stopped:
        raise Denied("test-ended")
    hand = mark.assignment.hands.filter(number=mark.answers + 1).first()
    is_next = ticket.place.question == mark.answers + 1 and (not hand or hand.puzzle == ticket.puzzle)
    if not is_next or not can_be_done(mark, now) or waits_for_start(mark):
        raise Denied("assignment-changed")
