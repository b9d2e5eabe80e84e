"""Who is at the browser: a signed-in user, or a guest known by a random cookie."""

import hashlib
import re
import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property  # the standard one shares a lock between threads before 3.12
from django_htmx.middleware import HtmxDetails

from quizzes.mahjong.rules import DEFAULT_RULES, Rules, read_rules
from quizzes.models import Learner, User

GUEST_COOKIE = "guest"
GUEST_COOKIE_LIFE = timedelta(days=365)
RENEW_AFTER = timedelta(days=1)  # so that visits cost one write a day, and not one a request
_RENEWED = "renewed"  # in the session: when it was last renewed, as a timestamp


class Visitor:
    """Reading a property writes nothing: the first answer or saved choice makes the learner's row."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.renews = True  # a frequent poll turns this off, to save the queries of `renew`
        self._cookie = request.COOKIES.get(GUEST_COOKIE, "")
        if not re.fullmatch("[0-9a-f]{32}", self._cookie):
            self.start_new_guest()

    @property
    def user(self) -> User | None:
        user = self._request.user
        return user if isinstance(user, User) else None

    @property
    def guest(self) -> str:
        """The cookie's digest, so that a copy of the database lets nobody pose as a guest."""
        return hashlib.sha256(self._cookie.encode()).hexdigest()

    @property
    def address(self) -> str:
        return str(self._request.META.get("REMOTE_ADDR", ""))

    @property
    def identity(self) -> str:
        """What a signed form is bound to."""
        return f"user:{user.pk}" if (user := self.user) else f"guest:{self.guest[:24]}"

    @property
    def may_host(self) -> bool:
        """Whether a quick quiz is on offer. A guest has to sign in first."""
        return not settings.CLASSES_STAFF_ONLY or bool(self.user and self.user.is_staff)

    @property
    def lookup(self) -> dict[str, Any]:
        """The field that finds this visitor's learner."""
        return {"user_id": user.pk} if (user := self.user) else {"guest": self.guest}

    @cached_property
    def learner(self) -> Learner:
        """Unsaved, and with no `pk`, for somebody who has stored nothing yet."""
        return Learner.objects.filter(**self.lookup).first() or Learner(**self.lookup)

    @cached_property
    def rules(self) -> Rules:
        """The learner's saved choice, else their class's, else the default."""
        code = self.learner.rules or self.learner.class_rules
        return read_rules(code) if code else DEFAULT_RULES

    def start_new_guest(self) -> None:
        self._cookie = secrets.token_hex(16)

    def renew(self, response: HttpResponse, now: datetime) -> None:
        """Starts afresh the life of the sign-in, of the guest's cookie, and of what that guest has stored.

        Somebody who is signed in may have left a guest's work in this browser, so that is renewed with the sign-in.
        """
        sent = self._request.COOKIES.get(GUEST_COOKIE)
        keep_cookie = self._cookie != sent
        if self.renews and response.status_code < 500:
            # Pages are still shown while the database takes no writes, or if another tab has just signed out.
            with suppress(Error, UpdateError):
                if self.user:
                    keep_cookie |= self._renew_sign_in(now)
                elif self._cookie == sent:
                    self._renew_guest(now)
                    keep_cookie = True
        if keep_cookie:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                GUEST_COOKIE, self._cookie, GUEST_COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
            )

    def _renew_sign_in(self, now: datetime) -> bool:
        """Whether it was due. Saving a session renews it for its own length, which `set_expiry` may have chosen."""
        session = self._request.session
        if session.get(_RENEWED, 0) > (now - RENEW_AFTER).timestamp():
            return False
        Learner.objects.filter(guest=self.guest).update(last_visit=now)
        changed_by_view = session.modified
        session[_RENEWED] = now.timestamp()
        session.modified = changed_by_view  # if this save fails, Django must not try again and refuse the request
        session.save()
        session.modified = True  # which renews its cookie
        return True

    def _renew_guest(self, now: datetime) -> None:
        if self.learner.pk and self.learner.last_visit <= now - RENEW_AFTER:
            Learner.objects.filter(guest=self.guest).update(last_visit=now)


class Request(HttpRequest):
    """For annotations: a request once the middleware has seen it."""

    htmx: HtmxDetails
    visitor: Visitor
