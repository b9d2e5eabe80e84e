"""Doing homework, and taking a test."""

from math import ceil
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect

from quizzes.assignments import homework, sittings
from quizzes.assignments.work import Work, answers_to, own_work, set_for
from quizzes.classes import classes
from quizzes.display.card import Card
from quizzes.models import Homework
from quizzes.puzzles import kinds
from quizzes.views.access import form_view, signed_in_user
from quizzes.views.asking import posted_ticket, question_card, show, take_answer
from quizzes.views.errors import Refusal
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request

_CLOCK_SHOWS = 3600  # seconds before a test without a time limit closes


@form_view
@login_required
def do(request: Request, homework_id: int) -> HttpResponse:
    visitor, now = request.visitor, timezone.now()
    if not (piece := set_for(visitor.learner).filter(pk=homework_id).first()):
        return _not_set(request, homework_id)
    [work] = own_work([piece], visitor.learner, now)
    if request.method == "POST":
        return _start(request, work) if "start" in request.POST else _answer(request, work)
    if _can_answer(work) and not work.finished:
        ticket = homework.question(piece, visitor.identity, work.answers, now, visitor.learner.estimates)
        return show(request, "assignments/do.html", question_card(request, ticket), _progress(work))
    if request.htmx:  # it ended in another tab, or by the clock
        return _go(request, request.path)
    if work.finished or work.stopped:
        return _summary(request, work)
    return render(request, "assignments/start.html", {"work": work, "opened": piece.has_opened(now)})


def _can_answer(work: Work) -> bool:
    clock_waits = work.homework.minutes and not work.started
    return work.homework.has_opened(work.now) and not work.stopped and not clock_waits


def _not_set(request: Request, homework_id: int) -> HttpResponse:
    """A teacher who follows the learners' link gets the preview. Anybody else is told why there is nothing."""
    user, found = signed_in_user(request), Homework.objects.filter(pk=homework_id)
    if taught := found.filter(classroom__in=classes.taught_by(user)).first():
        return _go(request, reverse("homework-preview", args=[taught.classroom_id, taught.pk]))
    if found.filter(classroom__members__learner__user=user, classroom__archived=True).exists():
        reason = gettext("This class has been archived, so its homework and tests take no more answers.")
    else:
        reason = gettext("This homework or test has been deleted, or is not set for you.")
    kept = gettext("Any answers that you gave before are kept.")
    raise Refusal(f"{reason} {kept}", 404)


def _start(request: Request, work: Work) -> HttpResponse:
    if work.homework.minutes and work.homework.has_opened(work.now) and not work.stopped:
        sittings.start(work.homework, request.visitor.learner, work.now)
    return _go(request, request.path)


def _answer(request: Request, work: Work) -> HttpResponse:
    piece, visitor = work.homework, request.visitor
    ticket = posted_ticket(request, [piece.kind], piece.series)
    if not visitor.learner.attempts.filter(key=ticket.key).exists() and (refusal := _why_not(work, ticket)):
        messages.warning(request, refusal)
        return _go(request, request.path)
    attempt = take_answer(request, ticket)
    [work] = own_work([piece], visitor.learner, work.now)
    card = Card.of(attempt, next_url=request.path, ahead=not piece.is_test)
    if work.finished:
        card.next_label, card.next_is_page = gettext("Summary"), True
    return show(request, "assignments/do.html", card, _progress(work) | {"note": homework.note_on(piece, attempt)})


def _why_not(work: Work, ticket: Ticket) -> str:
    """Why a new answer cannot count, or ""."""
    if work.stopped:
        return gettext("The test had ended, so that answer does not count.")
    hands = work.homework.hands
    dealt_again = hands and not work.finished and kinds.load(hands[work.answers]["shown"]) != ticket.puzzle
    if work.finished or dealt_again or not _can_answer(work):
        return gettext("Your teacher has changed this work, so that answer does not count.")
    return ""


def _progress(work: Work) -> dict[str, Any]:
    left = max((work.ends - work.now).total_seconds(), 0)
    timed = work.homework.is_test and not work.finished and (work.started or left < _CLOCK_SHOWS)
    return {"work": work, "timed": timed, "milliseconds": ceil(left * 1000), "minutes": ceil(left / 60)}


def _go(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _summary(request: Request, work: Work) -> HttpResponse:
    learner = request.visitor.learner
    sittings.release_for(learner, work.now)
    attempts = answers_to(work.homework).filter(learner=learner, withheld=False).order_by("at", "pk")
    noted = [([attempt], homework.note_on(work.homework, attempt)) for attempt in attempts]
    return render(request, "assignments/done.html", {"work": work, "noted": noted})
