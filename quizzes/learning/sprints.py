"""Sixty-second sprints. A sprint is only its attempts, which share a `run`; the server's clock ends it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.core import signing
from django.db.models import Count, Q, QuerySet

from quizzes.mahjong.rules import Rules
from quizzes.models import Attempt, Learner, Mode
from quizzes.puzzles.skills import MIXED
from quizzes.puzzles.views import TABLE, in_view
from quizzes.tutor import tutor
from quizzes.visiting.tickets import Place, Ticket, fixed_question

from .progress import attempts_of

LENGTH = timedelta(seconds=60)
COURSES = {"indicators": "next-tile", "hands": MIXED, "table": MIXED}  # what each kind of sprint deals
_VIEWS = {"table": TABLE}


class Result(NamedTuple):
    answers: int = 0
    right: int = 0

    @property
    def wrong(self) -> int:
        return self.answers - self.right

    @property
    def score(self) -> int:
        """A wrong answer costs one, or tapping at random would set the record."""
        return self.right - self.wrong


@dataclass(frozen=True)
class Sprint:
    course: str
    started: datetime

    @property
    def run(self) -> str:
        return str(round(self.started.timestamp() * 1000))

    def sign(self, identity: str) -> str:
        return signing.Signer(salt=f"quizzes.sprint:{identity}", sep=".").sign(f"{self.course}-{self.run}")

    @classmethod
    def read(cls, token: str, identity: str) -> "Sprint | None":
        try:
            course, started = signing.Signer(salt=f"quizzes.sprint:{identity}", sep=".").unsign(token).split("-")
        except signing.BadSignature:
            return None
        return cls(course, datetime.fromtimestamp(int(started) / 1000, UTC))

    def seconds_left(self, now: datetime) -> float:
        return max(0.0, (self.started + LENGTH - now).total_seconds())

    def attempts(self, learner: Learner) -> QuerySet[Attempt]:
        return _in_sprints(learner).filter(run=self.run).order_by("pk")

    def result(self, learner: Learner) -> Result:
        return Result(*self.attempts(learner).aggregate(**_COUNTS).values())

    def question(self, identity: str, number: int, rules: Rules, now: datetime) -> Ticket:
        key, rng = fixed_question(Mode.SPRINT, self.run, identity, number)
        puzzle = in_view(tutor.deal(COURSES[self.course], rules, rng), _VIEWS.get(self.course, ""), rng)
        return Ticket(puzzle, Mode.SPRINT, now, key, Place(number + 1, run=self.run, sprint=self.course))


_COUNTS = {"answers": Count("pk"), "rights": Count("pk", filter=Q(right=True))}


def _in_sprints(learner: Learner) -> QuerySet[Attempt]:
    return attempts_of(learner).filter(mode=Mode.SPRINT)


def personal_bests(learner: Learner, apart_from: Sprint | None = None) -> dict[str, int]:
    bests: dict[str, int] = {}
    attempts = _in_sprints(learner).exclude(run=apart_from.run) if apart_from else _in_sprints(learner)
    for course, _, answers, right in attempts.values_list("sprint", "run").annotate(**_COUNTS):
        bests[course] = max(bests.get(course, 0), Result(answers, right).score)
    return bests
