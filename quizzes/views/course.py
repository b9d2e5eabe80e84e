"""The lessons, and the reference pages beside them."""

import random
from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.course import comparison, reference, tour
from quizzes.course.lessons import LESSONS
from quizzes.course.slides import steps_of
from quizzes.display.card import Card, named
from quizzes.learning import progress
from quizzes.mahjong.rules import read_rules
from quizzes.models import Mode
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS
from quizzes.puzzles.views import in_view
from quizzes.tutor import tutor
from quizzes.views.access import form_view
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request
from quizzes.words.glossary import GLOSSARY
from quizzes.words.skills import SKILL_WORDS

from .asking import CHANCE, posted_ticket, question_card, show, take_answer


@require_safe
def contents(request: Request) -> HttpResponse:
    lessons = list(enumerate(progress.standings(request.visitor.learner), start=1))
    last_of_core = max(number for number, standing in lessons if SKILLS[standing.skill].core)
    context = {"core": lessons[:last_of_core], "extras": lessons[last_of_core:], "pages": reference.PAGES}
    return render(request, "course/contents.html", context)


@form_view
def lesson(request: Request, skill: str) -> HttpResponse:
    if skill not in LESSONS:
        raise Http404
    found, rules = LESSONS[skill], request.visitor.rules
    card = _card(request, lambda rng: tutor.deal(skill, rules, rng))
    context = _place(skill) | {
        "points": found.points,
        "terms": found.terms(),
        "mistakes": [named(mistake.id, skill) for mistake in MISTAKES.values() if skill in mistake.skills],
        "other_rules": [other for other in map(read_rules, found.other_rules) if other != rules],
        "pages": {name: reference.PAGES[name] for name in found.see_also},
        "borrowed": SKILLS[skill].why_borrowed(rules) if card.puzzle.rules != rules else "",
    }
    return show(request, "course/lesson.html", card, context)


@require_safe
def slides(request: Request, skill: str) -> HttpResponse:
    """`step` counts from 1. One out of range is the last, and one that is no number is the first."""
    if skill not in LESSONS:
        raise Http404
    steps = Paginator(steps_of(LESSONS[skill]), per_page=1).get_page(request.GET.get("step"))
    context = _place(skill) | {"steps": steps, "step": steps[0], "slides": len(LESSONS[skill].points)}
    return render(request, "projector/slides.html", context)


@form_view
def most_dora(request: Request) -> HttpResponse:
    context = _titled("most-dora") | {"points": reference.MOST_DORA}
    return show(request, "course/most_dora.html", _card(request, reference.largest_hand), context)


@require_safe
def table_tour(request: Request) -> HttpResponse:
    stops = Paginator(tour.STOPS, per_page=1).get_page(request.GET.get("step"))
    return render(request, "course/tour.html", {"stops": stops, "stop": stops[0]})


@require_safe
def reference_page(request: Request, page: str) -> HttpResponse:
    context = {"sheet": reference.SHEET, "glossary": GLOSSARY, "rows": comparison.rows}
    return render(request, f"course/{page.replace('-', '_')}.html", _titled(page) | context)


def _place(skill: str) -> dict[str, Any]:
    """Where a lesson stands in the course."""
    course = ["", *SKILLS, ""]
    number = course.index(skill)
    following = course[number + 1]
    return {
        "skill": skill,
        "words": SKILL_WORDS[skill],
        "number": number,
        "total": len(SKILLS),
        "previous": course[number - 1],
        "following": following,
        "ends_core": SKILLS[skill].core and not (following and SKILLS[following].core),
    }


def _titled(page: str) -> dict[str, Any]:
    title, lead = reference.PAGES[page]
    return {"title": title, "lead": lead}


def _card(request: Request, deal: Callable[[random.Random], Puzzle]) -> Card:
    """A question to try in place, or the verdict on the one that was posted."""
    if request.method != "POST":
        puzzle = in_view(deal(CHANCE), request.visitor.learner.view, CHANCE)
        return question_card(request, Ticket(puzzle, Mode.LESSON, timezone.now()))
    attempt = take_answer(request, posted_ticket(request, [Mode.LESSON]))
    # A link that differs from the page only in its fragment would scroll, and load nothing.
    return Card.of(attempt, next_url=f"{request.path}?after={attempt.pk}#try", next_label=gettext("Another"))
