"""A live round on a phone, a member's or a visitor's."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django_htmx.http import reswap, retarget

from quizzes.assignments import closing, sources
from quizzes.assignments.marks import answers_to
from quizzes.classes.classes import Denied
from quizzes.display.card import Card
from quizzes.forms.live import NicknameForm
from quizzes.live import players, rounds
from quizzes.models import Attempt, LiveRound, Mode
from quizzes.models.live import Phase
from quizzes.views.access import form_view, posted
from quizzes.views.asking import CHANCE, posted_answer, posted_ticket, question_card, show
from quizzes.views.errors import Refused
from quizzes.views.practice.practice import PAGE, answered_card
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request

from . import polls

_SUMMARY_STAYS = timedelta(hours=3)


def visit(request: Request, live: LiveRound) -> HttpResponse:
    """The page of a round's own join code."""
    now, form = timezone.now(), NicknameForm(posted(request))
    rounds.keep_time(live, now)
    if rounds.open_to(request.visitor.learner).filter(pk=live.pk).exists():
        return redirect("live")
    if live.ended or (live.classroom and live.classroom.archived):
        raise Refused(gettext("The round is over"), 404)
    try:
        if form.is_valid():
            players.visit(live, request.visitor, form.cleaned_data["name"], now)
            return redirect("live")
    except Denied as error:
        form.add_error("name", str(error))
    return render(request, "live/visit.html", {"round": live, "form": form})


@form_view
def phone(request: Request) -> HttpResponse:
    """Nearly every request is a poll that finds nothing new. That takes one query, and does not ask who is there."""
    if request.htmx and request.method == "GET" and "round" in request.GET:
        found = rounds.polled(request.GET["round"], timezone.now())
        if found and not found.ended and found.turn == request.GET.get("at"):
            request.visitor.renews = False
            return polls.unchanged(request, found, found.turn, {})
    return _answer(request) if request.method == "POST" else _look(request)


def _answer(request: Request) -> HttpResponse:
    now, learner, ticket = timezone.now(), request.visitor.learner, posted_ticket(request, [Mode.LIVE])
    found = get_object_or_404(rounds.open_to(learner), assignment=ticket.place.assignment_id)
    given = posted_answer(request, ticket)
    try:
        if not players.arrive(found, learner, now).removed:
            rounds.answer(found, request.visitor, ticket, given, now, request.POST.get("zone", ""))
    except rounds.TooLate:
        response = _stage(request, found, late=True)
        if not request.htmx:  # which would not show a page with this status
            response.status_code = 409
        return response
    return _stage(request, found) if request.htmx else redirect("live")


def _look(request: Request) -> HttpResponse:
    learner, now = request.visitor.learner, timezone.now()
    if found := rounds.running_for(learner, now):
        return _stage(request, found)
    if request.htmx and "waiting" in request.GET:
        return reswap(HttpResponse(), "none")
    recent = rounds.open_to(learner).order_by("-stepped", "-pk").filter(stepped__gt=now - _SUMMARY_STAYS)
    if last := recent.first():
        return _stage(request, last)
    if not request.visitor.user and not rounds.open_to(learner).exists():
        return redirect_to_login(request.path)
    return retarget(render(request, "live/phone.html#stage" if request.htmx else "live/phone.html"), "#stage")


def _stage(request: Request, found: LiveRound, late: bool = False) -> HttpResponse:
    part = players.arrive(found, request.visitor.learner, timezone.now())
    own = answers_to(found.assignment).filter(learner=request.visitor.learner)
    context: dict[str, Any] = {"late": late, "part": part}
    if found.ended:
        closing.release(own, timezone.now())
        context |= _summary(list(own.order_by("question")))
    elif found.asked and not part.removed:
        told = own.exclude(question=found.asked) if found.phase == Phase.ASKING else own
        attempt = own.filter(question=found.asked).first()
        context |= _hand(request, found, attempt) | {"right": told.filter(right=True).count()}
    return polls.stage(request, "live/phone.html", found, found.turn, context)


def _hand(request: Request, found: LiveRound, attempt: Attempt | None) -> dict[str, Any]:
    if found.phase == Phase.ASKING:
        if attempt:
            return {"card": Card.of(attempt, withheld=True)}
        return {"card": question_card(request, rounds.question(found, request.visitor))}
    hand = found.last_hand()
    card = Card.of(attempt, withheld=False) if attempt else Card.showing(hand.puzzle)
    return {"card": card, "note": hand.note, "missed": not attempt}


def _summary(attempts: list[Attempt]) -> dict[str, Any]:
    """Practice starts from the mistake that they made most, or else from their first miss."""
    misses = [attempt for attempt in attempts if not attempt.right]
    made = Counter(miss.mistakes[0] for miss in misses if miss.mistakes)
    worst = max(misses, key=lambda miss: made[miss.mistakes[0]] if miss.mistakes else 0, default=None)
    return {"attempts": attempts, "right": len(attempts) - len(misses), "miss": worst and Card.of(worst)}


@form_view
def practise(request: Request, attempt_id: int) -> HttpResponse:
    """A fresh hand built around the mistake in one of their answers, and then the drill of its skill."""
    missed = get_object_or_404(Attempt, pk=attempt_id, learner=request.visitor.learner.pk, withheld=False)
    if request.method == "POST":
        drill = reverse("practice", query={"skill": Card.of(missed).lesson})
        card = answered_card(request, posted_ticket(request, [Mode.RETRY]), drill)
        card.next_is_page = True
    else:
        puzzle = sources.like(missed.puzzle, CHANCE, next(iter(missed.mistakes), ""))
        card = question_card(request, Ticket(puzzle, Mode.RETRY, timezone.now()))
    return show(request, PAGE, card, {"title": gettext("Another like this")})
