"""What a class's answers to one assignment show, and how a test compares with the one that it repeats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q

from quizzes.display.card import Named, named
from quizzes.models import Assignment, Member
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.stats import Totals

from .hand_results import HandReport, hand_reports
from .marks import Average, Mark, answers_to, assignment_average, marks_in


class Slip(NamedTuple):
    """How often a mistake was the likeliest cause of a miss, and who made it."""

    mistake: Named
    times: int
    members: list[Member]


class Change(NamedTuple):
    """Two percentages. Either is None where there is no score."""

    before: int | None
    after: int | None

    @property
    def gain(self) -> int | None:
        return None if self.before is None or self.after is None else self.after - self.before


class Comparison(NamedTuple):
    earlier: Assignment
    later: Assignment
    learners: list[tuple[Member, Change]]
    skills: list[tuple[str, Change]]  # like the average, over those who sat both
    average: Change
    both: int  # how many they are


@dataclass
class Results:
    assignment: Assignment
    rows: list[tuple[Member, Mark]]

    @classmethod
    def of(cls, assignment: Assignment, members: Sequence[Member], now: datetime) -> "Results":
        return cls.of_each([assignment], members, now)[0]

    @classmethod
    def of_each(cls, assignments: Sequence[Assignment], members: Sequence[Member], now: datetime) -> list["Results"]:
        """They leave out those for whom the assignment is not set."""
        return [
            cls(assignment, [row for row in zip(members, marks, strict=True) if row[1].status != "not-set"])
            for assignment, marks in zip(assignments, marks_in(assignments, members, now), strict=True)
        ]

    @cached_property
    def members(self) -> dict[int, Member]:
        return {member.learner_id: member for member, _ in self.rows}

    @cached_property
    def scores(self) -> dict[Member, int | None]:
        """The percentage of each learner who is in the average."""
        return {member: mark.percent for member, mark in self.rows if mark.in_assignment_average}

    @cached_property
    def average(self) -> Average:
        return assignment_average(mark for _, mark in self.rows)

    @property
    def passes(self) -> int:
        return sum(bool(mark.passed) for _, mark in self.rows)

    @cached_property
    def skills(self) -> dict[str, Totals]:
        """In the order of the course. A test's rest on the same marks as its average, with unanswered hands wrong."""
        is_test = self.assignment.is_test
        learners = [member.learner_id for member in self.scores] if is_test else list(self.members)
        attempts = answers_to(self.assignment).filter(learner__in=learners).values_list("skill")
        found = {
            skill: Totals(*two) for skill, *two in attempts.annotate(Count("pk"), rights=Count("pk", Q(right=True)))
        }
        if is_test and learners:
            asked = Counter(hand.puzzle.skill for hand in self.assignment.hands.all())
            found = {skill: Totals(asked[skill] * len(learners), found.get(skill, Totals()).right) for skill in asked}
        return {skill: found[skill] for skill in SKILLS if skill in found}

    @cached_property
    def slips(self) -> list[Slip]:
        """Those that most learners made come first."""
        makers: dict[str, Counter[int]] = defaultdict(Counter)
        misses = answers_to(self.assignment).filter(learner__in=self.members, right=False)
        for learner, mistakes in misses.values_list("learner", "mistakes"):
            if mistakes:
                makers[mistakes[0]][learner] += 1
        slips = [
            Slip(named(mistake), times.total(), [member for pk, member in self.members.items() if pk in times])
            for mistake, times in makers.items()
        ]
        return sorted(slips, key=lambda slip: (-len(slip.members), -slip.times, slip.mistake.id))

    @cached_property
    def hands(self) -> list[HandReport]:
        return hand_reports(self.assignment, list(self.assignment.hands.all()), self.members.values())

    def among(self, members: Iterable[Member]) -> "Results":
        wanted = set(members)
        return Results(self.assignment, [row for row in self.rows if row[0] in wanted])


def compare(earlier: Results, later: Results) -> Comparison:
    both = earlier.scores.keys() & later.scores.keys()
    before, after = earlier.among(both), later.among(both)
    learners = [(member, Change(earlier.scores.get(member), later.scores.get(member))) for member, _ in later.rows]
    skills = [
        (skill, Change(*(results.skills.get(skill, Totals()).percent for results in (before, after))))
        for skill in SKILLS
        if skill in before.skills or skill in after.skills
    ]
    average = Change(before.average.percent, after.average.percent)
    return Comparison(earlier.assignment, later.assignment, learners, skills, average, len(both))
