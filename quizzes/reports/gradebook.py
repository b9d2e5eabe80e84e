"""Every learner's mark in every assignment."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext

from quizzes.assignments.marks import Average, Mark, assignment_average, learner_average, marks_in
from quizzes.live import rounds
from quizzes.models import Assignment, Classroom, Member
from quizzes.words.assignments import KIND_NAMES, STATUS_NAMES, assignment_title

from . import reports


class Column(NamedTuple):
    assignment: Assignment
    marks: list[Mark]  # in the order of the members
    average: Average


class Line(NamedTuple):
    member: Member
    marks: list[Mark]  # in the order of the columns
    average: Average


class Gradebook(NamedTuple):
    classroom: Classroom
    columns: list[Column]
    lines: list[Line]

    def rows(self) -> Iterator[Sequence[object]]:
        """For a spreadsheet. A mark's cell is a number only where there is a score, and otherwise says why not."""
        words = {status: str(name) for status, name in STATUS_NAMES.items()}
        fixed = [gettext("Name"), gettext("Username"), gettext("Finished the course"), gettext("Average (%)")]
        headings = [self._heading(column.assignment) for column in self.columns]
        statuses = [gettext("Status: %(assignment)s") % {"assignment": heading} for heading in headings]
        yield [*fixed, *headings, gettext("Marks in the average"), *statuses]
        for member, marks, average in self.lines:
            person = [member.name, member.user.username, member.learner.stats.finished]
            scores = [words[mark.status] if mark.right is None else mark.right for mark in marks]
            details = [_detail(mark) or words[mark.status] for mark in marks]
            yield [*person, average.percent, *scores, average.marks, *details]

    def _heading(self, assignment: Assignment) -> str:
        day = assignment.due.astimezone(self.classroom.zone).date()
        values = {"title": assignment_title(assignment), "kind": KIND_NAMES[assignment.kind], "day": day}
        if assignment.is_live:  # each learner's is out of the hands that they answered
            return gettext("%(title)s (%(kind)s, %(day)s)") % values
        return gettext("%(title)s (%(kind)s, %(day)s, out of %(number)s)") % (values | {"number": assignment.number})


def _detail(mark: Mark) -> str:
    if mark.status == "started":
        return gettext("%(answers)s of %(number)s answered") % {"answers": mark.answers, "number": mark.out_of}
    if mark.assignment.is_live and mark.answers:
        return gettext("%(right)s of %(answers)s right") % {"right": mark.right, "answers": mark.answers}
    return ""


def gradebook(classroom: Classroom, now: datetime) -> Gradebook:
    """By due time. It leaves out a live round until it has ended, and what has neither opened nor been begun."""
    rounds.running_in(classroom, now)  # ends one that was abandoned
    members = reports.members_of(classroom)
    assignments = list(classroom.assignments.exclude(number=0).select_related("live_round").order_by("due", "pk"))
    columns = [
        Column(assignment, marks, assignment_average(marks))
        for assignment, marks in zip(assignments, marks_in(assignments, members, now), strict=True)
        if assignment.has_opened(now) or any(mark.begun for mark in marks)
    ]
    rows = [[column.marks[index] for column in columns] for index in range(len(members))]
    lines = [Line(member, marks, learner_average(marks)) for member, marks in zip(members, rows, strict=True)]
    return Gradebook(classroom, columns, lines)
