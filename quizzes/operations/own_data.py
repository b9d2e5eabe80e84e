"""Downloading and deleting all that the site keeps about oneself."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from quizzes.classroom import classes, membership
from quizzes.classroom.exports import in_batches
from quizzes.learning import games, progress
from quizzes.models import Classroom, Learner, User
from quizzes.visiting.visitors import Visitor

_SETTINGS = ("rules", "time_zone", "corners")
_ATTEMPT = ("at", "mode", "skill", "shown", "answer", "right", "mistakes", "milliseconds")


def as_json(user: User | None, learner: Learner) -> Iterator[bytes]:
    """One JSON object, whose attempts come a line at a time."""
    yield b"{\n"
    for name, value in _summary(user, learner).items():
        yield f'"{name}": {_json(value)},\n'.encode()
    yield b'"attempts": ['
    for index, attempt in enumerate(in_batches(progress.attempts_of(learner))):
        yield f"{',' if index else ''}\n{_json({name: getattr(attempt, name) for name in _ATTEMPT})}".encode()
    yield b"\n]}\n"


def _summary(user: User | None, learner: Learner) -> dict[str, Any]:
    memberships = membership.memberships_of(user) if user else ()
    return {
        "account": user and {"username": user.username, "email": user.email, "joined": user.date_joined},
        "settings": {name: getattr(learner, name) for name in _SETTINGS},
        "classes": [{"class": each.classroom.name, "name": each.name, "joined": each.joined} for each in memberships],
        "teaches": [each.name for each in classes.taught_by(user)] if user else [],
        "sets": {each.name: list(each.hands.values("shown", "note")) for each in user.hand_sets.all()} if user else {},
        "games": games.export(learner),
        "levels": {each.skill: each.level for each in progress.standings(learner)},
        "habits": [habit.mistake for habit in learner.estimates.habits()],
    }


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def taught_alone(user: User) -> list[Classroom]:
    """The classes that would be left without a teacher."""
    return [each for each in classes.taught_by(user) if not classes.teachers_of(each).exclude(user=user).exists()]


@transaction.atomic
def delete(visitor: Visitor) -> None:
    if user := visitor.user:
        for classroom in classes.taught_by(user).order_by("pk"):
            classes.lock(classroom)
        if alone := taught_alone(user):
            raise classes.Denied("last-teacher", name=alone[0].name)
        User.objects.filter(pk=user.pk).delete()
    else:
        Learner.objects.filter(guest=visitor.guest).delete()
    visitor.start_new_guest()
