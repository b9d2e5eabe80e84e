"""Counting puzzles: the total is drawn first, so that no number is a good guess, and a table is built to give it."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, NamedTuple

from quizzes.mahjong.notation import read_hand
from quizzes.mahjong.rules import Rules, house_rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import dora_of, tile
from quizzes.puzzles.mistake import Mistake, aimed_at
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under, trap_for
from quizzes.puzzles.questions.counting import CountPuzzle

from .setting import Scope
from .tables import try_table
from .traps import Shows, Trap, always, house_traps

# How often each total from 0 up is asked for, by what can add to it.
_ONE_HONOUR = (33, 0, 34, 33)  # a winning hand never holds a lone honour
_PERMANENT_HONOUR = (17, 0, 22, 22, 36, 30, 16)  # the same, with a permanent dora among them
_ONE_INDICATOR = (23, 30, 19, 20, 8)
_WITH_REDS = (17, 23, 22, 20, 14, 3)
_SEVERAL = (12, 17, 18, 17, 14, 11, 7, 3.5, 1.5, 0.6, 0.4, 0.2, 0.1)

_MOST_FORCED = 6  # traps that force more dora than this do not share a table
_HIGH_TOTAL = 5  # from here a total is hard to reach, and gets half the tries

TRIES = 240
_TRIES_A_TOTAL = _TRIES_A_TRAP = 24
_TRIES_AT_ONE_VARIANT = 24  # after these, or beside other traps, a table may show other variants of the mistake too
_ANY_TOTAL_FROM, _NO_TRAP_FROM = 0.6, 0.75  # shares of the tries

_MANY_MISTAKES = 4  # a drill with this many puts two on every table
_SECOND_MISTAKE = 0.15  # how often another drill does, where there is room
_SECOND_HOUSE_RULE = 0.3
_MOSTLY = 0.5  # a trap whose near misses are commoner than this gives them every low total, not only 0
_FREE_OF_DORA = Shows.CALL | Shows.KAN | Shows.LATER_STACK | Shows.RIICHI | Shows.TWIN


class _Demand(NamedTuple):
    """A trap, and what a table that springs it must then show. A house rule's trap has no mistake."""

    trap: Trap
    mistake: str = ""
    variant: str = ""

    def met_by(self, puzzle: CountPuzzle, *, strictly: bool) -> bool:
        if not self.variant:
            return not self.mistake or self.mistake in puzzle.predictions
        shown = puzzle.variants(self.mistake)
        return shown == (self.variant,) if strictly else self.variant in shown


def deal_count(scope: Scope, rng: Random, around: Sequence[str], avoid: Collection[int] = ()) -> CountPuzzle:
    """A puzzle built around as many of these aims as fit, in order, and if possible with no total in `avoid`."""
    return _search(scope, rng, _demands(scope, rng, around), avoid)


def deal_drill(scope: Scope, rng: Random, avoid: Collection[int] = (), *, near_misses: bool = True) -> CountPuzzle:
    """A puzzle around the skill's own mistakes. A near miss only looks like one, so that low totals occur too."""
    own = [mistake.id for mistake in mistakes_under(scope.rules) if scope.skill in mistake.skills]
    two = len(own) >= _MANY_MISTAKES or (scope.has_stacks and rng.random() < _SECOND_MISTAKE)
    demands = _demands(scope, rng, rng.sample(own, min(len(own), 2 if two else 1)))
    trap = demands[0].trap if demands else Trap()
    if near_misses and trap.least and rng.random() < trap.near_misses:
        low = set(range(trap.least if trap.near_misses > _MOSTLY else 1)) - set(avoid)
        if low:
            looks = Trap(trap.shows & _FREE_OF_DORA, trap.place, always, trap.among)
            return _search(scope, rng, [_Demand(looks)], set(range(len(_SEVERAL))) - low)
    return _search(scope, rng, demands, avoid)


def _demands(scope: Scope, rng: Random, around: Sequence[str]) -> list[_Demand]:
    """Those that fit on one table."""
    house = list(house_traps(scope.rules).values()) if scope.has_house_rules else []
    options = [[_Demand(trap)] for trap in rng.sample(house, min(2, len(house)))]
    for name, variant in dict(map(aimed_at, around)).items():
        if scope.has_met(MISTAKES[name]):
            variants = _variants_to_try(scope, MISTAKES[name], variant, rng)
            options.append([_Demand(trap_for(name, scope.rules, variant), name, variant) for variant in variants])
    demands: list[_Demand] = []
    for alternatives in options:
        for demand in alternatives:
            traps = [*(earlier.trap for earlier in demands), demand.trap]
            if scope.fits(traps) and any(_weights(scope, traps)):
                demands.append(demand)
                break
    return demands


def _variants_to_try(scope: Scope, mistake: Mistake, asked: str, rng: Random) -> list[str]:
    """The variant asked for; or else one drawn by its share, and should that not fit, "" for whichever comes."""
    variants = scope.variants(mistake)
    if any(variant.id == asked for variant in variants):
        return [asked]
    variants = [variant for variant in variants if variant.skill == scope.skill] or variants
    return [rng.choices(variants, [variant.share for variant in variants])[0].id, ""] if variants else [""]


def _weights(scope: Scope, traps: list[Trap]) -> list[float]:
    weights: Sequence[float] = _ONE_INDICATOR
    if scope.has_stacks or scope.has_ura or scope.has_norths or scope.has_house_rules:
        weights = _SEVERAL
    elif scope.has_reds or scope.rules.flowers:
        weights = _WITH_REDS
    elif any(trap.among and all(face.is_honour for face in scope.among(trap)) for trap in traps):
        weights = _PERMANENT_HONOUR if any(_meets_permanent(scope, trap) for trap in traps) else _ONE_HONOUR
    least = sum(trap.least for trap in traps)
    if least > _MOST_FORCED:
        return []
    return [weight if total >= least else 0 for total, weight in enumerate(weights)]


def _meets_permanent(scope: Scope, trap: Trap) -> bool:
    """Whether the dora, or the tile that the mistake takes for it, may be a permanent dora."""
    players, permanent = scope.rules.players, scope.rules.permanent
    return any(
        kind in permanent
        for face in scope.among(trap)
        for kind in (dora_of(face, players), *(trap.seeds(face, players) if trap.seeds else ()))
    )


def _search(scope: Scope, rng: Random, demands: list[_Demand], avoid: Collection[int]) -> CountPuzzle:
    """Gives up one demand after another: the total drawn, then the last trap, and at the end any total at all."""
    total = 0
    for attempt in range(TRIES):
        if attempt and attempt % _TRIES_A_TRAP == 0 and (len(demands) > 1 or attempt >= TRIES * _NO_TRAP_FROM):
            demands = demands[:-1]
        traps = [demand.trap for demand in demands]
        if attempt % (_TRIES_A_TOTAL // 2 if total >= _HIGH_TOTAL else _TRIES_A_TOTAL) == 0:
            total = _draw_total(scope, traps, avoid, rng)
        if table := try_table(scope, traps, total, rng, exact=attempt < TRIES * _ANY_TOTAL_FROM):
            around = tuple(demand.mistake for demand in demands if demand.mistake)
            puzzle = CountPuzzle(table=table, skill=scope.skill, built_around=around)
            strictly = len(demands) == 1 and attempt < _TRIES_AT_ONE_VARIANT
            if all(demand.met_by(puzzle, strictly=strictly) for demand in demands):
                return puzzle
    return _last_resort(scope, rng)


def _draw_total(scope: Scope, traps: list[Trap], avoid: Collection[int], rng: Random) -> int:
    weights = _weights(scope, traps)
    fresh = [0 if total in avoid else weight for total, weight in enumerate(weights)]
    return rng.choices(range(len(weights)), fresh if any(fresh) else weights)[0]


def _last_resort(scope: Scope, rng: Random) -> CountPuzzle:
    """Legal under any rules, since it has no five, no white dragon and no characters."""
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
    if (
        rng.random() < _SECOND_HOUSE_RULE
    ):  # the second only adds tiles or takes the reds away, so it cannot undo the first
        changes = rng.choice([*options[-3:], {"reds": (0, 0, 0)}]) | changes
    return house_rules(rules, **changes)
