"""Starting a live round, finding it, keeping its time and taking its answers. A quick quiz is a round without a class.

Every change locks the round's assignment first, so an answer falls wholly before the reveal or is refused. Nothing runs
in the background: whoever next looks at a round applies what the clock has done to it.
"""

import math
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from quizzes.assignments import closing, setting
from quizzes.assignments.sources import Source
from quizzes.classes import classes
from quizzes.learning import practice
from quizzes.models import Assignment, Attempt, Classroom, Learner, LiveRound, Mode, Participation, User
from quizzes.models.live import USUAL_LENGTH, Phase
from quizzes.people import codes
from quizzes.visiting.tickets import Place, Ticket, fixed_question
from quizzes.visiting.visitors import Visitor

ABANDONED = timedelta(minutes=45)  # without a step by the host
GRACE = timedelta(seconds=1)  # after the timer, for an answer that is on its way
KEPT = timedelta(days=7)  # a quiz, and the nicknames in a class's round, after the last step
_RELEASING = 0.05  # seconds that one request of the host's spends on it while the round runs
_STATE = ("phase", "stepped", "length", "asked", "dealt", "extra", "answered", "marked", "on_podium", "changes")


class TooLate(Exception):
    """The question was closed before this answer came."""


@transaction.atomic
def start(
    owner: Classroom | User, source: Source, now: datetime, key: str = "", view: str = "", length: int = 0, **terms: Any
) -> LiveRound:
    """Ends the running round of this class or host, if there is one. A `key` whose round is still gathering gets it.

    `terms` are `seconds` and `top_five`, and for a host's quiz its `rules`.
    """
    if isinstance(owner, Classroom):
        assignment = setting.blank(owner, source, key, view=view)
    else:
        key = f"quiz-{owner.pk}:{key or secrets.token_hex(16)}"
        assignment = Assignment(host=owner, key=key, title=source.name, rules=terms.pop("rules").full_code, view=view)
        assignment.skills, assignment.mistakes = list(source.skills), list(source.mistakes)
    lock_owner(assignment)
    for earlier in running_beside(assignment):
        if earlier.assignment.key == assignment.key and not earlier.asked:
            return earlier
        with locked(earlier, now):
            end(earlier, now)
    if Assignment.objects.filter(key=assignment.key).exists():  # the form came back with Back, for another round
        assignment.key = secrets.token_hex(16)
    assignment.kind, assignment.number, assignment.created, assignment.due = Mode.LIVE, 0, now, now
    assignment.save()
    return LiveRound.objects.create(
        assignment=assignment,
        key=secrets.token_hex(16),
        join_code=codes.new_join_code(),
        set_hands=list(source.hands),
        length=source.size or length or USUAL_LENGTH,
        stepped=now,
        **terms,
    )


def lock_owner(assignment: Assignment) -> None:
    """The class, or a quiz's host, so that only one of their rounds can be running."""
    if assignment.classroom:
        classes.check_running(classes.lock(assignment.classroom))
    elif assignment.host_id:
        User.objects.select_for_update(no_key=True).get(pk=assignment.host_id)


def running_beside(assignment: Assignment) -> QuerySet[LiveRound]:
    """The running round, if there is one, of the same class or host."""
    return _running().filter(assignment__classroom=assignment.classroom, assignment__host=assignment.host)


def running_for(learner: Learner, now: datetime) -> LiveRound | None:
    return _first_running(open_to(learner), now)


def running_in(owner: Classroom | User, now: datetime) -> LiveRound | None:
    return _first_running(owned_by(owner), now)


def _first_running(rounds: QuerySet[LiveRound], now: datetime) -> LiveRound | None:
    for live in rounds.exclude(phase=Phase.ENDED):
        keep_time(live, now)
        if not live.ended:
            return live
    return None


def owned_by(owner: Classroom | User) -> QuerySet[LiveRound]:
    """A class's rounds, or a host's quizzes."""
    return _rounds().filter(**{"assignment__classroom" if isinstance(owner, Classroom) else "assignment__host": owner})


def open_to(learner: Learner) -> QuerySet[LiveRound]:
    """The rounds of their classes, and those that they came to as a visitor. The latest to begin for them is first."""
    if not learner.pk:
        return _rounds().none()
    visits = learner.participations.exclude(nickname="")
    own = Q(assignment__classroom__in=Classroom.objects.filter(members__learner=learner))
    found = _rounds().filter(own | Q(assignment__in=visits.values("assignment")))
    began = Coalesce(
        Subquery(visits.filter(assignment=OuterRef("assignment")).values("started")), "assignment__created"
    )
    return found.exclude(assignment__classroom__archived=True).order_by(began.desc(), "-pk")


def polled(key: str, now: datetime) -> LiveRound | None:
    """What a poll needs of a round, in one query, unless the clock has overtaken it."""
    present = Count("assignment__participations", Q(assignment__participations__removed=None))
    found = LiveRound.objects.filter(key=key).defer("set_hands").annotate(present=present)  # type: ignore[no-redef]
    return next((live for live in found if not _overtaken(live, now)), None)


def keep_time(live: LiveRound, now: datetime) -> None:
    """Reveals a question whose time is up, and ends a round that was abandoned."""
    if _overtaken(live, now):
        with locked(live, now):
            pass


def question(live: LiveRound, visitor: Visitor) -> Ticket:
    """Only a member's answer belongs to the class, so that its teachers can open it."""
    key, _ = fixed_question(Mode.LIVE, live.key, visitor.identity, live.asked)
    member = live.classroom and live.classroom.members.filter(learner=visitor.learner).exists()
    place = Place(live.asked, live.assignment_id, live.assignment.classroom_id if member else None)
    return Ticket(live.last_hand().puzzle, Mode.LIVE, live.stepped, key, place)


def answer(live: LiveRound, visitor: Visitor, ticket: Ticket, given: str, now: datetime, time_zone: str = "") -> None:
    """The first answer stands. Raises `TooLate` if there is none and the question is closed."""
    with locked(live, now):
        # A hand that was taken back leaves its number to the next, so the number alone does not tell them apart.
        same_time = abs(ticket.issued - live.stepped) <= timedelta(milliseconds=1)
        if in_time := live.phase == Phase.ASKING and ticket.place.question == live.asked and same_time:
            attempt = practice.record_answer(visitor, ticket, given, now, time_zone)
            live.assignment.participations.get_or_create(learner=visitor.learner, defaults={"started": now})
            if not attempt.repeated:
                live.answered += 1
    if not in_time and not practice.first_answer(visitor.learner, ticket):
        raise TooLate


def release(live: LiveRound, now: datetime) -> None:
    """Lets answers to closed questions into their learners' progress: all at the end, and before that a few.

    The projector's polls take the rest, so that the work does not fall in the second when every phone wants feedback.
    """
    closing.release(Attempt.objects.filter(assignment=live.assignment_id), now, math.inf if live.ended else _RELEASING)


def catch_up(withheld: QuerySet[Attempt], now: datetime, seconds: float = math.inf) -> None:
    """`closing.release`, once the rounds that these answers were given in have kept time."""
    for live in _running().filter(assignment__in=withheld.values("assignment")):
        keep_time(live, now)
    closing.release(withheld, now, seconds)


def end_abandoned(now: datetime) -> int:
    """For rounds that nobody looks at any more. Says how many it ended."""
    abandoned = list(_running().filter(stepped__lt=now - ABANDONED))
    for live in abandoned:
        keep_time(live, now)
    closing.release(Attempt.objects.all(), now)
    return len(abandoned)


def clear_quizzes(now: datetime) -> int:
    """Deletes old quizzes, and who visited a class's old rounds. The answers stay with those who gave them."""
    old = Assignment.objects.filter(live_round__stepped__lt=now - KEPT)
    Participation.objects.filter(assignment__in=old).exclude(nickname="").update(nickname="")
    return old.filter(classroom=None).delete()[1].get(Assignment._meta.label, 0)


@contextmanager
def locked(live: LiveRound, now: datetime) -> Iterator[None]:
    """Brings `live` up to date with its row and the clock, and saves what the block changes."""
    with transaction.atomic():
        if not closing.lock(live.assignment):  # deleted with its class or its host
            live.phase = Phase.ENDED
            yield
            return
        stored = LiveRound.objects.values(*_STATE).get(pk=live.pk)
        vars(live).update(stored)
        if live.closes and _overtaken(live, now):
            live.phase, live.stepped = Phase.REVEALED, live.closes
        if _overtaken(live, now):
            end(live, live.stepped + ABANDONED)
        yield
        if changed := [name for name in _STATE if getattr(live, name) != stored[name]]:
            live.save(update_fields=changed)


def end(live: LiveRound, now: datetime) -> None:
    """For a round that is `locked`. A hand that was up but that nobody answered is taken back."""
    if live.phase == Phase.ASKING and not live.assignment.attempts.filter(question=live.asked).exists():
        live.last_hand().delete()
        live.asked -= 1
        if live.extra:
            live.length -= 1
        else:
            live.dealt -= 1
    live.phase, live.stepped, live.on_podium = Phase.ENDED, now, has_podium(live)
    live.assignment.number, live.assignment.closed = live.asked, now
    live.assignment.save(update_fields=["number", "closed"])


def has_podium(live: LiveRound) -> bool:
    return live.top_five and live.assignment.attempts.filter(right=True).exists()


def _rounds() -> QuerySet[LiveRound]:
    return LiveRound.objects.select_related("assignment__classroom")


def _running() -> QuerySet[LiveRound]:
    return _rounds().exclude(phase=Phase.ENDED)


def _overtaken(live: LiveRound, now: datetime) -> bool:
    return not live.ended and now > (live.closes + GRACE if live.closes else live.stepped + ABANDONED)
