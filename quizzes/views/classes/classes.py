"""The list of one's classes, opening one, and being invited to teach one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from quizzes.assignments.marks import is_owed, own_marks, to_do
from quizzes.classes import classes, membership, merging
from quizzes.forms.classes.classes import ClassForm, CodeForm
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.views.access import chosen, form_view, onwards, signed_in_user
from quizzes.visiting.visitors import Request
from quizzes.words.classes import DENIALS

from .joining import enter_code


@form_view
def hub(request: Request) -> HttpResponse:
    if request.method == "POST":
        return enter_code(request)
    context: dict[str, object] = {"form": CodeForm(), "may_open": True}
    if user := request.visitor.user:
        memberships = membership.memberships_of(user)
        now = timezone.now()
        context |= classes.teaching(user, archived=True) | {
            "memberships": memberships,
            "still_managed": user.managed_by_id not in [None, *(member.classroom_id for member in memberships)],
            "to_do": to_do(request.visitor.learner, now),
            "marks": [mark for mark in reversed(own_marks(request.visitor.learner, now)) if not is_owed(mark, now)],
            "may_open": not classes.why_not_open(user),
        }
    return render(request, "classes/hub.html", context)


@form_view
def new(request: Request) -> HttpResponse:
    user = request.visitor.user
    if not user:  # most who come here have no account yet, and that page links to signing in
        return redirect(reverse("sign-up", query={"next": request.path}))
    if reason := classes.why_not_open(user):
        raise classes.Denied(reason)
    own_zone = request.visitor.learner.time_zone
    form = ClassForm(request.POST or None, current=request.visitor.rules, initial={"time_zone": own_zone or "UTC"})
    if form.is_valid():
        data = form.cleaned_data
        rules, zone = form.chosen or DEFAULT_RULES, data["time_zone"] or own_zone or "UTC"
        return redirect(classes.open_class(user, data["name"], rules, zone, timezone.now(), data["once"]))
    if request.visitor.learner.follows_browser and not form.is_bound:
        form.fields["time_zone"].widget.attrs["data-browser-zone"] = True
    return render(request, "classes/new.html", {"form": form})


@require_POST
@login_required
def invitation(request: Request, class_id: int) -> HttpResponse:
    found = signed_in_user(request).teachings.select_related("classroom").filter(classroom__pk=class_id).first()
    if found is None:
        messages.warning(request, DENIALS["invitation-gone"])
        return redirect("classes")
    accept = "accept" in request.POST
    classes.answer_invitation(found, accept, timezone.now())
    return redirect(found.classroom if accept else "classes")


@require_POST
@login_required
def merge_offer(request: Request) -> HttpResponse:
    """A learner takes in the managed account that a teacher has offered them, or says no."""
    user = signed_in_user(request)
    offered = chosen(merging.offers_to(user), request.POST.get("account"))
    if offered is None:
        messages.info(request, gettext("That offer has been answered or withdrawn already."))
    elif "accept" in request.POST:
        merging.take_in(user, offered)
        messages.success(request, gettext("Added to your account."))
    else:
        merging.offers_to(user).filter(pk=offered.pk).update(offered_to=None)
    return redirect(onwards(request))
