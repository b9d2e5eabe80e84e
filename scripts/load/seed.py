"""Fills a scratch database for the benchmark. It runs inside `manage.py shell`, and prints JSON."""

import json
import random
from datetime import timedelta
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from quizzes.learning import practice
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Attempt, Classroom, Homework, Learner, Member, Mode, Teaching, User
from quizzes.puzzles import kinds
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor import tutor

from .browser import PASSWORD


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _learners(number: int) -> list[Learner]:
    password = make_password(PASSWORD)
    users = [User.objects.create(username=f"u{uuid4().hex[:12]}", password=password) for _ in range(number)]
    return [Learner.objects.create(user=user, time_zone="UTC") for user in users]


def _describe(learners: list[Learner]) -> list[dict[str, str]]:
    return [
        {"learner": str(each.pk), "username": each.user.username, "session": _session(each.user)}
        for each in learners
        if each.user
    ]


@transaction.atomic
def learners(number: int) -> None:
    """Signed-in learners who have answered nothing."""
    print(json.dumps(_describe(_learners(number))))


@transaction.atomic
def classroom(attempts: int) -> None:
    """A class of 40 whose attempts cover 90 days, with one habit each and one piece of homework."""
    rng, now = random.Random(1), timezone.now()
    teacher, *members = _learners(41)
    room = Classroom.objects.create(
        name="Load", rules="online", time_zone="UTC", join_code="LOAD", key="k", created=now
    )
    Teaching.objects.create(classroom=room, user_id=teacher.user_id, accepted=now)
    due = now + timedelta(days=1)
    Homework.objects.create(classroom=room, number=10, skills=[MIXED], rules="online", due=due, key="k", created=now)
    puzzles = [tutor.deal(rng.choice([*SKILLS, *[MIXED] * 16]), DEFAULT_RULES, rng) for _ in range(2000)]
    each = attempts // len(members)
    for number, learner in enumerate(members):
        Member.objects.create(classroom=room, learner=learner, name=f"Learner {number}", joined=now)
        habit, rows = rng.choice(["no-wrap", "red-missed", "ura-missed", "melds-ignored"]), []
        for step, puzzle in enumerate(rng.choices(puzzles, k=each)):
            at, answer = now - timedelta(days=90) * (1 - step / each), puzzle.predictions.get(habit, puzzle.answer)
            fields = {"key": uuid4().hex, "skill": puzzle.skill, "shown": kinds.store(puzzle), "answer": answer}
            right = answer == puzzle.answer
            rows.append(
                Attempt(
                    learner=learner, mode=Mode.MIXED, at=at, day=at.date(), milliseconds=5000, right=right, **fields
                )
            )
        Attempt.objects.bulk_create(rows)
        practice.rebuild(learner.pk)
    print(json.dumps({"url": room.get_absolute_url(), "people": _describe([teacher, members[0]])}))


@transaction.atomic
def multiply(times: int) -> None:
    """Copies every attempt. The learners' rows have long stopped growing, so they are left as they are."""
    columns = 'learner_id, mode, series, skill, shown, answer, at, day, milliseconds, "right", mistakes'
    last = Attempt.objects.latest("pk").pk
    with connection.cursor() as cursor:
        for copy in range(1, times):
            cursor.execute(
                f"INSERT INTO quizzes_attempt (key, {columns}) "
                f"SELECT key || %s, {columns} FROM quizzes_attempt WHERE id <= %s",
                [f"-{copy}", last],
            )
    print(Attempt.objects.count())
