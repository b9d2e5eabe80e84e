"""Whether a class improved. The tutor holds accuracy in practice level on purpose, so that is no part of it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext

from quizzes.assignments.results import Comparison
from quizzes.display.card import Named, named
from quizzes.models import Attempt, Classroom, Member
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.gains import MENDED

from .reports import members_of

_MOST_WEEKS = 12  # a longer course shows every second week, or every third


class WeekReached(NamedTuple):
    monday: date
    skills: float  # that a learner had practised or mastered by its end, on average


class HabitChange(NamedTuple):
    mistake: Named
    had: int  # learners
    still: int


class Growth:
    def __init__(self, classroom: Classroom, now: datetime) -> None:
        self.classroom, self.now, self.members = classroom, now, members_of(classroom)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Each closed test with its closed repeat, if anybody sat both. The latest that was set for all leads."""
        repeats = self.classroom.assignments.exclude(follows=None).order_by("-for_all", "-due")
        every = [Comparison(later.follows, later, self.members, self.now) for later in repeats if later.follows]
        return [each for each in every if each.both and each.earlier.closed and each.later.closed]

    @cached_property
    def weeks(self) -> list[WeekReached]:
        """From the week in which the first learner joined, up to that of the last answer."""
        answered = [member.learner.last_answered for member in self.members if member.learner.last_answered]
        if not answered:
            return []
        first = self._monday(min(member.joined for member in self.members))
        count = max(0, (self._monday(min(max(answered), self.now)) - first).days // 7) + 1
        numbers = range(count - 1, -1, -ceil(count / _MOST_WEEKS))[::-1]
        reached = sorted(self._monday(moment) for member in self.members for moment in self._skills_reached(member))
        mondays = [first + timedelta(weeks=number) for number in numbers]
        return [WeekReached(monday, bisect_right(reached, monday) / len(self.members)) for monday in mondays]

    @cached_property
    def habits(self) -> list[HabitChange]:
        """Those that somebody has now, or has mended since joining. The commonest come first."""
        had, still = Counter[str](), Counter[str]()
        for member in self.members:
            now = {habit.mistake for habit in member.learner.estimates.habits()}
            mended = [gain for gain in member.learner.stats.gains if gain.code == MENDED]
            had.update(now | {gain.subject for gain in mended if self._when(gain.attempt) >= member.joined})
            still.update(now)
        ranked = sorted(had, key=lambda mistake: (-had[mistake], mistake))
        return [HabitChange(named(mistake), had[mistake], still[mistake]) for mistake in ranked]

    def _skills_reached(self, member: Member) -> list[datetime]:
        """When each was first practised. One that an early release left undated came before every dated gain."""
        learner = member.learner
        gains = [(gain.subject, self._when(gain.attempt)) for gain in learner.stats.gains]
        first = {skill: moment for skill, moment in reversed(gains) if skill in SKILLS}
        at_the_latest = gains[0][1] if gains else learner.last_answered or self.now
        known = [skill for skill, standing in learner.estimates.standings.items() if standing.known]
        return list((dict.fromkeys(known, at_the_latest) | first).values())

    def _when(self, attempt: int) -> datetime:
        return min(self._gained_at.get(attempt, self.now), self.now)

    @cached_property
    def _gained_at(self) -> dict[int, datetime]:
        ids = {gain.attempt for member in self.members for gain in member.learner.stats.gains}
        return {pk: attempt.at for pk, attempt in Attempt.objects.only("at").in_bulk(ids).items()}

    def _monday(self, moment: datetime) -> date:
        day = moment.astimezone(self.classroom.zone).date()
        return day - timedelta(days=day.weekday())


def rows(comparison: Comparison | None) -> Iterator[list[object]]:
    """For a spreadsheet. A gain needs both marks."""
    yield [gettext("Name"), gettext("Username"), gettext("Before"), gettext("After"), gettext("Gain")]
    for member, change in comparison.learners if comparison else ():
        yield [member.name, member.user.username, change.before, change.after, change.gain]
