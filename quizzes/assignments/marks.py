"""A learner's mark in an assignment. Every page, print and export shows what `marks_in` returns."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from quizzes.models import Assignment, Attempt, Learner, Member, Participation
from quizzes.tutor.stats import percent

from .closing import close_due

_SCORED = ("done", "late", "unfinished")


class Mark(NamedTuple):
    """`status` is a key of `words.assignments.STATUS_NAMES`."""

    assignment: Assignment
    part: Participation
    status: str
    answers: int
    right: int | None  # None where there is no score to show
    out_of: int
    begun: bool
    ends: datetime  # when the learner's time is up, or would be if they started now
    stopped: bool  # the test takes no more of this learner's answers

    @property
    def percent(self) -> int | None:
        return None if self.right is None else percent(self.right, self.out_of)

    @property
    def passed(self) -> bool | None:
        """Judged on the rounded percentage, so that the two never disagree. None without a test's score."""
        pass_mark, score = self.assignment.pass_mark, self.percent
        return None if pass_mark is None or score is None else score >= pass_mark

    @property
    def outcome(self) -> str:
        """A test's verdict, or else the status."""
        return self.status if self.passed is None else "passed" if self.passed else "failed"

    @property
    def in_assignment_average(self) -> bool:
        return self.right is not None and (self.status != "unfinished" or self.assignment.is_test)

    @property
    def in_learner_average(self) -> bool:
        """A live round is practice, and missing work counts as 0."""
        return (self.right is not None or self.status == "missing") and not self.assignment.is_live

    @property
    def finished(self) -> bool:
        """The learner has begun, and has nothing left to do."""
        return self.begun and (self.stopped or self.answers >= self.out_of or self.assignment.is_paper)

    @property
    def overdue(self) -> bool:
        """It is past its time, and can still be done."""
        return self.status in ("missing", "unfinished") and self.assignment.kind == Assignment.Kind.HOMEWORK

    @property
    def held(self) -> bool:
        """Whether its verdicts are still kept from the learner."""
        return self.assignment.is_test and (not self.assignment.closed or self.part.reopened)

    @property
    def due(self) -> datetime:
        return self.assignment.due_for(self.part)


class Average(NamedTuple):
    percent: int | None
    marks: int  # how many it rests on


def average(marks: Sequence[Mark]) -> Average:
    """Each mark weighs the same, and only the result is rounded."""
    right = Counter[int]()
    for mark in marks:
        right[mark.out_of] += mark.right or 0
    total = sum(Fraction(number, out_of) for out_of, number in right.items())
    return Average(percent(total.numerator, total.denominator * len(marks)) if marks else None, len(marks))


def answers_to(*assignments: Assignment) -> QuerySet[Attempt]:
    """Those that count in a mark."""
    return Attempt.objects.filter(assignment__in=assignments, question__isnull=False)


def marks_in(assignments: Sequence[Assignment], members: Sequence[Member], now: datetime) -> list[list[Mark]]:
    """For each assignment, the mark of each of these members of its class, as a teacher may know it."""
    close_due(assignments, now)
    learners = [member.learner_id for member in members]
    only = Q(learner=learners[0]) if len(learners) == 1 else Q()  # for a class it is quicker to read all
    counts = {"answers": Count("pk"), "rights": Count("pk", Q(right=True)), "lates": Count("pk", Q(late=True))}
    rows = answers_to(*assignments).filter(only).values_list("assignment", "learner").annotate(**counts)
    counted = {row[:2]: row[2:] for row in rows}
    stored = Participation.objects.filter(only, assignment__in=assignments)
    parts, no_part = {(part.assignment_id, part.learner_id): part for part in stored}, Participation()

    def one(assignment: Assignment, member: Member) -> Mark:
        key = assignment.pk, member.learner_id
        return _mark(assignment, member, parts.get(key, no_part), now, *counted.get(key, ()))

    return [[one(assignment, member) for member in members] for assignment in assignments]


def marks_of(member: Member, assignments: Sequence[Assignment], now: datetime) -> list[Mark]:
    return [mark for [mark] in marks_in(assignments, [member], now)]


def _mark(
    assignment: Assignment,
    member: Member,
    part: Participation,
    now: datetime,
    answers: int = 0,
    right: int = 0,
    late: int = 0,
) -> Mark:
    out_of = answers if assignment.is_live else assignment.number
    begun = bool(answers or (part.started and assignment.is_test)) or part.right_on_paper is not None
    ends = assignment.due_for(part)
    if assignment.minutes:
        ends = min(ends, (part.started or now) + timedelta(minutes=assignment.minutes + part.extra_minutes))
    closed = assignment.closed is not None and not part.reopened
    past = closed or part.timed_out or assignment.is_paper or now > ends
    joined_later = not part.due and member.joined > min(assignment.due, assignment.closed or assignment.due)
    if part.excused:
        status = "excused"
    elif begun and (answers >= out_of or assignment.is_paper):
        status = "late" if late and not joined_later else "done"
    elif not (assignment.for_all or part.chosen):
        status = "not-set"
    elif joined_later:
        status = "joined-later"
    elif assignment.is_live:
        status = "absent"
    elif past:
        status = "unfinished" if begun else "missing"
    else:
        status = "started" if begun else "not-started"
    score = (part.right_on_paper if assignment.is_paper else right) if status in _SCORED else None
    return Mark(assignment, part, status, answers, score, out_of, begun, ends, past and assignment.is_test)


def as_learner_sees(mark: Mark) -> Mark:
    """A test whose verdicts are held is handed in, and nothing else."""
    return mark._replace(status="handed-in", right=None) if mark.held and mark.right is not None else mark


def own_marks(learner: Learner, now: datetime) -> list[Mark]:
    """By due time: what the learner's classes have set for them, once it has opened or they have begun it."""
    marks: list[Mark] = []
    for member in Member.objects.filter(learner=learner.pk).select_related("classroom") if learner.pk else ():
        marks += marks_of(member, list(member.classroom.assignments.exclude(kind=Assignment.Kind.LIVE)), now)
    own = [mark for mark in marks if mark.status != "not-set" and (mark.begun or mark.assignment.has_opened(now))]
    return sorted(map(as_learner_sees, own), key=lambda mark: (mark.due, mark.assignment.pk))


def can_be_done(mark: Mark, now: datetime) -> bool:
    assignment = mark.assignment
    running = assignment.has_opened(now) and not assignment.classroom.archived and not assignment.is_paper
    return running and not mark.finished and not mark.stopped and mark.status != "not-set"


def is_owed(mark: Mark, now: datetime) -> bool:
    return can_be_done(mark, now) and mark.status != "excused"


def to_do(learner: Learner, now: datetime) -> list[Mark]:
    """The most urgent first: a running clock, then a test, which cannot be done late, then by due time."""
    if not learner.class_rules:  # in no running class
        return []
    owed = [mark for mark in own_marks(learner, now) if is_owed(mark, now)]
    return sorted(
        owed, key=lambda mark: (not mark.part.started, not mark.assignment.is_test, mark.status == "joined-later")
    )
