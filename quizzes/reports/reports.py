"""What every report of a class starts from: its members, and what their teachers may see."""

import hashlib
from datetime import datetime, timedelta

from django.db.models import Count, Q, Sum

from quizzes.models import Attempt, Classroom, Member
from quizzes.models.accounts import fold
from quizzes.models.classes import label_all

LESSON = timedelta(minutes=30)  # somebody who has answered within this is practising now


def members_of(classroom: Classroom) -> list[Member]:
    members = label_all(classroom.members.select_related("learner__user"))
    return sorted(members, key=lambda member: (fold(member.name), member.pk))


def is_practising(member: Member, now: datetime) -> bool:
    last = member.learner.last_answered
    return last is not None and now - last <= LESSON


def fingerprint(classroom: Classroom, now: datetime) -> str:
    """Changes whenever the class's page would, and costs one narrow query."""
    practising = Count("pk", filter=Q(learner__last_answered__gte=now - LESSON))
    sums = classroom.members.aggregate(Count("pk"), Sum("pk"), Sum("learner__revision"), practising=practising)
    seen = (sums, now.astimezone(classroom.zone).date(), classroom.time_zone, classroom.archived)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def may_see(classroom: Classroom, attempt: Attempt) -> bool:
    """Whether its teachers may see the puzzle and the answer. Another class's work is that class's business."""
    return not attempt.policy.private or attempt.classroom_id == classroom.pk
