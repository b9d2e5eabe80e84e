"""What views share: who may use a page, where it leads, and downloads."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpResponse, HttpResponseBase, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from quizzes.classes import classes
from quizzes.models import Classroom, Member, User
from quizzes.people import accounts
from quizzes.visiting.visitors import Request

from .errors import Refusal

View = Callable[..., HttpResponseBase]

form_view = require_http_methods(["GET", "HEAD", "POST"])


def signed_in_user(request: Request) -> User:
    """For views behind `login_required`."""
    assert request.visitor.user
    return request.visitor.user


def onwards(request: Request) -> str:
    """Where `next` asks to go, if that is on this site."""
    url = request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else reverse("home")


def enter(request: Request, user: User, then: str) -> HttpResponse:
    """Signs in an existing user. The device may be shared, so a guest's answers are added only on request."""
    auth.login(request, user)
    request.session.pop(accounts.GUEST_LEFT, None)
    if accounts.guest_of(request.visitor):
        return redirect(reverse("guest-answers", query={"next": then}))
    return redirect(then)


def knows_password(request: Request, form: Form) -> bool:
    """Checks a valid form's `old_password`, under the same throttle as signing in."""
    password, username = form.cleaned_data["old_password"], signed_in_user(request).username
    if accounts.check_password(username, password, request.visitor.address, timezone.now()):
        return True
    form.add_error("old_password", gettext("That is not your current password."))
    return False


def for_teachers(view: View) -> View:
    """Hands the view the class, if the visitor teaches it. Times are in its zone, and a denial is shown on the page."""

    @wraps(view)
    def checked(request: Request, class_id: int, **kwargs: Any) -> HttpResponseBase:
        if not request.visitor.user:
            return redirect_to_login(request.get_full_path())
        classroom = get_object_or_404(classes.taught_by(request.visitor.user), pk=class_id)
        try:
            with timezone.override(classroom.zone):
                return view(request, classroom, **kwargs)
        except (classes.Denied, Http404, ObjectDoesNotExist, IntegrityError) as error:
            # Whatever failed, if the class was deleted meanwhile then that is the cause.
            if not Classroom.objects.filter(pk=class_id).exists():
                return denied(request, classes.Denied("class-gone"), reverse("classes"))
            if not isinstance(error, classes.Denied):
                raise
            return denied(request, error, request.get_full_path())

    return checked


def denied(request: Request, error: classes.Denied, then: str) -> HttpResponse:
    messages.error(request, str(error))
    return redirect(then)


def posted(request: Request) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form that was sent with nothing in it."""
    return request.POST if request.method == "POST" else None


def member_of(classroom: Classroom, member_id: int) -> Member:
    return get_object_or_404(classroom.members.select_related("learner__user"), pk=member_id)


def picked(request: Request, field: str, allowed: Iterable[int]) -> set[int]:
    """The posted ids. One that is not allowed refuses them all."""
    known = {str(pk): pk for pk in allowed}
    if not set(sent := request.POST.getlist(field)) <= known.keys():
        raise Refusal(
            gettext("Nothing was changed: something that you chose is no longer there. Go back and reload."), 404
        )
    return {known[text] for text in sent}


def download(chunks: Iterator[bytes], content_type: str, filename: str) -> StreamingHttpResponse:
    language = translation.get_language()

    def in_language() -> Iterator[bytes]:  # it runs after the view has returned
        with translation.override(language):
            yield from chunks

    safe = "".join(letter if letter.isalnum() or letter in ".-" else "-" for letter in filename)
    disposition = content_disposition_header(True, safe)
    return StreamingHttpResponse(
        in_language(), f"{content_type}; charset=utf-8", headers={"Content-Disposition": disposition}
    )
