"""What a class's answers show. It is all read from each learner's row, so a long history costs nothing."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from heapq import nsmallest
from typing import Any, NamedTuple

from django.db.models import Count, Q, TextField
from django.db.models.functions import Cast

from quizzes.display.card import Named, named
from quizzes.models import Attempt, Classroom, Learner, Member
from quizzes.models.accounts import fold
from quizzes.models.classes import label_all
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor import glance
from quizzes.tutor.estimates import Level
from quizzes.tutor.glance import Glance
from quizzes.tutor.tally import Totals

LESSON = timedelta(minutes=30)  # somebody who has answered within this is practising now
LATELY = timedelta(days=14)
LAST_ANSWERS, FEWEST_ANSWERS, MISSES_IN_A_ROW = 10, 5, 3
_SPARE = 4  # attempts fetched for each example, since not all may be shown


class Struggle(NamedTuple):
    member: Member
    right: int
    answers: int
    in_a_row: int  # misses
    practising: bool
    habit: Named | None


class Maker(NamedTuple):
    member: Member
    times: int
    habit: bool


@dataclass
class CommonMistake:
    mistake: Named
    makers: list[Maker] = field(default_factory=list)
    examples: list[Attempt] = field(default_factory=list)

    @property
    def habits(self) -> int:
        return sum(maker.habit for maker in self.makers)

    @property
    def learner_ids(self) -> list[int]:
        """The members to set homework on it: those with the habit, or if there are none, all who have made it."""
        return [maker.member.pk for maker in self.makers if maker.habit or not self.habits]

    @property
    def times(self) -> int:
        return sum(maker.times for maker in self.makers)


def members_of(classroom: Classroom) -> list[Member]:
    return _by_name(classroom.members.select_related("learner__user"))


def at_a_glance(classroom: Classroom) -> list[Member]:
    """The members with no more than their names, their last answer's time and their `glance`, which is far quicker."""
    members = classroom.members.select_related("learner__user")
    texts = {part: Cast(f"learner__stored_{part}", TextField()) for part in ("estimates", "tally")}
    narrow = members.only("classroom", "name", "learner__last_answered", "learner__user__username").annotate(**texts)
    for member in narrow:
        member.learner.glance = glance.read(*(getattr(member, part) for part in texts))
    return _by_name(narrow)


def _by_name(members: Iterable[Member]) -> list[Member]:
    return sorted(label_all(members), key=lambda member: (fold(member.name), member.pk))


def fingerprint(classroom: Classroom, now: datetime) -> str:
    """Changes whenever the class's page would, and costs one narrow query."""
    practising = Q(learner__last_answered__gte=now - LESSON)
    members = classroom.members.annotate(practising=practising).order_by("pk")
    rows = list(members.values_list("pk", "name", "learner__revision", "practising"))
    seen = (rows, now.astimezone(classroom.zone).date(), classroom.time_zone, classroom.archived)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def period_starts(classroom: Classroom, now: datetime) -> dict[str, datetime]:
    """In the class's time zone. A week starts on Monday."""
    today = now.astimezone(classroom.zone).date()
    days = {"week": today - timedelta(days=today.weekday()), "today": today}
    return {period: datetime.combine(day, time.min, classroom.zone) for period, day in days.items()}


def since(start: datetime, classroom: Classroom, members: Iterable[Member]) -> list[Member]:
    """Stand-ins for the members, for reading only, whose totals are those of their answers from then on."""
    attempts = Attempt.objects.filter(learner__memberships__classroom=classroom, at__gte=start, withheld=False)
    counted = attempts.values_list("learner", "skill").annotate(Count("pk"), rights=Count("pk", filter=Q(right=True)))
    totals: dict[int, dict[str, Totals]] = defaultdict(dict)
    for learner_id, skill, answers, right in counted:
        totals[learner_id][skill] = Totals(answers, right)
    stand_ins = []
    for member in members:
        learner = Learner(pk=member.learner_id, last_answered=member.learner.last_answered)
        learner.glance = Glance.of_totals(totals[member.learner_id])
        stand_ins.append(stand_in := Member(pk=member.pk, name=member.name, learner=learner))
        stand_in.label = member.label
    return stand_ins


def may_see(classroom: Classroom, attempt: Attempt) -> bool:
    """Whether its teachers may see the puzzle and the answer. Another class's work is that class's business."""
    return not attempt.nature.private or attempt.series.startswith(f"{classroom.pk}-")


def _in_skill(skill: str) -> Callable[[Member], Any]:
    def key(member: Member) -> tuple[int, int, int]:
        level, right, answers = member.learner.glance.cells.get(skill, (Level.NEW, 0, 0))
        return list(Level).index(level), Totals(answers, right).percent or 0, answers

    return key


ORDERS: dict[str, Callable[[Member], Any]] = {
    "name": lambda member: fold(member.name),
    "answers": lambda member: member.learner.glance.totals.answers,
    "accuracy": lambda member: member.learner.glance.totals.percent or 0,
    "active": lambda member: last.timestamp() if (last := member.learner.last_answered) else 0,
    **{skill: _in_skill(skill) for skill in SKILLS},
}


def in_order(members: Iterable[Member], order: str) -> list[Member]:
    """`order` is a key of `ORDERS`, after a minus sign for the other way round."""
    return sorted(members, key=ORDERS[order.removeprefix("-")], reverse=order.startswith("-"))


def skill_totals(members: Sequence[Member]) -> dict[str, Totals]:
    return _summed(member.learner.glance.skills for member in members)


def day_totals(members: Sequence[Member]) -> dict[str, Totals]:
    return _summed(member.learner.tally.days for member in members)


def activity(members: Sequence[Member]) -> dict[str, Totals]:
    """The same with only the number of answers."""
    answers: dict[str, int] = defaultdict(int)
    for member in members:
        for day, number in member.learner.glance.days.items():
            answers[day] += number
    return {day: Totals(number) for day, number in answers.items()}


def _summed(tallies: Iterable[Mapping[str, Totals]]) -> dict[str, Totals]:
    parts = defaultdict(list)
    for tally in tallies:
        for name, totals in tally.items():
            parts[name].append(totals)
    return {name: Totals.of(each) for name, each in parts.items()}


def needing_help(members: Iterable[Member], now: datetime) -> list[Struggle]:
    """Those who lately got half or more of their last answers wrong, or the last few. Anybody practising now leads."""
    found = []
    for member in members:
        learner = member.learner
        if not learner.last_answered or now - learner.last_answered > LATELY:
            continue
        recent = learner.glance.recent[-LAST_ANSWERS:]
        right, in_a_row = recent.count("1"), len(recent) - len(recent.rstrip("0"))
        if in_a_row >= MISSES_IN_A_ROW or (len(recent) >= FEWEST_ANSWERS and 2 * right <= len(recent)):
            habit = next(map(named, learner.glance.habits), None)
            found.append(Struggle(member, right, len(recent), in_a_row, now - learner.last_answered <= LESSON, habit))
    return sorted(found, key=lambda each: (not each.practising, each.right / each.answers))


def common_mistakes(
    classroom: Classroom, members: Iterable[Member], *, most: int | None = None, examples: int = 3
) -> list[CommonMistake]:
    """Ranked by how many learners have it as a habit, then by how often it was the likeliest cause of a miss."""
    glances = [(member, member.learner.glance) for member in members]
    habits = Counter(habit for _, seen in glances for habit in seen.habits if habit in seen.mistakes)
    times: dict[str, int] = defaultdict(int)
    for _, seen in glances:
        for mistake, (number, _) in seen.mistakes.items():
            times[mistake] += number
    ranked = sorted(times, key=lambda mistake: (-habits[mistake], -times[mistake], mistake))[:most]
    wanted = {mistake: _latest_sightings(mistake, glances, _SPARE * examples) for mistake in ranked}
    attempts = Attempt.objects.in_bulk([pk for ids in wanted.values() for pk in ids])
    visible = {pk: attempt for pk, attempt in attempts.items() if may_see(classroom, attempt)}
    return [
        CommonMistake(
            named(mistake), _makers(mistake, glances), [visible[pk] for pk in ids if pk in visible][:examples]
        )
        for mistake, ids in wanted.items()
    ]


def _makers(mistake: str, glances: Sequence[tuple[Member, Glance]]) -> list[Maker]:
    makers = [
        Maker(member, seen.mistakes[mistake][0], mistake in seen.habits)
        for member, seen in glances
        if mistake in seen.mistakes
    ]
    return sorted(makers, key=lambda maker: (not maker.habit, -maker.times))


def _latest_sightings(mistake: str, glances: Sequence[tuple[Member, Glance]], most: int) -> list[int]:
    """Attempt ids. Each learner's latest comes before anybody's second latest."""
    own = (seen.mistakes[mistake][1] for _, seen in glances if mistake in seen.mistakes)
    ranked = nsmallest(most, ((age, -pk) for ids in own for age, pk in enumerate(reversed(ids))))
    return [-pk for _, pk in ranked]
