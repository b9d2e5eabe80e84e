"""Join codes and set-up codes: making them, reading them as people type them, and slowing down guesses."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils.crypto import get_random_string, salted_hmac

from quizzes.models import Classroom, LiveRound, SetupCode, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.visiting.throttling import Limit
from quizzes.visiting.visitors import Visitor

M = TypeVar("M", bound=Model)

ALPHABET = "34679ACDEFHJKMNPRTWXY"  # none looks like another, as 0 and O, 1 and I, 5 and S, or U and V do
JOIN_LENGTH, SETUP_LENGTH = 7, 12
LONGEST_TYPED = 500  # a link, and the message that it came in
_LINK = re.compile(r"\b(?:join|card)/(?!join/|card/)([a-z0-9-]+)", re.IGNORECASE | re.ASCII)

# Wrong codes. One browser is stopped long before it can use up what a room behind one address shares.
WRONG_CODES = Limit("wrong-codes", 10, 5)
WRONG_CODES_ADDRESS = Limit("wrong-codes-address", 300, 10)


def tidy(typed: str) -> str:
    """A code in any case or width, with or without its spaces and dashes, or in the link that holds it.

    >>> tidy(" ac3d-ｅｆ４ "), tidy("Join us: https://example.org/join/AC3DEF4/?from=chat")
    ('AC3DEF4', 'AC3DEF4')
    """
    text = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED])
    link = _LINK.search(text)
    return "".join(filter(str.isalnum, link[1] if link else text[:60])).upper()


def new_join_code() -> str:
    while True:
        code = get_random_string(JOIN_LENGTH, ALPHABET)
        if not any(model.objects.filter(join_code=code).exists() for model in (Classroom, LiveRound)):
            return code


def issue(users: Iterable[User], key: str = "") -> list[SetupCode]:
    """A fresh set-up code for each user, in place of any that they had."""
    seeds = {user: secrets.token_hex(16) for user in users}
    SetupCode.objects.filter(user__in=list(seeds)).delete()
    return SetupCode.objects.bulk_create(
        SetupCode(user=user, seed=seed, digest=_digest(_grown(seed)), key=key) for user, seed in seeds.items()
    )


def cards_for(users: QuerySet[User]) -> list[SetupCode]:
    """The card of each of these users who has no password. Anybody whose card is missing or spoilt gets a new one."""
    cards = SetupCode.objects.filter(user__in=users.filter(NO_PASSWORD)).select_related("user").order_by("user")
    sound = [card.user_id for card in cards.all() if spell(card)]
    if (lacking := users.filter(NO_PASSWORD).exclude(pk__in=sound)).exists():
        with transaction.atomic():
            issue(lacking.select_for_update())
    return list(cards)


def spell(code: SetupCode) -> str:
    """The code in groups of four, or "" if the site's secret has changed since it was issued."""
    text = _grown(code.seed)
    groups = (text[start : start + 4] for start in range(0, SETUP_LENGTH, 4))
    return "-".join(groups) if _digest(text) == code.digest else ""


def find_class_or_round(typed: str, visitor: Visitor, now: datetime) -> Classroom | LiveRound | None:
    code = tidy(typed)
    found = Classroom.objects.filter(join_code=code).first() or LiveRound.objects.filter(join_code=code).first()
    return _guess(found, visitor, now)


def find_setup_code(typed: str, visitor: Visitor, now: datetime) -> SetupCode | None:
    live = SetupCode.objects.filter(user__is_active=True)
    return _guess(live.filter(digest=_digest(tidy(typed))).select_related("user").first(), visitor, now)


def _guess(found: M | None, visitor: Visitor, now: datetime) -> M | None:
    """Raises `Throttled` after too many misses. A link is a guess too, so a miss is counted even on a GET."""
    limits = ((WRONG_CODES, visitor.identity), (WRONG_CODES_ADDRESS, ""))
    for limit, subject in limits:
        limit.check(now, subject=subject, address=visitor.address)
    if found:
        return found
    with transaction.atomic():
        for limit, subject in limits:
            limit.spend(now, subject=subject, address=visitor.address)
    return None


def _grown(seed: str) -> str:
    number = int.from_bytes(salted_hmac("quizzes.setup-code", seed, algorithm="sha256").digest())
    return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(SETUP_LENGTH))


def _digest(code: str) -> str:
    return salted_hmac("quizzes.setup-digest", code, algorithm="sha256").hexdigest()
