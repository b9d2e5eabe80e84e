"""Bringing game records and answering their wins. None of this touches a learner's attempts or mastery."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet

from quizzes.models import Game, GameWin, Learner
from quizzes.records import Record, RecordedWin, RecordError
from quizzes.visiting.visitors import Visitor

from . import practice

MOST_WINS = 10_000  # for one learner: about a thousand games
_AS_RECORDED = ("tsumo", "recorded", "yaku_han", "yakuman", "yakuman_listed", "reds_in_doubt")  # copied unchanged


class Brought(NamedTuple):
    game: Game
    new_wins: int  # none if the learner already had them all


class GameProgress:
    """How far the learner has come with a game. Only answered wins are graded, so it gives no count away."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.wins = list(game.wins.all())
        self.verdicts = [win.right for win in self.wins if win.answered]
        self.graded = len(self.verdicts) - self.verdicts.count(None)
        self.right = self.verdicts.count(True)
        self.upcoming = next((win for win in self.wins if not win.answered), None)


def games_of(learner: Learner) -> QuerySet[Game]:
    """Newest first. Every look-up starts here, so that nobody reaches another's game."""
    return Game.objects.filter(learner=learner).order_by("-number") if learner.pk else Game.objects.none()


def wins_of(learner: Learner) -> QuerySet[GameWin]:
    return GameWin.objects.filter(game__learner=learner) if learner.pk else GameWin.objects.none()


def after(win: GameWin) -> GameWin | None:
    """The next win of its game that is still open, going round to any that were skipped."""
    waiting = GameWin.objects.filter(game_id=win.game_id, answered=None)
    return waiting.filter(number__gt=win.number).first() or waiting.first()


@transaction.atomic
def bring(visitor: Visitor, record: Record, now: datetime) -> Brought:
    """Keeps a record's wins, unless one of the learner's games already holds them all."""
    learner = practice.lock_learner(visitor, now)
    wins = {win.fingerprint: win for win in record.wins}
    if game := _game_holding(learner, wins):
        return Brought(game, 0)
    if wins_of(learner).count() + len(wins) > MOST_WINS:
        raise RecordError("no-room", most=MOST_WINS)
    game = Game.objects.create(
        learner=learner, number=_next_number(learner), fingerprint=record.fingerprint, brought=now
    )
    rows = (_row(game, number, win) for number, win in enumerate(wins.values(), 1))
    GameWin.objects.bulk_create(rows, batch_size=500)
    return Brought(game, len(wins))


def record_answer(win: GameWin, answer: str, now: datetime) -> None:
    """Stores an answer ("" for "Show me"), unless the win already has one."""
    GameWin.objects.filter(pk=win.pk, answered=None).update(answer=answer, answered=now)


@transaction.atomic
def delete(visitor: Visitor, now: datetime, pk: int | None = None) -> int:
    """Deletes one of the visitor's games, or all of them, and says how many went."""
    if not visitor.learner.pk:
        return 0
    games = games_of(practice.lock_learner(visitor, now))
    return (games if pk is None else games.filter(pk=pk)).delete()[1].get(Game._meta.label, 0)


def hand_over(guest: Learner, learner: Learner) -> None:
    """Moves a guest's games, within a transaction that holds both learners.

    A game that the learner already has stays behind, and only fills in the answers that their own copy lacks.
    """
    for game in games_of(guest).reverse():
        wins = {win.fingerprint: win for win in game.wins.all()}
        if own := _game_holding(learner, wins):
            for win in wins.values():
                if win.answered:
                    twin = own.wins.filter(fingerprint=win.fingerprint, answered=None)
                    twin.update(answer=win.answer, answered=win.answered)
        else:
            game.learner, game.number = learner, _next_number(learner)
            game.save(update_fields=["learner", "number"])


def export(learner: Learner) -> list[dict[str, Any]]:
    """All that is kept of the learner's games, oldest first, ready for JSON."""
    return [
        {"number": game.number, "brought": game.brought.isoformat(), "wins": [_exported(w) for w in game.wins.all()]}
        for game in games_of(learner).reverse().prefetch_related("wins")
    ]


def _exported(win: GameWin) -> dict[str, Any]:
    return {
        "table": win.shown,
        "round": {"wind": win.round_wind, "number": win.round_number, "honba": win.honba},
        "seat": win.seat,
        "winning_tile": win.winning_tile,
        "total": win.puzzle.count.total,
        "answer": win.answer if win.answered else None,
        "answered": win.answered.isoformat() if win.answered else None,
        "right": win.right,
        "luck": win.luck.split(),
        **{name: getattr(win, name) for name in _AS_RECORDED},
    }


def _game_holding(learner: Learner, fingerprints: Iterable[str]) -> Game | None:
    """The learner's game that has every one of these wins: a link often holds one round of a whole game."""
    wanted = set(fingerprints)
    for game in games_of(learner).filter(wins__fingerprint=min(wanted)):
        if wanted <= set(game.wins.values_list("fingerprint", flat=True)):
            return game
    return None


def _next_number(learner: Learner) -> int:
    return int(games_of(learner).aggregate(last=Max("number", default=0))["last"]) + 1


def _row(game: Game, number: int, win: RecordedWin) -> GameWin:
    return GameWin(
        game=game,
        number=number,
        fingerprint=win.fingerprint,
        shown=win.table.stored(),
        round_wind=str(win.round.wind),
        round_number=win.round.number,
        honba=win.round.honba,
        seat=str(win.seat),
        winning_tile=str(win.tile),
        luck=" ".join(sorted(win.luck)),
        **{name: getattr(win, name) for name in _AS_RECORDED},
    )
