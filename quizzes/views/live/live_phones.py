"""A live round on a learner's phone."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from quizzes.display.card import Card
from quizzes.learning import practice
from quizzes.live import live, live_results
from quizzes.models import LiveRound, Mode
from quizzes.models.live import Phase
from quizzes.views.access import form_view, signed_in_user
from quizzes.views.asking import posted_answer, posted_ticket, question_card
from quizzes.visiting.visitors import Request

from . import live_polls

_SUMMARY_STAYS = timedelta(hours=3)


@form_view
def phone(request: Request) -> HttpResponseBase:
    """Nearly every request is a poll that finds nothing new. That takes one query, and does not ask who is there."""
    if request.htmx and request.method == "GET" and "round" in request.GET:
        found = live.glance(request.GET["round"], timezone.now())
        if found and not found.ended and found.turn == request.GET.get("at"):
            return live_polls.unchanged(request, found, found.turn)
    return _answer(request) if request.method == "POST" else _look(request)


@login_required
def _answer(request: Request) -> HttpResponse:
    ticket = posted_ticket(request, [Mode.LIVE], series=None)
    if not (found := live.round_of(signed_in_user(request), ticket.series)):
        raise Http404
    given = posted_answer(request, ticket)
    try:
        live.answer(found, request.visitor, ticket, given, timezone.now(), request.POST.get("zone", ""))
    except live.TooLate:
        response = _stage(request, found, late=True)
        if not request.htmx:  # which would not show a page with this status
            response.status_code = 409
        return response
    return _stage(request, found) if request.htmx else redirect("live")


@login_required
def _look(request: Request) -> HttpResponse:
    user, now = signed_in_user(request), timezone.now()
    if found := live.running_for(user, now):
        live.arrive(found, request.visitor.learner, now)
        return _stage(request, found)
    if request.htmx and "waiting" in request.GET:
        return HttpResponse(status=204)
    if last := live.of_member(user).filter(stepped__gt=now - _SUMMARY_STAYS).order_by("pk").last():
        return _stage(request, last)
    response = render(request, "live/phone.html#stage" if request.htmx else "live/phone.html")
    response["HX-Retarget"] = "#stage"
    return response


def _stage(request: Request, found: LiveRound, late: bool = False) -> HttpResponse:
    context = _summary(request, found) if found.ended else _hand(request, found) if found.asked else {}
    return live_polls.stage(request, "live/phone.html", found, found.turn, context | {"late": late})


def _hand(request: Request, found: LiveRound) -> dict[str, Any]:
    own = live_results.attempts_in([found.series(found.asked)]).filter(learner=request.visitor.learner)
    if found.phase == Phase.ASKING:
        if attempt := own.first():
            return {"card": Card.of(attempt, withheld=True)}
        return {"card": question_card(request, live.question(found, request.visitor.identity))}
    note = found.hands[-1]["note"]
    if attempt := own.first():
        return {"card": Card.of(attempt, withheld=False), "note": note}
    return {"card": Card.showing(found.puzzle(found.asked)), "note": note, "missed": True}


def _summary(request: Request, found: LiveRound) -> dict[str, Any]:
    own = live_results.attempts_in(found.all_series).filter(learner=request.visitor.learner)
    practice.release(own)
    attempts = list(own.order_by("at", "pk"))
    return {"attempts": attempts, "right": sum(attempt.right for attempt in attempts)}
