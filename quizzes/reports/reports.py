"""What a class's answers show. It is all read from each learner's row, so a long history costs nothing."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from heapq import nsmallest
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, Q, Sum, TextField
from django.db.models.functions import Cast

from quizzes.display.card import Named, named
from quizzes.models import Attempt, Classroom, Member
from quizzes.models.accounts import fold
from quizzes.models.classes import label_all, namesakes
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor import glance
from quizzes.tutor.estimates import Level
from quizzes.tutor.glance import Glance, Outline, Progress
from quizzes.tutor.stats import Totals

LESSON = timedelta(minutes=30)  # somebody who has answered within this is practising now
LATELY = timedelta(days=14)
LAST_ANSWERS, FEWEST_ANSWERS, MISSES_IN_A_ROW = 10, 5, 3
_SPARE = 4  # attempts fetched for each example, since not all may be shown


Person = Member | Outline
P = TypeVar("P", bound=Person)


class Struggle(NamedTuple):
    member: Person
    right: int
    answers: int
    in_a_row: int  # misses
    practising: bool
    habit: Named | None


class Maker(NamedTuple):
    member: Person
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
    return _by_name(label_all(classroom.members.select_related("learner__user")))


def at_a_glance(classroom: Classroom) -> list[Outline]:
    """By name, as `members_of`."""
    texts = [Cast(f"learner__stored_{part}", TextField()) for part in ("estimates", "stats")]
    fields = ("pk", "name", "learner__user__username", "learner_id", "learner__last_answered")
    rows = classroom.members.values_list(*fields, *texts)
    return _by_name(
        Outline(pk, name, f"{name} ({username})" if alike else name, learner_id, Progress(last, glance.read(*stored)))
        for (pk, name, username, learner_id, last, *stored), alike in zip(
            rows, namesakes(row[1] for row in rows), strict=True
        )
    )


def _by_name(members: Iterable[P]) -> list[P]:
    return sorted(members, key=lambda member: (fold(member.name), member.pk))


def fingerprint(classroom: Classroom, now: datetime) -> str:
    """Changes whenever the class's page would, and costs one narrow query."""
    practising = Count("pk", filter=Q(learner__last_answered__gte=now - LESSON))
    sums = classroom.members.aggregate(Count("pk"), Sum("pk"), Sum("learner__revision"), practising=practising)
    seen = (sums, now.astimezone(classroom.zone).date(), classroom.time_zone, classroom.archived)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def period_starts(classroom: Classroom, now: datetime) -> dict[str, datetime]:
    """In the class's time zone. A week starts on Monday."""
    today = now.astimezone(classroom.zone).date()
    days = {"week": today - timedelta(days=today.weekday()), "today": today}
    return {period: datetime.combine(day, time.min, classroom.zone) for period, day in days.items()}


def since(start: datetime, classroom: Classroom, members: Iterable[Outline]) -> list[Outline]:
    """The members with the totals of their answers from then on."""
    attempts = Attempt.objects.filter(learner__memberships__classroom=classroom, at__gte=start, withheld=False)
    counted = attempts.values_list("learner", "skill").annotate(Count("pk"), rights=Count("pk", filter=Q(right=True)))
    totals: dict[int, dict[str, Totals]] = defaultdict(dict)
    for learner_id, skill, answers, right in counted:
        totals[learner_id][skill] = Totals(answers, right)
    return [
        replace(member, learner=member.learner._replace(glance=Glance.of_totals(totals[member.learner_id])))
        for member in members
    ]


def may_see(classroom: Classroom, attempt: Attempt) -> bool:
    """Whether its teachers may see the puzzle and the answer. Another class's work is that class's business."""
    return not attempt.policy.private or attempt.series.startswith(f"{classroom.pk}-")


def _in_skill(skill: str) -> Callable[[Person], Any]:
    def key(member: Person) -> tuple[int, int, int]:
        level, right, answers = member.learner.glance.cells.get(skill, (Level.NEW, 0, 0))
        return list(Level).index(level), Totals(answers, right).percent or 0, answers

    return key


ORDERS: dict[str, Callable[[Person], Any]] = {
    "name": lambda member: fold(member.name),
    "answers": lambda member: member.learner.glance.totals.answers,
    "accuracy": lambda member: member.learner.glance.totals.percent or 0,
    "active": lambda member: last.timestamp() if (last := member.learner.last_answered) else 0,
    **{skill: _in_skill(skill) for skill in SKILLS},
}


def in_order(members: Iterable[P], order: str) -> list[P]:
    """`order` is a key of `ORDERS`, after a minus sign for the other way round."""
    return sorted(members, key=ORDERS[order.removeprefix("-")], reverse=order.startswith("-"))


def skill_totals(members: Sequence[Person]) -> dict[str, Totals]:
    return _summed(member.learner.glance.skills for member in members)


def day_totals(members: Sequence[Member]) -> dict[str, Totals]:
    return _summed(member.learner.stats.days for member in members)


def activity(members: Sequence[Person]) -> dict[str, Totals]:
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


def needing_help(members: Iterable[Person], now: datetime) -> list[Struggle]:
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
    classroom: Classroom, members: Iterable[Person], *, most: int | None = None, examples: int = 3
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


def _makers(mistake: str, glances: Sequence[tuple[Person, Glance]]) -> list[Maker]:
    makers = [
        Maker(member, seen.mistakes[mistake][0], mistake in seen.habits)
        for member, seen in glances
        if mistake in seen.mistakes
    ]
    return sorted(makers, key=lambda maker: (not maker.habit, -maker.times))


def _latest_sightings(mistake: str, glances: Sequence[tuple[Person, Glance]], most: int) -> list[int]:
    """Attempt ids. Each learner's latest comes before anybody's second latest."""
    own = (seen.mistakes[mistake][1] for _, seen in glances if mistake in seen.mistakes)
    ranked = nsmallest(most, ((age, -pk) for ids in own for age, pk in enumerate(reversed(ids))))
    return [-pk for _, pk in ranked]
