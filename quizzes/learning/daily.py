"""The daily five, and the days on which a learner did enough. A day's five are its attempts, which share a `run`."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from typing import NamedTuple

from django.db.models import QuerySet

from quizzes.mahjong.rules import Rules
from quizzes.models import Attempt, Learner, Member, Mode
from quizzes.models.attempts import ROUND_MODES
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS, core_skills
from quizzes.puzzles.views import in_view
from quizzes.tutor.stats import CHECK, ROUND
from quizzes.visiting.tickets import Place, Ticket, fixed_question

from .progress import attempts_of

# Each hand's skill is drawn from one of these, with the mistake that it must test if the rules allow.
_LADDER = (
    (("basics",), ""),
    (("wraparound",), "no-wrap"),
    (("winds", "dragons", "melds"), ""),
    (("red-fives", "kan-dora", "ura-dora"), ""),
    (("double-dora",), "double-once"),
)
HANDS = len(_LADDER)
_LAST_QUESTION: dict[str, int] = {Mode.DAILY: HANDS, Mode.CHECK: CHECK}


class Day(NamedTuple):
    date: date
    done: bool  # they finished the daily five, a round or a final check
    practised: bool  # they gave any answer, which keeps a streak


def question(day: date, number: int, identity: str, rules: Rules, view: str, now: datetime) -> Ticket:
    """Numbered from 1. Its hand follows from the date and the rules, but other rules give no second try."""
    key = fixed_question(Mode.DAILY, day, identity, number)[0]
    rng = fixed_question(Mode.DAILY, day, rules.code, number)[1]
    puzzle = in_view(_deal(number, rules, rng), view, rng)
    return Ticket(puzzle, Mode.DAILY, now, key, Place(number, run=day.isoformat()))


def _deal(number: int, rules: Rules, rng: Random) -> Puzzle:
    skills, mistake = _LADDER[number - 1]
    allowed = [skill for skill in skills if SKILLS[skill].allowed(rules)]
    skill = SKILLS[rng.choice(allowed or (skills if mistake else ["melds"]))]
    rules = skill.rules_for(rules)  # some rules have no double dora
    around = (mistake,) if mistake and MISTAKES[mistake].allowed(rules) else ()
    return skill.make(rules, rng, around, beside=core_skills(rules) if number == HANDS else (), near_misses=False)


def _answers(learners: Iterable[int], day: date) -> dict[int, list[Attempt]]:
    """Each of these learners' answers to that day's five, in order. After a merge, the first to each hand stands."""
    found: dict[int, dict[int | None, Attempt]] = {}
    own = Attempt.objects.filter(learner__in=list(learners), mode=Mode.DAILY, run=day.isoformat())
    for attempt in _since(own, day).order_by("question", "replay_order"):
        found.setdefault(attempt.learner_id, {}).setdefault(attempt.question, attempt)
    return {learner: list(attempts.values()) for learner, attempts in found.items()}


def answers_of(learner: Learner, day: date) -> list[Attempt]:
    return _answers([learner.pk], day).get(learner.pk, []) if learner.pk else []


def finishers(members: Iterable[Member], day: date) -> list[tuple[Member, int]]:
    """Those who have answered all of that day's five, each with how many were right."""
    by_learner = {member.learner_id: member for member in members}
    done = {learner: own for learner, own in _answers(by_learner, day).items() if len(own) == HANDS}
    return [(member, sum(each.right for each in done[pk])) for pk, member in by_learner.items() if pk in done]


def week(learner: Learner, today: date) -> list[Day]:
    """The seven days up to today."""
    days = [today - timedelta(days=back) for back in range(6, -1, -1)]
    latest = _since(attempts_of(learner), days[0]).order_by("-replay_order", "-pk").values("mode", "question", "day")
    in_rounds = [row["day"] for row in latest if row["mode"] in ROUND_MODES]
    done = set(in_rounds[len(learner.stats.round) % ROUND :: ROUND])  # every tenth, back from the last round's end
    done |= {row["day"] for row in latest if row["question"] == _LAST_QUESTION.get(row["mode"], 0)}
    return [Day(day, day in done, day.isoformat() in learner.stats.days) for day in days]


def _since(attempts: QuerySet[Attempt], day: date) -> QuerySet[Attempt]:
    """Those given since that date began anywhere, which an index finds however long the history is."""
    return attempts.filter(at__gte=datetime.combine(day - timedelta(days=1), time.min, UTC))
