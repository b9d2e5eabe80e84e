"""Assignments, marks and sets of hands in templates."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from operator import getitem
from typing import Any

from django import template
from django.urls import reverse

from quizzes.classes import classes
from quizzes.mahjong.table import Table
from quizzes.models import Attempt, Classroom, Member
from quizzes.reports import reports
from quizzes.words.assignments import KIND_NAMES, STATUS_NAMES, assignment_title, topic_names

register = template.Library()
register.filter(assignment_title)
register.filter(topic_names)
register.filter("kind_name", partial(getitem, KIND_NAMES))
register.filter("status_name", partial(getitem, STATUS_NAMES))

_TONES = {"passed": "done", "failed": "late", "unfinished": "late", "missing": "late", "handed-in": "started"}


@register.filter
def status_tone(status: str) -> str:
    """The class of its tag."""
    return _TONES.get(status, status)


@register.filter
def percent(value: int | None) -> str:
    return "–" if value is None else f"{value}%"


@register.filter
def labels(members: Iterable[Member]) -> str:
    return ", ".join(member.label for member in members)


@register.filter
def member_ids(members: Iterable[Member]) -> str:
    return ",".join(str(member.pk) for member in members)


@register.filter
def runs_for(attempts: Iterable[Attempt], classroom: Classroom) -> list[tuple[bool, list[Attempt]]]:
    """The attempts in order, in runs that the class's teachers may and may not see."""
    return [(seen, list(run)) for seen, run in groupby(attempts, lambda each: reports.may_see(classroom, each))]


@register.simple_tag(takes_context=True)
def save_link(context: Any, table: Table) -> str:
    """Where a teacher can save this hand. Nobody else is offered that."""
    user = context["request"].visitor.user
    return reverse("save-hand", query=table.stored()) if user and classes.taught_by(user).exists() else ""
