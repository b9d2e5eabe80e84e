"""A teacher's list of learners: printing cards, and looking after accounts."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_safe

from quizzes.classroom import classes, membership, recovery, reports
from quizzes.display.qr import qr_code
from quizzes.models import Classroom, SetupCode
from quizzes.people import codes
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request

from .access import for_teachers, form_view, picked, signed_in_user

_ASKED_FIRST = ("reissue", "release", "remove", "move")


@form_view
@for_teachers
def people(request: Request, classroom: Classroom) -> HttpResponse:
    members = reports.members_of(classroom)
    former = list(membership.removed_from(classroom))
    others = classes.taught_by(signed_in_user(request)).filter(archived=False).exclude(pk=classroom.pk)
    if request.method == "POST":
        names = {each.user.pk: each.name for each in members} | {each.pk: each.managed_name for each in former}
        return _act(request, classroom, names, {each.pk: each for each in others})
    waiting = set(_live_cards(classroom).values_list("user", flat=True))
    context = {"classroom": classroom, "members": members, "former": former, "others": others, "waiting": waiting}
    return render(request, "members/people.html", context)


def _act(request: Request, classroom: Classroom, names: dict[int, str], others: dict[int, Classroom]) -> HttpResponse:
    ids, action, now = picked(request, "user", names), request.POST.get("action"), timezone.now()
    targets = picked(request, "target", others)
    if not ids:
        messages.error(request, gettext("Tick at least one learner first."))
        return redirect(request.path)
    if action in _ASKED_FIRST and "sure" not in request.POST:
        if action != "remove":
            membership.managed(classroom, ids)
        chosen = {pk: name for pk, name in names.items() if pk in ids}
        context = {"classroom": classroom, "action": action, "chosen": chosen, "targets": targets}
        return render(request, "members/confirm.html", context)
    match action:
        case "reissue":
            recovery.reissue(classroom, ids, now)
            return redirect(reverse("cards", args=[classroom.pk], query={"only": ".".join(map(str, sorted(ids)))}))
        case "unlock":
            recovery.unlock(classroom, ids)
        case "release":
            recovery.release(classroom, ids)
        case "remove":
            membership.remove(classroom, ids)
        case "put-back":
            membership.put_back(classroom, ids, now)
        case "move" if targets:
            membership.move(classroom, ids, others[min(targets)], now)
        case _:
            return redirect(request.path)
    done = ngettext("Done for %(number)s learner.", "Done for %(number)s learners.", len(ids))
    messages.success(request, done % {"number": len(ids)})
    return redirect(request.path)


def _live_cards(classroom: Classroom) -> QuerySet[SetupCode]:
    return SetupCode.objects.filter(user__managed_by=classroom, expires__gt=timezone.now())


@require_safe
@for_teachers
def cards(request: Request, classroom: Classroom) -> HttpResponse:
    only = set(request.GET.get("only", "").split(".")) - {""}
    printed, label = [], gettext("QR code to set up the account")
    for card in _live_cards(classroom).select_related("user").order_by("user"):
        if (not only or str(card.user_id) in only) and (code := codes.spell(card)):
            printed.append((card, code, qr_code(shared_url(request, reverse("card", args=[code])), label)))
    context = {"classroom": classroom, "cards": printed, "url": shared_url(request, reverse("enter-code"))}
    return render(request, "members/cards.html", context)
