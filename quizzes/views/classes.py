"""The list of one's classes, opening one, and its settings and teachers."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from quizzes.classroom import classes, homework, membership
from quizzes.display.qr import qr_code
from quizzes.forms.classes import ClassForm, CodeForm, InviteForm
from quizzes.forms.recovery import SureForm
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Classroom, SetupCode
from quizzes.people import codes
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.classes import DENIALS

from .access import for_teachers, form_view, picked, signed_in_user
from .joining import RECOVERY_CODE, follow_code
from .trouble import Refusal


@form_view
def hub(request: Request) -> HttpResponse:
    if "noted" in request.POST:
        request.session.pop(RECOVERY_CODE, None)
        return redirect("classes")
    form = CodeForm(request.POST or None)
    if form.is_valid() and (onwards := follow_code(request, form)):
        return onwards
    context: dict[str, object] = {"form": form, "may_open": True}
    if user := request.visitor.user:
        learner, noting = request.visitor.learner, request.session.get(RECOVERY_CODE)
        recovery = noting and SetupCode.objects.filter(pk=noting, user=user).first()
        memberships = membership.memberships_of(user)
        context |= {
            "taught": classes.taught_by(user).annotate(size=Count("members")).order_by("archived", "-pk"),
            "invitations": user.teachings.filter(accepted=None).select_related("classroom"),
            "memberships": memberships,
            "still_managed": user.managed_by_id not in [None, *(each.classroom_id for each in memberships)],
            "finished": [work for work in homework.work_of(learner, timezone.now()) if work.finished][::-1],
            "may_open": not classes.why_not_open(user),
            "recovery_code": recovery and codes.spell(recovery),
        }
    return render(request, "classes/hub.html", context)


@form_view
def new(request: Request) -> HttpResponse:
    user = request.visitor.user
    if not user:  # most who come here have no account yet, and that page links to signing in
        return redirect(reverse("sign-up", query={"next": request.path}))
    if reason := classes.why_not_open(user):
        raise Refusal(str(DENIALS[reason]), 403)
    own_zone = request.visitor.learner.time_zone
    form = ClassForm(request.POST or None, current=request.visitor.rules, initial={"time_zone": own_zone or "UTC"})
    if form.is_valid():
        data = form.cleaned_data
        rules, zone = form.chosen or DEFAULT_RULES, data["time_zone"] or own_zone or "UTC"
        return redirect(classes.open_class(user, data["name"], rules, zone, timezone.now(), data["once"]))
    if not own_zone and not form.is_bound:
        form.fields["time_zone"].widget.attrs["data-browser-zone"] = True
    return render(request, "classes/new.html", {"form": form})


@require_POST
@login_required
def invitation(request: Request, class_id: int) -> HttpResponse:
    found = get_object_or_404(signed_in_user(request).teachings, classroom__pk=class_id)
    classes.answer_invitation(found, "accept" in request.POST, timezone.now())
    return redirect(found.classroom if "accept" in request.POST else "classes")


@form_view
@for_teachers
def projector(request: Request, classroom: Classroom) -> HttpResponse:
    if request.method == "POST":
        _change_joining(request, classroom)
        return redirect(request.path)
    url = shared_url(request, reverse("join", args=[classroom.join_code]))
    context = {"classroom": classroom, "size": classroom.members.count()}
    if request.htmx:
        return render(request, "classes/projector.html#size", context)
    more = {"url": url, "qr": qr_code(url, gettext("QR code to join the class"))}
    return render(request, "classes/projector.html", context | more)


def _change_joining(request: Request, classroom: Classroom) -> None:
    action = request.POST.get("action")
    if action == "new-code":
        classes.change(classroom, join_code=codes.new_join_code())
    elif action in ("open", "close"):
        classes.change(classroom, joining_open=action == "open")


@form_view
@for_teachers
def settings(request: Request, classroom: Classroom) -> HttpResponse:
    action, user = request.POST.get("action"), signed_in_user(request)
    initial = {"name": classroom.name, "time_zone": classroom.time_zone}
    form = ClassForm(request.POST if action == "save" else None, current=classroom.rule_set, initial=initial)
    invite = InviteForm(request.POST if action == "invite" else None)
    if form.is_valid():
        rules, zone = form.chosen or DEFAULT_RULES, form.cleaned_data["time_zone"] or classroom.time_zone
        classes.change(classroom, name=form.cleaned_data["name"], rules=rules.code, time_zone=zone)
        messages.success(request, gettext("Saved."))
    elif invite.is_valid():
        classes.invite(classroom, invite.cleaned_data["username"])
        messages.success(request, gettext("Invited. They will find the invitation under Classes."))
    elif action in ("archive", "restore"):
        classes.change(classroom, archived=action == "archive")
    elif "remove" in request.POST:
        return _remove_teacher(request, classroom)
    elif request.method == "POST" and action not in ("save", "invite"):
        _change_joining(request, classroom)
    else:
        context = {
            "classroom": classroom,
            "form": form,
            "invite": invite,
            "teachers": classes.teachers_of(classroom),
            "invited": classroom.teachings.filter(accepted=None).select_related("user"),
            "leading": classes.leads(user, classroom),
        }
        return render(request, "classes/settings.html", context)
    return redirect(request.path)


def _remove_teacher(request: Request, classroom: Classroom) -> HttpResponse:
    ids = picked(request, "remove", classroom.teachings.values_list("pk", flat=True))
    teaching, user = get_object_or_404(classroom.teachings, pk=min(ids)), signed_in_user(request)
    classes.remove_teacher(teaching, user)
    return redirect("classes" if teaching.user_id == user.pk else request.path)


@form_view
@for_teachers
def delete(request: Request, classroom: Classroom) -> HttpResponse:
    user, form = signed_in_user(request), SureForm(request.POST if request.method == "POST" else None)
    if not classes.leads(user, classroom):
        raise Http404
    if form.is_valid():
        classes.delete_class(classroom)
        messages.success(request, gettext("The class is deleted."))
        return redirect("classes")
    waiting, lost = classes.without_password(classroom)
    context = {"classroom": classroom, "form": form, "waiting": waiting, "lost": lost}
    return render(request, "classes/delete.html", context)
