"""What a teacher decides for one learner: more time, an excuse, or a mark on paper."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from quizzes.classes.classes import Denied
from quizzes.models import Assignment, Member, Participation

from .closing import lock
from .marks import marks_of


@transaction.atomic
def grant(
    assignment: Assignment,
    member: Member,
    now: datetime,
    *,
    excused: bool,
    due: datetime | None,
    extra_minutes: int = 0,
) -> None:
    """A closed test opens again for somebody who has not begun it. Anybody else has seen its answers."""
    if not lock(assignment):
        raise Assignment.DoesNotExist
    [mark] = marks_of(member, [assignment], now)
    part, _ = Participation.objects.get_or_create(assignment=assignment, learner=member.learner)
    if (due, extra_minutes) != (part.due, part.extra_minutes):
        if assignment.is_test and not mark.held and mark.begun:
            raise Denied("test-closed")
        part.due, part.extra_minutes, part.timed_out = due, extra_minutes, False
        part.reopened = bool(assignment.closed and due and due > now)
    part.excused = excused
    part.save()
    assignment.attempts.filter(learner=member.learner, late=True, at__lte=assignment.due_for(part)).update(late=False)


@transaction.atomic
def type_in(paper: Assignment, title: str, marks: Mapping[int, tuple[int | None, bool]]) -> None:
    """`marks` has, by learner id, the number right (None for no sheet) and whether they are excused."""
    if not lock(paper):
        raise Assignment.DoesNotExist
    Assignment.objects.filter(pk=paper.pk).update(title=title)
    Participation.objects.bulk_create(
        [
            Participation(assignment=paper, learner_id=learner, right_on_paper=right, excused=excused)
            for learner, (right, excused) in marks.items()
        ],
        update_conflicts=True,
        unique_fields=["assignment", "learner"],
        update_fields=["right_on_paper", "excused"],
    )
