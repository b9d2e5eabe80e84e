"""Getting into an account without its password: by a card, a recovery code or a mail."""

from collections.abc import Collection
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction

from quizzes.models import Classroom, SetupCode, SignInRequest, User
from quizzes.people import codes
from quizzes.visiting import throttling

from .classes import lock
from .membership import managed

RESET_MAILS = throttling.Limit("reset-mails", 3, 30)  # to one account
RESET_REQUESTS = throttling.Limit("reset-requests", 100, 30)  # from one address
_MOST_ACCOUNTS = 10  # that share an e-mail address


@transaction.atomic
def reissue(classroom: Classroom, user_ids: Collection[int], key: str = "") -> list[SetupCode]:
    """The old password, card and e-mail address stop working, and that ends every sign-in: any may be an intruder's.

    The same `key` gets those of its cards that are still waiting, and changes nothing.
    """
    users = managed(lock(classroom), user_ids)
    if key and (cards := list(SetupCode.objects.filter(user__in=users, key=key))):
        return cards
    cards = codes.issue(users, key)
    User.objects.filter(pk__in=user_ids).update(password=make_password(None), email="")
    SignInRequest.objects.filter(user__in=users).delete()
    _end_cool_offs(users)
    return cards


@transaction.atomic
def unlock(classroom: Classroom, user_ids: Collection[int]) -> None:
    _end_cool_offs(managed(lock(classroom), user_ids))


def _end_cool_offs(users: list[User]) -> None:
    if users:
        throttling.unlock(*(user.username for user in users))


@transaction.atomic
def release(classroom: Classroom, user_ids: Collection[int]) -> None:
    """Final. A card goes on working until its owner sets a password."""
    released = User.objects.filter(pk__in=user_ids, managed_by=None, released_by=lock(classroom).name)
    user_ids = set(user_ids) - set(released.values_list("pk", flat=True))
    managed(classroom, user_ids)
    User.objects.filter(pk__in=user_ids).update(managed_by=None, released_by=classroom.name)


def note_release(user: User) -> None:
    """Its owner has read that no class manages the account any more."""
    User.objects.filter(pk=user.pk).update(released_by="", class_deleted=False)


@transaction.atomic
def new_recovery_code(user: User, key: str = "") -> SetupCode:
    """The same `key` gets the code that it made the first time."""
    User.objects.select_for_update().get(pk=user.pk)
    note_release(user)
    made = SetupCode.objects.filter(user=user, key=key).first() if key else None
    return made or codes.issue([user], key)[0]


@transaction.atomic
def use_code(code: SetupCode) -> bool:
    """Saves the password that is set on the code's user. False if the code was used or replaced in the meantime."""
    if not SetupCode.objects.filter(pk=code.pk).delete()[0]:
        return False
    save_password(code.user)
    return True


@transaction.atomic
def save_password(user: User) -> None:
    user.save(update_fields=["password"])
    throttling.unlock(user.username)


def make_own(user: User, username: str, password: str) -> bool:
    """Gives an account its first password, which ends its card. False if somebody has just taken the username."""
    user.username, user.released_by = username, ""
    user.set_password(password)
    try:
        user.save(update_fields=["username", "folded_username", "password", "released_by"])
    except IntegrityError:
        return False
    return True


def accounts_to_mail(typed: str, now: datetime) -> list[User]:
    """The accounts with this username or e-mail address, but for any that have had enough mails for now."""
    found = (User.objects.named(typed) | User.objects.filter(email__iexact=typed)).filter(is_active=True)
    users = []
    for user in found.exclude(email="").order_by("pk")[:_MOST_ACCOUNTS]:
        try:
            RESET_MAILS.spend(now, subject=user.username)
        except throttling.Throttled:
            continue
        users.append(user)
    return users


def reset_token(user: User) -> str:
    return default_token_generator.make_token(user)


def user_to_reset(pk: int, token: str) -> User | None:
    user = User.objects.filter(pk=pk, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None
