"""Opening and running a class, and who teaches it."""

import secrets
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet

from quizzes.errors import CodedError
from quizzes.mahjong.rules import Rules
from quizzes.models import Classroom, Learner, SignInRequest, Teaching, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.people import codes
from quizzes.words.classes import DENIALS


class Denied(CodedError):
    """Something that cannot be done in a class. As a string, it says why in the reader's language."""

    def __str__(self) -> str:
        return str(DENIALS[self.code]) % self.values


def taught_by(user: User) -> QuerySet[Classroom]:
    return Classroom.objects.filter(teachings__user=user, teachings__accepted__isnull=False)


def teaching(user: User | None, archived: bool = False) -> dict[str, Any]:
    """The context of `classes/taught.html`: the user's classes and invitations. Empty if there are none."""
    if user is None or user.managed_by_id:
        return {}
    classrooms = taught_by(user) if archived else taught_by(user).filter(archived=False)
    taught = list(classrooms.annotate(size=Count("members")).order_by("archived", "-pk"))
    invitations = list(user.teachings.filter(accepted=None).select_related("classroom"))
    return {"taught": taught, "invitations": invitations} if taught or invitations else {}


def teachers_of(classroom: Classroom) -> QuerySet[Teaching]:
    """The one who leads the class comes first."""
    return classroom.teachings.exclude(accepted=None).select_related("user").order_by("accepted", "pk")


def leads(user: User, classroom: Classroom) -> bool:
    return any(first.user_id == user.pk for first in teachers_of(classroom)[:1])


def why_not_open(user: User) -> str:
    """The code of the reason why this user cannot open a class, or ""."""
    if user.managed_by_id:
        return "managed-cannot-teach"
    return "staff-only" if settings.CLASSES_STAFF_ONLY and not user.is_staff else ""


def lock(classroom: Classroom) -> Classroom:
    """The class as it is now, locked until the transaction ends. Every change to its people starts here."""
    # An answer refers to its class, and with `no_key` it need not wait for this lock.
    if locked := Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).first():
        return locked
    raise Denied("class-gone")


def check_running(classroom: Classroom) -> None:
    if classroom.archived:
        raise Denied("archived")


@transaction.atomic
def open_class(user: User, name: str, rules: Rules, time_zone: str, now: datetime, key: str = "") -> Classroom:
    """The same `key` from the same user gets the class that it made the first time. See also `why_not_open`."""
    if user.managed_by_id:
        raise Denied("managed-cannot-teach")
    fields = {"name": name, "rules": rules.code, "time_zone": time_zone, "join_code": codes.new_join_code()}
    classroom, new = Classroom.objects.get_or_create(
        key=f"{user.pk}:{key or secrets.token_hex(16)}", defaults={**fields, "created": now}
    )
    if new:
        Teaching.objects.create(classroom=classroom, user=user, accepted=now)
    return classroom


@transaction.atomic
def change(classroom: Classroom, **fields: object) -> None:
    before = lock(classroom)
    Classroom.objects.filter(pk=classroom.pk).update(**fields)
    if "time_zone" in fields:  # for those who took theirs from the class
        followers = Learner.objects.filter(user__managed_by=classroom, time_zone=before.time_zone)
        followers.update(time_zone=fields["time_zone"])
    if "join_code" in fields:  # a waiting phone would be shown the new one
        SignInRequest.objects.filter(classroom=classroom).delete()


@transaction.atomic
def invite(classroom: Classroom, username: str, by: User | None = None) -> None:
    lock(classroom)
    user = User.objects.named(username).filter(is_active=True).first()
    if user is None or user.managed_by_id:  # one answer for both, which says nothing about anybody's classes
        raise Denied("cannot-invite", username=username)
    if user == by:
        raise Denied("inviting-yourself")
    if Teaching.objects.get_or_create(classroom=classroom, user=user)[0].accepted:
        raise Denied("already-teaches", username=user.username)


@transaction.atomic
def answer_invitation(invitation: Teaching, accept: bool, now: datetime) -> None:
    lock(invitation.classroom)
    own = Teaching.objects.filter(pk=invitation.pk)
    if not accept:
        own.filter(accepted=None).delete()
    elif not own.filter(accepted=None).update(accepted=now) and not own.exists():
        raise Denied("invitation-gone")


@transaction.atomic
def remove_teacher(teaching: Teaching, by: User) -> None:
    """Any teacher can step down or withdraw an invitation. Only the one who leads can remove another."""
    classroom = lock(teaching.classroom)
    if teaching.accepted and teaching.user_id != by.pk and not leads(by, classroom):
        raise Denied("only-the-lead")
    if not teachers_of(classroom).exclude(pk=teaching.pk).exists():
        raise Denied("last-teacher", name=classroom.name)
    teaching.delete()


def never_opened(classroom: Classroom) -> QuerySet[User]:
    """The class's accounts that can go without loss: nobody has signed in to them, and they hold nothing."""
    empty = classroom.accounts.filter(last_login=None, learner__attempts=None, learner__games=None)
    return empty.filter(NO_PASSWORD).order_by("managed_name")


@transaction.atomic
def delete_class(classroom: Classroom) -> None:
    """Releases its accounts, and tells them. Their cards go on working. One that was never opened goes."""
    classroom = lock(classroom)
    list(classroom.assignments.select_for_update().order_by("pk"))  # waits for answers that are on their way
    list(classroom.accounts.select_for_update().filter(last_login=None))  # waits for any that is being opened
    never_opened(classroom).delete()
    classroom.accounts.update(managed_by=None, released_by=classroom.name, class_deleted=True)
    classroom.delete()
