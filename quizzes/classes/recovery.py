"""Getting into an account without its password: by a card, a recovery code or a mail."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from quizzes.models import Classroom, SetupCode, SignInRequest, User
from quizzes.people import codes
from quizzes.visiting import throttling

from .classes import lock
from .membership import managed

RESET_MAILS = throttling.Limit("reset-mails", 3, 30)  # to one account
_RESET_FORMS = throttling.Limit("reset-forms", 1, 30)  # to one account from one form, which may be sent twice
RESET_REQUESTS = throttling.Limit("reset-requests", 100, 30)  # from one address
_MOST_ACCOUNTS = 10  # that share an e-mail address


@transaction.atomic
def reissue(classroom: Classroom, user_ids: Collection[int], key: str) -> None:
    """The old password, card and e-mail address stop working, and that ends every sign-in: any may be an intruder's.

    The same `key` again changes nothing.
    """
    users = managed(lock(classroom), user_ids)
    if not SetupCode.objects.filter(user__in=users, key=key).exists():
        User.objects.filter(pk__in=user_ids).update(password=make_password(None), email="")
        codes.issue(users, key)
        SignInRequest.objects.filter(user__in=users).delete()
        throttling.unlock(*(user.username for user in users))


@transaction.atomic
def release(classroom: Classroom, user_ids: Collection[int]) -> None:
    """Final. A card may be its owner's only way in, so it works until they choose a password or a new code."""
    released = User.objects.filter(pk__in=user_ids, managed_by=None, released_by=lock(classroom).name)
    user_ids = set(user_ids) - set(released.values_list("pk", flat=True))
    managed(classroom, user_ids)
    User.objects.filter(pk__in=user_ids).update(managed_by=None, released_by=classroom.name)


@transaction.atomic
def new_code(user: User, key: str) -> SetupCode:
    """A card or a recovery code that no teacher has seen. The same `key` gets the one that it made the first time."""
    User.objects.filter(pk=user.pk).update(released_by="")  # which also makes a second tap wait
    made = SetupCode.objects.filter(user=user, key=key).first()
    return made or codes.issue([user], key)[0]


def set_password(user: User, password: str, username: str) -> bool:
    """Ends their card or code, and their other sign-ins. False if the password was changed or reissued meanwhile."""
    unchanged = User.objects.select_for_update().filter(pk=user.pk, password=user.password)
    user.username = username or user.username
    user.set_password(password)
    with suppress(IntegrityError), transaction.atomic():  # or if somebody has just taken the username
        if unchanged.exists():
            user.save(update_fields=["username", "folded_username", "password"])
            throttling.unlock(user.username)
            return True
    return False


def accounts_to_mail(typed: str, key: str, now: datetime) -> Iterator[User]:
    """The accounts with this username or e-mail address, but for any that have had enough mails for now."""
    found = (User.objects.named(typed) | User.objects.filter(email__iexact=typed)).filter(is_active=True)
    for user in found.exclude(email="").order_by("pk")[:_MOST_ACCOUNTS]:
        with suppress(throttling.Throttled):
            _RESET_FORMS.spend(now, subject=f"{key}:{user.pk}")
            RESET_MAILS.spend(now, subject=user.username)
            yield user
