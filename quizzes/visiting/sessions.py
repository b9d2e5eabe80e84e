"""The session engine: Django's own, but a sign-in lasts for as long as it is used."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.db import Error, transaction

RENEW_AFTER = timedelta(days=1)  # so that use costs a write a day, and not one a request


class SessionStore(db.SessionStore):  # its name is part of the salt that stored sessions are signed with
    def _get_session_from_db(self) -> Any:
        row = super()._get_session_from_db()  # type: ignore[misc]
        until = self.get_expiry_date(expiry=None)
        if row and row.expire_date < until - RENEW_AFTER:
            # A database that takes no writes must still show pages. `modified` renews the cookie too.
            with suppress(Error), transaction.atomic():
                self.modified = bool(self.model.objects.filter(pk=row.pk).update(expire_date=until))
        return row
