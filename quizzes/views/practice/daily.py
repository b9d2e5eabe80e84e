"""The daily five: one hand at a time, and then the result."""

from contextlib import suppress
from datetime import date
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.learning import daily, path, practice
from quizzes.models import Attempt, Mode
from quizzes.views.access import form_view
from quizzes.views.asking import posted_ticket, question_card, show
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request

from .practice import answered_card

_PAGE = "practice/daily/hand.html"


@form_view
def five(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _answer(request)
    visitor, day = request.visitor, _day(request)
    answers = daily.answers_of(visitor.learner, day)
    if len(answers) == daily.HANDS:
        return redirect(request.get_full_path()) if request.htmx else _result(request, day, answers)
    number = len(answers) + 1
    ticket = daily.question(day, number, visitor.identity, visitor.rules, visitor.learner.view, timezone.now())
    context = _bar(day, number) | {"borrowed": ticket.puzzle.rules != visitor.rules}
    return show(request, _PAGE, question_card(request, ticket), context)


def _answer(request: Request) -> HttpResponse:
    ticket = posted_ticket(request, [Mode.DAILY])
    day, card = date.fromisoformat(ticket.place.run), answered_card(request, ticket, request.path)
    if day != _today(request):  # midnight has passed, and they finish what they began
        card.next_url = reverse("daily", query={"day": day})
    if ticket.place.question == daily.HANDS:
        card.next_label, card.next_is_page = gettext("Summary"), True
    return show(request, _PAGE, card, _bar(day, ticket.place.question))


def _bar(day: date, number: int | None) -> dict[str, object]:
    return {"title": gettext("The daily five"), "place": f"{number} / {daily.HANDS}", "day": day}


def _today(request: Request) -> date:
    """In the learner's time zone. Until they have one, the page's script may name the browser's."""
    learner, zone = request.visitor.learner, request.GET.get("zone", "")
    unknown = not learner.time_zone and zone in practice.time_zones()
    return timezone.localdate(timezone=ZoneInfo(zone) if unknown else learner.zone)


def _day(request: Request) -> date:
    """Today, or the `day` asked for if the learner has begun its five."""
    with suppress(ValueError, OverflowError):
        if daily.answers_of(request.visitor.learner, day := date.fromisoformat(request.GET.get("day", ""))):
            return day
    return _today(request)


def _result(request: Request, day: date, answers: list[Attempt]) -> HttpResponse:
    learner, right = request.visitor.learner, sum(attempt.right for attempt in answers)
    marks = "".join("✓" if attempt.right else "✗" for attempt in answers)
    context = {
        "day": day,
        "attempts": answers,
        "right": right,
        "line": f"Dorasite {day} {marks} {right}/{daily.HANDS} {shared_url(request, request.path)}",
        "week": daily.week(learner, _today(request)),
        "streak": learner.stats.streak(_today(request)),
        "step": path.next_step(learner, request.visitor.rules, timezone.now()),
    }
    return render(request, "practice/daily/result.html", context)
