"""The home page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizzes.assignments import marks
from quizzes.classes import classes
from quizzes.display.table import draw_hand, draw_indicators
from quizzes.learning import daily, path, progress
from quizzes.live import rounds
from quizzes.mahjong.dora import count
from quizzes.mahjong.table import read_table
from quizzes.reports import releasing
from quizzes.visiting.visitors import Request

_EXAMPLE = read_table({"hand": "44p123s77z", "indicators": "3p"})


@require_safe
def home(request: Request) -> HttpResponse:
    """For a teacher, their classes. For a newcomer, what dora are. For anybody who returns, today's one thing."""
    visitor, now = request.visitor, timezone.now()
    learner, today = visitor.learner, now.astimezone(visitor.learner.zone).date()
    releasing.for_learner(learner, now)
    running, to_do = rounds.running_for(learner, now), marks.to_do(learner, now)
    context = {
        "running": running,
        "to_do": to_do,
        "class_comes_first": running or to_do,
        "daily": daily.answers_of(learner, today),
        "daily_hands": daily.HANDS,
        **classes.teaching(visitor.user),
    }
    if learner.last_answered:
        context |= progress.figures(learner, now) | {
            "step": path.next_step(learner, visitor.rules, now),
            "lapsed": path.has_lapsed(learner, now),
            "week": daily.week(learner, today),
        }
    else:
        context["example"] = draw_indicators(_EXAMPLE, count(_EXAMPLE)) + draw_hand(_EXAMPLE.hand, count(_EXAMPLE))
    return render(request, "practice/home.html", context)
