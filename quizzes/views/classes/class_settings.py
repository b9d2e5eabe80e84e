"""A class's settings, its teachers, and opening and closing it to learners."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from quizzes.classes import classes
from quizzes.display.qr import qr_code
from quizzes.forms.accounts.accounts import SureForm
from quizzes.forms.classes.classes import ClassForm, InviteForm
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Classroom
from quizzes.people import codes
from quizzes.views.access import CLASS_LEFT, chosen, done, posted, saved, signed_in_user, teacher_form
from quizzes.views.confirming import confirm
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request

from .members import card_sheet

_SWITCHES = {
    "open": {"joining_open": True},
    "close": {"joining_open": False},
    "archive": {"archived": True},
    "restore": {"archived": False},
}


@teacher_form
def settings(request: Request, classroom: Classroom) -> HttpResponse:
    user, action = signed_in_user(request), request.POST.get("action")
    initial = {"name": classroom.name, "time_zone": classroom.time_zone}
    form = ClassForm(request.POST if action == "save" else None, current=classroom.rule_set, initial=initial)
    invite = InviteForm(request.POST if action == "invite" else None)
    if form.is_valid():
        rules, zone = form.chosen or DEFAULT_RULES, form.cleaned_data["time_zone"] or classroom.time_zone
        classes.change(classroom, name=form.cleaned_data["name"], rules=rules.code, time_zone=zone)
        return saved(request)
    if invite.is_valid():
        classes.invite(classroom, invite.cleaned_data["username"], by=user)
        return done(request, gettext("Invited. They will find the invitation under Classes."), request.path)
    if teaching_id := request.POST.get("remove") or request.POST.get("ask_remove"):
        return _remove_teacher(request, classroom, teaching_id)
    if action and not form.is_bound and not invite.is_bound:
        return _switch(request, classroom, action)
    context = {
        "classroom": classroom,
        "form": form,
        "invite": invite,
        "teachers": classes.teachers_of(classroom),
        "invited": classroom.teachings.filter(accepted=None).select_related("user"),
        "leading": classes.leads(user, classroom),
    }
    return render(request, "classes/settings.html", context)


@teacher_form
def projector(request: Request, classroom: Classroom) -> HttpResponse:
    if action := request.POST.get("action"):
        return _switch(request, classroom, action)
    url = shared_url(request, reverse("join", args=[classroom.join_code]))
    context = {"classroom": classroom, "size": classroom.members.count()}
    if request.htmx:
        return render(request, "classes/projector.html#size", context)
    more = {"url": url, "qr": qr_code(url, gettext("QR code to join the class"))}
    return render(request, "classes/projector.html", context | more)


@teacher_form
def delete(request: Request, classroom: Classroom) -> HttpResponse:
    if not classes.leads(signed_in_user(request), classroom):
        raise Http404
    form = SureForm(posted(request))
    if form.is_valid():
        _note_leaving(request, classroom)
        classes.delete_class(classroom)
        return done(request, gettext("The class is deleted."), "classes")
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


def _switch(request: Request, classroom: Classroom, action: str) -> HttpResponse:
    """Opens or closes joining or the class, or changes its code. A code that was changed already stays."""
    code = classroom.join_code
    if action == "ask-new-code":
        return confirm(
            request,
            gettext("Change the code %(code)s?") % {"code": code},
            text=gettext(
                "The old code, link and QR code stop working. Learners who have joined, and cards, are unaffected."
            ),
            button=gettext("Change the code"),
            fields={"action": "new-code", "old_code": code},
        )
    if action == "new-code" and request.POST.get("old_code", code) == code:
        classes.change(classroom, join_code=codes.new_join_code())
    elif action in _SWITCHES:
        classes.change(classroom, **_SWITCHES[action])
    return redirect(request.path)


def _remove_teacher(request: Request, classroom: Classroom, teaching_id: str) -> HttpResponse:
    user = signed_in_user(request)
    if not (teaching := chosen(classroom.teachings.all(), teaching_id)):
        raise classes.Denied("no-such-teacher")
    values = {"class": classroom.name, "username": teaching.user.username}
    if "ask_remove" in request.POST:
        if teaching.user == user:
            question, button = gettext("Step down from “%(class)s”?"), gettext("Step down")
            text = gettext(
                "You will see nothing of this class any more, unless another of its teachers invites you back."
            )
        else:
            question, button = gettext("Remove %(username)s from “%(class)s”?"), gettext("Remove")
            text = gettext("They will see nothing of this class any more, unless they are invited back.")
        return confirm(request, question % values, text=text, button=button, fields={"remove": teaching.pk})
    _note_leaving(request, classroom)
    classes.remove_teacher(teaching, user)
    if teaching.user != user:
        return redirect(request.path)
    return done(request, gettext("You no longer teach “%(class)s”.") % values, "classes")


def _note_leaving(request: Request, classroom: Classroom) -> None:
    """Stored before the class goes: Django would save it only with the reply, and a second tap may come sooner."""
    request.session[CLASS_LEFT] = classroom.pk
    request.session.save()
