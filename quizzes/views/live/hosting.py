"""A live round as its teacher has it: starting it, the projector's page, and its report."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.assignments.results import Results
from quizzes.display.card import Card
from quizzes.display.qr import qr_code
from quizzes.forms.assignments.setting import key_of
from quizzes.forms.live import LiveRoundForm
from quizzes.live import results, rounds
from quizzes.models import Assignment, Classroom, LiveRound
from quizzes.models.live import Phase
from quizzes.reports import reports
from quizzes.views.access import for_teachers, form_view, signed_in_user
from quizzes.views.asking import CHANCE
from quizzes.views.errors import Refusal
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.live import STEP_NAMES

from . import polls


@require_safe
@for_teachers
def listing(request: Request, classroom: Classroom) -> HttpResponse:
    running = rounds.running_in(classroom, timezone.now())
    finished = classroom.assignments.filter(kind=Assignment.Kind.LIVE, number__gt=0).select_related("live_round")
    page = Paginator(finished.order_by("-pk"), 10).get_page(request.GET.get("page"))
    every = Results.of_each(list(page), list(classroom.members.all()), timezone.now())
    rows = [(past.assignment, results.summary(past)) for past in every]
    context = {"classroom": classroom, "running": running, "rows": rows, "page": page}
    return render(request, "live/list.html", context)


@form_view
@for_teachers
def new(request: Request, classroom: Classroom) -> HttpResponse:
    now, data = timezone.now(), request.POST if request.method == "POST" else None
    form = LiveRoundForm(data, classroom=classroom, teacher=signed_in_user(request))
    if form.is_valid():
        options = {name: form.cleaned_data[name] for name in ("view", "seconds", "top_five")}
        started = rounds.start(classroom, form.cleaned_data["source"], now, key=key_of(form), **options)
        return redirect("live-projector", classroom.pk, started.pk)
    context = {"classroom": classroom, "form": form, "running": rounds.running_in(classroom, now)}
    return render(request, "live/new.html", context)


@form_view
@for_teachers
def projector(request: Request, classroom: Classroom, round_id: int) -> HttpResponse:
    """Also the teacher's remote control: every copy follows the round. `?remote` adds who waits to be let in."""
    found, now = get_object_or_404(rounds.of_class(classroom), pk=round_id), timezone.now()
    if request.method == "POST":
        _control(request, found)
        if not request.htmx:
            return redirect(request.get_full_path())
    else:
        rounds.keep_time(found, now)
        rounds.release(found, now)
    stamp = f"{found.turn}-{found.marked}"
    if request.htmx and request.GET.get("at") == stamp:
        return polls.unchanged(request, found, stamp)
    context = {"classroom": classroom, **_SCREENS[found.phase](request, found)}
    context["steps"] = [(name, STEP_NAMES[name]) for name in rounds.steps_open(found)]
    return polls.stage(request, "live/projector.html", found, stamp, context)


def _control(request: Request, found: LiveRound) -> None:
    form, now = request.POST, timezone.now()
    if form.get("step") in rounds.STEPS:
        rounds.step(found, form["step"], CHANCE, now, form.get("turn", ""))
    elif "mark" in form:
        rounds.mark(found, form["mark"], now, form.get("turn", ""))
    else:
        raise Refusal(gettext("That is not a step of a live round."))


def _gathering(request: Request, found: LiveRound) -> dict[str, Any]:
    classroom = found.assignment.classroom
    path = reverse("join", args=[classroom.join_code]) if classroom.takes_learners else reverse("live")
    url = shared_url(request, path)
    return {"url": url, "qr": qr_code(url, gettext("QR code to join the class"))}


def _asking(request: Request, found: LiveRound) -> dict[str, Any]:
    return {"card": Card(found.last_hand().puzzle)}


def _revealed(request: Request, found: LiveRound) -> dict[str, Any]:
    hand = results.last_hand(found)
    bars = results.bars(hand)
    wrong = {bar.value: bar.mistakes[:1] for bar in bars if bar.value and not bar.right}
    marked = found.marked if found.marked in wrong else ""  # those who gave it may have left the class
    mistakes = tuple(mistake.id for mistake in wrong.get(marked, ()))
    in_turn = [answer for answer in wrong if wrong[answer] or answer == marked or not any(wrong.values())]
    marks = ["", *in_turn, ""]
    return {
        "hand": hand,
        "bars": bars,
        "card": Card(hand.card.puzzle, answer=marked, mistakes=mistakes),
        "next_mark": marks[marks.index(marked) + 1],
    }


def _ended(request: Request, found: LiveRound) -> dict[str, Any]:
    past = Results.of(found.assignment, reports.members_of(found.assignment.classroom), timezone.now())
    return {
        "summary": results.summary(past),
        "slips": past.slips[:3],
        "top_five": results.top_five(past) if found.top_five else [],
    }


_SCREENS: dict[str, Any] = {
    Phase.GATHERING: _gathering,
    Phase.ASKING: _asking,
    Phase.REVEALED: _revealed,
    Phase.ENDED: _ended,
}


@require_safe
@for_teachers
def report(request: Request, classroom: Classroom, round_id: int) -> HttpResponse:
    found = get_object_or_404(rounds.of_class(classroom), pk=round_id)
    rounds.keep_time(found, timezone.now())
    if not found.ended:
        return redirect("live-projector", classroom.pk, found.pk)
    past = Results.of(found.assignment, reports.members_of(classroom), timezone.now())
    context = {
        "classroom": classroom,
        "assignment": found.assignment,
        "results": past,
        "summary": results.summary(past),
    }
    return render(request, "live/report.html", context)
