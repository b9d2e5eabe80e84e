"""Limits on how often something may happen. The counts are in the database, so several servers behave as one."""

import hashlib
import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from quizzes.models import ThrottleCount
from quizzes.models.accounts import fold


class Throttled(Exception):
    """Past a limit. Left uncaught in a view, it becomes a clear refusal with status 429."""

    def __init__(self, wait: timedelta) -> None:
        super().__init__(wait)
        self.minutes = max(1, math.ceil(wait.total_seconds() / 60))


@dataclass(frozen=True)
class Limit:
    """At most `most` in `minutes` for one subject at one address, and then a cool-off of the same length.

    Leave the subject or the address out to count across all of them.
    """

    name: str
    most: int
    minutes: int
    public_only: bool = False  # applies only once the site has a public address

    @property
    def applies(self) -> bool:
        return bool(settings.PUBLIC_URL) or not self.public_only

    def check(self, now: datetime, *, subject: str = "", address: str = "") -> None:
        """Raises `Throttled` during a cool-off."""
        if self.applies and (full := self._row(subject, address).filter(count__gte=self.most, until__gt=now).first()):
            raise Throttled(full.until - now)

    def spend(self, now: datetime, *, subject: str = "", address: str = "") -> None:
        """Counts one more, or raises `Throttled` during a cool-off."""
        if not self.applies:
            return
        period = timedelta(minutes=self.minutes)
        with transaction.atomic(savepoint=False):
            row, _ = ThrottleCount.objects.select_for_update().get_or_create(
                limit=self.name, subject=_digest(subject), address=_network(address), defaults={"until": now}
            )
            if row.until <= now:
                row.count, row.until = 0, now + period
            full = row.count >= self.most
            if not full:
                row.count += 1
                row.until = now + period if row.count == self.most else row.until
                row.save(update_fields=["count", "until"])
        if full:
            raise Throttled(row.until - now)

    def reset(self, *, subject: str = "", address: str = "") -> None:
        if (row := self._row(subject, address)).exists():
            row.delete()

    def _row(self, subject: str, address: str) -> QuerySet[ThrottleCount]:
        return ThrottleCount.objects.filter(limit=self.name, subject=_digest(subject), address=_network(address))


def unlock(*usernames: str) -> None:
    """Ends every cool-off on these usernames, at every address."""
    ThrottleCount.objects.filter(subject__in=[_digest(username) for username in usernames]).delete()


def _digest(subject: str) -> str:
    return hashlib.sha256(fold(subject).encode()).hexdigest() if subject else ""


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to pick addresses from."""
    with suppress(ValueError):
        if isinstance(parsed := ip_address(address), IPv6Address):
            return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address[:64]


# Wrong passwords. The address's limit leaves room for a whole school behind one router to mistype twice.
SIGN_IN = Limit("sign-in", 6, 5)
SIGN_IN_ADDRESS = Limit("sign-in-address", 1000, 10)
SIGN_IN_USERNAME = Limit("sign-in-username", 60, 15)

NEW_GUESTS = Limit("new-guests", 3000, 60, public_only=True)  # an address
SIGN_UPS = Limit("sign-ups", 1500, 60, public_only=True)  # an address
UPLOADS = Limit("uploads", 1500, 60, public_only=True)  # an address
ANSWERS = Limit("answers", 900, 5, public_only=True)  # a learner
