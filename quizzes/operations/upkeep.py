"""Keeping a running site healthy: probing the database, and clearing away what nobody can use any more."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import Error, connection, connections, transaction
from django.utils import timezone

from dorasite import folder
from quizzes.classes.lists import DRAFT_LIFE
from quizzes.live import rounds
from quizzes.models import Learner, ListDraft, SignInRequest, ThrottleCount
from quizzes.visiting.visitors import GUEST_COOKIE_LIFE, RENEW_AFTER

log = logging.getLogger(__name__)

EVERY = timedelta(hours=6)
_MIGRATING = 0xD08A  # names our advisory lock on PostgreSQL
_BATCH = 50  # guests deleted in one transaction, so that answers never wait long


def probe_database() -> None:
    """Raises unless the database takes a write. The write is rolled back, so nothing is stored."""
    with transaction.atomic():
        Session.objects.create(session_key=uuid4().hex, session_data="." * 100_000, expire_date=timezone.now())
        transaction.set_rollback(True)


def key_has_changed() -> bool:
    """Whether there are sign-ins, and all were made under another secret key."""
    sign_ins = list(Session.objects.values_list("session_data", flat=True))
    for signed in sign_ins:
        with suppress(signing.BadSignature):
            signing.loads(signed, salt=SessionStore().key_salt)
            return False
    return bool(sign_ins)


@contextmanager
def only_migrator() -> Iterator[None]:
    """Of several servers that start together on one database, one at a time migrates it."""
    if connection.vendor == "sqlite":
        with folder.locked(settings.DATA_DIR / "migrating.lock"):
            yield
        return
    with connection.cursor() as cursor:
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", [_MIGRATING]).fetchone()[0]:
            time.sleep(0.2)  # to wait in PostgreSQL would run into lock_timeout
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])


def diagnose(error: Exception) -> str:
    """What is wrong, with no detail that a stranger should not see."""
    text = str(error).lower()
    if any(sign in text for sign in ("full", "no space", "i/o error", "readonly", "read-only")):
        return "full or unwritable"
    return "locked" if "lock" in text else "down"


def clear_away(now: datetime) -> dict[str, int]:
    """Deletes what nobody can use any more, and says how many of each."""
    cookie_expired = Learner.objects.filter(user=None, last_visit__lt=now - GUEST_COOKIE_LIFE - RENEW_AFTER)
    guests = 0
    while batch := list(cookie_expired.values_list("pk", flat=True)[:_BATCH]):
        guests += cookie_expired.filter(pk__in=batch).delete()[1].get(Learner._meta.label, 0)
    return {
        "idle guests": guests,
        "expired sign-ins": Session.objects.filter(expire_date__lt=now).delete()[0],
        "abandoned class lists": ListDraft.objects.filter(created__lt=now - DRAFT_LIFE).delete()[0],
        "expired sign-in requests": SignInRequest.objects.filter(expires__lt=now).delete()[0],
        "finished cool-offs": ThrottleCount.objects.filter(until__lt=now).delete()[0],
        "abandoned live rounds": rounds.end_abandoned(now),
        "old quizzes": rounds.clear_quizzes(now),
    }


def keep_clearing() -> None:
    """Clears away soon and then every few hours, for as long as this process lives."""

    def run() -> None:
        with folder.locked(settings.DATA_DIR / "upkeep.lock"):  # one worker does it, until it ends
            time.sleep(60)
            while True:
                try:
                    clear_away(timezone.now())
                except Error as error:
                    log.error("Could not clear away: %s", error)
                connections.close_all()
                time.sleep(EVERY.total_seconds())

    threading.Thread(target=run, name="upkeep", daemon=True).start()
