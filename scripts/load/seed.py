"""Fills a scratch database for the benchmark. It runs inside `manage.py shell`, and prints JSON."""

import json
import random
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client
from django.utils import timezone

from quizzes.learning import practice
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Attempt, Classroom, Learner, Member, Mode, Teaching, User
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor import tutor

from .browser import PASSWORD

_HABITS = ("no-wrap", "red-missed", "ura-missed", "melds-ignored")
_PUZZLES = 10_000  # different ones; a larger history repeats them
_REPLAYED = 300  # of a member's answers go into their progress, which has stopped growing by then


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _learners(number: int, answers: int) -> list[Learner]:
    """Each has one habit, and answers that cover 90 days."""
    rng, password = random.Random(1), make_password(PASSWORD)
    skills = [*SKILLS, *[MIXED] * len(SKILLS)]
    puzzles = [tutor.deal(rng.choice(skills), DEFAULT_RULES, rng) for _ in range(min(number * answers, _PUZZLES))]
    stock = [(puzzle, kinds.store(puzzle)) for puzzle in puzzles]
    users = [User.objects.create(username=f"u{uuid4().hex[:12]}", password=password) for _ in range(number)]
    made = [Learner.objects.create(user=user, time_zone="UTC") for user in users]
    for learner in made if answers else []:
        attempts = _attempts(learner, rng.choices(stock, k=answers), rng.choice(_HABITS))
        Attempt.objects.bulk_create(attempts[:_REPLAYED])
        practice.rebuild(learner.pk)
        Attempt.objects.bulk_create(attempts[_REPLAYED:])
    return made


def _attempts(learner: Learner, puzzles: list[tuple[Puzzle, Any]], habit: str) -> list[Attempt]:
    now, attempts = timezone.now(), []
    for step, (puzzle, shown) in enumerate(puzzles):
        at, answer = now - timedelta(days=90) * (1 - step / len(puzzles)), puzzle.predictions.get(habit, puzzle.answer)
        attempt = Attempt(learner=learner, key=uuid4().hex, mode=Mode.MIXED, skill=puzzle.skill, shown=shown)
        attempt.answer, attempt.at, attempt.day, attempt.milliseconds = answer, at, at.date(), 5000
        attempt.right = answer == puzzle.answer
        attempt.mistakes = [] if attempt.right else [habit]
        attempts.append(attempt)
    return attempts


def _describe(learner: Learner) -> dict[str, str]:
    assert learner.user
    return {"learner": str(learner.pk), "username": learner.user.username, "session": _session(learner.user)}


@transaction.atomic
def learners(number: int, answers: int = 0) -> None:
    """Signed-in learners, with this many answers each."""
    print(json.dumps([_describe(learner) for learner in _learners(number, answers)]))


@transaction.atomic
def classroom(size: int, answers: int) -> None:
    """A class whose learners have this many answers each."""
    now, (teacher,), members = timezone.now(), _learners(1, 0), _learners(size, answers)
    room = Classroom.objects.create(
        name="Load", rules="online", time_zone="UTC", join_code=f"LOAD{size}", key=uuid4().hex, created=now
    )
    Teaching.objects.create(classroom=room, user=User.objects.get(learner=teacher), accepted=now)
    for number, learner in enumerate(members):
        Member.objects.create(classroom=room, learner=learner, name=f"Learner {number}", joined=now)
    print(json.dumps({"url": room.get_absolute_url(), "teacher": _describe(teacher)}))
