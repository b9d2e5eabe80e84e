"""Refusals and failures, as a page, or as a notice on the page that htmx is already showing."""

import logging
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, Error, IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from quizzes.display.card import Card
from quizzes.models import User
from quizzes.visiting.throttling import Throttled
from quizzes.visiting.visitors import Request

log = logging.getLogger(__name__)

_SIGNS_IN = {"sign-up", "sign-in", "join", "card", "change-password", "reset-password"}  # the routes whose forms do


class Refused(Exception):
    """Raised in a view to refuse the request in plain words. `card` is a puzzle that can still be answered."""

    def __init__(self, message: str, status: int = 400, card: Card | None = None, sign_in: bool = False) -> None:
        super().__init__(message)
        self.message, self.status, self.card, self.sign_in = message, status, card, sign_in


def slow_down(request: HttpRequest, error: Throttled) -> HttpResponse:
    response = tell(request, cool_off(error), 429, resend=_resend(request))
    response["Retry-After"] = str(error.minutes * 60)
    return response


def cool_off(error: Throttled) -> str:
    message = ngettext(
        "Too many tries. Wait %(minutes)s minute, then try again.",
        "Too many tries. Wait %(minutes)s minutes, then try again.",
        error.minutes,
    )
    return message % {"minutes": error.minutes}


def database_away(request: HttpRequest, error: Exception) -> HttpResponse:
    log.error("The database is unavailable: %s", error)
    message = gettext("The site cannot reach its database just now. Wait a moment and try again: nothing counts twice.")
    response = tell(request, message, 503, bare=True, resend=_resend(request))
    response["Retry-After"] = "5"
    return response


def account_gone(request: Request, error: Exception) -> HttpResponse | None:
    """The refusal for a request that failed because its account was deleted or merged away while it ran."""
    # Saving to a row that is gone raises a plain DatabaseError.
    if not (isinstance(error, IntegrityError | ObjectDoesNotExist) or type(error) is DatabaseError):
        return None
    with suppress(Error):
        if (user := request.visitor.user) and not User.objects.filter(pk=user.pk).exists():
            message = gettext("Nothing was stored, because this account has just been deleted.")
            return tell(request, message, 403, bare=True, sign_in=True)
    return None


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in ends every form that is open, its own too. One of those, sent again, says who is signed in."""
    route = request.resolver_match and request.resolver_match.url_name
    if route in _SIGNS_IN and "csrfmiddlewaretoken" in request.POST and isinstance(request.user, User):
        messages.warning(
            request, gettext("You are already signed in, as %(username)s.") % {"username": request.user.display_name}
        )
        # The first goes on to the class if they are in it, and the second to `next` once the guest is dealt with.
        return redirect(request.path if route == "join" else reverse("guest-answers", query=request.GET))
    message = gettext(
        "Nothing was stored, because this page is out of date: somebody has signed in or out since it was loaded, "
        "or cookies are off. Load the page again."
    )
    return tell(request, message, 403, bare=True)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return tell(request, gettext("That request is too large, malformed, or for another site."), 400, bare=True)


def too_large(request: HttpRequest) -> HttpResponse:
    """Also a page of its own, for an upload that nginx or uploads.js has refused."""
    message = gettext("That upload is too large, so nothing was stored. Go back and choose a smaller file.")
    return tell(request, message, 413, bare=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return tell(request, gettext("You are not allowed to do that."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return tell(request, gettext("There is no such page, or it is not yours to see."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return tell(request, gettext("Something went wrong on our side. Try again in a moment."), 500, bare=True)


def _resend(request: HttpRequest) -> list[tuple[str, Any]]:
    """An answer's fields, so that it can be sent again without JavaScript."""
    names = ("csrfmiddlewaretoken", "ticket", "answer", "show")
    return [(name, request.POST[name]) for name in names if name in request.POST] if "ticket" in request.POST else []


def tell(request: HttpRequest, message: str, status: int, bare: bool = False, **context: Any) -> HttpResponse:
    """A `bare` page does not ask who the visitor is, which takes the database."""
    if request.headers.get("HX-Request"):  # static/js/site.js shows the text, and offers what X-Notice names
        response = HttpResponse(message, "text/plain; charset=utf-8", status=status)
        response["X-Notice"] = "sign-in" if context.get("sign_in") else "plain" if context.get("card") else "reload"
        return response
    bare = bare or not hasattr(request, "visitor")
    page = render_to_string("error.html", {"message": message, "bare": bare, **context}, None if bare else request)
    return HttpResponse(page, status=status)
