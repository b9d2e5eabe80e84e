"""Homework and tests in templates."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import template
from django.utils import timezone

from quizzes.assignments import work
from quizzes.models import Member
from quizzes.words.homework import OUTCOMES, homework_title, topic_names

register = template.Library()
register.filter(homework_title)
register.filter(topic_names)


@register.filter
def outcome_name(outcome: str) -> str:
    return str(OUTCOMES[outcome])


@register.filter
def outcome_tone(outcome: str) -> str:
    """The class of its tag."""
    return {"passed": "done", "failed": "late", "overdue": "late", "missed": "late"}.get(outcome, outcome)


@register.filter
def outcomes(rows: Iterable[tuple[Member, work.Work]]) -> list[tuple[str, int]]:
    """How many learners have each. Everybody has one, so they add up."""
    counts = Counter(own.outcome for _, own in rows)
    return [(outcome, counts[outcome]) for outcome in OUTCOMES if counts[outcome]]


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
def work_to_do(context: Any) -> list[work.Work]:
    return work.to_do(context["request"].visitor.learner, timezone.now())
