"""Every learner's mark in every assignment."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext

from quizzes.assignments.marks import Average, Mark, average
from quizzes.assignments.results import Results
from quizzes.live import rounds
from quizzes.models import Assignment, Classroom, Member
from quizzes.words.assignments import KIND_NAMES, STATUS_NAMES, assignment_title

from .reports import members_of


class Line(NamedTuple):
    member: Member
    marks: list[Mark]  # in the order of the columns
    average: Average


class Gradebook:
    """By due time. It leaves out a live round until it has ended, and what has neither opened nor been begun."""

    def __init__(self, classroom: Classroom, now: datetime, members: Sequence[Member] = (), live: bool = True) -> None:
        rounds.running_in(classroom, now)  # ends one that was abandoned
        self.classroom, self.members = classroom, members or members_of(classroom)
        found = classroom.assignments.exclude(number=0).select_related("live_round").order_by("due", "pk")
        assignments = [assignment for assignment in found if live or not assignment.is_live]
        self.columns = [results for results in Results.of_each(assignments, self.members, now) if results.opened]
        self.lines = [
            Line(member, marks, average([mark for mark in marks if mark.in_learner_average]))
            for member, *marks in zip(self.members, *(column.marks for column in self.columns), strict=True)
        ]

    def rows(self) -> Iterator[Sequence[object]]:
        """For a spreadsheet. A mark's cell is a number only where there is a score, and otherwise says why not."""
        words = {status: str(name) for status, name in STATUS_NAMES.items()}
        fixed = [gettext("Name"), gettext("Username"), gettext("Finished the course"), gettext("Average (%)")]
        headings = [self._heading(column.assignment) for column in self.columns]
        statuses = [gettext("Status: %(assignment)s") % {"assignment": heading} for heading in headings]
        yield [*fixed, *headings, gettext("Marks in the average"), *statuses]
        for member, marks, overall in self.lines:
            person = [member.name, member.user.username, member.learner.stats.finished]
            scores = [words[mark.status] if mark.right is None else mark.right for mark in marks]
            details = [_detail(mark) or words[mark.status] for mark in marks]
            yield [*person, overall.percent, *scores, overall.marks, *details]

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
