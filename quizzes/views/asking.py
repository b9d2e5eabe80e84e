"""Asking a puzzle and taking its answer: the part that practice, sprints, lessons and homework share.

A page that asks puzzles posts to its own address, and defines a partial named `stage` for htmx to swap.
"""

import os
import random
import re
from collections.abc import Container
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from quizzes.display.card import Card
from quizzes.learning import practice
from quizzes.models import Attempt
from quizzes.puzzles.puzzle import BadAnswer
from quizzes.visiting.tickets import BadTicket, Ticket
from quizzes.visiting.visitors import Request
from quizzes.words.errors import BAD_ANSWERS, BAD_TICKETS

from .errors import Refused

CHANCE = random.Random()  # what fresh puzzles are dealt with; the tests seed it
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=CHANCE.seed)  # or two processes would deal the same puzzles


def show(request: Request, template: str, card: Card, context: dict[str, Any] | None = None) -> HttpResponse:
    """The page, or for htmx just its stage. Without a script, a miss goes on to its own address, for Back to find."""
    if posted_by_page(request) and card.return_url and not (card.right or card.withheld or card.repeated):
        return redirect(card.return_url)
    return render(request, f"{template}#stage" if request.htmx else template, {"card": card, **(context or {})})


def posted_by_page(request: Request) -> bool:
    """Whether a browser posted this and will keep the reply in its history, which htmx and other programs do not."""
    return request.method == "POST" and not request.htmx and "text/html" in request.headers.get("Accept", "")


def question_card(request: Request, ticket: Ticket) -> Card:
    signed = ticket.sign(request.visitor.identity)
    return Card(ticket.puzzle, ticket=signed, hints=ticket.policy.hints, passes=ticket.policy.withholds)


def posted_ticket(request: Request, modes: Container[str], **place: object) -> Ticket:
    """The posted ticket, if it is this visitor's and was dealt by this page. Raises `Refused` otherwise.

    `place` has the fields of its `Place` that must match.
    """
    try:
        ticket = Ticket.read(request.POST.get("ticket", ""), request.visitor.identity)
        if ticket.mode not in modes or any(getattr(ticket.place, name) != place[name] for name in place):
            raise BadTicket("tampered")
    except BadTicket as error:
        raise Refused(str(BAD_TICKETS[error.code]), sign_in=error.code == "signed-out") from None
    return ticket


def posted_answer(request: Request, ticket: Ticket) -> str:
    """The answer in its one spelling, or "" for "Show me". Raises `Refused` if it is no answer at all."""
    try:
        return "" if "show" in request.POST else ticket.puzzle.read_answer(request.POST.get("answer", ""))
    except BadAnswer as error:
        raise Refused(str(BAD_ANSWERS[error.code]), card=question_card(request, ticket)) from None


def take_answer(request: Request, ticket: Ticket) -> Attempt:
    """Stores the posted answer, or finds the first one that was given to this ticket."""
    answer, form = posted_answer(request, ticket), request.POST
    if not ticket.policy.withholds:
        ticket = replace(ticket, issued=ticket.issued + _waited(form.get("waited", "")))
    return practice.record_answer(
        request.visitor, ticket, answer, timezone.now(), form.get("zone", ""), hinted="hinted" in form
    )


def _waited(milliseconds: str) -> timedelta:
    """How long a puzzle that was fetched ahead lay unseen, by the browser's word. It changes only the time taken."""
    return timedelta(milliseconds=int(milliseconds) if re.fullmatch("[0-9]{1,9}", milliseconds) else 0)
