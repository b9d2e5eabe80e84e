"""A live round on the room's screen. It is also the host's remote control: every copy follows the round."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.display.card import Card
from quizzes.display.qr import qr_code
from quizzes.forms.live import ShowOfHandsForm
from quizzes.live import players, results, rounds, steps
from quizzes.models import Classroom, LiveRound
from quizzes.models.live import Phase
from quizzes.views.access import signed_in_user, teacher_form, user_form
from quizzes.views.asking import CHANCE
from quizzes.views.errors import Refused
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.live import STEP_NAMES

from . import polls

_JUST_ARRIVED = timedelta(seconds=1.5)


@teacher_form
def of_class(request: Request, classroom: Classroom, round_id: int) -> HttpResponse:
    """`?remote` adds who waits to be let in to the class."""
    return _project(request, get_object_or_404(rounds.owned_by(classroom), pk=round_id))


@user_form
def of_quiz(request: Request, round_id: int) -> HttpResponse:
    return _project(request, get_object_or_404(rounds.owned_by(signed_in_user(request)), pk=round_id))


def _project(request: Request, live: LiveRound) -> HttpResponse:
    if request.method == "POST":
        _control(request, live)
        if not request.htmx:
            return redirect(request.get_full_path())
    else:
        rounds.keep_time(live, timezone.now())
        rounds.release(live, timezone.now())
    stamp = f"{live.turn}-{live.marked}"
    if request.htmx and request.GET.get("at") == stamp:
        return polls.unchanged(request, live, stamp, _names(live) if live.phase == Phase.GATHERING else {})
    classroom = live.classroom
    context = {
        "classroom": classroom,
        "code": classroom.join_code if classroom and classroom.takes_learners else live.join_code,
        "steps": [(name, STEP_NAMES[name]) for name in steps.offered(live)],
        "removed": live.assignment.participations.exclude(removed=None).order_by("removed", "pk").last(),
    }
    if live.phase == Phase.GATHERING:
        url = shared_url(request, reverse("join", args=[context["code"]]) if context["code"] else reverse("live"))
        context |= {"url": url, "qr": qr_code(url, gettext("QR code to join")), **_names(live)}
    else:
        context |= _ended(live) if live.ended else _hand(live)
    return polls.stage(request, "live/projector.html", live, stamp, context)


def _control(request: Request, live: LiveRound) -> None:
    form, now = request.POST, timezone.now()
    step, turn, part = form.get("step", ""), form.get("turn", ""), form.get("remove") or form.get("put_back", "")
    if step in steps.STEPS:
        counted = step in ("reveal", "count") and any(name.startswith("hands-") for name in form)
        steps.take(live, step, CHANCE, now, turn, _hands_up(request, live) if counted and live.asked else None)
    elif "mark" in form:
        steps.mark(live, form["mark"], now, turn)
    elif part.isdecimal() and len(part) < 19:
        players.set_removed(live, int(part), "remove" in form, now)
    else:
        raise Refused(gettext("That is not a step of a live round."))


def _hands_up(request: Request, live: LiveRound) -> dict[str, int]:
    form = ShowOfHandsForm(live.last_hand().puzzle, request.POST)
    if not form.is_valid():
        raise Refused(gettext("A show of hands takes whole numbers from 0 to 999."))
    return {answer: times for answer, times in form.cleaned_data.items() if times}


def _names(live: LiveRound) -> dict[str, Any]:
    return {"players": list(players.players(live).values()), "lately": timezone.now() - _JUST_ARRIVED}


def _hand(live: LiveRound) -> dict[str, Any]:
    hand = live.last_hand()
    context = {"card": Card(hand.puzzle), "show_of_hands": ShowOfHandsForm(hand.puzzle, initial=hand.hands_up)}
    if live.phase == Phase.ASKING:
        return context
    bars = results.bars(live, hand)
    wrong = {bar.value: bar.mistakes[:1] for bar in bars if bar.value and not bar.right}
    marked = live.marked if live.marked in wrong else ""  # those who gave it may have left
    mistakes = tuple(mistake.id for mistake in wrong.get(marked, ()))
    in_turn = [answer for answer in wrong if wrong[answer] or answer == marked or not any(wrong.values())]
    marks = ["", *in_turn, ""]
    return context | {
        "note": hand.note,
        "bars": bars,
        "answers": sum(bar.times for bar in bars),
        "card": Card(hand.puzzle, answer=marked, mistakes=mistakes),
        "next_mark": marks[marks.index(marked) + 1],
    }


def _ended(live: LiveRound) -> dict[str, Any]:
    """Never both at once: in a small room, names beside a mistake would say who made it."""
    return {"top_five": results.top_five(live)} if live.on_podium else {"card": results.commonest_mistake(live)}
