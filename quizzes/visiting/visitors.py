"""Who is at the browser: a signed-in user, or a guest known by a random cookie."""

import hashlib
import re
import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property  # the standard one shares a lock between threads before 3.12
from django_htmx.middleware import HtmxDetails

from quizzes.mahjong.rules import DEFAULT_RULES, Rules, read_rules
from quizzes.models import Learner, User

from .lookups import look_up

GUEST_COOKIE = "guest"
GUEST_COOKIE_SECONDS = 365 * 24 * 3600


class Visitor:
    """Reading any of this writes nothing: the first answer or saved choice makes the learner's row."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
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
    def lookup(self) -> dict[str, Any]:
        """The field that finds this visitor's learner."""
        return {"user_id": user.pk} if (user := self.user) else {"guest": self.guest}

    @cached_property
    def learner(self) -> Learner:
        """Unsaved, and with no `pk`, for somebody who has stored nothing yet."""
        return look_up(Learner, **self.lookup) or Learner(**self.lookup)

    @cached_property
    def rules(self) -> Rules:
        """The learner's saved choice, else their class's, else the default."""
        code = self.learner.rules or self.learner.class_rules
        return read_rules(code) if code else DEFAULT_RULES

    def start_new_guest(self) -> None:
        self._cookie = secrets.token_hex(16)

    def keep_cookie(self, response: HttpResponse) -> None:
        """Sets the cookie when it is new, and renews its year whenever the visitor stores something."""
        if self._cookie != self._request.COOKIES.get(GUEST_COOKIE) or self._request.method == "POST":
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                GUEST_COOKIE, self._cookie, GUEST_COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )


class Request(HttpRequest):
    """For annotations: a request once the middleware has seen it."""

    htmx: HtmxDetails
    visitor: Visitor
