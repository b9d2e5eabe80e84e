"""Downloading and deleting all that the site keeps about oneself."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import F, Q

from quizzes.classes import classes, membership
from quizzes.learning import games, progress
from quizzes.models import Assignment, Attempt, Classroom, FormerMember, Learner, Member, Participation, User
from quizzes.people import accounts
from quizzes.reports.exports import in_batches
from quizzes.visiting.visitors import Visitor

_SETTINGS = ("rules", "time_zone", "corners", "follows_browser", "view")
_PARTICIPATION = ("excused", "extra_minutes", "due", "right_on_paper", "nickname", "removed")
_ATTEMPT = ("at", "mode", "skill", "shown", "answer", "right", "mistakes", "milliseconds", "hinted")


def as_json(user: User | None, learner: Learner) -> Iterator[bytes]:
    """One JSON object, whose attempts come a line at a time."""
    yield b"{\n"
    for name, value in _summary(user, learner).items():
        yield f'"{name}": {_json(value)},\n'.encode()
    yield b'"attempts": ['
    for index, attempt in enumerate(in_batches(progress.attempts_of(learner))):
        fields = {name: getattr(attempt, name) for name in _ATTEMPT} | {"view": attempt.shown.get("view", "")}
        yield f"{',' if index else ''}\n{_json(fields)}".encode()
    yield b"\n]}\n"


def _summary(user: User | None, learner: Learner) -> dict[str, Any]:
    memberships = membership.memberships_of(user) if user else ()
    former = FormerMember.objects.filter(learner=learner.pk)
    sets = user.hand_sets.all() if user else ()
    parts, title = Participation.objects.filter(learner=learner.pk), F("assignment__title")
    withheld = Attempt.objects.filter(learner=learner.pk, withheld=True).order_by("pk")  # in an open test or round
    return {
        "account": user and {"username": user.username, "email": user.email, "joined": user.date_joined},
        "settings": {name: getattr(learner, name) for name in _SETTINGS},
        "classes": [
            {"class": member.classroom.name, "name": member.name, "joined": member.joined}
            | {"school_id": member.school_id, "other_names": member.other_names}
            for member in memberships
        ],
        "former_classes": list(former.values("joined", "school_id", "other_names", name=F("classroom__name"))),
        "teaches": [classroom.name for classroom in classes.taught_by(user)] if user else [],
        "quizzes": list(Assignment.objects.filter(host=user).values("created", "title", "skills")) if user else [],
        "sets": {hand_set.name: list(hand_set.hands.values("shown", "note")) for hand_set in sets},
        "games": games.export(learner),
        "levels": {standing.skill: standing.level for standing in progress.standings(learner)},
        "habits": [habit.mistake for habit in learner.estimates.habits()],
        "finished": learner.stats.finished,
        "timed_tests": list(parts.filter(assignment__kind="test").exclude(started=None).values("started", title=title)),
        "assignments": list(parts.values(*_PARTICIPATION, title=title)),
        "awaiting_verdict": list(withheld.values("at", "mode", "answer", "milliseconds")),  # nothing of the puzzle
    }


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def taught_alone(user: User) -> list[Classroom]:
    """The classes that would be left without a teacher."""
    taught = classes.taught_by(user)
    return [classroom for classroom in taught if not classes.teachers_of(classroom).exclude(user=user).exists()]


@transaction.atomic
def delete(visitor: Visitor) -> None:
    if user := visitor.user:
        _lock_all(user)
        if alone := taught_alone(user):
            raise classes.Denied("last-teacher", name=alone[0].name)
        User.objects.filter(pk=user.pk).delete()
        accounts.resume_guest(visitor)
    else:
        accounts.discard_guest(visitor)


def _lock_all(user: User) -> None:
    """Waits for whatever is being written about the user, in the order in which everything else takes these locks."""
    own = Q(pk__in=user.teachings.values("classroom")) | Q(pk=user.managed_by_id)
    own |= Q(pk__in=Member.objects.filter(learner__user=user).values("classroom"))
    list(Classroom.objects.select_for_update().filter(own).order_by("pk"))
    list(Learner.objects.select_for_update().filter(user=user))
    list(User.objects.select_for_update().filter(pk=user.pk))
