"""Walking in with a name. A new name joins the class, and one that the class has waits for a teacher's word."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count
from random import SystemRandom
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet

from quizzes.models import Classroom, Member, SignInRequest, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.people import accounts
from quizzes.people.usernames import WORDS, free_usernames
from quizzes.visiting.throttling import Limit, Throttled
from quizzes.visiting.visitors import Visitor

from . import membership
from .classes import lock, teachers_of

LIFE = timedelta(minutes=10)
SECOND_TAP = timedelta(minutes=2)  # a phone that was let in may have lost the reply, and so its sign-in
IN_USE = timedelta(hours=1)
MOST_FOR_A_NAME = 3  # waiting at once, so that nobody can bury the teacher's list
NAMES = Limit("names", 10, 10)  # in one browser
NAMES_ADDRESS = Limit("names-address", 300, 10)  # for one class


class Waiting(NamedTuple):
    """A request, the accounts that this teacher could let it into, and any reason to look at that phone first."""

    request: SignInRequest
    accounts: list[User]
    doubt: str


def give_name(classroom: Classroom, visitor: Visitor, name: str, now: datetime, new: bool) -> SignInRequest | None:
    """The phone's request, which has its `user` already if it has joined. `new` joins even under a name in use.

    None means that the class has the name, for an account that its teachers cannot open.
    """
    if not classroom.takes_learners or membership.lookalikes(classroom, [name]):  # the answer says who is in the class
        NAMES.spend(now, subject=visitor.identity, address=visitor.address)
        NAMES_ADDRESS.spend(now, subject=f"class:{classroom.pk}", address=visitor.address)
    with transaction.atomic():
        lock(classroom)
        phone, live = visitor.guest, _live(classroom, now)
        earlier = live.filter(phone=phone, name=name, refused=False).first()
        if earlier and not (new and earlier.word):
            return earlier
        SignInRequest.objects.filter(phone=phone).delete()
        asked = SignInRequest(classroom=classroom, phone=phone, name=name, expires=now + LIFE)
        known = [] if new else membership.called(membership.known_to(classroom), name)
        if not known:
            asked.user = _join(classroom, visitor, name, now)
        elif _openable(classroom).filter(learner__in=[member.learner_id for member in known]).exists():
            if sum(bool(membership.called(known, each.name)) for each in _waiting(classroom, now)) >= MOST_FOR_A_NAME:
                raise Throttled(LIFE)
            asked.word = _new_word(set(live.values_list("word", flat=True)))
        else:
            return None
        asked.save()
        return asked


def collect(asked: SignInRequest, now: datetime) -> User | None:
    """The account that the phone may now enter, unless it has since got a password or passed out of the class."""
    user = asked.user
    if not user or asked.expires <= now or not _openable(asked.classroom).filter(pk=user.pk).exists():
        return None
    SignInRequest.objects.filter(pk=asked.pk).update(expires=min(asked.expires, now + SECOND_TAP))
    return user


def waiting_for(teacher: User, classroom: Classroom, now: datetime) -> list[Waiting]:
    """Oldest first, so that a new request moves no button from under the teacher's finger."""
    if not (requests := list(_waiting(classroom, now))):
        return []
    known = membership.known_to(classroom)
    meant = {asked: membership.called(known, asked.name) for asked in requests}
    claims = Counter(member.learner_id for members in meant.values() for member in members)
    openable = _openable(classroom, teacher).filter(learner__in=list(claims)).select_related("learner")
    users = {user.learner.pk: user for user in openable}
    lately = Q(last_login__gt=now - IN_USE) | Q(learner__last_answered__gt=now - IN_USE)
    in_use = set(openable.filter(lately | Q(pk__in=_live(classroom, now).values("user"))))

    def doubt(members: list[Member], user: User) -> str:
        doubts = {
            "namesakes": len(members) > 1,
            "rivals": claims[user.learner.pk] > 1,
            "removed": not members[0].pk,
            "in-use": user in in_use,
        }
        return next((code for code, holds in doubts.items() if holds), "")

    return [
        Waiting(asked, found, doubt(members, found[0]))
        for asked, members in meant.items()
        if (found := [users[member.learner_id] for member in members if member.learner_id in users])
    ]


@transaction.atomic
def admit(teacher: User, classroom: Classroom, chosen: Collection[str], now: datetime, roomful: bool) -> int:
    """Lets in those of `chosen`, each "request-user", and counts them. A roomful leaves out any that is in doubt."""
    admitted = 0
    for asked, users, doubt in waiting_for(teacher, lock(classroom), now):
        for user in users:
            if f"{asked.pk}-{user.pk}" in chosen and not (roomful and doubt):
                admitted += _waiting(classroom, now).filter(pk=asked.pk).update(user=user, expires=now + LIFE)
    return admitted


def refuse(classroom: Classroom, request_id: str, now: datetime) -> None:
    waiting = _waiting(classroom, now)
    waiting.filter(pk__in=[asked.pk for asked in waiting if str(asked.pk) == request_id]).update(refused=True)


def _live(classroom: Classroom, now: datetime) -> QuerySet[SignInRequest]:
    return SignInRequest.objects.filter(classroom=classroom, expires__gt=now)


def _waiting(classroom: Classroom, now: datetime) -> QuerySet[SignInRequest]:
    return _live(classroom, now).filter(user=None, refused=False).order_by("pk")


def _openable(classroom: Classroom, teacher: User | None = None) -> QuerySet[User]:
    """The class's accounts without a password whose cards this teacher, or any of the class's, could print anyway."""
    teachers = [teacher.pk] if teacher else teachers_of(classroom).values_list("user", flat=True)
    theirs = Classroom.objects.filter(teachings__user__in=teachers, teachings__accepted__isnull=False)
    here = Q(managed_by=classroom) | Q(learner__in=classroom.members.values("learner"))
    return User.objects.filter(NO_PASSWORD, here, is_active=True, managed_by__in=theirs)


def _join(classroom: Classroom, visitor: Visitor, name: str, now: datetime) -> User:
    while True:
        user = User(username=free_usernames(1, SystemRandom())[0], password=make_password(None))
        with suppress(accounts.UsernameTaken):  # by somebody else, in the same moment
            membership.join(classroom, visitor, name, now, user)
            return user


def _new_word(taken: set[str]) -> str:
    """No two phones in a class show the same one. When the words run out, they get a number."""
    words = SystemRandom().sample(WORDS, len(WORDS))
    numbered = (f"{word} {number}" if number > 1 else word for number in count(1) for word in words)
    return next(word for word in numbered if word not in taken)
