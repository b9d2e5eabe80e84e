"""A class's settings, its teachers, and opening and closing it to learners. Each posted action is one function."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from quizzes.classes import classes
from quizzes.display.qr import qr_code
from quizzes.forms.accounts.recovery import SureForm
from quizzes.forms.classes.classes import ClassForm, InviteForm, TeacherForm
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Classroom, Teaching
from quizzes.people import codes
from quizzes.views.access import CLASS_LEFT, for_teachers, form_view, posted, signed_in_user
from quizzes.views.confirming import confirm
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request

from .members import card_sheet

Action = Callable[[Request, Classroom], HttpResponse]


@form_view
@for_teachers
def settings(request: Request, classroom: Classroom) -> HttpResponse:
    if request.method != "POST":
        return _settings_page(request, classroom)
    # A button has one name and one value, so those beside a teacher are named for their action.
    action = next((name for name in _BY_NAME if name in request.POST), "")
    return (_BY_NAME.get(action) or _SETTINGS.get(request.POST.get("action", ""), _back))(request, classroom)


@form_view
@for_teachers
def projector(request: Request, classroom: Classroom) -> HttpResponse:
    if request.method == "POST":
        return _JOINING.get(request.POST.get("action", ""), _back)(request, classroom)
    url = shared_url(request, reverse("join", args=[classroom.join_code]))
    context = {"classroom": classroom, "size": classroom.members.count()}
    if request.htmx:
        return render(request, "classes/projector.html#size", context)
    more = {"url": url, "qr": qr_code(url, gettext("QR code to join the class"))}
    return render(request, "classes/projector.html", context | more)


@form_view
@for_teachers
def delete(request: Request, classroom: Classroom) -> HttpResponse:
    if not classes.leads(signed_in_user(request), classroom):
        raise Http404
    form = SureForm(posted(request))
    if form.is_valid():
        request.session[CLASS_LEFT] = classroom.pk
        classes.delete_class(classroom)
        messages.success(request, gettext("The class is deleted."))
        return redirect("classes")
    lost = classes.never_opened(classroom)
    return confirm(
        request,
        gettext("Delete “%(name)s”?") % {"name": classroom.name},
        button=gettext("Delete the class"),
        template="classes/delete.html",
        cancel=reverse("class-settings", args=[classroom.pk]),
        form=form,
        classroom=classroom,
        lost=lost,
        **card_sheet(request, classroom.accounts.exclude(pk__in=lost)),
    )


def _settings_page(
    request: Request, classroom: Classroom, form: ClassForm | None = None, invite: InviteForm | None = None
) -> HttpResponse:
    initial = {"name": classroom.name, "time_zone": classroom.time_zone}
    context = {
        "classroom": classroom,
        "form": form or ClassForm(current=classroom.rule_set, initial=initial),
        "invite": invite or InviteForm(),
        "teachers": classes.teachers_of(classroom),
        "invited": classroom.teachings.filter(accepted=None).select_related("user"),
        "leading": classes.leads(signed_in_user(request), classroom),
    }
    return render(request, "classes/settings.html", context)


def _back(request: Request, classroom: Classroom) -> HttpResponse:
    return redirect(request.path)


def _save(request: Request, classroom: Classroom) -> HttpResponse:
    form = ClassForm(request.POST, current=classroom.rule_set)
    if not form.is_valid():
        return _settings_page(request, classroom, form=form)
    rules, zone = form.chosen or DEFAULT_RULES, form.cleaned_data["time_zone"] or classroom.time_zone
    classes.change(classroom, name=form.cleaned_data["name"], rules=rules.code, time_zone=zone)
    messages.success(request, gettext("Saved."))
    return redirect(request.path)


def _switch(request: Request, classroom: Classroom, **fields: bool) -> HttpResponse:
    classes.change(classroom, **fields)
    return redirect(request.path)


def _ask_new_code(request: Request, classroom: Classroom) -> HttpResponse:
    text = gettext("The old code, link and QR code stop working. Learners who have joined, and cards, are unaffected.")
    question = gettext("Change the code %(code)s?") % {"code": classroom.join_code}
    fields = {"action": "new-code", "old_code": classroom.join_code}
    return confirm(request, question, text=text, button=gettext("Change the code"), fields=fields)


def _new_code(request: Request, classroom: Classroom) -> HttpResponse:
    if request.POST.get("old_code", classroom.join_code) == classroom.join_code:  # else it was changed already
        classes.change(classroom, join_code=codes.new_join_code())
    return redirect(request.path)


def _invite(request: Request, classroom: Classroom) -> HttpResponse:
    form = InviteForm(request.POST)
    if not form.is_valid():
        return _settings_page(request, classroom, invite=form)
    classes.invite(classroom, form.cleaned_data["username"], by=signed_in_user(request))
    messages.success(request, gettext("Invited. They will find the invitation under Classes."))
    return redirect(request.path)


def _teacher(request: Request, classroom: Classroom, field: str) -> Teaching:
    form = TeacherForm(classroom, {"teacher": request.POST[field]})
    if not form.is_valid():
        raise classes.Denied("no-such-teacher")
    teaching: Teaching = form.cleaned_data["teacher"]
    return teaching


def _ask_remove_teacher(request: Request, classroom: Classroom) -> HttpResponse:
    teaching = _teacher(request, classroom, "ask_remove")
    values = {"class": classroom.name, "username": teaching.user.username}
    if teaching.user == signed_in_user(request):
        question, button = gettext("Step down from “%(class)s”?"), gettext("Step down")
        text = gettext("You will see nothing of this class any more, unless another of its teachers invites you back.")
    else:
        question, button = gettext("Remove %(username)s from “%(class)s”?"), gettext("Remove")
        text = gettext("They will see nothing of this class any more, unless they are invited back.")
    return confirm(request, question % values, text=text, button=button, fields={"remove": teaching.pk})


def _remove_teacher(request: Request, classroom: Classroom) -> HttpResponse:
    teaching, user = _teacher(request, classroom, "remove"), signed_in_user(request)
    classes.remove_teacher(teaching, user)
    if teaching.user_id != user.pk:
        return redirect(request.path)
    request.session[CLASS_LEFT] = classroom.pk
    messages.success(request, gettext("You no longer teach “%(class)s”.") % {"class": classroom.name})
    return redirect("classes")


_JOINING: dict[str, Action] = {
    "open": partial(_switch, joining_open=True),
    "close": partial(_switch, joining_open=False),
    "ask-new-code": _ask_new_code,
    "new-code": _new_code,
}
_SETTINGS: dict[str, Action] = {
    **_JOINING,
    "save": _save,
    "invite": _invite,
    "archive": partial(_switch, archived=True),
    "restore": partial(_switch, archived=False),
}
_BY_NAME: dict[str, Action] = {"ask_remove": _ask_remove_teacher, "remove": _remove_teacher}
