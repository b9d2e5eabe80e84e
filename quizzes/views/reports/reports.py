"""What a teacher sees of a class and of each learner."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.assignments.work import work_on
from quizzes.classes import membership
from quizzes.display import charts, grid
from quizzes.display.card import Card
from quizzes.display.kinds import display
from quizzes.forms.classes.classes import NameForm
from quizzes.learning import progress
from quizzes.live import live
from quizzes.models import Attempt, Classroom
from quizzes.puzzles.skills import SKILLS
from quizzes.reports import exports, releasing, reports
from quizzes.tutor.glance import Outline
from quizzes.tutor.stats import Totals
from quizzes.views.access import download, for_teachers, form_view, member_of
from quizzes.visiting.visitors import Request


@require_safe
@for_teachers
def overview(request: Request, classroom: Classroom) -> HttpResponse:
    """It asks for itself again with what it has `seen`, and gets no content while that is still so."""
    now = timezone.now()
    releasing.for_class(classroom, now)
    seen = reports.fingerprint(classroom, now)
    if request.htmx and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    members = reports.at_a_glance(classroom)
    last_answers = [member.learner.last_answered for member in members if member.learner.last_answered]
    context = {
        "classroom": classroom,
        "seen": seen,
        "running": live.running_in(classroom, now),
        "size": len(members),
        "totals": Totals.of(member.learner.glance.totals for member in members),
        "practising": sum(now - last <= reports.LESSON for last in last_answers),
        "not_started": [member.label for member in members if not member.learner.last_answered],
        "struggles": reports.needing_help(members, now),
        "mistakes": reports.common_mistakes(classroom, members, most=4, examples=1),
        "chart": charts.activity_chart(reports.activity(members), timezone.localdate(now)),
        "grid": _grid(request, classroom, members, now),
    }
    return render(request, "reports/overview.html#live" if request.htmx else "reports/overview.html", context)


def _grid(request: Request, classroom: Classroom, members: list[Outline], now: datetime) -> dict[str, Any]:
    """The context of `reports/grid.html`. A skill that nobody has met gets no column."""
    order, period = request.GET.get("sort", ""), request.GET.get("period", "")
    order = order if order.removeprefix("-") in reports.ORDERS else "name"
    if start := reports.period_starts(classroom, now).get(period):
        members = reports.since(start, classroom, members)
    totals = reports.skill_totals(members)
    met = set(totals).union(*(member.learner.glance.cells for member in members))
    skills = [skill for skill in SKILLS if skill in met]
    rows = grid.rows(
        reports.in_order(members, order),
        skills,
        learners_url=reverse("people", args=[classroom.pk]),
        now=now,
        zone=classroom.zone,
    )
    return {
        "order": order,
        "period": period if start else "",
        "start": start,
        "columns": grid.columns(order, skills),
        "rows": rows,
        "totals": Totals.of(totals.values()),
        "skill_totals": [totals.get(skill, Totals()) for skill in skills],
        "unmet": [skill for skill in SKILLS if skill not in met],
    }


@require_safe
@for_teachers
def mistakes(request: Request, classroom: Classroom) -> HttpResponse:
    releasing.for_class(classroom, timezone.now())
    found = reports.common_mistakes(classroom, reports.at_a_glance(classroom), examples=4)
    return render(request, "reports/mistakes.html", {"classroom": classroom, "mistakes": found})


@form_view
@for_teachers
def learner(request: Request, classroom: Classroom, member_id: int) -> HttpResponse:
    member = member_of(classroom, member_id)
    form = NameForm(request.POST or None, initial={"name": member.name})
    if form.is_valid():
        membership.rename(member, form.cleaned_data["name"])
        messages.success(request, gettext("Saved."))
        return redirect(request.path)
    now = timezone.now()
    releasing.for_learner(member.learner, now)
    stats, today = member.learner.stats, timezone.localdate(now)
    set_so_far = list(classroom.homework.defer("hands").order_by("-due"))
    drawn = (charts.accuracy_chart, charts.activity_chart)
    context = {
        "classroom": classroom,
        "member": member,
        "form": form,
        **progress.figures(member.learner, now),
        "mistakes": reports.common_mistakes(classroom, [member]),
        "charts": [chart(stats.days, today) for chart in drawn],
        "work": [work for [work] in work_on(set_so_far, [member.learner_id], now) if work.assigned or work.begun],
        "history": progress.history(progress.attempts_of(member.learner), request.GET.get("before", "")),
    }
    return render(request, "reports/learner.html", context)


def attempt_in(classroom: Classroom, attempt_id: int) -> Attempt:
    found = get_object_or_404(Attempt, pk=attempt_id, learner__memberships__classroom=classroom)
    if not reports.may_see(classroom, found):
        raise Http404
    return found


@require_safe
@for_teachers
def attempt(request: Request, classroom: Classroom, attempt_id: int) -> HttpResponse:
    found = attempt_in(classroom, attempt_id)
    context = {
        "classroom": classroom,
        "member": get_object_or_404(classroom.members, learner=found.learner_id),
        "attempt": found,
        "card": Card.of(found, withheld=False),
        "given": found.answer and display(found.puzzle).name(found.answer),
        "seconds": round(found.milliseconds / 1000),
    }
    return render(request, "reports/attempt.html", context)


@require_safe
@for_teachers
def export_grid(request: Request, classroom: Classroom) -> HttpResponseBase:
    releasing.for_class(classroom, timezone.now())
    return download(exports.as_csv(exports.grid(classroom)), "text/csv", f"{classroom.name}-grid.csv")


@require_safe
@for_teachers
def export_attempts(request: Request, classroom: Classroom) -> HttpResponseBase:
    releasing.for_class(classroom, timezone.now())
    return download(exports.as_csv(exports.attempts(classroom)), "text/csv", f"{classroom.name}-attempts.csv")
