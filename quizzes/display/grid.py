"""The rows of a class's grid. There can be twenty thousand cells, which a template would take too long over."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from functools import cache
from html import escape
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from quizzes.tutor.estimates import Level
from quizzes.tutor.glance import Cell, Outline
from quizzes.words.skills import LEVEL_NAMES, SKILL_WORDS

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


def rows(
    members: Sequence[Outline], skills: Sequence[str], *, learners_url: str, now: datetime, zone: tzinfo
) -> SafeString:
    draw_cell, today = cache(_draw_cell), now.astimezone(zone).date()
    not_started = format_html("<em>{}</em>", gettext("Not started"))
    finished = format_html('<span class="tag done" data-finished>{}</span>', gettext("Finished"))
    drawn = []
    for member in members:
        seen, last = member.learner.glance, member.learner.last_answered
        totals = seen.totals
        drawn.append(
            f'<tr data-learner="{escape(member.name)}" data-attempts="{totals.answers}"><th scope="row">'
            f'<a id="learner-{member.pk}" href="{learners_url}{member.pk}/">{escape(member.label)}</a>'
            f"{finished if seen.finished else ''}</th>"
            f"<td>{_draw_time(last.astimezone(zone), today) if last else not_started}</td><td>{totals.answers}</td>"
            f"<td>{f'{totals.percent}%' if totals.answers else '–'}</td>"
            f"{''.join([draw_cell(seen.cells.get(skill)) for skill in skills])}</tr>"
        )
    return mark_safe("\n".join(drawn))


def _draw_time(moment: datetime, today: date) -> str:
    shown = f"{moment:%H:%M}" if moment.date() == today else moment.date().isoformat()
    return f'<time datetime="{moment.isoformat(timespec="seconds")}">{shown}</time>'


def _draw_cell(cell: Cell | None) -> str:
    """A bar under the figures shows the share that was right, so that 0/2 and 2/2 differ without colour too."""
    level, right, answers = cell or (Level.NEW, 0, 0)
    disc = f'<i class="level {level}" role="img" aria-label="{escape(str(LEVEL_NAMES[level]))}"></i>'
    if level is Level.NEW:
        disc = ""
    if not answers:
        return f"<td>{disc}</td>"
    return f'<td class="share-{round(_BAR_STEPS * right / answers)}">{disc}{right}/{answers}</td>'
