"""Every learner's mark in every piece of homework, test and live round."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from statistics import mean
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, pgettext

from quizzes.assignments import work
from quizzes.live import live_results
from quizzes.models import Classroom, Member
from quizzes.words.homework import homework_title
from quizzes.words.live import source_name

from . import reports


class Mark(NamedTuple):
    right: int | None  # None for somebody who did not begin
    out_of: int
    outcome: str = ""  # `Work.outcome`

    @property
    def percent(self) -> int | None:
        return None if self.right is None else 100 * self.right // self.out_of


class Column(NamedTuple):
    title: str
    kind: str  # in words
    when: datetime
    url: str
    out_of: int
    marks: list[Mark]  # in the order of the members

    @property
    def average(self) -> int | None:
        return _average(self.marks)


class Line(NamedTuple):
    member: Member
    marks: list[Mark]  # in the order of the columns

    @property
    def average(self) -> int | None:
        return _average(self.marks)


class Gradebook(NamedTuple):
    classroom: Classroom
    columns: list[Column]
    lines: list[Line]

    def rows(self) -> Iterator[Sequence[object]]:
        """For a spreadsheet. New work adds columns, so those that are always there come first."""
        fixed = [gettext("Name"), gettext("Username"), gettext("Finished the course"), gettext("Average (%)")]
        yield [*fixed, *map(self._heading, self.columns)]
        for line in self.lines:
            member = line.member
            person = [member.name, member.user.username, member.learner.stats.finished]
            yield [*person, line.average, *(mark.right for mark in line.marks)]

    def _heading(self, column: Column) -> str:
        day = column.when.astimezone(self.classroom.zone).date()
        values = {"title": column.title, "kind": column.kind, "day": day, "number": column.out_of}
        return gettext("%(title)s (%(kind)s, %(day)s, out of %(number)s)") % values


def gradebook(classroom: Classroom, now: datetime) -> Gradebook:
    members = reports.members_of(classroom)
    columns = sorted([*_set_work(classroom, members, now), *_rounds(classroom, members)], key=lambda one: one.when)
    lines = [Line(member, [column.marks[row] for column in columns]) for row, member in enumerate(members)]
    return Gradebook(classroom, columns, lines)


def _set_work(classroom: Classroom, members: Sequence[Member], now: datetime) -> Iterator[Column]:
    for piece, works in work.marks(classroom, members, now):
        marks = [Mark(own.right if own.begun else None, piece.number, own.outcome) for own in works]
        kind = pgettext("an exam", "Test") if piece.is_test else gettext("Homework")
        url = reverse("homework-report", args=[classroom.pk, piece.pk])
        yield Column(homework_title(piece), kind, piece.due, url, piece.number, marks)


def _rounds(classroom: Classroom, members: Sequence[Member]) -> Iterator[Column]:
    for live, scores in live_results.gradebook(classroom):
        rights = {learner: score.right for learner, score in scores.items()}
        marks = [Mark(rights.get(member.learner_id), live.asked) for member in members]
        url = reverse("live-report", args=[classroom.pk, live.pk])
        yield Column(source_name(live.source), gettext("Live round"), live.created, url, live.asked, marks)


def _average(marks: Sequence[Mark]) -> int | None:
    """Of the work that was begun, each piece counting the same."""
    percents = [mark.percent for mark in marks if mark.percent is not None]
    return round(mean(percents)) if percents else None
