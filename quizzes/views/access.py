"""What views share: who may use a page, where it leads, and downloads."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.db.models import Model
from django.forms import Form
from django.http import Http404, HttpResponse, HttpResponseBase, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from quizzes.classes import classes
from quizzes.forms.accounts.accounts import NewAccountForm, SignInForm
from quizzes.models import Classroom, Member, User
from quizzes.models.accounts import USERNAME_TAKEN
from quizzes.people import accounts
from quizzes.visiting.visitors import Request

M = TypeVar("M", bound=Model)
View = Callable[..., HttpResponseBase]
CLASS_LEFT = "class_left"  # in the session: the class that they last deleted or stepped down from
TERM = 180 * 24 * 3600  # seconds for which a phone stays signed in without a password, from its last use

form_view = require_http_methods(["GET", "HEAD", "POST"])


def signed_in_user(request: Request) -> User:
    """For views that only a signed-in user reaches."""
    assert request.visitor.user
    return request.visitor.user


def onwards(request: Request) -> str:
    """Where `next` asks to go, if that is on this site."""
    url = request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else reverse("home")


def enter(request: Request, user: User, then: str) -> HttpResponse:
    """Signs in an existing user. The device may be shared, so a guest's answers are added only on request."""
    if (last := request.visitor.user) and last != user and not last.has_usable_password():
        return render(request, "accounts/way_back.html", {"signing_out": True, "then": request.get_full_path()})
    auth.login(request, user)
    if not user.has_usable_password():
        request.session.set_expiry(TERM)
    request.session.pop(accounts.GUEST_LEFT, None)
    if accounts.guest_of(request.visitor):
        return redirect(reverse("guest-answers", query={"next": then}))
    return redirect(then)


def account_in_form(request: Request) -> User | None:
    """The account that the posted `username` and `password` open, under the same throttle as signing in.

    A browser that sends a form twice drops the first reply, and with it the cookie of a new sign-in. So a form that
    sets a password, and finds its work done already, signs in by this.
    """
    form = SignInForm(request.POST)
    if not form.is_valid():
        return None
    return accounts.check_password(**form.cleaned_data, address=request.visitor.address, now=timezone.now())


def new_account(request: Request, form: NewAccountForm, store: Callable[[User], object]) -> User | None:
    """The form's user, whom `store` saves, or the account that this browser made when it first sent the form."""
    try:
        if form.is_valid():
            store(user := form.new_user())
            return user
    except accounts.UsernameTaken:
        form.add_error("username", USERNAME_TAKEN)
    typed = request.POST.get("username", "").replace("\0", "")  # PostgreSQL cannot even look for a NUL
    made = User.objects.named(typed).filter(former_guest=request.visitor.guest)
    return account_in_form(request) if made.exists() else None


def form_key(request: Request) -> str:
    """The same for two sendings of one form: Django masks the CSRF token afresh for every page that it draws."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    from_a_page = token and token != request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return hashlib.sha256(token.encode()).hexdigest()[:16] if from_a_page else secrets.token_hex(8)


def proven(request: Request, form: Form) -> bool:
    """Whether the form is valid, and so is any `old_password` that it asks for, under the throttle of signing in."""
    if form.is_valid() and (password := form.cleaned_data.get("old_password")):
        username = signed_in_user(request).username
        if not accounts.check_password(username, password, request.visitor.address, timezone.now()):
            form.add_error("old_password", gettext("That is not your current password."))
    return form.is_valid()


def chosen(rows: Iterable[M], posted_id: str | None) -> M | None:
    """The row that a button or a menu names, if it is one of these."""
    return next((row for row in rows if str(row.pk) == posted_id), None)


def user_form(view: View) -> View:
    return form_view(login_required(view))


def teacher_page(view: View) -> View:
    return require_safe(_for_teachers(view))


def teacher_form(view: View) -> View:
    return form_view(_for_teachers(view))


def _for_teachers(view: View) -> View:
    """Hands the view the class, if the visitor teaches it. Times are in its zone, and a denial is shown on the page."""

    @wraps(view)
    def checked(request: Request, class_id: int, **kwargs: Any) -> HttpResponseBase:
        if not request.visitor.user:
            return redirect_to_login(request.get_full_path())
        classroom = classes.taught_by(request.visitor.user).filter(pk=class_id).first()
        if classroom is None:
            if request.method != "POST" or request.session.get(CLASS_LEFT) != class_id:
                raise Http404
            messages.warning(request, str(classes.Denied("not-teaching")))
            return redirect("classes")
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


def for_running_class(view: View) -> View:
    """A `teacher_form` that an archived class would refuse: it says so before anything is typed."""

    @teacher_form
    @wraps(view)
    def checked(request: Request, classroom: Classroom, **kwargs: Any) -> HttpResponseBase:
        if classroom.archived:
            return denied(request, classes.Denied("archived"), classroom.get_absolute_url())
        return view(request, classroom, **kwargs)

    return checked


def done(request: Request, message: str, then: Any, *args: object) -> HttpResponse:
    """Leads on, as `redirect` does, to a page that shows the message."""
    messages.success(request, message)
    return redirect(then, *args)


def saved(request: Request, then: Any = "", *args: object) -> HttpResponse:
    return done(request, gettext("Saved."), then or request.path, *args)


def denied(request: Request, error: classes.Denied, then: str) -> HttpResponse:
    messages.error(request, str(error))
    return redirect(then)


def posted(request: Request) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form that was sent with nothing in it."""
    return request.POST if request.method == "POST" else None


def member_of(classroom: Classroom, member_id: int) -> Member:
    return get_object_or_404(classroom.members.select_related("learner__user"), pk=member_id)


def download(chunks: Iterator[bytes], content_type: str, filename: str) -> StreamingHttpResponse:
    language = translation.get_language()

    def in_language() -> Iterator[bytes]:  # it runs after the view has returned
        with translation.override(language):
            yield from chunks

    safe = "".join(letter if letter.isalnum() or letter in ".-" else "-" for letter in filename)
    disposition = content_disposition_header(True, safe)
    charset = "" if filename.endswith(".xlsx") else "; charset=utf-8"
    return StreamingHttpResponse(in_language(), content_type + charset, headers={"Content-Disposition": disposition})
