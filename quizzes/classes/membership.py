"""Getting learners into a class and out of it: joining, importing a list, leaving, removing and moving."""

from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import F, Min, QuerySet

from quizzes.learning import practice
from quizzes.models import Classroom, FormerMember, Learner, Member, SetupCode, User
from quizzes.models.accounts import fold
from quizzes.models.classes import spellings
from quizzes.people import accounts, codes
from quizzes.people.usernames import free_usernames
from quizzes.rosters import MAX_ROWS
from quizzes.visiting.visitors import Visitor

from .classes import Denied, check_running, lock, never_opened

_REMEMBERED = ("other_names", "school_id")


def memberships_of(user: User) -> list[Member]:
    return list(Member.objects.filter(learner__user=user).select_related("classroom").order_by("pk"))


@transaction.atomic
def join(classroom: Classroom, visitor: Visitor, name: str, now: datetime, new_user: User | None = None) -> None:
    """A guest brings a `new_user`, which the class then manages. An account that existed stays its owner's alone."""
    locked = lock(classroom)
    if not locked.takes_learners or locked.join_code != classroom.join_code:
        raise Denied("joining-closed")
    if visitor.user and locked.members.filter(learner__user=visitor.user).exists():
        return
    if new_user:
        _check_room(locked, 1)  # before signing up, which ends the guest's cookie
        new_user.managed_by, new_user.managed_name = locked, name
        learner = accounts.sign_up(visitor, new_user, now)
    else:
        learner = practice.lock_learner(visitor, now)
    _enrol(locked, [(learner, name)], now)


def removed_from(classroom: Classroom) -> QuerySet[User]:
    """Accounts that the class still manages, and can put back."""
    return classroom.accounts.exclude(learner__memberships__classroom=classroom).order_by("managed_name")


def lookalikes(classroom: Classroom, names: Sequence[str]) -> dict[str, str]:
    """For each of these names that the class has already, in this or another spelling, the name that it has."""
    known = {
        spelling: member.name for member in known_to(classroom) for name in member.names for spelling in spellings(name)
    }
    return {name: known[min(shared)] for name in names if (shared := spellings(name) & known.keys())}


def known_to(classroom: Classroom) -> list[Member]:
    """The members, and an unsaved one for each removed learner."""
    removed = removed_from(classroom).values_list("managed_name", "learner")
    return [*classroom.members.order_by("pk"), *_as_remembered(classroom, {pk: name for name, pk in removed})]


def called(members: list[Member], name: str) -> list[Member]:
    """Those who have, or have had, a name like this one."""
    return [member for member in members if any(spellings(name) & spellings(own) for own in member.names)]


@transaction.atomic
def import_names(classroom: Classroom, names: Sequence[str], now: datetime, rng: Random) -> list[Member]:
    """Makes an account and a card for each name, or for none of them."""
    classroom = lock(classroom)
    check_running(classroom)
    try:
        users = _make_users(classroom, names, now, rng)
    except IntegrityError:  # somebody took one of the usernames in the same moment
        users = _make_users(classroom, names, now, rng)
    codes.issue(users)
    learners = Learner.objects.bulk_create(Learner(user=user, created=now) for user in users)
    return _enrol(classroom, list(zip(learners, names, strict=True)), now)


@transaction.atomic
def rename(member: Member, name: str) -> None:
    lock(member.classroom)
    if name != member.name:
        member.know_as(member.name)
    Member.objects.filter(pk=member.pk).update(name=name, other_names=member.other_names)
    Learner.objects.filter(pk=member.learner_id).update(revision=F("revision") + 1)  # so that an open page refreshes
    member.classroom.accounts.filter(learner=member.learner_id).update(managed_name=name)


@transaction.atomic
def leave(classroom: Classroom, user: User) -> SetupCode | None:
    """Teachers who could reissue its card could still look, so a managed account is released, with a recovery code."""
    classroom = lock(classroom)
    _unenrol(classroom.members.filter(learner__user=user))
    if classroom.accounts.filter(pk=user.pk).update(managed_by=None):
        return codes.issue([user])[0]
    return None


@transaction.atomic
def remove(classroom: Classroom, user_ids: Collection[int]) -> None:
    """The class goes on managing the accounts, so they can be recovered. One never opened, with no mark, is deleted."""
    classroom = lock(classroom)
    _unenrol(classroom.members.filter(learner__user__in=user_ids))
    list(classroom.accounts.select_for_update().filter(last_login=None))  # waits for any that is being opened
    never_opened(classroom).filter(pk__in=user_ids).exclude(learner__participations__right_on_paper__gte=0).delete()


@transaction.atomic
def put_back(classroom: Classroom, user_ids: Collection[int], now: datetime, source: Classroom | None = None) -> None:
    """Also for those who are moved here from a `source` class, which remembers their other names and IDs."""
    users = removed_from(lock(classroom)).filter(pk__in=user_ids).select_related("learner")
    _enrol(classroom, [(user.learner, user.managed_name) for user in users], now, source)


@transaction.atomic
def move(classroom: Classroom, user_ids: Collection[int], target: Classroom, now: datetime) -> None:
    """Only managed accounts move, and the new class manages them. Others agreed to be seen by this class alone."""
    for either in sorted((classroom, target), key=attrgetter("pk")):
        lock(either)
    users = managed(classroom, user_ids)
    _unenrol(classroom.members.filter(learner__user__in=users))
    User.objects.filter(pk__in=user_ids).update(managed_by=target)
    put_back(target, user_ids, now, source=classroom)


def managed(classroom: Classroom, user_ids: Collection[int]) -> list[User]:
    """These users, if the class manages every one of them."""
    users = list(classroom.accounts.filter(pk__in=user_ids).order_by("pk"))
    if len(users) != len(set(user_ids)):
        raise Denied("not-managed")
    return users


def _check_room(classroom: Classroom, arrivals: int) -> None:
    if classroom.members.count() + arrivals > MAX_ROWS:
        raise Denied("class-full", limit=MAX_ROWS)


@transaction.atomic
def _make_users(classroom: Classroom, names: Sequence[str], now: datetime, rng: Random) -> list[User]:
    no_password = make_password(None)
    return User.objects.bulk_create(
        User(
            username=username,
            folded_username=fold(username),
            password=no_password,
            date_joined=now,
            managed_by=classroom,
            managed_name=name,
        )
        for name, username in zip(names, free_usernames(len(names), rng), strict=True)
    )


def _as_remembered(classroom: Classroom, names: dict[int, str]) -> list[Member]:
    """An unsaved member for each learner and name, with the other names and the ID that they last had in this class."""
    rows = classroom.former_members.filter(learner__in=names).order_by("pk").values("learner", *_REMEMBERED)
    former = {facts.pop("learner"): facts for facts in rows}
    return [Member(learner_id=pk, name=name, **former.get(pk, {})) for pk, name in names.items()]


def _enrol(
    classroom: Classroom, named: list[tuple[Learner, str]], now: datetime, came_from: Classroom | None = None
) -> list[Member]:
    _check_room(classroom, len(named))
    members = _as_remembered(came_from or classroom, {learner.pk: name for learner, name in named})
    first_joined = dict(classroom.former_members.values_list("learner").annotate(Min("joined")))
    for member, (learner, _) in zip(members, named, strict=True):
        member.classroom, member.learner, member.joined = classroom, learner, first_joined.get(learner.pk, now)
    Member.objects.bulk_create(members)
    learner_ids = [learner.pk for learner, _ in named]
    Learner.objects.filter(pk__in=learner_ids, time_zone="").update(time_zone=classroom.time_zone)
    return members


def _unenrol(members: QuerySet[Member]) -> None:
    FormerMember.objects.bulk_create(
        FormerMember(**facts) for facts in members.values("classroom_id", "learner_id", "joined", *_REMEMBERED)
    )
    members.delete()


def recall_first_joining(learner_ids: Collection[int]) -> None:
    """Work that was due while somebody was a member stays theirs, however often they leave and come back."""
    former = FormerMember.objects.filter(learner__in=learner_ids)
    for classroom, learner, joined in former.values_list("classroom", "learner", "joined"):
        Member.objects.filter(classroom=classroom, learner=learner, joined__gt=joined).update(joined=joined)
