"""A class's grid of learners by skills: their levels, or their answers in a period."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Q

from quizzes.models import Attempt, Classroom, Member
from quizzes.models.accounts import fold
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.mastery import Level
from quizzes.tutor.stats import Totals

ROWS_A_PAGE = 100
EXCEL_ROWS = 1_048_576  # the most that a sheet holds


class Cell(NamedTuple):
    skill: str
    level: Level
    weak: bool  # the learner needs help with it
    totals: Totals


@dataclass
class LearnerRow:
    member: Member
    answers: Mapping[str, Totals]  # by the skill that each was filed under
    skills: Sequence[str]

    @cached_property
    def totals(self) -> Totals:
        return Totals.of(self.answers.values())

    @cached_property
    def cells(self) -> list[Cell]:
        estimates = self.member.learner.estimates
        weak = estimates.needs_help(self.member.learner.stats.skills)
        return [
            Cell(skill, estimates.level(skill), skill in weak, self.answers.get(skill, Totals()))
            for skill in self.skills
        ]


class SkillColumn(NamedTuple):
    skill: str
    reached: int  # learners who have practised or mastered it
    totals: Totals


_ORDERS: dict[str, Callable[[LearnerRow], Any]] = {
    "name": lambda row: fold(row.member.name),
    "active": lambda row: last.timestamp() if (last := row.member.learner.last_answered) else 0,
    "answers": lambda row: row.totals.answers,
    "accuracy": lambda row: row.totals.percent or 0,
}


class Grid:
    """`order` is a skill or a key of `_ORDERS`, after a minus sign for the other way round.

    `period` is "today" or "week" (from Monday) in the class's zone, or anything else for all time. A skill that nobody
    has met gets no column.
    """

    def __init__(self, classroom: Classroom, members: Sequence[Member], now: datetime, period: str, order: str) -> None:
        today = datetime.combine(now.astimezone(classroom.zone).date(), time.min, classroom.zone)
        self.start = {"today": today, "week": today - timedelta(days=today.weekday())}.get(period)
        self.period = period if self.start else ""
        if self.start:
            answers = _answers_since(self.start, classroom)
            met = set().union(*answers.values())
        else:
            answers = {member.learner_id: member.learner.stats.skills for member in members}
            met = set().union(*answers.values(), *(member.learner.estimates.standings for member in members))
        self.skills = [skill for skill in SKILLS if skill in met]
        self.order = order if order.removeprefix("-") in (*_ORDERS, *self.skills) else "name"
        rows = [LearnerRow(member, answers.get(member.learner_id, {}), self.skills) for member in members]
        self.rows = sorted(rows, key=self._place, reverse=self.order.startswith("-"))

    @property
    def totals(self) -> Totals:
        return Totals.of(row.totals for row in self.rows)

    @property
    def too_long_for_excel(self) -> bool:
        """Whether the export of every answer is, with its row of headings. It covers all time."""
        return sum(row.member.learner.stats.totals.answers for row in self.rows) + 1 > EXCEL_ROWS

    @property
    def columns(self) -> list[SkillColumn]:
        return [
            SkillColumn(
                skill,
                sum(row.member.learner.estimates.standing(skill).known for row in self.rows),
                Totals.of(row.answers[skill] for row in self.rows if skill in row.answers),
            )
            for skill in self.skills
        ]

    def _place(self, row: LearnerRow) -> Any:
        by = self.order.removeprefix("-")
        if by in _ORDERS:
            return _ORDERS[by](row)
        cell = row.cells[self.skills.index(by)]
        if self.period:
            return cell.totals.percent or 0, cell.totals.answers
        return not cell.weak, list(Level).index(cell.level)


def _answers_since(start: datetime, classroom: Classroom) -> dict[int, dict[str, Totals]]:
    """By learner, then by skill."""
    attempts = Attempt.objects.filter(learner__memberships__classroom=classroom, at__gte=start, withheld=False)
    counted = attempts.values_list("learner", "skill").annotate(Count("pk"), rights=Count("pk", filter=Q(right=True)))
    totals: dict[int, dict[str, Totals]] = defaultdict(dict)
    for learner_id, skill, answers, right in counted:
        totals[learner_id][skill] = Totals(answers, right)
    return totals
