"""The home page, and a learner's own progress and history."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizzes.display import charts
from quizzes.display.card import Card
from quizzes.display.table import draw_hand, draw_indicators
from quizzes.learning import progress
from quizzes.mahjong.dora import count
from quizzes.mahjong.table import read_table
from quizzes.visiting.visitors import Request

from .access import onwards

_EXAMPLE = read_table({"hand": "44p123s77z", "indicators": "3p"})


@require_safe
def home(request: Request) -> HttpResponse:
    learner = request.visitor.learner
    context = {
        "learner": learner,
        "example": draw_indicators(_EXAMPLE, count(_EXAMPLE)) + draw_hand(_EXAMPLE.hand, count(_EXAMPLE)),
        **progress.figures(learner, timezone.now()),
    }
    return render(request, "home.html", context)


@require_safe
def overview(request: Request) -> HttpResponse:
    learner = request.visitor.learner
    tally, today = learner.tally, timezone.localdate(timezone=learner.zone)
    context = {
        **progress.figures(learner, timezone.now()),
        "habits": progress.habits(learner),
        "charts": [charts.accuracy_chart(tally.days, today), charts.speed_chart(tally.days, today)],
        "history": progress.history(progress.attempts_of(learner), request.GET.get("before", "")),
    }
    with timezone.override(learner.zone):
        return render(request, "progress/overview.html", context)


@require_safe
def attempt(request: Request, pk: int) -> HttpResponse:
    learner = request.visitor.learner
    found = get_object_or_404(progress.attempts_of(learner), pk=pk)
    card = Card.of(found, next_url=onwards(request) if "next" in request.GET else "", next_is_page=True)
    with timezone.override(learner.zone):
        return render(request, "progress/attempt.html", {"attempt": found, "card": card})
