"""Counting puzzles: the total is drawn first, so that no number is a good guess, and a table is built to give it."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from quizzes.mahjong.notation import read_hand
from quizzes.mahjong.rules import Rules, house_rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import dora_of, tile
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under, trap_for
from quizzes.puzzles.questions.counting import CountPuzzle

from .setting import Scope
from .tables import try_table
from .traps import Shows, Trap, house_traps

# How often each total from 0 up is asked for, by what can add to it.
_ONE_HONOUR = (34, 0, 33, 33)  # a winning hand never holds a lone honour
_PERMANENT_HONOUR = (14, 0, 16, 16, 30, 30, 24)  # the same, with a permanent dora among them
_ONE_INDICATOR = (23, 29, 20, 21, 7)
_WITH_REDS = (17, 23, 22, 20, 14, 3)
_SEVERAL = (12, 17, 18, 17, 14, 11, 7, 3.5, 1.5, 0.6, 0.4, 0.2, 0.1)

_TRIES_A_TOTAL = 12
TRIES = 240
_FREE_OF_DORA = Shows.CALL | Shows.KAN | Shows.LATER_STACK | Shows.RIICHI | Shows.TWIN


def deal_count(
    scope: Scope, rng: Random, around: Sequence[str], avoid: Collection[int] = (), *, tries: int = TRIES
) -> CountPuzzle:
    """A puzzle built around as many of these mistakes as fit, in order, and if possible with no total in `avoid`."""
    return _search(scope, rng, _traps(scope, rng, around), avoid, tries)


def deal_drill(scope: Scope, rng: Random, avoid: Collection[int] = (), *, near_misses: bool = True) -> CountPuzzle:
    """A puzzle around the skill's own mistakes. A near miss only looks like one, so that low totals occur too."""
    own = [each.id for each in mistakes_under(scope.rules) if scope.skill in each.skills]
    number = 2 if len(own) > 3 or (scope.has_stacks and rng.random() < 0.15) else 1
    wanted = _traps(scope, rng, rng.sample(own, min(len(own), number)))
    trap = next(iter(wanted.values()), Trap())
    if near_misses and trap.least and rng.random() < trap.near_misses:
        low = [total for total in range(trap.least if trap.near_misses > 0.5 else 1) if total not in avoid]
        if low:
            looks = Trap(trap.shows & _FREE_OF_DORA, trap.place, lambda held, indicator: True, trap.among)
            return _search(scope, rng, {"": looks}, set(range(len(_SEVERAL))) - set(low), TRIES)
    return _search(scope, rng, wanted, avoid, TRIES)


def _traps(scope: Scope, rng: Random, around: Sequence[str]) -> dict[str, Trap]:
    """Those that fit on one table, by the name of their mistake or house rule."""
    rules = scope.rules
    house = list(house_traps(rules).items()) if scope.skill == "house-rules" else []
    asked = [(name, trap_for(name, rules)) for name in around if scope.has_met(MISTAKES[name])]
    wanted: dict[str, Trap] = {}
    for name, trap in rng.sample(house, min(2, len(house))) + asked:
        if scope.fits([*wanted.values(), trap]) and any(_weights(scope, [*wanted.values(), trap])):
            wanted[name] = trap
    return wanted


def _weights(scope: Scope, traps: list[Trap]) -> list[float]:
    rules = scope.rules
    weights: Sequence[float] = _ONE_INDICATOR
    if scope.has_stacks or scope.met & {"ura-dora", "three-player", "house-rules"}:
        weights = _SEVERAL
    elif "red-fives" in scope.met or rules.flowers:
        weights = _WITH_REDS
    elif any(trap.among and all(face.is_honour for face in scope.among(trap)) for trap in traps):
        weights = _PERMANENT_HONOUR if any(_meets_permanent(scope, trap) for trap in traps) else _ONE_HONOUR
    least = sum(trap.least for trap in traps)
    return [weight * (total >= least) for total, weight in enumerate(weights)] if least <= 6 else []


def _meets_permanent(scope: Scope, trap: Trap) -> bool:
    """Whether the dora, or the tile that the mistake takes for it, may be a permanent dora."""
    players, permanent = scope.rules.players, scope.rules.permanent
    return any(
        kind in permanent
        for face in scope.among(trap)
        for kind in (dora_of(face, players), *(trap.seeds(face, players) if trap.seeds else ()))
    )


def _search(scope: Scope, rng: Random, wanted: dict[str, Trap], avoid: Collection[int], tries: int) -> CountPuzzle:
    """Gives up one demand after another: the total drawn, then the last trap, and at the end any total at all."""
    total = 0
    for attempt in range(tries):
        if attempt % _TRIES_A_TOTAL == 0:
            if attempt and attempt % (4 * _TRIES_A_TOTAL) == 0 and len(wanted) > (attempt < tries * 0.75):
                wanted.popitem()
            weights = _weights(scope, list(wanted.values()))
            fresh = [weight * (number not in avoid) for number, weight in enumerate(weights)]
            if attempt % (2 * _TRIES_A_TOTAL) == 0 or total > 4:
                total = rng.choices(range(len(weights)), fresh if any(fresh) else weights)[0]
        table = try_table(scope, list(wanted.values()), total, rng, exact=attempt < tries * 0.6)
        if table:
            around = tuple(name for name in wanted if name in MISTAKES)
            puzzle = CountPuzzle(table=table, skill=scope.skill, built_around=around)
            if all(name in puzzle.predictions for name in around):
                return puzzle
    # Legal under any rules, since it has no five, no white dragon and no characters.
    table = Table(read_hand("234678p23488s666z"), (tile(rng.choice(["1p", "8p", "7s"])),), rules=scope.rules)
    return CountPuzzle(table=table, skill=scope.skill)


def with_house_rules(rules: Rules, rng: Random) -> Rules:
    """These rules with one or two options changed at random, each of which can change a count."""
    options: list[dict[str, Any]] = [
        *([] if "reds" in rules.changes else [{"reds": (1, 2, 1) if rules.red_fives else (1, 1, 1)}]),
        {"kan_dora": not rules.kan_dora},
        {"ura": not rules.ura},
        *([{"kan_ura": not rules.kan_ura}] if rules.ura and rules.kan_dora else []),
        {"dice_doubles": True},
        {"permanent": (rng.choice(rules.kinds),)},
        {"flowers": True},
        {"dotted_white": True},
    ]
    first = rng.randrange(len(options))
    changes = dict(options[first])
    if rng.random() < 0.3:  # the second only adds tiles or takes the reds away, so it cannot undo the first
        changes = rng.choice([*options[-3:], {"reds": (0, 0, 0)}]) | changes
    return house_rules(rules, **changes)
