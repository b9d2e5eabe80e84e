"""What happens around every view."""

import re
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import DataError, Error, IntegrityError, ProgrammingError
from django.http import HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from quizzes.classes.classes import Denied
from quizzes.views import errors
from quizzes.visiting.throttling import Throttled
from quizzes.visiting.visitors import Request, Visitor

Handler = Callable[[Request], HttpResponse]
LARGEST_REQUEST = 64 * 1024 * 1024  # as in docs/nginx.conf
_CHARSET = re.compile("utf-?8|(us-)?ascii|iso-8859-1|latin-?1|windows-1252", re.IGNORECASE | re.ASCII)


def trust_proxies(get_response: Handler) -> Handler:
    """Takes the client's address and scheme from the forwarding headers, but only of a configured proxy."""

    def middleware(request: Request) -> HttpResponse:
        meta = request.META
        if settings.TRUSTED_PROXIES and _is_proxy(meta.get("REMOTE_ADDR", "")):
            hops = [hop.strip() for hop in meta.get("HTTP_X_FORWARDED_FOR", "").split(",") if hop.strip()]
            # Each proxy appends its peer, so all that is left of the last unknown address may be made up.
            while hops and _is_proxy(meta["REMOTE_ADDR"]):
                meta["REMOTE_ADDR"] = hops.pop()
            if meta.get("HTTP_X_FORWARDED_PROTO") == "https":
                meta["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def _is_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False


def readable_requests(get_response: Handler) -> Handler:
    """Refuses a request that is too large, or in a charset that no browser sends."""

    def middleware(request: Request) -> HttpResponse:
        # Python takes any codec for a charset: hex is not text at all, and utf-7 can spell half a character.
        if not _CHARSET.fullmatch((request.content_params or {}).get("charset", "utf-8")):
            request.encoding = "utf-8"
            raise BadRequest("The charset must be UTF-8.")
        if int(request.META.get("CONTENT_LENGTH") or 0) > LARGEST_REQUEST:
            while request.read(1024 * 1024):  # a browser shows no reply until it has sent all
                pass
            return errors.too_large(request)
        return get_response(request)

    return middleware


def fresh_pages(get_response: Handler) -> Handler:
    """Back never shows a bare fragment or the last user's page, and a redirect never lands inside a fragment."""

    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if request.htmx and response.status_code == 302:
            response, cookies = HttpResponseClientRedirect(response["Location"]), response.cookies
            response.cookies = cookies
        response.setdefault("Cache-Control", "no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class VisitorMiddleware:
    """Gives each request its visitor, and tells the visitor plainly of a refusal, a limit or a lost database."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.visitor = Visitor(request)
        response = self.get_response(request)
        request.visitor.renew(response, timezone.now())
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, errors.Refused):
            return errors.tell(request, error.message, error.status, card=error.card, sign_in=error.sign_in)
        if isinstance(error, Denied):
            return errors.tell(request, str(error), 403)
        if isinstance(error, Throttled):
            return errors.slow_down(request, error)
        if isinstance(error, DataError) and "NUL" in str(error):  # PostgreSQL cannot even look for one
            return errors.bad_request(request, error)
        if gone := errors.account_gone(request, error):
            return gone
        if isinstance(error, Error) and not isinstance(error, DataError | IntegrityError | ProgrammingError):
            return errors.database_away(request, error)
        return None
