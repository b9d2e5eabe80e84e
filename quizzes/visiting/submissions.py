"""What each page last sent, and the reply that it got. It is in the database, so several servers behave as one."""

from collections.abc import Collection
from datetime import timedelta
from time import sleep
from typing import Any

from django.db import transaction
from django.utils import timezone

from quizzes.models.accounts import Submission

MEMORY = timedelta(minutes=5)
PATIENCE = timedelta(seconds=20)  # after this, a request with no reply is taken to have died with its server
_POLL_SECONDS = 0.03


def begin(page: str, form: str) -> dict[str, Any] | None:
    """The reply that this form has already had. Otherwise it is this request's turn, which it must `end`.

    Requests from one page take turns, so this waits for any that is under way.
    """
    Submission.objects.filter(sent__lt=timezone.now() - MEMORY).delete()
    under_way = Submission.objects.filter(page=page, reply__isnull=True)
    while True:
        now = timezone.now()
        if under_way.filter(sent__range=(now - PATIENCE, now + PATIENCE)).exists():
            sleep(_POLL_SECONDS)
            continue
        with transaction.atomic():
            row, new = Submission.objects.select_for_update().get_or_create(page=page, defaults={"sent": now})
            if new:
                return None
            if row.reply and form in row.forms:
                return dict(row.reply)
            if row.reply or abs(now - row.sent) > PATIENCE:
                Submission.objects.filter(page=page).update(sent=now, forms=[], reply=None)
                return None


def end(page: str, forms: Collection[str], reply: dict[str, Any]) -> None:
    """Keeps the reply for any of these forms."""
    Submission.objects.filter(page=page).update(forms=list(forms), reply=reply)


def forget(page: str) -> None:
    Submission.objects.filter(page=page).delete()
