"""How far each learner is with homework and tests. Their answers are attempts that share a series."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Count, Max, Q, QuerySet

from quizzes.models import Attempt, Classroom, Homework, Learner, Member
from quizzes.models.homework import ChosenLearner, Sitting


@dataclass(frozen=True)
class Work:
    """One learner's work on one homework or test."""

    homework: Homework
    now: datetime
    answers: int = 0
    right: int = 0
    last: datetime | None = None
    assigned: bool = True  # whether it is set for this learner
    excused: bool = False  # they joined the class after the due time
    started: datetime | None = None  # under a time limit

    @property
    def begun(self) -> bool:
        return bool(self.answers or self.started)

    @property
    def ends(self) -> datetime:
        """When a test stops taking this learner's answers."""
        if self.started and self.homework.minutes:
            return min(self.started + timedelta(minutes=self.homework.minutes), self.homework.due)
        return self.homework.due

    @property
    def stopped(self) -> bool:
        return self.homework.is_test and (self.homework.has_closed(self.now) or self.now > self.ends)

    @property
    def sealed(self) -> bool:
        """Whether its verdicts are still kept from the learner."""
        return self.homework.is_test and not self.homework.has_closed(self.now)

    @property
    def finished(self) -> bool:
        return self.answers >= self.homework.number or (self.begun and self.stopped)

    @property
    def overdue(self) -> bool:
        owed = self.assigned and not self.excused and not self.homework.is_test
        return owed and not self.finished and self.now > self.homework.due

    @property
    def percent(self) -> int | None:
        """Of all its puzzles. A pass is judged on this rounded figure, so that the two never disagree."""
        return round(100 * self.right / self.homework.number) if self.begun else None

    @property
    def passed(self) -> bool | None:
        """None until there is a finished test to judge."""
        mark = self.homework.pass_mark
        return None if mark is None or not self.finished else (self.percent or 0) >= mark

    @property
    def status(self) -> str:
        """`done` by the due time, finished `late`, `started` or `not-started`."""
        if self.finished:
            return "late" if self.last and self.last > self.homework.due and not self.excused else "done"
        return "started" if self.begun else "not-started"

    @property
    def outcome(self) -> str:
        """The one word for a teacher's report: a key of `words.homework.OUTCOMES`."""
        if self.passed is not None:
            return "passed" if self.passed else "failed"
        if self.begun:
            return "overdue" if self.overdue else self.status
        if not self.assigned:
            return "not-set"
        if self.excused:
            return "joined-later"
        return "missed" if self.stopped else "overdue" if self.overdue else self.status


def answers_to(*homework: Homework) -> QuerySet[Attempt]:
    # The index of series leaves out the empty one, and SQLite uses it only if the query says the same.
    series = [piece.series for piece in homework]
    return Attempt.objects.filter(mode__in=Homework.KINDS, series__in=series).exclude(series="")


def work_on(homework: Sequence[Homework], learner_ids: Sequence[int], now: datetime) -> list[list[Work]]:
    """For each piece, the work of each learner, in at most four queries. It holds a test's verdicts: see `own_work`."""
    attempts = answers_to(*homework).filter(learner__in=learner_ids)
    figures = {"answers": Count("pk"), "rights": Count("pk", filter=Q(right=True)), "last": Max("at")}
    found = {(row[0], row[1]): row[2:] for row in attempts.values_list("series", "learner").annotate(**figures)}
    # Django makes no query for an empty `__in`.
    for_some = [piece for piece in homework if not piece.for_all]
    chosen = set(ChosenLearner.objects.filter(homework__in=for_some).values_list("homework", "learner"))
    sittings = Sitting.objects.filter(homework__in=[piece for piece in homework if piece.minutes])
    starts = sittings.filter(learner__in=learner_ids).values_list("homework", "learner", "started")
    started = {(piece, learner): at for piece, learner, at in starts}
    members = Member.objects.filter(classroom__in={piece.classroom_id for piece in homework if piece.due < now})
    joinings = members.filter(learner__in=learner_ids).values_list("classroom", "learner", "joined")
    joined = {(classroom, learner): at for classroom, learner, at in joinings}

    def one(piece: Homework, learner: int) -> Work:
        answers, right, last = found.get((piece.series, learner), (0, 0, None))
        assigned = piece.for_all or (piece.pk, learner) in chosen
        excused = joined.get((piece.classroom_id, learner), piece.due) > piece.due
        return Work(piece, now, answers, right, last, assigned, excused, started.get((piece.pk, learner)))

    return [[one(piece, learner) for learner in learner_ids] for piece in homework]


def marks(classroom: Classroom, members: Sequence[Member], now: datetime) -> list[tuple[Homework, list[Work]]]:
    """For a gradebook: each piece that has opened, by due time, with the work of each member in the order given."""
    pieces = [piece for piece in classroom.homework.defer("hands").order_by("due", "pk") if piece.has_opened(now)]
    return list(zip(pieces, work_on(pieces, [member.learner_id for member in members], now), strict=True))


def set_for(learner: Learner) -> QuerySet[Homework]:
    """What the learner's running classes have set for them, whether or not it has opened."""
    if not learner.pk:
        return Homework.objects.none()
    found = Homework.objects.filter(classroom__members__learner=learner, classroom__archived=False)
    chosen = ChosenLearner.objects.filter(learner=learner).values("homework")
    return found.filter(Q(for_all=True) | Q(pk__in=chosen)).select_related("classroom").order_by("due", "pk")


def own_work(homework: Sequence[Homework], learner: Learner, now: datetime) -> list[Work]:
    """As the learner may know it: a test that is still sealed has no right answers."""
    return [replace(work, right=0) if work.sealed else work for [work] in work_on(homework, [learner.pk], now)]


def work_of(learner: Learner, now: datetime) -> list[Work]:
    """What the learner can do or has done, by due time."""
    if not learner.class_rules:  # in no running class
        return []
    opened = [piece for piece in set_for(learner).defer("hands") if piece.has_opened(now)]
    return [work for work in own_work(opened, learner, now) if work.begun or not work.stopped]


def to_do(learner: Learner, now: datetime) -> list[Work]:
    """The most urgent first: a running clock, then a test, which cannot be done late, then by due time."""
    unfinished = [work for work in work_of(learner, now) if not work.finished]
    return sorted(unfinished, key=lambda work: (not work.started, not work.homework.is_test, work.excused))
