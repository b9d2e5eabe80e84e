"""The rows of a class's grid. There can be twenty thousand cells, which a template would take too long over."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, tzinfo
from functools import cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from quizzes.models import Learner, Member
from quizzes.tutor.estimates import Level
from quizzes.tutor.tally import Totals
from quizzes.words.skills import LEVEL_NAMES, SKILL_WORDS

Cell = tuple[Level, int, int]  # a level, and how many were right of how many answers
_BAR_STEPS = 4


class Column(NamedTuple):
    id: str
    name: str
    sorted: str  # as `aria-sort` has it, or ""
    order: str  # what a click asks for


def columns(order: str, skills: Sequence[str]) -> list[Column]:
    names = {
        "name": gettext("Name"),
        "active": gettext("Last answer"),
        "answers": gettext("Answers"),
        "accuracy": gettext("Accuracy"),
        **{skill: str(SKILL_WORDS[skill].name) for skill in skills},
    }
    directions = {"": "ascending", "-": "descending"}
    sorted_by = {order.removeprefix("-"): directions["-" if order.startswith("-") else ""]}
    return [
        Column(key, name, sorted_by.get(key, ""), f"-{key}" if order == key else key) for key, name in names.items()
    ]


def level_cell(learner: Learner, skill: str) -> Cell:
    """The level, and the answers that it rests on."""
    evidence = learner.estimates.evidence(skill)
    if evidence.right is None:  # a level that 1.0.0 stored without its answers
        return learner.estimates.level(skill), 0, 0
    return learner.estimates.level(skill), evidence.right, evidence.answers


def totals_cell(learner: Learner, skill: str) -> Cell:
    """Every answer that is filed under the skill, and no level."""
    totals = learner.tally.skills.get(skill, Totals())
    return Level.NEW, totals.right, totals.answers


def rows(
    members: Sequence[Member],
    skills: Sequence[str],
    cell: Callable[[Learner, str], Cell],
    *,
    learners_url: str,
    now: datetime,
    zone: tzinfo,
) -> SafeString:
    draw_cell, today = cache(_draw_cell), now.astimezone(zone).date()
    not_started = f"<em>{escape(gettext('Not started'))}</em>"
    finished = f'<span class="tag done" data-finished>{escape(gettext("Finished"))}</span>'
    drawn = []
    for member in members:
        learner = member.learner
        totals, last = learner.tally.totals, learner.last_answered
        drawn.append(
            f'<tr data-learner="{escape(member.name)}" data-attempts="{totals.answers}"><th scope="row">'
            f'<a id="learner-{member.pk}" href="{learners_url}{member.pk}/">{escape(member.label)}</a>'
            f"{finished if learner.tally.finished else ''}</th>"
            f"<td>{_draw_time(last.astimezone(zone), today) if last else not_started}</td><td>{totals.answers}</td>"
            f"<td>{f'{totals.percent}%' if totals.answers else '–'}</td>"
            f"{''.join([draw_cell(*cell(learner, skill)) for skill in skills])}</tr>"
        )
    return mark_safe("\n".join(drawn))


def _draw_time(moment: datetime, today: date) -> str:
    shown = f"{moment:%H:%M}" if moment.date() == today else moment.date().isoformat()
    return f'<time datetime="{moment.isoformat(timespec="seconds")}">{shown}</time>'


def _draw_cell(level: Level, right: int, answers: int) -> str:
    """A bar under the figures shows the share that was right, so that 0/2 and 2/2 differ without colour too."""
    disc = f'<i class="level {level}" role="img" aria-label="{escape(str(LEVEL_NAMES[level]))}"></i>'
    if level is Level.NEW:
        disc = ""
    if not answers:
        return f"<td>{disc}</td>"
    return f'<td class="share-{round(_BAR_STEPS * right / answers)}">{disc}{right}/{answers}</td>'
