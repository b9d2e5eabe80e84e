"""Making one account of the two that one learner came to have."""

import math
from collections.abc import Collection
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Model, QuerySet

from quizzes.models import Attempt, Classroom, Game, HandSet, Learner, Member, SetupCode, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.people import adopting

from .classes import Denied, lock
from .membership import managed, memberships_of, recall_first_joining, rename


def merge(classroom: Classroom, named: User, second: User) -> User:
    """Makes one of two managed accounts, under the first one's name. The one that is kept is the better way in."""
    managed(classroom, [named.pk, second.pk])
    kept, other = sorted((named, second), key=_way_in, reverse=True)
    _combine(classroom, kept, other, classroom.accounts.all())
    if member := classroom.members.filter(learner__user=kept).first():
        rename(member, named.managed_name)
    return kept


def _way_in(user: User) -> float:
    """Ranks accounts: any with a password first, and then by their last sign-in."""
    if user.has_usable_password():
        return math.inf
    return user.last_login.timestamp() if user.last_login else 0


@transaction.atomic
def offer(classroom: Classroom, user_ids: Collection[int], taker_id: int | None) -> None:
    """A teacher agrees that a member may take these managed accounts into their own, or with None that nobody may."""
    managed(lock(classroom), user_ids)
    User.objects.filter(pk__in=user_ids).update(offered_to=taker_id)


def offers_to(user: User) -> QuerySet[User]:
    """An offer stands while the class manages the account and this user is in the class."""
    return User.objects.filter(offered_to=user, managed_by__in=[member.classroom_id for member in memberships_of(user)])


def take_in(user: User, offered: User) -> None:
    assert offered.managed_by
    _combine(offered.managed_by, user, offered, offers_to(user))


def _combine(classroom: Classroom, user: User, twin: User, allowed: QuerySet[User]) -> None:
    """The user gets the twin's answers, games, sets and classes, and the twin is deleted. See `adopting`."""
    with transaction.atomic():
        other, kept = _lock_both(classroom, twin, user, allowed)
        adopting.move_work(other, kept)
    adopting.derive(kept)
    with transaction.atomic():
        other, kept = _lock_both(classroom, twin, user, allowed)
        late = adopting.move_work(other, kept)
        _move_memberships(other, kept)
        _move_sets(other, kept)
        _repoint(other, kept, apart_from=(Attempt, Game, Member))
        if classroom.accounts.filter(NO_PASSWORD, pk=user.pk, setup_code=None).exists():
            SetupCode.objects.filter(user=twin).update(user=user)
        User.objects.filter(pk=twin.pk).delete()
        recall_first_joining([kept.pk])
    if late:
        adopting.derive(kept)


def _lock_both(classroom: Classroom, twin: User, user: User, allowed: QuerySet[User]) -> tuple[Learner, Learner]:
    lock(classroom)
    locked = Learner.objects.select_for_update().filter(user__in=[twin, user]).order_by("pk")
    learners = {learner.user_id: learner for learner in locked}
    if len(learners) != 2 or not allowed.filter(pk=twin.pk).exists():
        raise Denied("not-managed")
    return learners[twin.pk], learners[user.pk]


def _move_memberships(other: Learner, kept: Learner) -> None:
    """Where both were members, the earlier one's joining stands, and a list knows them by either one's names."""
    for member in Member.objects.filter(learner=other):
        if twin := Member.objects.filter(learner=kept, classroom=member.classroom_id).first():
            twin.joined, twin.school_id = min(twin.joined, member.joined), twin.school_id or member.school_id
            twin.know_as(*member.names)
            twin.save()
            _repoint(member, twin)
        else:
            Member.objects.filter(pk=member.pk).update(learner=kept)


def _move_sets(other: Learner, kept: Learner) -> None:
    taken = set(HandSet.objects.filter(owner=kept.user).values_list("name", flat=True))
    for pk, name in list(HandSet.objects.filter(owner=other.user).values_list("pk", "name")):
        HandSet.objects.filter(pk=pk).update(owner=kept.user, name=f"{name[:60]} #{pk}" if name in taken else name)


def _repoint(old: Model, new: Model, apart_from: tuple[type[Model], ...] = ()) -> None:
    """Whatever refers to `old` now refers to `new`, unless its like does."""
    for relation in old._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model not in apart_from:
            rows, name = relation.related_model._base_manager, relation.field.name
            for pk in list(rows.filter(**{name: old}).values_list("pk", flat=True)):
                with suppress(IntegrityError), transaction.atomic():
                    rows.filter(pk=pk).update(**{name: new})
