"""Answering a puzzle, and everything that is derived from the answers."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from quizzes.models import Attempt, Learner, Mode
from quizzes.puzzles import kinds
from quizzes.puzzles.skills import MIXED
from quizzes.tutor import gains
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.observing import observe
from quizzes.visiting import throttling
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Visitor

from .progress import attempts_of

_DERIVED = ["last_answered", "revision", "stored_estimates", "stored_stats"]
_READ_AT_ONCE = 500
_REWRITTEN_AT_ONCE = 100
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
            attempt.save(force_insert=True)
            if not attempt.withheld:
                _absorb(learner, attempt)
            _store_derived(learner, *changed)
    except IntegrityError:
        first = Attempt.objects.filter(key=ticket.key, learner=visitor.learner).first()
        if first is None:
            raise
        first.repeated = True
        return first
    return attempt


def release(attempts: QuerySet[Attempt]) -> None:
    """Lets those of these answers that are withheld into their learners' progress. Doing it twice is harmless.

    Each is stored again under a new id, so that a rebuild takes it in at the same point.
    """
    withheld = attempts.filter(withheld=True)
    for learner_id in sorted(set(withheld.values_list("learner", flat=True))):
        with transaction.atomic():
            if not (learner := Learner.objects.select_for_update().filter(pk=learner_id).first()):
                continue
            own = list(withheld.filter(learner=learner).order_by("pk"))
            Attempt.objects.filter(pk__in=[attempt.pk for attempt in own]).delete()
            for attempt in own:
                attempt.pk, attempt.withheld = None, False
                _grade(attempt, learner.estimates)
                attempt.save(force_insert=True)
                _absorb(learner, attempt)
            _store_derived(learner)


@dataclass
class Replay:
    """A learner's attempts graded again in the order stored, and the progress that follows from them."""

    learner: Learner
    attempts: int = 0
    last: int = 0  # the id of the last one
    regraded: int = 0  # verdicts that differ from the stored ones
    rewritten: list[Attempt] = field(default_factory=list)
    changed: bool = False  # whether anything derived differs

    def catch_up(self) -> None:
        """Reads a few at a time, because on SQLite nobody can write while a read is open."""
        while batch := list(attempts_of(self.learner).filter(pk__gt=self.last).order_by("pk")[:_READ_AT_ONCE]):
            self._regrade(batch)

    def _regrade(self, attempts: list[Attempt]) -> None:
        for attempt in attempts:
            right, mistakes = attempt.right, attempt.mistakes
            _grade(attempt, self.learner.estimates)
            _absorb(self.learner, attempt)
            self.attempts, self.last = self.attempts + 1, attempt.pk
            self.regraded += attempt.right != right
            if (attempt.right, attempt.mistakes) != (right, mistakes):
                self.rewritten.append(Attempt(pk=attempt.pk, right=attempt.right, mistakes=attempt.mistakes))

    def store_verdicts(self) -> None:
        """A few at a time, so that no other write waits long."""
        for start in range(0, len(self.rewritten), _REWRITTEN_AT_ONCE):
            Attempt.objects.bulk_update(self.rewritten[start : start + _REWRITTEN_AT_ONCE], ["right", "mistakes"])
        self.rewritten = []


def rebuild(learner_id: int, *, dry_run: bool = False) -> Replay:
    """Derives a learner's verdicts and progress afresh. Only the last few attempts are replayed under the lock."""
    replay = Replay(Learner(pk=learner_id))
    replay.catch_up()
    rewrote = bool(replay.rewritten)
    if not dry_run:
        replay.store_verdicts()
    with transaction.atomic():
        stored = Learner.objects.select_for_update().get(pk=learner_id)
        if attempts_of(stored).filter(pk__lte=replay.last).count() != replay.attempts:  # a guest's were added meanwhile
            replay = Replay(Learner(pk=learner_id))
        replay.catch_up()
        replay.changed = rewrote or bool(replay.rewritten) or _derived(replay.learner) != _derived(stored)
        if replay.changed and not dry_run:
            replay.store_verdicts()
            replay.learner.revision = stored.revision
            _store_derived(replay.learner)
    return replay


def _derived(learner: Learner) -> tuple[object, ...]:
    return learner.estimates, learner.stats, learner.last_answered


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
        series=ticket.series,
        skill=ticket.puzzle.skill,
        shown=kinds.store(ticket.puzzle),
        answer=answer,
        at=now,
        day=now.astimezone(learner.zone).date(),
        milliseconds=min(max(taken, 0), _LONGEST_MILLISECONDS),
        withheld=ticket.policy.withholds,
    )
    attempt.puzzle = ticket.puzzle
    return attempt


def _grade(attempt: Attempt, estimates: Estimates) -> None:
    attempt.right = attempt.answer == attempt.puzzle.answer
    attempt.mistakes = estimates.suggest(attempt.puzzle, attempt.answer) if attempt.answer and not attempt.right else []


def _absorb(learner: Learner, attempt: Attempt) -> None:
    policy, estimates, stats = attempt.policy, learner.estimates, learner.stats
    before = gains.Before.of(estimates)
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
        stats.add_to_check(attempt=attempt.pk, right=attempt.right, day=attempt.day)
    released = policy.withholds and learner.last_answered
    learner.last_answered = max(released, attempt.at) if released else attempt.at


def _store_derived(learner: Learner, *also: str) -> None:
    learner.stored_estimates, learner.stored_stats = learner.estimates.stored(), learner.stats.stored()
    learner.revision += 1
    learner.save(update_fields=[*_DERIVED, *also])
