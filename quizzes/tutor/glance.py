"""As much of a learner's progress as a class's reports show."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from .estimates import Estimates
from .mastery import Level
from .stats import Stats, Totals

Cell = tuple[Level, int, int]  # a level, and how many were right of how many answers


class Glance(NamedTuple):
    """It is shared between requests, so nothing in it may be changed."""

    totals: Totals
    skills: Mapping[str, Totals]  # by the skill that each answer was filed under
    cells: Mapping[str, Cell]  # for each skill that has a level, with the answers that it rests on
    days: Mapping[str, int] = {}  # answers
    mistakes: Mapping[str, tuple[int, tuple[int, ...]]] = {}  # `Sightings`
    habits: tuple[str, ...] = ()
    recent: str = ""
    finished: bool = False

    @classmethod
    def of(cls, estimates: Estimates, stats: Stats) -> "Glance":
        return cls(
            stats.totals,
            stats.skills,
            {skill: _cell(estimates, skill) for skill in estimates.standings},
            {day: totals.answers for day, totals in stats.days.items()},
            {mistake: (times, attempts) for mistake, (times, attempts) in stats.mistakes.items()},
            tuple(habit.mistake for habit in estimates.habits()),
            stats.recent,
            bool(stats.finished),
        )

    @classmethod
    def of_totals(cls, skills: Mapping[str, Totals]) -> "Glance":
        """For some of a learner's answers, which give no level."""
        cells = {skill: (Level.NEW, totals.right, totals.answers) for skill, totals in skills.items()}
        return cls(Totals.of(skills.values()), skills, cells)


class Progress(NamedTuple):
    last_answered: datetime | None
    glance: Glance


@dataclass(slots=True)
class Outline:
    """Stands for a member in the reports. Making three models for each would be half the cost of a class's page."""

    pk: int
    name: str
    label: str
    learner_id: int
    learner: Progress


def _cell(estimates: Estimates, skill: str) -> Cell:
    evidence = estimates.evidence(skill)
    if evidence.right is None:  # a level that 1.0.0 stored without its answers
        return estimates.level(skill), 0, 0
    return estimates.level(skill), evidence.right, evidence.answers


@lru_cache(maxsize=1500)  # more than the largest class
def read(estimates: str, stats: str) -> Glance:
    """From the stored JSON. Between two looks at a class, few of its learners have answered."""
    return Glance.of(Estimates.load(json.loads(estimates)), Stats.load(json.loads(stats)))
