"""Running a live round: gathering, then asking and revealing by turns, then ended.

Every change locks the round's assignment first, so an answer falls wholly before the reveal or is refused. Nothing runs
in the background: whoever next looks at a round applies what the clock has done to it.
"""

import math
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from quizzes.assignments import closing, setting, sources
from quizzes.classes import classes
from quizzes.learning import practice
from quizzes.mahjong.rules import read_rules
from quizzes.models import Assignment, Attempt, Classroom, Learner, LiveRound, Mode, Participation, User
from quizzes.models.assignments import MOST_PUZZLES
from quizzes.models.live import Phase
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view
from quizzes.visiting.tickets import Place, Ticket, fixed_question
from quizzes.visiting.visitors import Visitor

from . import results

ABANDONED = timedelta(minutes=45)  # without a step by the teacher
GRACE = timedelta(seconds=1)  # after the timer, for an answer that is on its way
_RELEASING = 0.05  # seconds that one request of the teacher's spends on it while the round runs
_TRIES = 5  # to deal a hand that the room has not had


class TooLate(Exception):
    """The question was closed before this answer came."""


def start(
    classroom: Classroom,
    source: sources.Source,
    now: datetime,
    *,
    key: str = "",
    view: str = "",
    seconds: int = 0,
    top_five: bool = False,
) -> LiveRound:
    """Ends the class's running round, if it has one. A `key` whose round is still gathering gets that round."""
    with transaction.atomic():
        classes.check_running(classes.lock(classroom))
        assignment = setting.blank(classroom, source, key, kind=Mode.LIVE, number=0, view=view, created=now, due=now)
        for earlier in _running().filter(assignment__classroom=classroom):
            if earlier.assignment.key == assignment.key and not earlier.asked:
                return earlier
            with _locked(earlier, now):
                _end(earlier, now)
        if Assignment.objects.filter(key=assignment.key).exists():  # the form came back with Back, for another round
            assignment.key = secrets.token_hex(16)
        assignment.save()
        return LiveRound.objects.create(
            assignment=assignment,
            key=secrets.token_hex(16),
            set_hands=list(source.hands),
            seconds=seconds,
            top_five=top_five,
            stepped=now,
        )


def running_for(user: User | None, now: datetime | None = None) -> LiveRound | None:
    """The round that this user can take part in. Of two classes' rounds, the one that started later."""
    return _first_running(of_member(user), now or timezone.now()) if user else None


def running_in(classroom: Classroom, now: datetime) -> LiveRound | None:
    return _first_running(of_class(classroom), now)


def of_class(classroom: Classroom) -> QuerySet[LiveRound]:
    return _rounds().filter(assignment__classroom=classroom)


def of_member(user: User) -> QuerySet[LiveRound]:
    classrooms = Classroom.objects.filter(members__learner__user=user, archived=False)
    return _rounds().filter(assignment__classroom__in=classrooms)


def polled(key: str, now: datetime) -> LiveRound | None:
    """What a poll needs of a round, in one query, unless the clock has overtaken it."""
    found = LiveRound.objects.filter(key=key).defer("set_hands").annotate(present=Count("assignment__participations"))
    return next((live for live in found if not _overtaken(live, now)), None)


def keep_time(live: LiveRound, now: datetime) -> None:
    """Reveals a question whose time is up, and ends a round that was abandoned."""
    if _overtaken(live, now):
        with _locked(live, now):
            pass


def arrive(live: LiveRound, learner: Learner, now: datetime) -> None:
    if not live.assignment.participations.filter(learner=learner).exists():
        with _locked(live, now):
            _seat(live, learner, now)


def step(live: LiveRound, name: str, rng: Random, now: datetime, turn: str = "") -> None:
    """Takes one of `STEPS`. One that does not fit the phase, or was meant for another `turn`, does nothing."""
    with _locked(live, now):
        if name in steps_open(live) and (turn in ("", live.turn) or name == "end"):
            STEPS[name](live, rng, now)
    release(live, now)


def steps_open(live: LiveRound) -> list[str]:
    """The steps that can be taken now, the usual one first."""
    if live.ended:
        return []
    if live.phase == Phase.ASKING:
        return ["reveal", "end"]
    if live.phase == Phase.GATHERING:
        return ["ask", "end"]
    if live.asked >= MOST_PUZZLES:
        return ["end"]
    return ["end", "again"] if live.dealt == _source(live).size else ["ask", "again", "end"]


def mark(live: LiveRound, answer: str, now: datetime, turn: str = "") -> None:
    """Shows on the projector how this wrong answer comes about. One that nobody gave brings the solution back."""
    with _locked(live, now):
        if live.phase == Phase.REVEALED and turn in ("", live.turn):
            wrong = live.assignment.attempts.filter(question=live.asked, right=False)
            live.marked = answer if answer in wrong.values_list("answer", flat=True) else ""


def question(live: LiveRound, identity: str) -> Ticket:
    key, _ = fixed_question(Mode.LIVE, live.key, identity, live.asked)
    place = Place(live.asked, live.assignment_id, live.assignment.classroom_id)
    return Ticket(live.last_hand().puzzle, Mode.LIVE, live.stepped, key, place)


def answer(live: LiveRound, visitor: Visitor, ticket: Ticket, given: str, now: datetime, time_zone: str = "") -> None:
    """The first answer stands. Raises `TooLate` if there is none and the question is closed."""
    with _locked(live, now):
        if in_time := live.phase == Phase.ASKING and ticket.place.question == live.asked:
            attempt = practice.record_answer(visitor, ticket, given, now, time_zone)
            _seat(live, visitor.learner, now)
            if not attempt.repeated:
                live.answered += 1
    if not in_time and not practice.first_answer(visitor.learner, ticket):
        raise TooLate


def release(live: LiveRound, now: datetime) -> None:
    """Lets answers to closed questions into their learners' progress: all at the end, and before that a few.

    The projector's polls take the rest, so that the work does not fall in the second when every phone wants feedback.
    """
    closing.release(Attempt.objects.filter(assignment=live.assignment_id), now, math.inf if live.ended else _RELEASING)


def keep_time_for(attempts: QuerySet[Attempt], now: datetime) -> None:
    """`keep_time` for the rounds that these answers were given in."""
    for live in _running().filter(assignment__in=attempts.values("assignment")):
        keep_time(live, now)


def end_abandoned(now: datetime) -> int:
    """For rounds that nobody looks at any more. Says how many it ended."""
    abandoned = list(_running().filter(stepped__lt=now - ABANDONED))
    for live in abandoned:
        keep_time(live, now)
    closing.release(Attempt.objects.all(), now)
    return len(abandoned)


def _rounds() -> QuerySet[LiveRound]:
    return LiveRound.objects.select_related("assignment__classroom")


def _running() -> QuerySet[LiveRound]:
    return _rounds().exclude(phase=Phase.ENDED)


def _first_running(rounds: QuerySet[LiveRound], now: datetime) -> LiveRound | None:
    for live in rounds.exclude(phase=Phase.ENDED).order_by("-pk"):
        keep_time(live, now)
        if not live.ended:
            return live
    return None


def _overtaken(live: LiveRound, now: datetime) -> bool:
    return not live.ended and now > (live.closes + GRACE if live.closes else live.stepped + ABANDONED)


@contextmanager
def _locked(live: LiveRound, now: datetime) -> Iterator[None]:
    """Brings `live` up to date with its row and the clock, and saves what the block changes."""
    with transaction.atomic():
        if not closing.lock(live.assignment):  # deleted with its class
            live.phase = Phase.ENDED
            yield
            return
        stored = LiveRound.objects.values(*_STATE).get(pk=live.pk)
        vars(live).update(stored)
        if live.closes and _overtaken(live, now):
            _reveal(live, live.closes)
        if _overtaken(live, now):
            _end(live, live.stepped + ABANDONED)
        yield
        if changed := [name for name in _STATE if getattr(live, name) != stored[name]]:
            live.save(update_fields=changed)


def _seat(live: LiveRound, learner: Learner, now: datetime) -> None:
    if not live.ended:
        Participation.objects.get_or_create(assignment=live.assignment, learner=learner, defaults={"started": now})


def _source(live: LiveRound) -> sources.Source:
    return replace(sources.Source.of(live.assignment), hands=live.set_hands)


def _ask(live: LiveRound, rng: Random, now: datetime) -> None:
    source, rules = _source(live), read_rules(live.assignment.rules)
    _put(live, lambda: source.puzzle(live.dealt, rules, rng), source.note(live.dealt), rng, now)
    live.dealt += 1


def _ask_again(live: LiveRound, rng: Random, now: datetime) -> None:
    """Built around the mistake that is on the projector, or else the room's commonest."""
    hand = results.last_hand(live)
    mistake = results.mistake_to_teach(hand, live.marked)
    _put(live, lambda: sources.like(hand.card.puzzle, rng, mistake.id if mistake else ""), "", rng, now)


def _put(live: LiveRound, deal: Callable[[], Puzzle], note: str, rng: Random, now: datetime) -> None:
    assignment = live.assignment
    had = list(assignment.hands.values_list("shown", flat=True))
    for _ in range(_TRIES):
        if (shown := kinds.store(in_view(deal(), assignment.view, rng))) not in had:
            break
    assignment.hands.create(number=live.asked + 1, shown=shown, note=note)
    assignment.participations.exclude(learner__in=assignment.classroom.members.values("learner")).delete()
    live.phase, live.stepped, live.asked, live.answered, live.marked = Phase.ASKING, now, live.asked + 1, 0, ""


def _reveal(live: LiveRound, now: datetime) -> None:
    live.phase, live.stepped = Phase.REVEALED, now


def _end(live: LiveRound, now: datetime) -> None:
    """A hand that was up but that nobody answered is taken back."""
    if live.phase == Phase.ASKING and not live.answered:
        live.last_hand().delete()
        live.asked -= 1
    live.phase, live.stepped = Phase.ENDED, now
    live.assignment.number, live.assignment.closed = live.asked, now
    live.assignment.save(update_fields=["number", "closed"])


_STATE = ("phase", "stepped", "asked", "dealt", "answered", "marked")
STEPS: dict[str, Callable[[LiveRound, Random, datetime], None]] = {
    "ask": _ask,
    "again": _ask_again,
    "reveal": lambda live, _, now: _reveal(live, now),
    "end": lambda live, _, now: _end(live, now),
}
