"""The lessons, and the reference pages beside them."""

import random
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from quizzes.course import comparison, reference
from quizzes.course.lessons import LESSONS
from quizzes.display.card import Card, named
from quizzes.learning import progress
from quizzes.mahjong.rules import read_rules
from quizzes.models import Mode
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor import tutor
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request
from quizzes.words.glossary import GLOSSARY
from quizzes.words.skills import SKILL_WORDS

from .asking import CHANCE, posted_ticket, question_card, show, take_answer


@require_safe
def contents(request: Request) -> HttpResponse:
    context = {"standings": progress.standings(request.visitor.learner), "pages": reference.PAGES}
    return render(request, "learn/contents.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: Request, skill: str) -> HttpResponse:
    if skill not in LESSONS:
        raise Http404
    found, rules = LESSONS[skill], request.visitor.rules
    card = _card(request, lambda rng: tutor.deal(skill, rules, rng))
    course = ["", *SKILLS, ""]
    number = course.index(skill)
    context = {
        "skill": skill,
        "words": SKILL_WORDS[skill],
        "number": number,
        "total": len(SKILLS),
        "previous": course[number - 1],
        "following": course[number + 1],
        "points": found.points,
        "mistakes": [named(each.id, skill) for each in MISTAKES.values() if skill in each.skills],
        "other_rules": [each for each in map(read_rules, found.other_rules) if each != rules],
        "pages": {name: reference.PAGES[name] for name in found.see_also},
        "borrowed": not SKILLS[skill].allowed(rules) and card.puzzle.rules != rules,
    }
    return show(request, "learn/lesson.html", card, context)


@require_http_methods(["GET", "HEAD", "POST"])
def most_dora(request: Request) -> HttpResponse:
    context = _titled("most-dora") | {"points": reference.MOST_DORA}
    return show(request, "learn/most_dora.html", _card(request, reference.largest_hand), context)


@require_safe
def sheet(request: Request) -> HttpResponse:
    return render(request, "learn/sheet.html", _titled("sheet") | {"sheet": reference.SHEET})


@require_safe
def glossary(request: Request) -> HttpResponse:
    return render(request, "learn/glossary.html", _titled("glossary") | {"glossary": GLOSSARY})


@require_safe
def rule_sets(request: Request) -> HttpResponse:
    context = _titled("rule-sets") | {"rows": comparison.rows()}
    return render(request, "learn/rule_sets.html", context)


def _titled(page: str) -> dict[str, Any]:
    title, lead = reference.PAGES[page]
    return {"title": title, "lead": lead}


def _card(request: Request, deal: Callable[[random.Random], Puzzle]) -> Card:
    """A question to try in place, or the verdict on the one that was posted."""
    if request.method != "POST":
        return question_card(request, Ticket(deal(CHANCE), Mode.LESSON, timezone.now()))
    attempt = take_answer(request, posted_ticket(request, [Mode.LESSON]))
    # A link that differs from the page only in its fragment would scroll, and load nothing.
    return Card.of(attempt, next_url=f"{request.path}?after={attempt.pk}#try", next_label=gettext("Another"))
