"""Joining a class by its code, and leaving it."""

from random import SystemRandom

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.classes import classes, membership
from quizzes.forms.accounts.recovery import OwnPasswordForm
from quizzes.forms.classes.classes import CodeForm, GuestJoinForm, JoinForm
from quizzes.live import rounds
from quizzes.models import Classroom, User
from quizzes.models.accounts import USERNAME_TAKEN
from quizzes.people import accounts, codes
from quizzes.people.usernames import free_usernames, is_suggested
from quizzes.views.access import account_in_form, denied, form_view, knows_password, posted, signed_in_user
from quizzes.views.confirming import confirm
from quizzes.views.errors import Refusal
from quizzes.visiting.visitors import Request
from quizzes.words.classes import DENIALS, NO_SUCH_CARD, NO_SUCH_CLASS

RECOVERY_CODE = "recovery_code"  # in the session, until the learner says that it is written down


def follow_code(request: Request, form: Form) -> HttpResponse | None:
    """On to the page of a valid form's code, whose length says which kind it is."""
    code = codes.tidy(form.cleaned_data["code"])
    if len(code) > (codes.JOIN_LENGTH + codes.SETUP_LENGTH) // 2:
        if codes.find_setup_code(code, request.visitor, timezone.now()):
            return redirect("card", code)
        form.add_error("code", NO_SUCH_CARD)
    elif codes.find_class(code, request.visitor, timezone.now()):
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
    visitor = request.visitor
    classroom = codes.find_class(code, visitor, timezone.now())
    if classroom is None:
        return ask_for_code(request, error=str(NO_SUCH_CLASS))
    if visitor.user and classroom.members.filter(learner__user=visitor.user).exists():
        return _welcome(request, classroom)
    if not classroom.takes_learners:
        raise Refusal(str(DENIALS["joining-closed"]), 403)
    suggested = "" if visitor.user else free_usernames(1, SystemRandom())[0]
    form = (JoinForm if visitor.user else GuestJoinForm)(request.POST or None, initial={"username": suggested})
    namesake = form.is_valid() and _may_be_back(request, classroom, form)
    if form.is_valid() and not namesake and _join(request, classroom, form):
        return _welcome(request, classroom)
    if form.has_error("username"):
        if user := _joined_already(request, classroom, form):
            auth.login(request, user)
            return redirect(request.path)
        form["username"].help_text = gettext("“%(username)s” is free.") % {"username": suggested}
    teachers = [teaching.user.username for teaching in classes.teachers_of(classroom)]
    context = {"classroom": classroom, "form": form, "teachers": teachers, "namesake": namesake}
    return render(request, "classes/joining/join.html", context)


def _may_be_back(request: Request, classroom: Classroom, form: Form) -> bool:
    """A guest who gives a name that the class has, and no username of their own, probably has an account or a card."""
    if not isinstance(form, GuestJoinForm) or "somebody_else" in request.POST:
        return False
    if is_suggested(form.cleaned_data["username"]) and membership.lookalikes(classroom, [form.cleaned_data["name"]]):
        form.keep_password()
        return True
    return False


def _join(request: Request, classroom: Classroom, form: Form) -> bool:
    user = form.new_user() if isinstance(form, GuestJoinForm) else None
    try:
        membership.join(classroom, request.visitor, form.cleaned_data["name"], timezone.now(), user)
    except accounts.UsernameTaken:
        form.add_error("username", USERNAME_TAKEN)
    except classes.Denied as error:
        form.add_error(None, str(error))
    if user and not form.errors:
        auth.login(request, user)
    return not form.errors


def _joined_already(request: Request, classroom: Classroom, form: Form) -> User | None:
    """A form that was sent twice finds its own username taken. Its name and password show that it is the same one."""
    named = User.objects.named(request.POST.get("username", ""))
    same = named.filter(managed_by=classroom, managed_name=form.cleaned_data.get("name"))
    return account_in_form(request) if same.exists() else None


def _welcome(request: Request, classroom: Classroom) -> HttpResponse:
    values = {"class": classroom.name, "username": signed_in_user(request).username}
    messages.success(request, gettext("You are in “%(class)s”. Your username is %(username)s.") % values)
    return redirect("live" if rounds.running_in(classroom, timezone.now()) else "home")


@form_view
@login_required
def leave(request: Request, class_id: int) -> HttpResponse:
    """A learner whom the teacher removed leaves too, to end the class's hold on their account."""
    user = signed_in_user(request)
    own = {user.managed_by_id, *(member.classroom_id for member in membership.memberships_of(user))}
    classroom = Classroom.objects.filter(pk=class_id).first() if class_id in own else None
    if classroom is None:  # perhaps the form was sent twice
        return redirect("classes")
    managed = user.managed_by_id == classroom.pk
    # The recovery code opens the account, so a passer-by must not get it.
    form = (OwnPasswordForm if managed else Form)(posted(request))
    if form.is_valid() and (not managed or knows_password(request, form)):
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
    return redirect("classes")
