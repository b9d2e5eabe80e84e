"""What does this win pay? The yaku and fu are given, so only the dora are to be counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from quizzes.mahjong.notation import read_hand
from quizzes.mahjong.points import Payment, is_rounded_up
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import EAST, NORTH, SOUTH, WINDS, tile
from quizzes.mahjong.yaku import Score, Win
from quizzes.puzzles.dealer.dealing import deal_count
from quizzes.puzzles.dealer.setting import Scope
from quizzes.puzzles.mistake import aimed_at
from quizzes.puzzles.mistakes import mistakes_under
from quizzes.puzzles.questions.counting import CountPuzzle

from .won import WonPuzzle

CHOICES = 3
TRIES = 100
_TRIES_AT_ONE_PLACE = 15  # a mistake that is asked for matters more than the answer's place
_TRIES_AT_THE_AIM = 80
_CAN_COUNT_MORE = ("indicator-as-dora", "backwards")
_MOST_YAKU = 3  # more would not fit a phone
_DEALER_WINS, _SELF_DRAWS = 0.35, 0.45
# By how many choices lie below the answer, the totals of dora that leave too little room on one side of it.
_CRAMPED = ({*range(2, 13)}, {0, *range(5, 13)}, {0, 1, *range(6, 13)})


@dataclass(frozen=True, kw_only=True)
class PointsPuzzle(WonPuzzle):
    """An answer is all that the winner receives, such as "8000" for 2,000 / 4,000."""

    kind = "points"
    CASES = ("dealer", "non-dealer", "ron", "tsumo")

    choices: tuple[str, ...] = ()
    # Stored by 1.1.0, where no choice stood for a mistake that is rounded up to mangan. A rebuild must not name one.
    before_rounding: bool = field(default=False, compare=False)

    @cached_property
    def counting(self) -> CountPuzzle:
        """The count that the payment rests on."""
        return CountPuzzle(table=self.table, skill=self.skill)

    def with_dora(self, dora: int) -> Score:
        """The given yaku and fu, as somebody who counts this many dora would score them."""
        return replace(self.score, dora=dora)

    def payment(self, dora: int) -> Payment:
        return self.with_dora(dora).payment(self.win)

    @property
    def answer(self) -> str:
        return str(self.payment(self.score.dora).total)

    @cached_property
    def wrong_payments(self) -> dict[str, int]:
        """What each mistake would pay, where that is certain and is not the right payment."""
        counts = {mistake: int(dora) for mistake, dora in self.counting.predictions.items()}
        paid = {mistake: self.payment(dora).total for mistake, dora in counts.items() if self.is_certain(dora)}
        return {mistake: total for mistake, total in paid.items() if str(total) != self.answer}

    @cached_property
    def predictions(self) -> Mapping[str, str]:
        """A mistake whose payment is not on offer cannot show."""
        return {mistake: str(total) for mistake, total in self.wrong_payments.items() if str(total) in self.choices}

    def variants(self, mistake: str) -> tuple[str, ...]:
        return self.counting.variants(mistake) if mistake in self.predictions else ()

    def is_certain(self, dora: int) -> bool:
        score = self.with_dora(dora)
        return not (score.doubts or (self.before_rounding and is_rounded_up(score.han, score.fu, self.rules)))

    @property
    def cases(self) -> tuple[str, ...]:
        return ("dealer" if self.win.by_dealer else "non-dealer", "tsumo" if self.win.tsumo else "ron")

    def shown(self) -> dict[str, Any]:
        return super().shown() | {"choices": list(self.choices)}

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        before_rounding = ".roundup-" not in shown["rules"]
        return super().read_shown(shown) | {"choices": tuple(shown["choices"]), "before_rounding": before_rounding}


def make_points(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> PointsPuzzle:
    """Most mistakes count too few, so the answer's place among the choices is drawn first, and a hand found to fit."""
    mistakes = {mistake.id: mistake for mistake in mistakes_under(rules)}
    scope = Scope(rules, "points", frozenset(skill for mistake in mistakes.values() for skill in mistake.skills))
    around = tuple(aim for aim in around if aimed_at(aim)[0] in mistakes)
    below = rng.randrange(CHOICES)
    for attempt in range(TRIES):
        if attempt >= (_TRIES_AT_ONE_PLACE if around else TRIES // 2):
            below = rng.randrange(CHOICES)
        wanted = around if attempt < _TRIES_AT_THE_AIM else ()
        counting = deal_count(scope, rng, wanted or _aims(list(mistakes), below, rng), _CRAMPED[below])
        if (wanted and not counting.built_around) or not _has_room(counting, below):
            continue
        if (puzzle := _won(counting, rng)) and (puzzle := _offer(puzzle, below, rng)):
            return puzzle
    return _last_resort(rules)


def _aims(mistakes: list[str], below: int, rng: Random) -> list[str]:
    """Any mistake for the choices below the answer, and for each above it one that can count too many."""
    too_many = rng.sample(_CAN_COUNT_MORE, CHOICES - 1 - below)
    return list(dict.fromkeys([rng.choice(mistakes), *too_many])) if below else too_many


def _has_room(counting: CountPuzzle, below: int) -> bool:
    """Whether enough mistakes count fewer, and enough more. It spares scoring a hand that cannot serve."""
    counts = set(map(int, counting.predictions.values()))
    fewer = sum(dora < counting.count.total for dora in counts)
    return fewer >= below and len(counts) - fewer >= CHOICES - 1 - below


def _won(counting: CountPuzzle, rng: Random) -> PointsPuzzle | None:
    """The hand with a way of winning it, unless its yaku or its payment are in doubt."""
    table, players = counting.table, counting.rules.players
    double_ron = bool(table.ura) and not table.riichi  # who else would have turned the ura?
    tsumo = not double_ron and rng.random() < _SELF_DRAWS
    seat = EAST if rng.random() < _DEALER_WINS else rng.choice(WINDS[1:players])
    win = Win(rng.choice(table.hand.concealed), tsumo, seat, rng.choice((EAST, SOUTH)))
    puzzle = PointsPuzzle(table=table, win=win, skill="points", built_around=counting.built_around)
    score = puzzle.score
    if not score.can_win() or score.yakuman or len(score.yaku) > _MOST_YAKU:
        return None
    if players == 3 and table.hand.tiles.count(NORTH) >= 3:
        return None
    return puzzle if puzzle.is_certain(score.dora) else None


def _offer(puzzle: PointsPuzzle, below: int, rng: Random) -> PointsPuzzle | None:
    """The puzzle with so many choices below the answer and the rest above, its own mistakes among them."""
    paid, right = puzzle.wrong_payments, int(puzzle.answer)
    own = {paid.get(aimed_at(aim)[0]) for aim in puzzle.built_around}
    totals = sorted(set(paid.values()))
    rng.shuffle(totals)
    totals.sort(key=lambda total: total not in own)
    lower = [total for total in totals if total < right][:below]
    higher = [total for total in totals if total > right][: CHOICES - 1 - below]
    offered = sorted([*lower, right, *higher])
    if len(offered) < CHOICES or not own <= set(offered):
        return None
    return replace(puzzle, choices=tuple(map(str, offered)))


def _last_resort(rules: Rules) -> PointsPuzzle:
    """Legal under any rules."""
    table = Table(read_hand("234678p23488s666z"), (tile("7s"),), rules=rules)
    puzzle = PointsPuzzle(table=table, win=Win(tile("2p")), skill="points")
    totals = {int(puzzle.answer), *puzzle.wrong_payments.values()}
    return replace(puzzle, choices=tuple(map(str, sorted(totals))))
