"""A learner's hand shown large for the whole room, so nothing on it says whose it was."""

from random import Random

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from quizzes.assignments import sources
from quizzes.display.card import Card, named
from quizzes.models import Classroom
from quizzes.views.access import for_teachers
from quizzes.views.reports.reports import attempt_in
from quizzes.visiting.visitors import Request


@require_safe
@for_teachers
def show(request: Request, classroom: Classroom, attempt_id: int) -> HttpResponse:
    """Each hand is asked, and then revealed. `like` numbers the fresh hands that follow, built for the same mistake."""
    attempt, like = attempt_in(classroom, attempt_id), request.GET.get("like", "0")
    if not (like.isascii() and like.isdigit() and len(like) < 6):
        raise Http404
    number, mistake, puzzle = int(like), next(iter(attempt.mistakes), ""), attempt.puzzle
    if number:
        puzzle = sources.like(puzzle, Random(f"{attempt.key}:{number}"), mistake)
    mistake = mistake if mistake in puzzle.predictions else ""
    context = {"classroom": classroom, "attempt": attempt, "number": number, "card": Card(puzzle)}
    if "reveal" in request.GET:
        context |= {"card": Card.showing(puzzle, mistake), "mistake": mistake and named(mistake), "revealed": True}
    return render(request, "live/projected_attempt.html", context)
