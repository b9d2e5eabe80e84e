"""Assignments and marks in templates."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import template
from django.utils import timezone

from quizzes.assignments import marks
from quizzes.models import Member
from quizzes.words.assignments import KIND_NAMES, STATUS_NAMES, assignment_title, topic_names

register = template.Library()
register.filter(assignment_title)
register.filter(topic_names)

_TONES = {"passed": "done", "failed": "late", "unfinished": "late", "missing": "late", "handed-in": "started"}


@register.filter
def kind_name(kind: str) -> str:
    return str(KIND_NAMES[kind])


@register.filter
def status_name(status: str) -> str:
    return str(STATUS_NAMES[status])


@register.filter
def status_tone(status: str) -> str:
    """The class of its tag."""
    return _TONES.get(status, status)


@register.filter
def outcomes(rows: Iterable[tuple[Member, marks.Mark]]) -> list[tuple[str, int]]:
    """How many learners have each. Everybody has one, so they add up."""
    counts = Counter(mark.outcome for _, mark in rows)
    return [(outcome, counts[outcome]) for outcome in STATUS_NAMES if counts[outcome]]


@register.filter
def percent(value: int | None) -> str:
    return "–" if value is None else f"{value}%"


@register.filter
def labels(members: Iterable[Member]) -> str:
    return ", ".join(member.label for member in members)


@register.filter
def member_ids(members: Iterable[Member]) -> str:
    return ",".join(str(member.pk) for member in members)


@register.simple_tag(takes_context=True)
def assignments_to_do(context: Any) -> list[marks.Mark]:
    return marks.to_do(context["request"].visitor.learner, timezone.now())
