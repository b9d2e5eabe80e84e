"""Which limit does this hand reach?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import DRAGONS, EAST, GREEN, SOUTH, WEST, WINDS, Tile, tile
from quizzes.mahjong.yaku import Score, Win
from quizzes.puzzles.dealer.winning import Group, HandSpec, run, run_suits, winning_shape

from .stock import Stock
from .won import WonPuzzle, score_of

# The last is never right. It is there for those who add dora to a true yakuman.
LIMITS = ("mangan", "haneman", "baiman", "sanbaiman", "yakuman", "double-yakuman")
TRIES = 80

# The han to aim for; None is a true yakuman. Then how often, with a counted yakuman and without.
_AIMS: dict[tuple[int, ...] | None, tuple[int, int]] = {
    (5,): (19, 19),
    (6, 7): (19, 20),
    (8, 9, 10): (19, 20),
    (11, 12, 12): (19, 10),
    (13, 13, 13, 14, 15): (17, 18),
    None: (7, 13),
}
_MOST_DORA = 12
_MOST_YAKU = 4  # more would not fit a phone
_GREENS = tuple(map(tile, ["2s", "3s", "4s", "6s", "8s"]))


@dataclass(frozen=True, kw_only=True)
class LimitsPuzzle(WonPuzzle):
    """Under no-limit scoring there is no limit to name, so it asks for the han."""

    kind = "limits"

    choices: tuple[str, ...] = LIMITS

    @property
    def asks_for_han(self) -> bool:
        return self.rules.thirteen_han == "no-limit"

    @property
    def answer(self) -> str:
        return str(self.score.han) if self.asks_for_han else self.score.limit

    @cached_property
    def unlimited(self) -> Score:
        """The same win under no-limit scoring."""
        return score_of(replace(self.table, rules=replace(self.rules, thirteen_han="no-limit")), self.win)

    @classmethod
    def cases_under(cls, skill: str, rules: Rules) -> tuple[str, ...]:
        return () if rules.thirteen_han == "no-limit" else LIMITS[:-1]  # few hands are a double yakuman

    @property
    def cases(self) -> tuple[str, ...]:
        return (self.answer,)

    def shown(self) -> dict[str, Any]:
        return super().shown() | {"choices": list(self.choices)}

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        return super().read_shown(shown) | {"choices": tuple(shown["choices"])}


def has_limits(rules: Rules) -> bool:
    return rules.thirteen_han != "unknown"


def make_limits(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> LimitsPuzzle:
    """The indicators are laid out before the han are chosen, so that their number does not tell the limit."""
    riichi = rng.random() < 0.6
    stacks = 1 if not rules.kan_dora else rng.randint(2, 3) if riichi and rules.ura and rules.kan_ura else 4
    aim = rng.choices(list(_AIMS), [weights[rules.thirteen_han == "sanbaiman"] for weights in _AIMS.values()])[0]
    for attempt in range(TRIES):
        if aim is None:
            puzzle = _true_yakuman(rules, rng, stacks)
        elif attempt >= TRIES // 4 or (stacks == 1 and aim[0] > 7):  # few indicators: the yaku must carry the hand
            puzzle = _reaching(rng.choice(aim), rules, rng, _flush(rules, rng), [], stacks, riichi)
        elif shape := winning_shape(_spec(rules, riichi, rng), rng):
            puzzle = _reaching(rng.choice(aim), rules, rng, shape.concealed, shape.called, stacks, riichi)
        else:
            continue
        if puzzle and len(puzzle.score.yaku) <= _MOST_YAKU:
            return _with_choices(puzzle, rng)
    stock = Stock(rules, rng)
    hand = stock.hand([run("p", 1), run("p", 2), run("p", 6), (Tile("p", 9),) * 3, (Tile("p", 4),) * 2])
    table = hand and stock.table(hand, 1, riichi)
    assert table  # a full flush reaches a limit under any indicator
    return _with_choices(_won(table, rng), rng)


def _spec(rules: Rules, riichi: bool, rng: Random) -> HandSpec:
    """Half of the hands in riichi are built on no other yaku."""
    calls = 0 if riichi else rng.choice((0, 1, 1, 2))
    return HandSpec(rules.players, calls=calls, riichi=riichi and rng.random() < 0.5)


def _flush(rules: Rules, rng: Random) -> list[Group]:
    suit = rng.choice(run_suits(rules.players))
    pair, triplet = (Tile(suit, rank) for rank in rng.sample(range(1, 10), 2))
    return [*(run(suit, rng.randint(1, 7)) for _ in range(3)), (triplet,) * 3, (pair,) * 2]


def _reaching(
    han: int, rules: Rules, rng: Random, concealed: list[Group], called: list[Group], stacks: int, riichi: bool
) -> LimitsPuzzle | None:
    """The hand under indicators that bring it to exactly these han."""
    stock = Stock(rules, rng)
    hand = stock.hand(concealed, called)
    if not hand:
        return None
    bare = _won(Table(hand, (), (), riichi, rules), rng)
    if bare.score.yakuman or not 0 < han - bare.score.yaku_han <= _MOST_DORA:
        return None
    table = stock.table(hand, stacks, riichi, han - bare.score.han)
    puzzle = table and replace(bare, table=table)
    return puzzle if puzzle and puzzle.score.han == han else None


def _true_yakuman(rules: Rules, rng: Random, stacks: int) -> LimitsPuzzle | None:
    """Only those that every rule set counts once."""
    suit = rng.choice(run_suits(rules.players))
    terminals = [kind for kind in rules.kinds if not kind.is_honour and kind.rank in (1, 9)]
    *sets, pair = rng.choice(
        [
            [*DRAGONS, Tile(suit, rng.randint(2, 8))],
            rng.sample(WINDS, 4),
            rng.sample(terminals, 5),
            [GREEN, *rng.sample(_GREENS, 4)],
        ]
    )
    groups: list[Group] = [(kind,) * 3 for kind in sets]
    if len(groups) == 3:
        groups.append(run(suit, rng.randint(1, 7)))
    stock = Stock(rules, rng)
    hand = stock.hand([*groups[2:], (pair,) * 2], groups[:2])
    table = hand and stock.table(hand, stacks, False, rng.randint(stacks + 1, 3 * stacks))
    return _won(table, rng) if table else None


def _won(table: Table, rng: Random) -> LimitsPuzzle:
    """By a non-dealer's ron, which is the payment that the feedback quotes."""
    win = Win(rng.choice(table.hand.concealed), seat=rng.choice((SOUTH, WEST)), round=EAST)
    return LimitsPuzzle(table=table, win=win, skill="limits")


def _with_choices(puzzle: LimitsPuzzle, rng: Random) -> LimitsPuzzle:
    if not puzzle.asks_for_han:
        return puzzle
    first = max(1, puzzle.score.han - rng.randrange(len(LIMITS)))
    return replace(puzzle, choices=tuple(str(first + step) for step in range(len(LIMITS))))
