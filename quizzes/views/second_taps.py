"""A form that is sent twice is done once, and both requests get the same reply.

A browser shows only the reply to the second tap, and drops the first with its cookies. Django masks the CSRF token
afresh for every page that it draws, so the same token with the same fields is the same form, sent again.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac

from quizzes.visiting import submissions

from . import errors

Handler = Callable[[HttpRequest], HttpResponse]


def done(response: HttpResponse) -> HttpResponse:
    """Marks a page as the reply to a form that was carried out. A redirect needs no mark."""
    vars(response)["done"] = True
    return response


def once(get_response: Handler) -> Handler:
    """It stands outside the session and the CSRF check, since the first tap may have ended the one and changed both."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or reads_its_own_body(request):
            return get_response(request)
        return carry_out(request, get_response)

    return middleware


def carry_out(request: HttpRequest, handler: Handler) -> HttpResponse:
    """The handler's reply to a posted form, or the reply that it gave when the same form was sent before."""
    if not (page := _page(request)):
        return handler(request)
    browser, form = request.COOKIES[settings.CSRF_COOKIE_NAME], _form(request)
    try:
        while reply := submissions.begin(page, _digest(browser, form)):
            if (response := _replay(reply)) is not None:
                return response
            submissions.forget(page)
    except Error as error:
        return errors.database_away(request, error)
    try:
        response = handler(request)
    except Exception:
        with suppress(Error):
            submissions.forget(page)
        raise
    with suppress(Error):  # the work is done, and its reply matters more than the record of it
        _keep(request, page, form, response)
    return response


def reads_its_own_body(request: HttpRequest) -> bool:
    """A view that is exempt from the CSRF check wants to be the first to read it, and calls `carry_out` itself."""
    try:
        return bool(getattr(resolve(request.path_info).func, "csrf_exempt", False))
    except Resolver404:
        return True


def _page(request: HttpRequest) -> str:
    """Which drawing of a page this was sent from, or "" for a request that looks after itself.

    An answer counts once by its ticket, htmx may mean to repeat itself, and a script that sends the bare cookie as its
    token has no page.
    """
    if "HX-Request" in request.headers or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return ""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return _digest(token) if len(token) == CSRF_TOKEN_LENGTH and "ticket" not in request.POST else ""


def _form(request: HttpRequest) -> str:
    """A digest of all that was sent. The token is in it and is not stored, so no password can be guessed from it."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, content.hexdigest()))
    return _digest(request.get_full_path(), sorted(request.POST.lists()), files)


def _digest(*parts: object) -> str:
    return salted_hmac("quizzes.second-tap", json.dumps(parts), algorithm="sha256").hexdigest()


def _keep(request: HttpRequest, page: str, form: str, response: HttpResponse) -> None:
    """A refusal is not kept. A reply is for the same browser alone, whether or not its new CSRF cookie arrived."""
    if not (response.has_header("Location") or getattr(response, "done", False)):
        submissions.forget(page)
        return
    changed = [cookie for name, cookie in response.cookies.items() if cookie.value != request.COOKIES.get(name)]
    browsers = [request.COOKIES[settings.CSRF_COOKIE_NAME]]
    browsers += [cookie.value for cookie in changed if cookie.key == settings.CSRF_COOKIE_NAME]
    reply = {
        "status": response.status_code,
        "headers": dict(response.headers),
        "text": response.text,
        "cookies": [cookie.OutputString() for cookie in changed],
    }
    submissions.end(page, [_digest(browser, form) for browser in browsers], reply)


def _replay(reply: dict[str, Any]) -> HttpResponse | None:
    """None if it began a sign-in that has ended since."""
    response = HttpResponse(reply["text"], status=reply["status"], headers=reply["headers"])
    for cookie in reply["cookies"]:
        response.cookies.update(SimpleCookie(cookie))
    session = response.cookies.get(settings.SESSION_COOKIE_NAME)
    return None if session and session.value and not Session.objects.filter(pk=session.value).exists() else response
