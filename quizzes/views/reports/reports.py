"""What a teacher sees of a class and of each learner."""

import math
import secrets
from random import Random

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django_htmx.http import reswap

from quizzes.assignments import schedule, sources
from quizzes.display import charts
from quizzes.display.card import Card, named
from quizzes.display.kinds import display
from quizzes.forms.classes.lists import MemberForm
from quizzes.learning import daily, progress
from quizzes.live import rounds
from quizzes.models import Attempt, Classroom
from quizzes.reports import exports, releasing, reports
from quizzes.reports.gradebook import Gradebook
from quizzes.reports.grid import ROWS_A_PAGE, Grid
from quizzes.reports.mistakes import common_mistakes, needing_help
from quizzes.views.access import download, member_of, saved, teacher_form, teacher_page
from quizzes.visiting.visitors import Request


@teacher_page
def overview(request: Request, classroom: Classroom) -> HttpResponse:
    """It asks for itself again with what it has `seen`, and is left as it is while that is still so."""
    now = timezone.now()
    releasing.for_class(classroom, now, releasing.UNWATCHED if "seen" in request.GET else releasing.WATCHED)
    seen = reports.fingerprint(classroom, now)
    if request.htmx and request.GET.get("seen") == seen:
        return reswap(HttpResponse(), "none")
    members = reports.members_of(classroom)
    grid = Grid(classroom, members, now, request.GET.get("period", ""), request.GET.get("sort", ""))
    stage = schedule.Stage.of(classroom, now)
    context = {
        "classroom": classroom,
        "stage": stage,
        "week_work": stage.current and schedule.who_has_finished(stage.current, members, now),
        "once": secrets.token_hex(16),  # for the week's live round
        "seen": seen,
        "today": timezone.localdate(now).isoformat(),
        "running": rounds.running_in(classroom, now),
        "size": len(members),
        "practising": sum(reports.is_practising(member, now) for member in members),
        "not_started": sum(not member.learner.last_answered for member in members),
        "daily": daily.finishers(members, timezone.localdate(now)),
        "struggles": needing_help(members, now),
        "mistakes": common_mistakes(classroom, members, most=3, examples=0),
        "grid": grid,
        "page": Paginator(grid.rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "reports/overview.html#live" if request.htmx else "reports/overview.html", context)


@teacher_page
def mistakes(request: Request, classroom: Classroom) -> HttpResponse:
    """One mistake in full, which is the commonest unless another is asked for, and a line for each of the others."""
    releasing.for_class(classroom, timezone.now())
    found = common_mistakes(classroom, reports.members_of(classroom))
    found.sort(key=lambda each: each.mistake.id != request.GET.get("mistake"))
    return render(request, "reports/mistakes.html", {"classroom": classroom, "mistakes": found})


@teacher_form
def learner(request: Request, classroom: Classroom, member_id: int) -> HttpResponse:
    member = member_of(classroom, member_id)
    form = MemberForm(member, request.POST or None)
    if form.is_valid():
        form.save()
        return saved(request)
    now = timezone.now()
    releasing.for_learner(member.learner, now)
    context = {
        "classroom": classroom,
        "member": member,
        "form": form,
        **progress.figures(member.learner, now),
        "mistakes": common_mistakes(classroom, [member], examples=3),
        "weak": member.learner.estimates.needs_help(member.learner.stats.skills),
        "chart": charts.activity_chart(member.learner.stats.days, timezone.localdate(now)),
        "line": Gradebook(classroom, now, [member]).lines[0],
        "history": progress.history(member.learner, request.GET.get("page")),
    }
    return render(request, "reports/learner.html", context)


def attempt_in(classroom: Classroom, attempt_id: int) -> Attempt:
    found = get_object_or_404(Attempt, pk=attempt_id, learner__memberships__classroom=classroom)
    if not reports.may_see(classroom, found):
        raise Http404
    return found


@teacher_page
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


@teacher_page
def projected(request: Request, classroom: Classroom, attempt_id: int) -> HttpResponse:
    """For the whole room, so it names nobody. `like` numbers the fresh hands that follow, on the same mistake."""
    attempt, like = attempt_in(classroom, attempt_id), request.GET.get("like", "0")
    if not (like.isascii() and like.isdigit() and len(like) < 6):
        raise Http404
    number, mistake, puzzle = int(like), next(iter(attempt.mistakes), ""), attempt.puzzle
    if number:
        puzzle = sources.like(puzzle, Random(f"{attempt.key}:{number}"), mistake)
    mistake = mistake if mistake in puzzle.predictions else ""
    context = {"classroom": classroom, "attempt": attempt, "number": number, "card": Card(puzzle)}
    if "reveal" in request.GET:
        context |= {"card": Card.showing(puzzle, mistake), "mistake": mistake and named(mistake), "revealed": True}
    return render(request, "reports/projected_attempt.html", context)


@teacher_page
def export(request: Request, classroom: Classroom, name: str) -> HttpResponseBase:
    releasing.for_class(classroom, timezone.now(), seconds=math.inf)
    rows = {"grid": exports.grid, "attempts": exports.attempts}[name](classroom)
    return download(exports.as_csv(rows), "text/csv", f"{classroom.name}-{name}.csv")
