"""The practice loop: the path, a drill or Mixed, and proving a skill."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from quizzes.display.card import Card
from quizzes.learning import path, practice
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.rules import Rules, read_rules
from quizzes.models import Mode
from quizzes.models.attempts import ROUND_MODES
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.puzzles.views import TABLE, VIEWS, in_view
from quizzes.tutor import tutor
from quizzes.tutor.stats import ROUND
from quizzes.views.access import form_view
from quizzes.views.asking import CHANCE, posted_ticket, question_card, show, take_answer
from quizzes.views.errors import Refused
from quizzes.visiting.tickets import Ticket
from quizzes.visiting.visitors import Request
from quizzes.words.errors import explain_error
from quizzes.words.skills import SKILL_WORDS

PAGE = "practice/practise.html"


@form_view
def practise(request: Request) -> HttpResponse:
    skill = request.GET.get("skill", "").strip().lower()
    if skill and skill != MIXED and skill not in SKILLS:
        raise Refused(gettext("There is no skill called “%(skill)s”.") % {"skill": skill[:40]}, 404)
    if not skill and request.GET.get("view") == TABLE:
        skill = MIXED  # the path also asks questions that have no hand
    return _answer(request, skill) if request.method == "POST" else _ask(request, skill)


def _ask(request: Request, skill: str) -> HttpResponse:
    now, learner, rules = timezone.now(), request.visitor.learner, _rules(request)
    to_deal = skill or path.skill_to_mend(learner)
    choice = tutor.choose(learner.estimates, to_deal, rules, CHANCE, now, request.GET.get("habit", ""))
    mode = Mode.DRILL if skill in SKILLS else Mode.MIXED if skill else Mode.PATH
    puzzle = in_view(choice.puzzle, _view(request), CHANCE)
    context = {
        **_bar(request, skill, asking=True),
        "borrowed": SKILLS[puzzle.skill].why_borrowed(rules) if puzzle.rules != rules else "",
        "stuck": puzzle.skill if skill != MIXED and learner.estimates.standing(puzzle.skill).stuck else "",
    }
    if not skill:
        context |= _introduction(request, puzzle.skill if choice.introduces else "", rules)
    return show(request, PAGE, question_card(request, Ticket(puzzle, mode, now)), context)


def _introduction(request: Request, new_skill: str, rules: Rules) -> dict[str, Any]:
    """What the path says before a puzzle. Somebody who is ready is led to the final check, before any new extra."""
    learner = request.visitor.learner
    step = path.next_step(learner, rules, timezone.now())
    context: dict[str, Any] = {"offered": tutor.offered(learner.estimates), "step": step}
    if new_skill:
        context |= {"intro": SKILLS[new_skill], "proof_url": reverse("prove", args=[new_skill], query=link(request))}
    return context | {"check_first": step.code == "check" and (new_skill or not request.htmx)}


def _answer(request: Request, skill: str) -> HttpResponse:
    onwards = reverse("practice", query=link(request))  # without `habit`, which is for the first puzzle only
    card = answered_card(request, posted_ticket(request, ROUND_MODES), onwards)
    learner, context = request.visitor.learner, _bar(request, skill, asking=False)
    if skill in SKILLS and SKILLS[skill].optional:
        context["reading_level"] = learner.estimates.level(skill)
    if len(learner.stats.round) == ROUND:
        summary = reverse("round", args=[learner.stats.round_end or card.attempt_id], query=link(request))
        return show_last(request, card, summary, context)
    return show(request, PAGE, card, context)


@form_view
def prove(request: Request, skill: str) -> HttpResponse:
    """For “I know this”: puzzles until the skill is shown or one is missed, and then back to the path."""
    if skill not in SKILLS:
        raise Http404
    onwards, learner = reverse("practice", query=link(request)), request.visitor.learner
    context = {"title": gettext("Prove it: %(skill)s") % {"skill": SKILL_WORDS[skill].name}}
    if request.method == "POST":
        card = answered_card(request, posted_ticket(request, [Mode.PROOF]), request.get_full_path())
        if not card.right or request.visitor.learner.estimates.standing(skill).known:
            card.next_url, card.next_is_page = onwards, True
        return show(request, PAGE, card, context)
    if not (puzzle := tutor.prove(learner.estimates, skill, _rules(request), CHANCE)):
        return redirect(onwards)
    ticket = Ticket(in_view(puzzle, _view(request), CHANCE), Mode.PROOF, timezone.now())
    return show(request, PAGE, question_card(request, ticket), context)


@require_POST
@transaction.atomic
def real_table(request: Request) -> HttpResponse:
    """For “I am going to a club”: saves that view, and starts on whole hands."""
    learner = practice.lock_learner(request.visitor, timezone.now())
    learner.view, learner.last_skill = TABLE, MIXED
    learner.save(update_fields=["view", "last_skill"])
    return redirect(reverse("practice", query={"skill": MIXED}))


def answered_card(request: Request, ticket: Ticket, next_url: str) -> Card:
    """Takes the answer. Its feedback says what the answer gained."""
    attempt = take_answer(request, ticket)
    news = path.news(request.visitor.learner, attempt)
    return Card.of(attempt, news=news, next_url=next_url)


def show_last(request: Request, card: Card, summary_url: str, context: dict[str, Any]) -> HttpResponse:
    """The feedback that leads to a summary."""
    card.next_url, card.next_label, card.next_is_page = summary_url, gettext("Summary"), True
    return show(request, PAGE, card, context)


def link(request: Request) -> dict[str, str]:
    """The skill, rules and view that the learner came with, to hand on."""
    return {name: value for name in ("skill", "rules", "view") if (value := request.GET.get(name))}


def _bar(request: Request, skill: str, *, asking: bool) -> dict[str, Any]:
    stats = request.visitor.learner.stats
    bar = {"title": SKILL_WORDS[skill].name if skill else gettext("Your path"), "round": stats.round}
    if asking and len(stats.round) == ROUND:
        summary = stats.round_end and reverse("round", args=[stats.round_end], query=link(request))
        return bar | {"round": "", "last_round": summary}
    return bar


def _rules(request: Request) -> Rules:
    try:
        return read_rules(code) if (code := request.GET.get("rules", "").strip()) else request.visitor.rules
    except MahjongError as error:
        raise Refused(explain_error(error)) from None


def _view(request: Request) -> str:
    """The link's, else the saved choice. A link that names no view that we have gets the usual one."""
    view = request.GET.get("view", request.visitor.learner.view)
    return view if view in VIEWS else ""
