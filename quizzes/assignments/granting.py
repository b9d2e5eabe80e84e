"""What a teacher decides for one learner: more time, an excuse, or a mark on paper."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction

from quizzes.classes.classes import Denied
from quizzes.models import Assignment, Member, Participation

from . import setting
from .closing import lock
from .marks import marks_of


@transaction.atomic
def grant(assignment: Assignment, member: Member, now: datetime, **changes: Any) -> None:
    """Stores `excused`, `due` or `extra_minutes`. A closed test opens again only for somebody who has not begun it."""
    if not lock(assignment):
        raise Assignment.DoesNotExist
    [mark] = marks_of(member, [assignment], now)
    part, _ = Participation.objects.get_or_create(assignment=assignment, learner=member.learner)
    times = part.due, part.extra_minutes
    vars(part).update(changes)
    if (part.due, part.extra_minutes) != times:
        if assignment.is_test and not mark.held and mark.begun:
            raise Denied("test-closed")
        part.timed_out, part.reopened = False, bool(assignment.closed and part.due and part.due > now)
    part.save()
    assignment.attempts.filter(learner=member.learner, late=True, at__lte=assignment.due_for(part)).update(late=False)


@transaction.atomic
def type_in(
    paper: Assignment, right: Mapping[int, int | None], excused: Mapping[int, bool], title: str | None
) -> Assignment:
    """The marks are by learner id, and None is no sheet. An unsaved worksheet becomes an assignment."""
    paper = paper if paper.pk else setting.publish(setting.Draft(paper, []))
    if not lock(paper):
        raise Assignment.DoesNotExist
    if title is not None:
        Assignment.objects.filter(pk=paper.pk).update(title=title)
    setting.store_parts(paper, "right_on_paper", right)
    setting.store_parts(paper, "excused", excused)
    return paper
