"""What a class's answers to one assignment show, and how a test compares with the one that it repeats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q

from quizzes.display.card import Named, named
from quizzes.models import Assignment, Member
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.stats import Totals
from quizzes.words.assignments import STATUS_NAMES

from .hand_results import HandResults
from .marks import Average, Mark, answers_to, average, marks_in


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


@dataclass
class Results:
    assignment: Assignment
    members: Sequence[Member]
    marks: Sequence[Mark]  # one for each member
    opened: bool  # or somebody has begun it, since a later opening time hides no mark

    @classmethod
    def of_each(cls, assignments: Sequence[Assignment], members: Sequence[Member], now: datetime) -> list["Results"]:
        return [
            cls(assignment, members, marks, assignment.has_opened(now) or any(mark.begun for mark in marks))
            for assignment, marks in zip(assignments, marks_in(assignments, members, now), strict=True)
        ]

    @cached_property
    def rows(self) -> list[tuple[Member, Mark]]:
        """Of those for whom the assignment is set."""
        return [row for row in zip(self.members, self.marks, strict=True) if row[1].status != "not-set"]

    @cached_property
    def scores(self) -> dict[Member, int | None]:
        """The percentage of each learner who is in the average."""
        return {member: mark.percent for member, mark in self.rows if mark.in_assignment_average}

    @cached_property
    def average(self) -> Average:
        return average([mark for mark in self.marks if mark.in_assignment_average])

    @property
    def outcomes(self) -> dict[str, int]:
        """How many learners have each. Everybody has one, so they add up."""
        counts = Counter(mark.outcome for _, mark in self.rows)
        return {outcome: counts[outcome] for outcome in STATUS_NAMES if counts[outcome]}

    @property
    def held(self) -> bool:
        """Whether there are verdicts that a teacher could release."""
        return self.assignment.is_test and (not self.assignment.closed or any(mark.held for mark in self.marks))

    @cached_property
    def skills(self) -> dict[str, Totals]:
        """In the order of the course. A test's rest on the same marks as its average, with unanswered hands wrong."""
        is_test = self.assignment.is_test
        learners = [member.learner_id for member, mark in self.rows if mark.in_assignment_average or not is_test]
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
        misses = answers_to(self.assignment).filter(right=False).values_list("learner", "mistakes")
        makers = defaultdict(list)
        for learner, mistakes in misses.filter(learner__in=[member.learner_id for member, _ in self.rows]):
            if mistakes:
                makers[mistakes[0]].append(learner)
        slips = [
            Slip(named(mistake), len(who), [member for member, _ in self.rows if member.learner_id in who])
            for mistake, who in makers.items()
        ]
        return sorted(slips, key=lambda slip: (-len(slip.members), -slip.times, slip.mistake.id))

    @cached_property
    def hands(self) -> list[HandResults]:
        names = {member.learner_id: member.label for member, _ in self.rows}
        return [HandResults(hand, names) for hand in self.assignment.hands.all()]


class Comparison:
    """A test and its repeat. The class's figures are over those who sat both."""

    def __init__(self, earlier: Assignment, later: Assignment, members: Sequence[Member], now: datetime) -> None:
        first, second = Results.of_each([earlier, later], members, now)
        both = [member for member in first.scores if member in second.scores]
        before, after = Results.of_each([earlier, later], both, now)
        self.earlier, self.later, self.both = earlier, later, len(both)
        self.average = Change(before.average.percent, after.average.percent)
        self.learners = [(who, Change(first.scores.get(who), second.scores.get(who))) for who, _ in second.rows]
        self.skills = [
            (skill, Change(*(results.skills.get(skill, Totals()).percent for results in (before, after))))
            for skill in SKILLS
            if skill in before.skills or skill in after.skills
        ]
