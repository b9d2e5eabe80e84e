"""The practice loop, the summary of a round, and retrying its misses."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from quizzes.display.card import Card
from quizzes.learning import progress
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.rules import Rules, read_rules
from quizzes.models import Attempt, Mode
from quizzes.models.attempts import ROUND_MODES
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor import tutor
from quizzes.tutor.tally import ROUND
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request
from quizzes.words.errors import explain_error
from quizzes.words.skills import SKILL_WORDS, reason_line

from .asking import CHANCE, posted_ticket, question_card, show, take_answer
from .trouble import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def practise(request: Request) -> HttpResponse:
    skill = request.GET.get("skill", "").strip().lower()
    if skill and skill != MIXED and skill not in SKILLS:
        raise Refusal(gettext("There is no skill called “%(skill)s”.") % {"skill": skill[:40]}, 404)
    return _answer(request, skill) if request.method == "POST" else _ask(request, skill)


def _ask(request: Request, skill: str) -> HttpResponse:
    now, learner, rules = timezone.now(), request.visitor.learner, _rules(request)
    choice = tutor.choose(learner.estimates, skill or None, rules, CHANCE, now)
    mode = Mode.DRILL if skill in SKILLS else Mode.MIXED if skill else Mode.PATH
    card = question_card(request, Ticket(choice.puzzle, mode, now, reason=choice.reason))
    so_far = learner.tally.round if len(learner.tally.round) < ROUND else ""
    borrowed = not SKILLS[choice.puzzle.skill].allowed(rules) and choice.puzzle.rules != rules
    return show(request, "practice/practise.html", card, _bar(skill, so_far) | {"borrowed": borrowed})


def _answer(request: Request, skill: str) -> HttpResponse:
    ticket = posted_ticket(request, ROUND_MODES)
    attempt = take_answer(request, ticket)
    card = Card.of(attempt, reason=reason_line(*ticket.reason), next_url=request.get_full_path())
    so_far = request.visitor.learner.tally.round
    if len(so_far) == ROUND:
        card.next_url = reverse("round", args=[attempt.pk], query=_link(request))
        card.next_label, card.next_is_page = gettext("Summary"), True
    return show(request, "practice/practise.html", card, _bar(skill, so_far))


def _bar(skill: str, so_far: str) -> dict[str, Any]:
    return {"title": SKILL_WORDS[skill].name if skill else gettext("Your path"), "round": so_far}


def _rules(request: Request) -> Rules:
    try:
        return read_rules(code) if (code := request.GET.get("rules", "").strip()) else request.visitor.rules
    except MahjongError as error:
        raise Refusal(explain_error(error)) from None


def _link(request: Request) -> dict[str, str]:
    """The skill and rules that the learner came with, to hand on."""
    return {name: value for name in ("skill", "rules") if (value := request.GET.get(name))}


def _round(request: Request, last: int) -> list[Attempt]:
    attempts = progress.round_ending(request.visitor.learner, last)
    if not attempts:
        raise Http404
    return attempts


@require_safe
def round_summary(request: Request, last: int) -> HttpResponse:
    attempts = _round(request, last)
    context = {
        "attempts": attempts,
        "round": "".join(str(int(each.right)) for each in attempts),
        "right": sum(each.right for each in attempts),
        "seconds": round(sum(each.milliseconds for each in attempts) / 1000),
        "habits": progress.habits(request.visitor.learner),
        "retry_url": reverse("retry", args=[last, 1], query=_link(request)),
        "link": urlencode(_link(request)),
    }
    return render(request, "practice/round.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def retry(request: Request, last: int, number: int) -> HttpResponse:
    """A fresh puzzle like each miss of a round: the same one again would only test the memory."""
    misses = [each for each in _round(request, last) if not each.right]
    onwards = reverse("practice", query=_link(request))
    if not 1 <= number <= len(misses):
        return redirect(onwards)
    if request.method == "POST":
        card = Card.of(take_answer(request, posted_ticket(request, [Mode.RETRY])), next_url=onwards)
        if number < len(misses):
            card.next_url = reverse("retry", args=[last, number + 1], query=_link(request))
        card.next_is_page = True
    else:
        missed = misses[number - 1]
        around = tuple(missed.mistakes[:1]) or missed.puzzle.built_around
        puzzle = SKILLS[missed.skill].make(missed.puzzle.rules, CHANCE, around)
        card = question_card(request, Ticket(puzzle, Mode.RETRY, timezone.now()))
    title = gettext("Retry %(number)s of %(total)s") % {"number": number, "total": len(misses)}
    return show(request, "practice/practise.html", card, {"title": title})
