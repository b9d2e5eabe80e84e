"""Running a live round: gathering, then asking and revealing by turns, then ended.

Every change locks the round's row first, so an answer falls wholly before the reveal or is refused. Nothing runs in
the background: whoever next looks at a round applies what the clock has done to it.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from quizzes.assignments import sources
from quizzes.classes import classes
from quizzes.learning import practice
from quizzes.mahjong.rules import read_rules
from quizzes.models import Attempt, Classroom, Learner, LiveRound, Mode, User
from quizzes.models.homework import MOST_PUZZLES
from quizzes.models.live import Phase
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view
from quizzes.visiting.tickets import Ticket, fixed_question
from quizzes.visiting.visitors import Visitor

from . import live_results

ABANDONED = timedelta(minutes=45)  # without a step by the teacher
GRACE = timedelta(seconds=1)  # after the timer, for an answer that is on its way
RELEASED_AT_ONCE = 10  # learners, in one request of the teacher's
_TRIES = 5  # to deal a hand that the room has not had


class TooLate(Exception):
    """The question was closed before this answer came."""


def start(
    classroom: Classroom,
    source: sources.Source,
    now: datetime,
    *,
    view: str = "",
    seconds: int = 0,
    top_five: bool = False,
) -> LiveRound:
    """Ends the class's running round, if it has one."""
    with transaction.atomic():
        classes.check_running(classes.lock(classroom))
        for earlier in _running().filter(classroom=classroom).select_for_update():
            _end(earlier, now)
            earlier.save()
        started = LiveRound.objects.create(
            classroom=classroom,
            key=secrets.token_hex(16),
            source=source.stored(),
            rules=classroom.rule_set.full_code,
            view=view,
            seconds=seconds,
            top_five=top_five,
            created=now,
            stepped=now,
        )
    release_closed(Attempt.objects.filter(learner__memberships__classroom=classroom))
    return started


def running_for(user: User | None, now: datetime | None = None) -> LiveRound | None:
    """The round that this user can take part in. Of two classes' rounds, the one that started later."""
    return _first_running(of_member(user), now or timezone.now()) if user else None


def running_in(classroom: Classroom, now: datetime) -> LiveRound | None:
    return _first_running(LiveRound.objects.filter(classroom=classroom), now)


def of_member(user: User) -> QuerySet[LiveRound]:
    return LiveRound.objects.filter(classroom__members__learner__user=user, classroom__archived=False)


def glance(key: str, now: datetime) -> LiveRound | None:
    """What a poll needs of a round, unless the clock has overtaken it. The ORM would take longer than the query."""
    columns = "id, key, phase, stepped, seconds, asked, answered, present"
    rows = LiveRound.objects.raw(f"SELECT {columns} FROM quizzes_liveround WHERE key = %s", [key])
    return next((live for live in rows if not _overtaken(live, now)), None)


def keep_time(live: LiveRound, now: datetime) -> None:
    """Reveals a question whose time is up, and ends a round that was abandoned."""
    if _overtaken(live, now):
        with _locked(live, now):
            pass
        release(live)


def arrive(live: LiveRound, learner: Learner, now: datetime) -> None:
    if learner.pk not in live.present:
        with _locked(live, now):
            _seat(live, learner)


def step(live: LiveRound, name: str, rng: Random, now: datetime, turn: str = "") -> None:
    """Takes one of `STEPS`. One that does not fit the phase, or was meant for another `turn`, does nothing."""
    with _locked(live, now):
        if name in steps_open(live) and (turn in ("", live.turn) or name == "end"):
            STEPS[name](live, rng, now)
    release(live)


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
    return ["end", "again"] if live.dealt == sources.Source.load(live.source).size else ["ask", "again", "end"]


def mark(live: LiveRound, answer: str, now: datetime, turn: str = "") -> None:
    """Shows on the projector how this wrong answer comes about. One that nobody gave brings the solution back."""
    with _locked(live, now):
        if live.phase == Phase.REVEALED and turn in ("", live.turn):
            wrong = live_results.attempts_in([live.series(live.asked)]).filter(right=False)
            live.marked = answer if answer in wrong.values_list("answer", flat=True) else ""


def question(live: LiveRound, identity: str) -> Ticket:
    series = live.series(live.asked)
    key, _ = fixed_question(Mode.LIVE, series, identity, live.asked)
    return Ticket(live.puzzle(live.asked), Mode.LIVE, live.stepped, key, series)


def round_of(user: User, series: str) -> LiveRound | None:
    """The round of a signed ticket's series, if the user is still in its class."""
    return of_member(user).filter(pk=series.split("-")[2]).first()


def answer(live: LiveRound, visitor: Visitor, ticket: Ticket, given: str, now: datetime, time_zone: str = "") -> None:
    """The first answer stands. Raises `TooLate` if there is none and the question is closed."""
    with _locked(live, now):
        if in_time := live.phase == Phase.ASKING and ticket.series == live.series(live.asked):
            attempt = practice.record_answer(visitor, ticket, given, now, time_zone)
            _seat(live, visitor.learner)
            if not attempt.repeated:
                live.answered += 1
    if not in_time and not Attempt.objects.filter(key=ticket.key).exists():
        raise TooLate


def release(live: LiveRound) -> None:
    """Lets answers to closed questions into their learners' progress: all at the end, and before that a few.

    The projector's polls take the rest, so that the work does not fall in the second when every phone wants feedback.
    """
    closed = live.all_series[:-1] if live.phase == Phase.ASKING else live.all_series
    withheld = live_results.attempts_in(closed).filter(withheld=True)
    if not live.ended:
        withheld = withheld.filter(learner__in=list(withheld.values_list("learner", flat=True)[:RELEASED_AT_ONCE]))
    practice.release(withheld)


def release_closed(attempts: QuerySet[Attempt], now: datetime | None = None) -> None:
    """Releases those of these live answers whose question is no longer open, or whose round or class has gone."""
    withheld = attempts.filter(mode=Mode.LIVE, withheld=True)
    if series := set(withheld.values_list("series", flat=True)):  # read first: a closed question never opens again
        asking = LiveRound.objects.filter(phase=Phase.ASKING, pk__in={name.split("-")[2] for name in series})
        for live in asking:
            keep_time(live, now or timezone.now())
            if live.phase == Phase.ASKING:
                series.discard(live.series(live.asked))
        practice.release(withheld.filter(series__in=series))


def end_abandoned(now: datetime) -> int:
    """For rounds that nobody looks at any more. Says how many it ended."""
    abandoned = list(_running().filter(stepped__lt=now - ABANDONED))
    for live in abandoned:
        keep_time(live, now)
    release_closed(Attempt.objects.all(), now)
    return len(abandoned)


def _running() -> QuerySet[LiveRound]:
    return LiveRound.objects.exclude(phase=Phase.ENDED)


def _first_running(rounds: QuerySet[LiveRound], now: datetime) -> LiveRound | None:
    for live in rounds.exclude(phase=Phase.ENDED).select_related("classroom").order_by("-pk"):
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
        stored = LiveRound.objects.select_for_update().filter(pk=live.pk).values(*_STATE).first()
        if stored is None:  # deleted with its class
            live.phase = Phase.ENDED
            yield
            return
        vars(live).update(stored)
        if live.closes and _overtaken(live, now):
            _reveal(live, live.closes)
        if _overtaken(live, now):
            _end(live, live.stepped + ABANDONED)
        yield
        if changed := [name for name in _STATE if getattr(live, name) != stored[name]]:
            live.save(update_fields=changed)


def _seat(live: LiveRound, learner: Learner) -> None:
    if learner.pk not in live.present and not live.ended:
        live.present = [*live.present, learner.pk]


def _ask(live: LiveRound, rng: Random, now: datetime) -> None:
    source, rules = sources.Source.load(live.source), read_rules(live.rules)
    _put(live, lambda: source.puzzle(live.dealt, rules, rng), source.note(live.dealt), rng, now)
    live.dealt += 1


def _ask_again(live: LiveRound, rng: Random, now: datetime) -> None:
    """Built around the mistake that is on the projector, or else the room's commonest."""
    mistake = live_results.mistake_to_teach(live_results.last_hand(live), live.marked)
    _put(live, lambda: sources.like(live.puzzle(live.asked), rng, mistake.id if mistake else ""), "", rng, now)


def _put(live: LiveRound, deal: Callable[[], Puzzle], note: str, rng: Random, now: datetime) -> None:
    had = [hand["shown"] for hand in live.hands]
    for _ in range(_TRIES):
        if (shown := kinds.store(in_view(deal(), live.view, rng))) not in had:
            break
    live.hands = [*live.hands, {"shown": shown, "note": note}]
    live.present = sorted(set(live.present) & set(live.classroom.members.values_list("learner", flat=True)))
    live.phase, live.stepped, live.asked, live.answered, live.marked = Phase.ASKING, now, live.asked + 1, 0, ""


def _reveal(live: LiveRound, now: datetime) -> None:
    live.phase, live.stepped = Phase.REVEALED, now


def _end(live: LiveRound, now: datetime) -> None:
    """A hand that was up but that nobody answered counts against nobody."""
    if live.phase == Phase.ASKING and not live.answered:
        live.hands, live.asked = live.hands[:-1], live.asked - 1
    live.phase, live.stepped = Phase.ENDED, now


_STATE = ("phase", "stepped", "hands", "asked", "dealt", "present", "answered", "marked")
STEPS: dict[str, Callable[[LiveRound, Random, datetime], None]] = {
    "ask": _ask,
    "again": _ask_again,
    "reveal": lambda live, _, now: _reveal(live, now),
    "end": lambda live, _, now: _end(live, now),
}
