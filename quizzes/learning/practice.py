"""Answering a puzzle, and everything that is derived from the answers."""

import math
import time
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from quizzes.models import Attempt, Learner, Mode
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED
from quizzes.tutor import gains
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.observing import observe
from quizzes.visiting import throttling
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Visitor

from .progress import attempts_of

_DERIVED = ["last_answered", "last_order", "revision", "stored_estimates", "stored_stats"]
_PROGRESS = ("estimates", "stats", "last_answered")
_AT_ONCE = 200  # attempts read or rewritten, so that no other write waits long
_LONGEST_MILLISECONDS = 24 * 3600 * 1000


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def lock_learner(visitor: Visitor, now: datetime) -> Learner:
    """The visitor's learner, made if need be, and held until the transaction ends."""
    if not (learner := Learner.objects.select_for_update().filter(**visitor.lookup).first()):
        if not visitor.user:
            throttling.NEW_GUESTS.spend(now, address=visitor.address)
        learner, _ = Learner.objects.select_for_update().get_or_create(**visitor.lookup, defaults={"created": now})
    visitor.learner = learner
    return learner


def record_answer(
    visitor: Visitor, ticket: Ticket, answer: str, now: datetime, time_zone: str = "", *, hinted: bool = False
) -> Attempt:
    """Grades and stores an answer ("" for "Show me"). A ticket that was already answered gets its first attempt back.

    `time_zone` is the browser's, and is used unless the learner has chosen one.
    """
    try:
        with transaction.atomic():
            learner = lock_learner(visitor, now)
            throttling.ANSWERS.spend(now, subject=visitor.identity)
            changed = _note_choices(learner, ticket, time_zone)
            attempt = _new_attempt(learner, ticket, answer, now)
            attempt.hinted = hinted and ticket.policy.hints
            _grade(attempt, learner.estimates)
            attempt.replay_order = _next_order(learner, now)
            attempt.save(force_insert=True)
            if not attempt.withheld:
                _absorb(learner, attempt)
            _store_derived(learner, *changed)
    except IntegrityError:
        if not (first := first_answer(visitor.learner, ticket)):
            raise
        first.repeated = True
        return first
    return attempt


def first_answer(learner: Learner, ticket: Ticket) -> Attempt | None:
    """In class work it may have been given under another key, by a guest or a second account that is now merged."""
    own, place = Attempt.objects.filter(learner=learner.pk), ticket.place
    if place.assignment_id:
        return own.filter(assignment=place.assignment_id, question=place.question).first()
    return own.filter(key=ticket.key).first()


def release(attempts: QuerySet[Attempt], now: datetime, seconds: float = math.inf) -> None:
    """Lets those of these answers that are withheld into their learners' progress. Doing it twice is harmless.

    It takes a learner at a time, and after `seconds` leaves the rest for a later call.
    """
    withheld, deadline = attempts.filter(withheld=True), time.monotonic() + seconds
    puzzles: dict[str, Puzzle] = {}  # a class answers the same hands, so each is counted once
    for learner_id in sorted(set(withheld.values_list("learner", flat=True))):
        while not _try_release(learner_id, withheld, puzzles, now):
            pass
        if time.monotonic() > deadline:
            return


def _try_release(learner_id: int, withheld: QuerySet[Attempt], puzzles: dict[str, Puzzle], now: datetime) -> bool:
    """Takes the lock only to store the result. Stores nothing, and is False, if the learner has changed meanwhile."""
    learner = Learner.objects.filter(pk=learner_id).first()
    if not learner or not (own := list(withheld.filter(learner=learner).order_by("pk"))):
        return True
    order, suggested = _next_order(learner, now), {attempt: attempt.mistakes for attempt in own}
    for attempt in own:
        if (shown := repr(attempt.shown)) not in puzzles:
            puzzles[shown] = attempt.puzzle
        attempt.puzzle, attempt.replay_order = puzzles[shown], order
        _grade(attempt, learner.estimates)
        _absorb(learner, attempt)
    with transaction.atomic():
        if not Learner.objects.select_for_update().filter(pk=learner_id, revision=learner.revision).exists():
            return False
        Attempt.objects.filter(pk__in=[attempt.pk for attempt in own]).update(withheld=False, replay_order=order)
        Attempt.objects.bulk_update([each for each in own if each.mistakes != suggested[each]], ["mistakes"])
        _store_derived(learner)
    return True


@dataclass
class Replay:
    """A learner's attempts graded again in their `replay_order`, and the progress that follows from them."""

    learner: Learner
    dry_run: bool
    done: list[int] = field(default_factory=list)  # the ids of those replayed
    regraded: set[int] = field(default_factory=set)  # those whose verdict differs from the stored one
    changed: bool = False  # whether anything derived differs

    def catch_up(self) -> None:
        """Replays those that follow, or starts again if some have come in before them, as when a guest's are added."""
        in_order = attempts_of(self.learner).order_by("replay_order", "pk")
        ids = list(in_order.values_list("pk", flat=True))
        if ids[: len(self.done)] != self.done:
            self.learner, self.done = Learner(pk=self.learner.pk), []
        for start in range(len(self.done), len(ids), _AT_ONCE):
            batch = Attempt.objects.filter(pk__in=ids[start : start + _AT_ONCE]).order_by("replay_order", "pk")
            rewritten = [attempt for attempt in batch if self._differs_when_replayed(attempt)]
            self.changed |= bool(rewritten)
            if not self.dry_run:
                Attempt.objects.bulk_update(rewritten, ["right", "mistakes"])

    def _differs_when_replayed(self, attempt: Attempt) -> bool:
        right, mistakes = attempt.right, attempt.mistakes
        _grade(attempt, self.learner.estimates)
        _absorb(self.learner, attempt)
        self.done.append(attempt.pk)
        if attempt.right != right:
            self.regraded.add(attempt.pk)
        return (attempt.right, attempt.mistakes) != (right, mistakes)


def rebuild(learner_id: int, *, dry_run: bool = False) -> Replay:
    """Derives a learner's verdicts and progress afresh. Only the last few attempts are replayed under the lock."""
    replay = Replay(Learner(pk=learner_id), dry_run)
    replay.catch_up()
    with transaction.atomic():
        stored = Learner.objects.select_for_update().get(pk=learner_id)
        replay.catch_up()
        replay.changed |= any(getattr(replay.learner, name) != getattr(stored, name) for name in _PROGRESS)
        if replay.changed and not dry_run:
            replay.learner.revision = stored.revision
            _store_derived(replay.learner)
    return replay


def _note_choices(learner: Learner, ticket: Ticket, time_zone: str) -> list[str]:
    """Remembers where the learner is practising, and returns the fields that changed."""
    links: dict[str, str] = {Mode.PATH: "", Mode.MIXED: MIXED, Mode.DRILL: ticket.puzzle.skill}
    changed = []
    if (skill := links.get(ticket.mode, learner.last_skill)) != learner.last_skill:
        learner.last_skill = skill
        changed.append("last_skill")
    if learner.follows_browser and time_zone not in ("", learner.time_zone) and time_zone in time_zones():
        learner.time_zone = time_zone
        changed.append("time_zone")
    return changed


def _new_attempt(learner: Learner, ticket: Ticket, answer: str, now: datetime) -> Attempt:
    taken = round((now - ticket.issued).total_seconds() * 1000)
    attempt = Attempt(
        learner=learner,
        key=ticket.key,
        mode=ticket.mode,
        skill=ticket.puzzle.skill,
        shown=kinds.store(ticket.puzzle),
        answer=answer,
        at=now,
        day=now.astimezone(learner.zone).date(),
        milliseconds=min(max(taken, 0), _LONGEST_MILLISECONDS),
        withheld=ticket.policy.withholds,
        **ticket.place._asdict(),
    )
    attempt.puzzle = ticket.puzzle
    return attempt


def _next_order(learner: Learner, now: datetime) -> int:
    """It follows the clock, so that two learners' answers can be merged, but it never goes back with it."""
    return max(learner.last_order + 1, round(now.timestamp() * 1_000_000))


def _grade(attempt: Attempt, estimates: Estimates) -> None:
    attempt.right = attempt.answer == attempt.puzzle.answer
    attempt.mistakes = estimates.suggest(attempt.puzzle, attempt.answer) if attempt.answer and not attempt.right else []


def _absorb(learner: Learner, attempt: Attempt) -> None:
    policy, estimates, stats = attempt.policy, learner.estimates, learner.stats
    before = Estimates.load(estimates.stored())
    observe(
        estimates,
        attempt.puzzle,
        attempt.answer or None,
        number=attempt.pk,
        named=policy.names_skill,
        at=attempt.at,
        hinted=attempt.hinted,
        proving=policy.proves,
        on_path=policy.on_path,
        version=attempt.tutor_version,
    )
    if attempt.right:
        stats.gain(gains.gained(before, estimates, attempt.puzzle.rules, attempt.pk))
    stats.add(
        attempt=attempt.pk,
        skill=attempt.skill,
        right=attempt.right,
        mistake=attempt.mistakes[0] if attempt.mistakes else "",
        day=attempt.day,
        milliseconds=attempt.milliseconds,
        in_round=policy.in_round,
        view=attempt.puzzle.view,
    )
    if policy.finishes:
        stats.add_to_check(attempt.run, attempt=attempt.pk, right=attempt.right, day=attempt.day)
    learner.last_order = max(learner.last_order, attempt.replay_order)
    released = policy.withholds and learner.last_answered
    learner.last_answered = max(released, attempt.at) if released else attempt.at


def _store_derived(learner: Learner, *also: str) -> None:
    learner.stored_estimates, learner.stored_stats = learner.estimates.stored(), learner.stats.stored()
    learner.revision += 1
    learner.save(update_fields=[*_DERIVED, *also])
