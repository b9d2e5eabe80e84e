"""The summary of a round of ten, retrying its misses, and the short review after a break."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.learning import path, progress
from quizzes.models import Attempt, Mode
from quizzes.puzzles.views import in_view
from quizzes.tutor import tutor
from quizzes.views.access import form_view
from quizzes.views.asking import CHANCE, posted_ticket, question_card, show
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request

from .practice import PAGE, answered_card, link, show_last


def _round(request: Request, last: int) -> list[Attempt]:
    attempts = progress.round_ending(request.visitor.learner, last)
    if not attempts:
        raise Http404
    return attempts


@require_safe
def summary(request: Request, last: int) -> HttpResponse:
    learner, attempts = request.visitor.learner, _round(request, last)
    context = {
        "attempts": attempts,
        "right": sum(attempt.right for attempt in attempts),
        "verdicts": "".join(str(int(attempt.right)) for attempt in attempts),
        "gain": path.news(learner, attempts[0], attempts[-1]),
        "step": path.next_step(learner, request.visitor.rules, timezone.now()),
        "again_url": reverse("practice", query=link(request)),
        "retry_url": reverse("retry", args=[last, 1], query=link(request)),
    }
    return render(request, "practice/round.html", context)


@form_view
def retry(request: Request, last: int, number: int) -> HttpResponse:
    """A fresh puzzle like each miss of a round: the same one again would only test the memory."""
    misses = [attempt for attempt in _round(request, last) if not attempt.right]
    if not 1 <= number <= len(misses):
        return redirect(reverse("round", args=[last], query=link(request)))
    context = {"title": gettext("Retry %(number)s of %(total)s") % {"number": number, "total": len(misses)}}
    if request.method != "POST":
        missed = misses[number - 1]
        puzzle = tutor.another_like(missed.puzzle, missed.mistakes, CHANCE)
        ticket = Ticket(in_view(puzzle, missed.puzzle.view, CHANCE), Mode.RETRY, timezone.now())
        return show(request, PAGE, question_card(request, ticket), context)
    next_url = reverse("retry", args=[last, number + 1], query=link(request))
    card = answered_card(request, posted_ticket(request, [Mode.RETRY]), next_url)
    if number == len(misses):
        return show_last(request, card, reverse("round", args=[last], query=link(request)), context)
    card.next_is_page = True
    return show(request, PAGE, card, context)


@form_view
def review(request: Request, number: int) -> HttpResponse:
    if not 1 <= number <= path.SHORT_REVIEW:
        raise Http404
    visitor, now = request.visitor, timezone.now()
    context = {"title": gettext("A short review"), "place": f"{number} / {path.SHORT_REVIEW}"}
    if request.method != "POST":
        puzzle = path.review_puzzle(visitor.learner, visitor.rules, now, number, CHANCE)
        return show(request, PAGE, question_card(request, Ticket(puzzle, Mode.REVIEW, now)), context)
    last = number == path.SHORT_REVIEW
    next_url = reverse("home") if last else reverse("review", args=[number + 1])
    card = answered_card(request, posted_ticket(request, [Mode.REVIEW]), next_url)
    card.next_is_page = last
    return show(request, PAGE, card, context)
