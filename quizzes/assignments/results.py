"""What a class's answers to one homework or test show, and how a test compares with the one that it repeats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from django.db.models import Count, Q

from quizzes.display.card import Named, named
from quizzes.models import Homework, Member
from quizzes.puzzles import kinds
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.stats import Totals

from .hand_results import Given, HandReport, hand_report
from .work import Work, answers_to, work_on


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
    earlier: Homework
    later: Homework
    learners: list[tuple[Member, Change]]
    skills: list[tuple[str, Change]]  # like the average, over those who finished both
    average: Change


@dataclass
class Results:
    homework: Homework
    rows: list[tuple[Member, Work]]

    @classmethod
    def of(cls, homework: Homework, members: Sequence[Member], now: datetime) -> "Results":
        [works] = work_on([homework], [member.learner_id for member in members], now)
        return cls.from_work(homework, members, works)

    @classmethod
    def from_work(cls, homework: Homework, members: Sequence[Member], works: Sequence[Work]) -> "Results":
        """It leaves out those for whom the work is not set, unless they had begun it."""
        rows = zip(members, works, strict=True)
        return cls(homework, [(member, work) for member, work in rows if work.assigned or work.begun])

    @cached_property
    def members(self) -> dict[int, Member]:
        return {member.learner_id: member for member, _ in self.rows}

    @cached_property
    def scores(self) -> dict[Member, int]:
        """The percentage of each learner who has finished."""
        return {member: work.percent or 0 for member, work in self.rows if work.finished}

    @property
    def average(self) -> int | None:
        right = [work.right for _, work in self.rows if work.finished]
        return round(100 * mean(right) / self.homework.number) if right else None

    @property
    def passes(self) -> int:
        return sum(bool(work.passed) for _, work in self.rows)

    @cached_property
    def skills(self) -> dict[str, Totals]:
        """In the order of the course."""
        attempts = answers_to(self.homework).filter(learner__in=self.members).values_list("skill")
        counted = attempts.annotate(answers=Count("pk"), rights=Count("pk", filter=Q(right=True)))
        found = {skill: Totals(answers, right) for skill, answers, right in counted}
        return {skill: found[skill] for skill in SKILLS if skill in found}

    @cached_property
    def slips(self) -> list[Slip]:
        """Those that most learners made come first."""
        makers: dict[str, Counter[int]] = defaultdict(Counter)
        misses = answers_to(self.homework).filter(learner__in=self.members, right=False)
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
        return hand_reports(self.homework, list(self.members.values()))

    def among(self, members: Iterable[Member]) -> "Results":
        wanted = set(members)
        return Results(self.homework, [row for row in self.rows if row[0] in wanted])


def compare(earlier: Results, later: Results) -> Comparison:
    both = earlier.scores.keys() & later.scores.keys()
    before, after = earlier.among(both), later.among(both)
    learners = [(member, Change(earlier.scores.get(member), later.scores.get(member))) for member, _ in later.rows]
    skills = [
        (skill, Change(*(results.skills.get(skill, Totals()).percent for results in (before, after))))
        for skill in SKILLS
        if skill in before.skills or skill in after.skills
    ]
    return Comparison(earlier.homework, later.homework, learners, skills, Change(before.average, after.average))


def hand_reports(homework: Homework, members: Sequence[Member]) -> list[HandReport]:
    """For each hand that everybody gets, who gave which answer, and the mistakes that give it."""
    if not homework.hands:
        return []
    by_learner = {member.learner_id: member for member in members}
    given: dict[int, list[Given]] = defaultdict(list)
    reached: Counter[int] = Counter()
    attempts = answers_to(homework).filter(learner__in=by_learner).order_by("at", "pk")
    for learner, answer, mistakes in attempts.values_list("learner", "answer", "mistakes"):
        reached[learner] += 1  # hands are answered in order
        given[reached[learner]].append(Given(by_learner[learner], answer, mistakes))
    return [
        hand_report(number, kinds.load(hand["shown"]), given[number], hand["note"])
        for number, hand in enumerate(homework.hands, 1)
    ]
