"""Making one account of the two that one learner came to have."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Model, QuerySet

from quizzes.models import Attempt, Classroom, Game, HandSet, Learner, Member, Mode, SetupCode, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.models.homework import Sitting
from quizzes.people import adopting
from quizzes.visiting.tickets import fixed_question

from .classes import Denied, hand_down_rules, lock
from .membership import managed, memberships_of, rename

_MOST_QUESTIONS = 1000  # in one homework, test or round: far more than any has


def merge(classroom: Classroom, named_id: int, other_id: int) -> User:
    """Makes one of two managed accounts, under the first one's name. The one that is kept is the better way in."""
    users = managed(classroom, [named_id, other_id])
    if len(users) != 2:
        raise Denied("merge-two")
    named, second = users if users[0].pk == named_id else reversed(users)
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
        _move_work(other, kept)
    adopting.derive(kept)
    with transaction.atomic():
        other, kept = _lock_both(classroom, twin, user, allowed)
        late = _move_work(other, kept)
        _move_memberships(other, kept)
        _move_sets(other, kept)
        _keep_first_starts(other, kept)
        _repoint(other, kept, apart_from=(Attempt, Game, Member))
        if classroom.accounts.filter(NO_PASSWORD, pk=user.pk, setup_code=None).exists():
            SetupCode.objects.filter(user=twin).update(user=user)
        User.objects.filter(pk=twin.pk).delete()
        hand_down_rules([kept.pk])
    if late:
        adopting.derive(kept)


def _lock_both(classroom: Classroom, twin: User, user: User, allowed: QuerySet[User]) -> tuple[Learner, Learner]:
    lock(classroom)
    locked = Learner.objects.select_for_update().filter(user__in=[twin, user]).order_by("pk")
    learners = {learner.user_id: learner for learner in locked}
    if len(learners) != 2 or not allowed.filter(pk=twin.pk).exists():
        raise Denied("not-managed")
    return learners[twin.pk], learners[user.pk]


def _move_work(other: Learner, kept: Learner) -> int:
    class_work = other.attempts.filter(mode__in=[mode for mode in Mode if mode.policy.private]).exclude(series="")
    for mode, series in set(class_work.values_list("mode", "series")):
        _merge_series(other, kept, Mode(mode), series)
    return adopting.move_work(other, kept)


def _merge_series(other: Learner, kept: Learner, mode: Mode, series: str) -> None:
    """The first answer to each question stands, under the kept account's key, so the work goes on where it was."""
    both = Attempt.objects.filter(learner__in=[other, kept], mode=mode, series=series).exclude(series="")
    answers = {attempt.key: attempt for attempt in both.only("key", "learner", "at", "series", "withheld")}
    unmatched = {key for key, attempt in answers.items() if attempt.learner_id == other.pk}
    for old_key, new_key in zip(_keys(other, mode, series), _keys(kept, mode, series), strict=True):
        if not unmatched:
            break
        if old_key in unmatched:
            unmatched.remove(old_key)
            given = [answers[key] for key in (old_key, new_key) if key in answers]
            first, *later = sorted(given, key=lambda attempt: (attempt.at, attempt.pk))
            for attempt in later:
                _set_aside(attempt)
            Attempt.objects.filter(pk=first.pk).update(key=new_key)


def _keys(learner: Learner, mode: Mode, series: str) -> Iterator[str]:
    return (fixed_question(mode, series, f"user:{learner.user_id}", number)[0] for number in range(_MOST_QUESTIONS))


def _set_aside(attempt: Attempt) -> None:
    """A second answer stays in the learner's record, private to its class but part of none of its work.

    One that is withheld has counted nowhere yet, and nothing would release it, so it goes.
    """
    row = Attempt.objects.filter(pk=attempt.pk)
    if attempt.withheld:
        row.delete()
    else:
        row.update(key=f"merged-{attempt.pk}", series=f"{attempt.series.partition('-')[0]}-merged")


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


def _keep_first_starts(other: Learner, kept: Learner) -> None:
    """A second account buys no more time in a test."""
    for sitting in Sitting.objects.filter(learner=other):
        later = Sitting.objects.filter(learner=kept, homework=sitting.homework, started__gt=sitting.started)
        later.update(started=sitting.started)


def _move_sets(other: Learner, kept: Learner) -> None:
    taken = set(HandSet.objects.filter(owner=kept.user).values_list("name", flat=True))
    for pk, name in list(HandSet.objects.filter(owner=other.user).values_list("pk", "name")):
        HandSet.objects.filter(pk=pk).update(owner=kept.user, name=f"{name[:60]} #{pk}" if name in taken else name)


def _repoint(old: Model, new: Model, apart_from: tuple[type[Model], ...] = ()) -> None:
    """Whatever refers to `old`, such as homework for chosen learners, now refers to `new`, unless its like does."""
    for relation in old._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model not in apart_from:
            rows, name = relation.related_model._base_manager, relation.field.name
            for pk in list(rows.filter(**{name: old}).values_list("pk", flat=True)):
                with suppress(IntegrityError), transaction.atomic():
                    rows.filter(pk=pk).update(**{name: new})
