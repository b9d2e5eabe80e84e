"""Closing a test, and releasing the verdicts that are no longer held.

Nothing runs on a schedule. Whoever first looks at a test after its time stores that it has closed, and from then on
no clock can open it.
"""

import math
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from quizzes.learning import practice
from quizzes.models import Assignment, Attempt, LiveRound, Participation
from quizzes.models.live import Phase


def lock(assignment: Assignment) -> bool:
    """Holds it until the transaction ends, and brings it up to date in place. False if it has been deleted."""
    stored = Assignment.objects.select_for_update(no_key=True).filter(pk=assignment.pk).values().first()
    vars(assignment).update(stored or {})
    return stored is not None


def close_due(assignments: Sequence[Assignment], now: datetime) -> None:
    """Closes, in place too, each test whose time is up for everybody. It writes only if there is one."""
    past = [test for test in assignments if test.is_test and (test.closed or test.due < now)]
    for test in past:
        if not test.closed and _last_due(test) < now:
            with transaction.atomic():
                if lock(test) and not test.closed and (last := _last_due(test)) < now:
                    close(test, last)
    reopened = Participation.objects.filter(assignment__in=past, reopened=True, due__lt=now)
    if reopened.exists():
        reopened.update(reopened=False)


def _last_due(test: Assignment) -> datetime:
    granted = test.participations.filter(Q(due__isnull=False) | Q(extra_minutes__gt=0), excused=False)
    return max([test.due, *map(test.due_for, granted)])


@transaction.atomic
def close(test: Assignment, moment: datetime) -> None:
    """For everybody, since those who have their verdicts could pass the answers on. A later time ends here too."""
    if lock(test):
        test.closed = test.closed or moment
        test.save(update_fields=["closed"])
        test.participations.filter(Q(due__gt=moment) | Q(reopened=True)).update(due=moment, reopened=False)


def release(attempts: QuerySet[Attempt], now: datetime, seconds: float = math.inf) -> None:
    """`practice.release` for those of these answers whose test or live question has closed, or has been deleted."""
    withheld = attempts.filter(withheld=True)
    close_due(list(Assignment.objects.filter(pk__in=withheld.values("assignment"))), now)
    own = {"assignment": OuterRef("assignment")}
    open_test = Assignment.objects.filter(pk=OuterRef("assignment"), kind=Assignment.Kind.TEST, closed=None)
    reopened = Participation.objects.filter(learner=OuterRef("learner"), reopened=True, **own)
    asking = LiveRound.objects.filter(phase=Phase.ASKING, asked=Coalesce(OuterRef("question"), "asked"), **own)
    practice.release(withheld.filter(~Exists(open_test), ~Exists(reopened), ~Exists(asking)), now, seconds)
