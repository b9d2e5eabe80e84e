"""A live round on a learner's phone."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django_htmx.http import reswap

from quizzes.assignments import closing
from quizzes.assignments.marks import answers_to
from quizzes.display.card import Card
from quizzes.live import rounds
from quizzes.models import LiveRound, Mode
from quizzes.models.live import Phase
from quizzes.views.access import form_view, signed_in_user
from quizzes.views.asking import posted_answer, posted_ticket, question_card
from quizzes.visiting.visitors import Request

from . import polls

_SUMMARY_STAYS = timedelta(hours=3)


@form_view
def phone(request: Request) -> HttpResponseBase:
    """Nearly every request is a poll that finds nothing new. That takes one query, and does not ask who is there."""
    if request.htmx and request.method == "GET" and "round" in request.GET:
        found = rounds.polled(request.GET["round"], timezone.now())
        if found and not found.ended and found.turn == request.GET.get("at"):
            return polls.unchanged(request, found, found.turn)
    return _answer(request) if request.method == "POST" else _look(request)


@login_required
def _answer(request: Request) -> HttpResponse:
    ticket = posted_ticket(request, [Mode.LIVE])
    found = get_object_or_404(rounds.of_member(signed_in_user(request)), assignment=ticket.place.assignment_id)
    given = posted_answer(request, ticket)
    try:
        rounds.answer(found, request.visitor, ticket, given, timezone.now(), request.POST.get("zone", ""))
    except rounds.TooLate:
        response = _stage(request, found, late=True)
        if not request.htmx:  # which would not show a page with this status
            response.status_code = 409
        return response
    return _stage(request, found) if request.htmx else redirect("live")


@login_required
def _look(request: Request) -> HttpResponse:
    user, now = signed_in_user(request), timezone.now()
    if found := rounds.running_for(user, now):
        rounds.arrive(found, request.visitor.learner, now)
        return _stage(request, found)
    if request.htmx and "waiting" in request.GET:
        return reswap(HttpResponse(), "none")
    if last := rounds.of_member(user).filter(stepped__gt=now - _SUMMARY_STAYS).order_by("pk").last():
        return _stage(request, last)
    response = render(request, "live/phone.html#stage" if request.htmx else "live/phone.html")
    response["HX-Retarget"] = "#stage"
    return response


def _stage(request: Request, found: LiveRound, late: bool = False) -> HttpResponse:
    context = _summary(request, found) if found.ended else _hand(request, found) if found.asked else {}
    return polls.stage(request, "live/phone.html", found, found.turn, context | {"late": late})


def _hand(request: Request, found: LiveRound) -> dict[str, Any]:
    own = answers_to(found.assignment).filter(learner=request.visitor.learner, question=found.asked)
    if found.phase == Phase.ASKING:
        if attempt := own.first():
            return {"card": Card.of(attempt, withheld=True)}
        return {"card": question_card(request, rounds.question(found, request.visitor.identity))}
    hand = found.last_hand()
    if attempt := own.first():
        return {"card": Card.of(attempt, withheld=False), "note": hand.note}
    return {"card": Card.showing(hand.puzzle), "note": hand.note, "missed": True}


def _summary(request: Request, found: LiveRound) -> dict[str, Any]:
    own = answers_to(found.assignment).filter(learner=request.visitor.learner)
    closing.release(own, timezone.now())
    attempts = list(own.order_by("question"))
    return {"attempts": attempts, "right": sum(attempt.right for attempt in attempts)}
