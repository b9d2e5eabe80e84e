"""Joining a class by its code, and leaving it."""

from django.contrib import messages
from django.db.models import Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.classes import membership, sign_in_requests
from quizzes.forms.accounts.accounts import OwnPasswordForm
from quizzes.forms.classes.classes import CodeForm, JoinForm, PasswordJoinForm
from quizzes.live import rounds
from quizzes.models import Classroom, User
from quizzes.people import codes
from quizzes.views.access import TERM, enter, form_view, new_account, posted, proven, signed_in_user, user_form
from quizzes.views.confirming import confirm
from quizzes.views.live import phones
from quizzes.visiting.visitors import Request
from quizzes.words.classes import NO_SUCH_CLASS

RECOVERY_CODE = "recovery_code"  # in the session, until the learner says that it is written down


@form_view
def enter_code(request: Request) -> HttpResponse:
    """Leads on to the code's own page. Its length says which kind it is."""
    form = CodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "classes/joining/code.html", {"form": form})
    code = codes.tidy(form.cleaned_data["code"]) or "-"
    return redirect("card" if len(code) > (codes.JOIN_LENGTH + codes.SETUP_LENGTH) // 2 else "join", code)


def wrong_code(request: Request, code: str, error: object) -> HttpResponse:
    context = {"form": CodeForm(initial={"code": codes.tidy(code)}), "error": error}
    return render(request, "classes/joining/code.html", context, status=404)


@form_view
def join(request: Request, code: str) -> HttpResponse:
    found = codes.find_class_or_round(code, request.visitor, timezone.now())
    if found is None:
        return wrong_code(request, code, NO_SUCH_CLASS)
    return _join_class(request, found) if isinstance(found, Classroom) else phones.visit(request, found)


def _join_class(request: Request, classroom: Classroom) -> HttpResponse:
    """The page asks only for a name. A guest who sends a username and a password too gets an account with them."""
    visitor, now = request.visitor, timezone.now()
    if visitor.user and classroom.members.filter(learner__user=visitor.user).exists():
        response = welcome(request, classroom, visitor.user)
        if request.method != "POST":
            messages.info(request, gettext("Somebody else? Sign out in the menu above, and scan the code again."))
        return response
    with_password = not visitor.user and (request.POST.get("username") or request.POST.get("password"))
    form = (PasswordJoinForm if with_password else JoinForm)(request.POST or None)

    def enrol(new_user: User | None) -> None:
        membership.join(classroom, visitor, form.cleaned_data["name"], now, new_user)

    if isinstance(form, PasswordJoinForm):
        if user := new_account(request, form, enrol):
            return welcome(request, classroom, user)
    elif form.is_valid():
        if not visitor.user:
            return _walk_in(request, classroom, form.cleaned_data["name"])
        enrol(None)
        return welcome(request, classroom, visitor.user)
    context = {"classroom": classroom, "form": form, "running": rounds.running_in(classroom, now)}
    return render(request, "classes/joining/join.html", context)


def _walk_in(request: Request, classroom: Classroom, name: str) -> HttpResponse:
    now = timezone.now()
    asked = sign_in_requests.give_name(classroom, request.visitor, name, now, new="somebody_else" in request.POST)
    if asked is None:
        context = {"classroom": classroom, "form": JoinForm(initial={"name": name})}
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


@user_form
def leave(request: Request, class_id: int) -> HttpResponse:
    """A learner whom the teacher removed leaves too, to end the class's hold on their account."""
    user = signed_in_user(request)
    own = Classroom.objects.filter(Q(members__learner__user=user) | Q(pk=user.managed_by_id))
    if classroom := own.filter(pk=class_id).first():  # if not, perhaps the form was sent twice
        managed = user.managed_by_id == classroom.pk
        guarded = managed and user.has_usable_password()  # a passer-by must not get its recovery code
        form = (OwnPasswordForm if guarded else Form)(posted(request))
        if not proven(request, form):
            return confirm(
                request,
                gettext("Leave “%(name)s”?") % {"name": classroom.name},
                button=gettext("Leave the class"),
                template="classes/joining/leave.html",
                cancel=reverse("classes"),
                form=form,
                managed=managed,
            )
        if code := membership.leave(classroom, user):
            request.session[RECOVERY_CODE] = code.pk
        messages.success(request, gettext("You have left “%(class)s”.") % {"class": classroom.name})
    has_code = RECOVERY_CODE in request.session or not (user.has_usable_password() or user.managed_by_id)
    return redirect("recovery-code" if has_code else "classes")
