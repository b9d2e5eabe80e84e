"""Who in a class needs help, and with which mistakes. It is read from each learner's row, whatever their history."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nsmallest
from typing import NamedTuple

from quizzes.display.card import Named, named
from quizzes.models import Attempt, Classroom, Member

from .reports import is_practising, may_see

LATELY = timedelta(days=14)
LAST_ANSWERS, FEWEST_ANSWERS, MISSES_IN_A_ROW = 10, 5, 3
_CANDIDATES = 4  # attempts fetched to find one example, since another class's work is not shown


class Struggle(NamedTuple):
    member: Member
    right: int
    answers: int
    in_a_row: int  # misses
    practising: bool
    habit: Named | None


class Maker(NamedTuple):
    """Somebody who has made a mistake."""

    member: Member
    times: int
    habit: bool
    attempts: tuple[int, ...]  # the last few that show it, oldest first


@dataclass
class CommonMistake:
    mistake: Named
    makers: list[Maker]
    examples: Sequence[Attempt] = ()

    @property
    def habits(self) -> int:
        return sum(maker.habit for maker in self.makers)

    @property
    def times(self) -> int:
        return sum(maker.times for maker in self.makers)

    @property
    def member_ids(self) -> list[int]:
        """Whom to set homework on it: those with the habit, or if there are none, all who have made it."""
        with_habit = [maker for maker in self.makers if maker.habit]
        return [maker.member.pk for maker in with_habit or self.makers]


def needing_help(members: Iterable[Member], now: datetime) -> list[Struggle]:
    """Those who lately got half or more of their last answers wrong, or the last few. Anybody practising now leads."""
    found = []
    for member in members:
        learner = member.learner
        if not learner.last_answered or now - learner.last_answered > LATELY:
            continue
        recent = learner.stats.recent[-LAST_ANSWERS:]
        right, in_a_row = recent.count("1"), len(recent) - len(recent.rstrip("0"))
        if in_a_row >= MISSES_IN_A_ROW or (len(recent) >= FEWEST_ANSWERS and 2 * right <= len(recent)):
            habit = next((named(habit.mistake) for habit in learner.estimates.habits()), None)
            found.append(Struggle(member, right, len(recent), in_a_row, is_practising(member, now), habit))
    return sorted(found, key=lambda each: (not each.practising, each.right / each.answers))


def common_mistakes(
    classroom: Classroom, members: Iterable[Member], *, most: int | None = None, examples: int = 1
) -> list[CommonMistake]:
    """Ranked by how many learners have it as a habit, then by how often it was the likeliest cause of a miss."""
    makers = defaultdict(list)
    for member in members:
        habits = {habit.mistake for habit in member.learner.estimates.habits()}
        for mistake, (times, attempts) in member.learner.stats.mistakes.items():
            makers[mistake].append(Maker(member, times, mistake in habits, attempts))
    found = [
        CommonMistake(named(mistake), sorted(who, key=lambda maker: (not maker.habit, -maker.times)))
        for mistake, who in makers.items()
    ]
    found = sorted(found, key=lambda each: (-each.habits, -each.times, each.mistake.id))[:most]
    candidates = [_latest(each.makers, _CANDIDATES * examples) for each in found]
    fetched = Attempt.objects.in_bulk([pk for ids in candidates for pk in ids])
    for each, ids in zip(found, candidates, strict=True):
        each.examples = [fetched[pk] for pk in ids if pk in fetched and may_see(classroom, fetched[pk])][:examples]
    return found


def _latest(makers: Iterable[Maker], most: int) -> list[int]:
    """Attempt ids. Each learner's latest comes before anybody's second latest."""
    ranked = nsmallest(most, ((age, -pk) for maker in makers for age, pk in enumerate(reversed(maker.attempts))))
    return [-pk for _, pk in ranked]
