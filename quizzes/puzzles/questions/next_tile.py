"""Which tile is the dora?"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.tiles import DRAGONS, WINDS, Tile, dora_of, loop_of, tile, wraps
from quizzes.puzzles.mistake import aimed_at
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under, trap_for
from quizzes.puzzles.puzzle import Puzzle

CHOICES = 6
_SHARES = (35, 18, 26, 21)  # of plain numbers, the ends of the suits, winds and dragons


@dataclass(frozen=True, kw_only=True)
class NextTilePuzzle(Puzzle):
    kind = "next-tile"
    CASES = ("number", "end-of-suit", "wind", "dragon")

    indicator: Tile
    choices: tuple[str, ...] = ()

    @property
    def answer(self) -> str:
        return str(dora_of(self.indicator, self.rules.players))

    @cached_property
    def predictions(self) -> Mapping[str, str]:
        return {mistake: str(wrong) for mistake, wrong in _misreadings(self.indicator, self.rules).items()}

    def variants(self, mistake: str) -> tuple[str, ...]:
        return tuple(variant.id for variant in MISTAKES[mistake].variants if self.indicator in variant.trap.among)

    @property
    def cases(self) -> tuple[str, ...]:
        if self.indicator.is_honour:
            return ("wind" if self.indicator in WINDS else "dragon",)
        return ("end-of-suit" if wraps(self.indicator, self.rules.players) else "number",)

    def shown(self) -> dict[str, Any]:
        return {"indicator": str(self.indicator), "choices": list(self.choices), "rules": self.rules.full_code}

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        return super().read_shown(shown) | {"indicator": tile(shown["indicator"]), "choices": tuple(shown["choices"])}


def make_next_tile(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> NextTilePuzzle:
    """Honours and nines come up more often than in a real wall, for they are what there is to learn."""
    suited = [kind for kind in rules.kinds if not kind.is_honour]
    plain = [kind for kind in suited if not wraps(kind, rules.players)]
    ends = [kind for kind in suited if wraps(kind, rules.players)]
    asked = [indicators for aim in around if (indicators := _testing(aim, rules, plain))]
    indicator = rng.choice(asked[0] if asked else rng.choices([plain, ends, WINDS, DRAGONS], _SHARES)[0])
    wrong = _misreadings(indicator, rules)
    offered = _offer(indicator, rules, [dora_of(indicator, rules.players), *wrong.values()], rng)
    rng.shuffle(offered)
    tested = [aimed_at(aim)[0] for aim in around or wrong if indicator in _testing(aim, rules, plain)]
    built_around = tuple(mistake for mistake in tested if mistake in wrong)
    return NextTilePuzzle(
        indicator=indicator, choices=tuple(map(str, offered)), rules=rules, skill="next-tile", built_around=built_around
    )


def _testing(aim: str, rules: Rules, plain: list[Tile]) -> list[Tile]:
    """The indicators that test a mistake about which tile is the dora. None test a mistake in counting it up."""
    mistake, variant = aimed_at(aim)
    if mistake not in MISTAKES or not MISTAKES[mistake].count.points or not MISTAKES[mistake].allowed(rules):
        return []
    return list(trap_for(mistake, rules, variant).among) or plain


def _misreadings(indicator: Tile, rules: Rules) -> dict[str, Tile]:
    """`no-wrap` is never among them: it points at no tile, so it has none to choose."""
    dora = dora_of(indicator, rules.players)
    pointings = {mistake.id: mistake.count.points for mistake in mistakes_under(rules)}
    readings = {mistake: points(indicator.kind, rules.players) for mistake, points in pointings.items() if points}
    return {mistake: wrong for mistake, wrong in readings.items() if wrong and wrong != dora}


def _offer(indicator: Tile, rules: Rules, needed: list[Tile], rng: Random) -> list[Tile]:
    """Six neighbours, as likely to reach back from the indicator as on from it."""
    if indicator.is_honour:
        spare = rng.choice([kind for kind in WINDS + DRAGONS if kind not in needed])
        return [kind for kind in WINDS + DRAGONS if kind != spare]
    loop = loop_of(indicator, rules.players)
    if len(loop) < CHOICES:
        other = rng.choice("ps")
        return [*(Tile("m", rank) for rank in (1, 2, 8, 9)), Tile(other, 1), Tile(other, 9)]
    first = loop.index(indicator) - rng.randint(1, CHOICES - 2)
    return [loop[(first + step) % len(loop)] for step in range(CHOICES)]
