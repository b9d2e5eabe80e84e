"""The cells of a class's grid. There are hundreds, which a template would take too long over."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.models import Member
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.tally import Totals
from quizzes.words.skills import LEVEL_NAMES, SKILL_WORDS

from .tiles import join


class Column(NamedTuple):
    id: str
    name: str
    sorted: str  # as `aria-sort` has it, or ""
    order: str  # what a click asks for


class GridRow(NamedTuple):
    member: Member
    totals: Totals
    cells: SafeString


def columns(order: str) -> list[Column]:
    names = {
        "name": gettext("Name"),
        "active": gettext("Last answer"),
        "answers": gettext("Answers"),
        "accuracy": gettext("Accuracy"),
        **{skill: str(SKILL_WORDS[skill].name) for skill in SKILLS},
    }
    return [
        Column(
            key, name, {key: "ascending", f"-{key}": "descending"}.get(order, ""), f"-{key}" if order == key else key
        )
        for key, name in names.items()
    ]


def rows(members: Sequence[Member]) -> list[GridRow]:
    names = {level: escape(name) for level, name in LEVEL_NAMES.items()}
    discs = {level: f'<i class="level {level}" role="img" aria-label="{name}"></i>' for level, name in names.items()}

    def cells(member: Member) -> Iterator[str]:
        for skill in SKILLS:
            level, totals = member.learner.estimates.level(skill), member.learner.tally.skills.get(skill)
            # A puzzle is filed under one skill and is evidence for several, so a level can have no answers of its own.
            figure = f"{totals.right}/{totals.answers}" if totals else "–"
            yield f'<td class="is-{level}">{discs[level] if level != "new" else ""}{figure}</td>'

    return [GridRow(member, member.learner.tally.totals, join(cells(member))) for member in members]
