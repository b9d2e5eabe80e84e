"""Joining a class by its code, and leaving it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.classes import classes, membership, sign_in_requests
from quizzes.forms.accounts.recovery import OwnPasswordForm
from quizzes.forms.classes.classes import CodeForm, JoinForm, NamesakeForm, PasswordJoinForm
from quizzes.live import rounds
from quizzes.models import Classroom, User
from quizzes.models.accounts import USERNAME_TAKEN
from quizzes.people import accounts, codes
from quizzes.views.access import TERM, account_in_form, denied, enter, form_view, knows_password, posted, signed_in_user
from quizzes.views.confirming import confirm
from quizzes.views.errors import Refusal
from quizzes.views.live import phones
from quizzes.visiting.visitors import Request
from quizzes.words.classes import NO_SUCH_CARD, NO_SUCH_CLASS

RECOVERY_CODE = "recovery_code"  # in the session, until the learner says that it is written down


def follow_code(request: Request, form: Form) -> HttpResponse | None:
    """On to the page of a valid form's code, whose length says which kind it is."""
    code = codes.tidy(form.cleaned_data["code"])
    if len(code) > (codes.JOIN_LENGTH + codes.SETUP_LENGTH) // 2:
        if codes.find_setup_code(code, request.visitor, timezone.now()):
            return redirect("card", code)
        form.add_error("code", NO_SUCH_CARD)
    elif codes.find_class_or_round(code, request.visitor, timezone.now()):
        return redirect("join", code)
    else:
        form.add_error("code", NO_SUCH_CLASS)
    return None


def ask_for_code(request: Request, form: Form | None = None, error: str = "") -> HttpResponse:
    context = {"form": form or CodeForm(), "error": error}
    return render(request, "classes/joining/code.html", context, status=404 if error else 200)


@form_view
def enter_code(request: Request) -> HttpResponse:
    form = CodeForm(request.POST or None)
    return (form.is_valid() and follow_code(request, form)) or ask_for_code(request, form)


@form_view
def join(request: Request, code: str) -> HttpResponse:
    found = codes.find_class_or_round(code, request.visitor, timezone.now())
    if found is None:
        return ask_for_code(request, error=str(NO_SUCH_CLASS))
    return _join_class(request, found) if isinstance(found, Classroom) else phones.visit(request, found)


def _join_class(request: Request, classroom: Classroom) -> HttpResponse:
    """The page asks only for a name. A guest who sends a username and a password too gets an account with them."""
    user = request.visitor.user
    if user and classroom.members.filter(learner__user=user).exists():
        return welcome(request, classroom, user)
    with_password = not user and (request.POST.get("username") or request.POST.get("password"))
    form = (PasswordJoinForm if with_password else JoinForm)(request.POST or None)
    try:
        if form.is_valid():
            return (_enrol if user or with_password else _walk_in)(request, classroom, form)
    except accounts.UsernameTaken:
        form.add_error("username", USERNAME_TAKEN)
    except classes.Denied as error:
        raise Refusal(str(error), 403) from None
    if form.has_error("username") and (user := _joined_already(request, classroom, form)):
        return welcome(request, classroom, user)
    context = {"classroom": classroom, "form": form, "running": rounds.running_in(classroom, timezone.now())}
    return render(request, "classes/joining/join.html", context)


def _joined_already(request: Request, classroom: Classroom, form: Form) -> User | None:
    """A form that was sent twice finds its own username taken. Its name and password show that it is the same one."""
    named = User.objects.named(request.POST.get("username", ""))
    same = named.filter(managed_by=classroom, managed_name=form.cleaned_data.get("name"))
    return account_in_form(request) if same.exists() else None


def _enrol(request: Request, classroom: Classroom, form: Form) -> HttpResponse:
    new_user = form.new_user() if isinstance(form, PasswordJoinForm) else None
    membership.join(classroom, request.visitor, form.cleaned_data["name"], timezone.now(), new_user)
    return welcome(request, classroom, new_user or signed_in_user(request))


def _walk_in(request: Request, classroom: Classroom, form: Form) -> HttpResponse:
    name, now = form.cleaned_data["name"], timezone.now()
    asked = sign_in_requests.give_name(classroom, request.visitor, name, now, new="somebody_else" in request.POST)
    if asked is None:
        context = {"classroom": classroom, "form": NamesakeForm(initial={"name": name})}
        return render(request, "classes/joining/namesake.html", context)
    if user := sign_in_requests.collect(asked, now):
        return welcome(request, classroom, user)
    return redirect("waiting")


def welcome(request: Request, classroom: Classroom, user: User) -> HttpResponse:
    """Signs the phone in for a term if it is a guest's, and leads on to the class's round or the home page."""
    then = reverse("live" if rounds.running_in(classroom, timezone.now()) else "home")
    response: HttpResponse = redirect(then)
    if not request.visitor.user:
        response = enter(request, user, then)
        request.session.set_expiry(TERM)
    if member := classroom.members.filter(learner__user=user).first():
        message = gettext("You are in “%(class)s” as %(name)s.")
        messages.success(request, message % {"class": classroom.name, "name": member.name})
    return response


@form_view
@login_required
def leave(request: Request, class_id: int) -> HttpResponse:
    """A learner whom the teacher removed leaves too, to end the class's hold on their account."""
    user = signed_in_user(request)
    own = {user.managed_by_id, *(member.classroom_id for member in membership.memberships_of(user))}
    classroom = Classroom.objects.filter(pk=class_id).first() if class_id in own else None
    if classroom is None:  # perhaps the form was sent twice
        return _after_leaving(request)
    managed = user.managed_by_id == classroom.pk
    guarded = managed and user.has_usable_password()  # a passer-by must not get its recovery code
    form = (OwnPasswordForm if guarded else Form)(posted(request))
    if form.is_valid() and (not guarded or knows_password(request, form)):
        return _leave(request, classroom)
    return confirm(
        request,
        gettext("Leave “%(name)s”?") % {"name": classroom.name},
        button=gettext("Leave the class"),
        template="classes/joining/leave.html",
        cancel=reverse("classes"),
        form=form,
        managed=managed,
    )


def _leave(request: Request, classroom: Classroom) -> HttpResponse:
    try:
        code = membership.leave(classroom, signed_in_user(request))
    except classes.Denied as error:
        return denied(request, error, reverse("classes"))
    if code:
        request.session[RECOVERY_CODE] = code.pk
    messages.success(request, gettext("You have left “%(class)s”.") % {"class": classroom.name})
    return _after_leaving(request)


def _after_leaving(request: Request) -> HttpResponse:
    return redirect("recovery-code" if RECOVERY_CODE in request.session else "classes")
