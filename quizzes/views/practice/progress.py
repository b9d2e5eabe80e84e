"""A learner's own progress and history."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizzes.display import charts
from quizzes.display.card import Card
from quizzes.learning import path, progress
from quizzes.puzzles.views import TABLE
from quizzes.reports import releasing
from quizzes.views.access import onwards
from quizzes.visiting.visitors import Request


@require_safe
def overview(request: Request) -> HttpResponse:
    learner = request.visitor.learner
    releasing.for_learner(learner, timezone.now())
    context = {
        **progress.figures(learner, timezone.now()),
        "at_table": learner.stats.views.get(TABLE),
        "habits": progress.habits(learner),
    }
    return render(request, "practice/progress/overview.html", context)


@require_safe
def history(request: Request) -> HttpResponse:
    learner = request.visitor.learner
    releasing.for_learner(learner, timezone.now())
    days, today = learner.stats.days, timezone.localdate(timezone=learner.zone)
    context = {
        "charts": [charts.activity_chart(days, today), charts.speed_chart(days, today)],
        "history": progress.history(learner, request.GET.get("page")),
    }
    with timezone.override(learner.zone):
        return render(request, "practice/progress/history.html", context)


@require_safe
def attempt(request: Request, pk: int) -> HttpResponse:
    """An answer with its feedback. With `next`, it is where a reload or Back finds the feedback just given."""
    learner = request.visitor.learner
    found = get_object_or_404(progress.attempts_of(learner), pk=pk)
    card = Card.of(found, next_url=onwards(request) if "next" in request.GET else "", next_is_page=True)
    card.news = path.news(learner, found)
    context = {"attempt": found, "card": card, "note": found.teachers_note}
    with timezone.override(learner.zone):
        return render(request, "practice/progress/attempt.html", context)
