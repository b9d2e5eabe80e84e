"""Django's own sessions and sign-ins, but a sign-in lasts for as long as it is used, and is quicker to find."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import Error, transaction
from django.utils import timezone

from quizzes.models import User

from .lookups import look_up

RENEW_AFTER = timedelta(days=1)  # so that use costs a write a day, and not one a request


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = look_up(User, pk=user_id)
        return user if user and self.user_can_authenticate(user) else None


class SessionStore(db.SessionStore):  # its name is part of the salt that stored sessions are signed with
    def load(self) -> dict[str, Any]:
        data = super().load()
        if BACKEND_SESSION_KEY in data:  # a sign-in from 1.0.0 names Django's
            data[BACKEND_SESSION_KEY] = f"{__name__}.{Backend.__name__}"
        return data

    def _get_session_from_db(self) -> Session | None:
        row = look_up(Session, pk=self.session_key or "")
        if not row or row.expire_date <= timezone.now():
            self._session_key = None
            return None
        until = self.get_expiry_date(expiry=None)
        if row.expire_date < until - RENEW_AFTER:
            # A database that takes no writes must still show pages. `modified` renews the cookie too.
            with suppress(Error), transaction.atomic():
                self.modified = bool(Session.objects.filter(pk=row.pk).update(expire_date=until))
        return row
