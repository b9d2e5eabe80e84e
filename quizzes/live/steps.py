"""The steps that the host of a live round takes: asking and revealing by turns, ending, and going on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from random import Random

from django.db import transaction

from quizzes.assignments import sources
from quizzes.mahjong.rules import read_rules
from quizzes.models import LiveRound
from quizzes.models.assignments import MOST_PUZZLES
from quizzes.models.live import Phase
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view

from . import results, rounds

STEPS = ("ask", "again", "reveal", "count", "extend", "end", "mistake", "podium", "resume")
_MORE = 5  # hands that "extend" adds
_TRIES = 5  # to deal a hand that the room has not had


def offered(live: LiveRound) -> list[str]:
    """The steps that have a button now, the usual one first."""
    if live.ended:
        turning = ["mistake"] if live.on_podium else ["podium"] if rounds.has_podium(live) else []
        over = (live.classroom and live.classroom.archived) or rounds.running_beside(live.assignment).exists()
        return turning if over else [*turning, "resume"]
    if live.phase == Phase.ASKING:
        return ["reveal", "end"]
    more = ["again", "extend"] if live.asked else ["extend"]
    if live.length >= MOST_PUZZLES:
        more = []
    return ["ask", *more, "end"] if live.asked < live.length else ["end", *more]


def take(
    live: LiveRound, name: str, rng: Random, now: datetime, turn: str = "", hands_up: Mapping[str, int] | None = None
) -> None:
    """Takes one of `STEPS`. One that does not fit the phase, or was meant for another `turn`, does nothing."""
    with transaction.atomic():
        if name == "resume":
            rounds.lock_owner(live.assignment)
        with rounds.locked(live, now):
            if turn in ("", live.turn) and _fits(live, name):
                if hands_up is not None:
                    live.assignment.hands.filter(number=live.asked).update(hands_up=hands_up)
                _apply(live, name, rng, now)
    rounds.release(live, now)


def _apply(live: LiveRound, name: str, rng: Random, now: datetime) -> None:
    live.changes += name not in ("ask", "again", "reveal", "end")  # those show in the hand's number or the phase
    match name:
        case "ask":
            _ask(live, rng, now)
        case "again":
            _ask_again(live, rng, now)
        case "reveal":
            live.phase, live.stepped = Phase.REVEALED, now
        case "extend":
            live.length = min(live.length + _MORE, MOST_PUZZLES)
        case "mistake" | "podium":
            live.on_podium = not live.on_podium
        case "end":
            rounds.end(live, now)
        case "resume":
            _resume(live, now)


def _fits(live: LiveRound, name: str) -> bool:
    """Beside those offered, a revealed hand can have its show of hands counted, and a hand more can be asked."""
    if live.phase == Phase.REVEALED and (name == "count" or (name == "ask" and live.asked < MOST_PUZZLES)):
        return True
    return name in offered(live)


def mark(live: LiveRound, answer: str, now: datetime, turn: str = "") -> None:
    """Shows on the projector how this wrong answer comes about. Any other brings the solution back."""
    with rounds.locked(live, now):
        if live.phase == Phase.REVEALED and turn in ("", live.turn):
            wrong = [bar.value for bar in results.bars(live, live.last_hand()) if not bar.right]
            live.marked = answer if answer in wrong else ""


def _ask(live: LiveRound, rng: Random, now: datetime) -> None:
    source = replace(sources.Source.of(live.assignment), hands=live.set_hands)
    rules = read_rules(live.assignment.rules)
    _put(live, lambda: source.puzzle(live.dealt, rules, rng), source.note(live.dealt), rng, now)
    live.dealt, live.length, live.extra = live.dealt + 1, max(live.length, live.asked), False


def _ask_again(live: LiveRound, rng: Random, now: datetime) -> None:
    """An extra hand, built around the mistake that is on the projector, or else the room's commonest."""
    hand = live.last_hand()
    explained = sorted(results.bars(live, hand), key=lambda bar: bar.value != live.marked)
    mistake = next((bar.mistakes[0].id for bar in explained if bar.mistakes), "")
    _put(live, lambda: sources.like(hand.puzzle, rng, mistake), "", rng, now)
    live.length, live.extra = live.length + 1, True


def _put(live: LiveRound, deal: Callable[[], Puzzle], note: str, rng: Random, now: datetime) -> None:
    assignment = live.assignment
    had = list(assignment.hands.values_list("shown", flat=True))
    for _ in range(_TRIES):
        if (shown := kinds.store(in_view(deal(), assignment.view, rng))) not in had:
            break
    assignment.hands.create(number=live.asked + 1, shown=shown, note=note)
    if live.classroom:  # those who have left it are no longer waited for
        members = live.classroom.members.values("learner")
        assignment.participations.filter(nickname="", removed=None).exclude(learner__in=members).delete()
    live.phase, live.stepped, live.asked, live.answered, live.marked = Phase.ASKING, now, live.asked + 1, 0, ""


def _resume(live: LiveRound, now: datetime) -> None:
    """Ending gave every phone its verdict, so the last hand comes back revealed."""
    live.phase, live.stepped = Phase.REVEALED if live.asked else Phase.GATHERING, now
    live.length, live.marked = max(live.length, live.asked), ""
    live.answered = live.assignment.attempts.filter(question=live.asked).count()
    live.assignment.number, live.assignment.closed = 0, None
    live.assignment.save(update_fields=["number", "closed"])
