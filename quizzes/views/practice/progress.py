"""The home page, and a learner's own progress and history."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizzes.classes import classes
from quizzes.display import charts
from quizzes.display.card import Card
from quizzes.display.table import draw_hand, draw_indicators
from quizzes.learning import path, progress
from quizzes.live import rounds
from quizzes.mahjong.dora import count
from quizzes.mahjong.rules import RULE_SETS
from quizzes.mahjong.table import read_table
from quizzes.puzzles.skills import core_skills
from quizzes.puzzles.views import TABLE
from quizzes.reports import releasing
from quizzes.tutor import tutor
from quizzes.views.access import onwards
from quizzes.visiting.visitors import Request

from .practice import last_round_url

_EXAMPLE = read_table({"hand": "44p123s77z", "indicators": "3p"})
_USUAL_AT_A_TABLE = "wrc-2025"  # put forward to somebody who has chosen no rules


@require_safe
def home(request: Request) -> HttpResponse:
    """For a newcomer, what dora are. For anybody who returns, today's one thing."""
    visitor, now = request.visitor, timezone.now()
    learner, rules = visitor.learner, visitor.rules
    releasing.for_learner(learner, now)
    context = {
        "learner": learner,
        "example": draw_indicators(_EXAMPLE, count(_EXAMPLE)) + draw_hand(_EXAMPLE.hand, count(_EXAMPLE)),
        "step": path.next_step(learner, rules, now) if learner.last_answered else None,
        "journey": [learner.estimates.level(skill) for skill in core_skills(rules)],
        "known": sum(learner.estimates.standing(skill).known for skill in core_skills(rules)),
        "offered": tutor.offered(learner.estimates),
        "rule_sets": RULE_SETS.values(),
        "table_rules": "" if learner.rules or learner.class_rules else _USUAL_AT_A_TABLE,
        "running": rounds.running_for(learner, now),
        **classes.teaching(visitor.user),
        **progress.figures(learner, now, rules),
    }
    return render(request, "practice/home.html", context)


@require_safe
def overview(request: Request) -> HttpResponse:
    learner = request.visitor.learner
    releasing.for_learner(learner, timezone.now())
    stats, today = learner.stats, timezone.localdate(timezone=learner.zone)
    context = {
        **progress.figures(learner, timezone.now(), request.visitor.rules),
        "at_table": stats.views.get(TABLE),
        "may_hide_labels": path.may_hide_labels(learner),
        "last_round": last_round_url(learner),
        "habits": progress.habits(learner),
        "charts": [charts.accuracy_chart(stats.days, today), charts.speed_chart(stats.days, today)],
        "history": progress.history(progress.attempts_of(learner), request.GET.get("before", "")),
    }
    with timezone.override(learner.zone):
        return render(request, "practice/progress/overview.html", context)


@require_safe
def attempt(request: Request, pk: int) -> HttpResponse:
    learner = request.visitor.learner
    found = get_object_or_404(progress.attempts_of(learner), pk=pk)
    card = Card.of(found, next_url=onwards(request) if "next" in request.GET else "", next_is_page=True)
    card.news = path.news(learner, found.pk)
    with timezone.override(learner.zone):
        return render(request, "practice/progress/attempt.html", {"attempt": found, "card": card})
