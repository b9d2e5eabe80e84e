"""What classes add to pages, their own and others'."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import template
from django.urls import reverse

from quizzes.classes import classes
from quizzes.mahjong.table import Table
from quizzes.models import Attempt, Classroom
from quizzes.reports import reports

register = template.Library()


@register.filter
def runs_for(attempts: Iterable[Attempt], classroom: Classroom) -> list[tuple[bool, list[Attempt]]]:
    """The attempts in order, in runs that the class's teachers may and may not see."""
    return [(seen, list(run)) for seen, run in groupby(attempts, lambda each: reports.may_see(classroom, each))]


@register.simple_tag(takes_context=True)
def save_link(context: Any, table: Table) -> str:
    """Where a teacher can save this hand. Nobody else is offered that."""
    user = context["request"].visitor.user
    return reverse("save-hand", query=table.stored()) if user and classes.taught_by(user).exists() else ""
