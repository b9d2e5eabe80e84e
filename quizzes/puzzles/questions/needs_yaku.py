"""Can this hand win?"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from quizzes.mahjong.hands import Hand
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.shapes import winning_groups
from quizzes.mahjong.tiles import DRAGONS, EAST, SOUTH, WINDS, Tile
from quizzes.mahjong.yaku import Win
from quizzes.puzzles.dealer.winning import Group, run, run_suits

from .stock import Stock
from .won import WonPuzzle, score_of

TRIES = 60


@dataclass(frozen=True, kw_only=True)
class NeedsYakuPuzzle(WonPuzzle):
    kind = "needs-yaku"
    choices = ("yes", "no")

    minimum: int = 1

    @property
    def answer(self) -> str:
        return "yes" if self.score.can_win(self.minimum) else "no"

    def near_misses(self) -> Iterator[str]:
        """A code for each thing about the hand that looks like a yaku, or like one more han, and is not."""
        table, win, hand = self.table, self.win, self.table.hand
        kinds = [face.kind for face in hand.tiles]
        valued = {*DRAGONS, win.seat, win.round}
        groups = [*(winning_groups(hand) or []), *(meld.tiles for meld in hand.melds)]
        if any(kinds.count(wind) >= 3 and wind not in valued for wind in WINDS):
            yield "guest-wind"
        if any(kinds.count(kind) == 2 for kind in valued):
            yield "valued-pair"
        if sum(any(face.is_honour or face.rank in (1, 9) for face in group) for group in groups) == 1:
            yield "not-all-simples"
        if hand.is_open:
            closed = replace(table, hand=Hand(hand.tiles))
            if score_of(closed, replace(win, tsumo=False)).yaku_han > self.score.yaku_han:
                yield "closed-only"
            if win.tsumo:
                yield "open-self-draw"
            return
        waits = [
            {yaku.name for yaku in score_of(table, replace(win, tile=kind)).yaku} for kind in [win.tile, *set(kinds)]
        ]
        if "Pinfu" not in waits[0] and any("Pinfu" in names for names in waits):
            yield "pinfu-wait"
        if not win.tsumo and not table.riichi and self.minimum == 1:
            yield "closed-ron"

    def shown(self) -> dict[str, Any]:
        return super().shown() | {"minimum": self.minimum}

    @classmethod
    def read_shown(cls, shown: Mapping[str, Any]) -> dict[str, Any]:
        return super().read_shown(shown) | {"minimum": shown["minimum"]}


class _Sketch(NamedTuple):
    """Four sets and a pair, of which the first `calls` are called."""

    groups: list[Group]
    calls: int = 0
    tsumo: bool = False
    riichi: bool = False


@dataclass
class _Sketcher:
    """Each method sketches a family of hands that look alike, and of which some can win."""

    rules: Rules
    rng: Random

    @property
    def winds(self) -> tuple[Tile, ...]:
        """With three players there is no North seat, and tables differ on a set of North."""
        return WINDS[: self.rules.players]

    def wind_set(self) -> _Sketch:
        return self._open([(self.rng.choice(self.winds),) * 3, *self._sets(3), self._pair()])

    def dragons(self) -> _Sketch:
        """A set of dragons or only a pair, beside a pair or a set of something else."""
        kinds = [self.rng.choice(DRAGONS), self.rng.choice([*self.winds, self._pair()[0]])]
        self.rng.shuffle(kinds)
        return self._open([(kinds[0],) * 3, *self._sets(3), (kinds[1],) * 2])

    def simples(self) -> _Sketch:
        """All simples, or all but one run."""
        groups = [self._set(2, 6), self._set(2, 6), self._run(2, 6), self._run(*self.rng.choice([(2, 6), (1, 7)]))]
        return self._open([*groups, self._pair(2, 8)])

    def pattern(self) -> _Sketch:
        """Runs that make a yaku in an open hand, or only in a closed one, or that miss by one step."""
        suit, rank = self._suit(), self.rng.randint(1, 6)
        patterns = [[(suit, 1), (suit, 4), (suit, 7)], [(suit, rank), (suit, rank), (self._suit(), 7)]]
        if self.rules.players == 4:
            patterns.append([(colour, rank) for colour in "mps"])
        starts = self.rng.choice(patterns)
        if self.rng.random() < 0.3:
            starts[1] = (starts[1][0], starts[1][1] + 1)
        return self._open([*(run(*start) for start in starts), self._set(), self._pair()])

    def pinfu(self) -> _Sketch:
        """Four closed runs won by ron: the wait and the pair decide."""
        honour = (self.rng.choice([*self.winds, *DRAGONS]),) * 2
        pair = honour if self.rng.random() < 0.3 else self._pair()
        return _Sketch([run(self._suit(), self.rng.choice((1, 7))), self._run(), self._run(), self._run(), pair])

    def closed(self) -> _Sketch:
        """A closed hand with no pattern: how it is won decides."""
        how = self.rng.choice(("ron", "tsumo", "riichi"))
        groups = [self._pair()[:1] * 3, run(self._suit(), self.rng.choice((1, 7))), *self._sets(2), self._pair()]
        return _Sketch(groups, tsumo=how == "tsumo", riichi=how == "riichi")

    def riichi(self) -> _Sketch:
        """Riichi, with or without a second yaku. Never self-drawn: tables differ on that towards a two-han minimum."""
        return self.rng.choice([self.pinfu, self.simples, self.wind_set])()._replace(calls=0, tsumo=False, riichi=True)

    def valued_set(self) -> _Sketch:
        """One han from a set, and perhaps a second from another."""
        honours = [self.rng.choice(DRAGONS), self.rng.choice(self.winds)]
        return self._open([*((kind,) * 3 for kind in honours), *self._sets(2), self._pair()])

    def pattern_or_closed(self) -> _Sketch:
        """The same runs are worth a han less once one is called."""
        sketch = self.pattern()
        return sketch._replace(calls=0, tsumo=False) if self.rng.random() < 0.5 else sketch

    def _open(self, groups: list[Group]) -> _Sketch:
        rng, sets = self.rng, groups[:4]
        if self.rules.players == 3 and all(group[0] != group[1] for group in sets):
            sets[-1] = self._pair(2, 8)[:1] * 3
        may_call = [self.rules.players == 4 or group[0] == group[1] for group in sets]  # three players have no chi
        order = sorted(range(4), key=lambda index: rng.random() - may_call[index])
        calls = min(sum(may_call), rng.randint(1, 2))
        return _Sketch([*(sets[index] for index in order), groups[4]], calls, tsumo=rng.random() < 0.5)

    def _suit(self) -> str:
        return self.rng.choice(run_suits(self.rules.players))

    def _run(self, low: int = 1, high: int = 7) -> Group:
        return run(self._suit(), self.rng.randint(low, high))

    def _set(self, low: int = 1, high: int = 7) -> Group:
        return self._pair(low, high + 2)[:1] * 3 if self.rng.random() < 0.25 else self._run(low, high)

    def _sets(self, number: int) -> list[Group]:
        return [self._set() for _ in range(number)]

    def _pair(self, low: int = 1, high: int = 9) -> Group:
        return (Tile(self._suit(), self.rng.randint(low, high)),) * 2


# The yaku that the lesson teaches. No hand is dealt that has another.
TAUGHT = ("Riichi", "Menzen Tsumo", "Yakuhai", "Tanyao", "Pinfu", "Iipeiko", "Ittsu", "Sanshoku Doujun")

# Each family, the minimum that it is asked under, and how often.
_FAMILIES: list[tuple[Callable[[_Sketcher], _Sketch], int, int]] = [
    (_Sketcher.wind_set, 1, 15),
    (_Sketcher.dragons, 1, 8),
    (_Sketcher.simples, 1, 13),
    (_Sketcher.pattern, 1, 10),
    (_Sketcher.pinfu, 1, 15),
    (_Sketcher.closed, 1, 14),
    (_Sketcher.riichi, 2, 12),
    (_Sketcher.valued_set, 2, 8),
    (_Sketcher.pattern_or_closed, 2, 5),
]


def make_needs_yaku(rules: Rules, rng: Random, around: tuple[str, ...] = ()) -> NeedsYakuPuzzle:
    """The family, the number of dora and the answer are drawn apart, so that neither of the first two tells."""
    family, minimum, _ = rng.choices(_FAMILIES, [weight for *_, weight in _FAMILIES])[0]
    wanted, sketcher = rng.choice(("yes", "no")), _Sketcher(rules, rng)
    stacks = rng.choice((1, 1, 2, 2, 3)) if rules.kan_dora else 1
    pointed_at = rng.randint(2, 2 * stacks)
    for _ in range(TRIES):
        puzzle = _deal(family(sketcher), sketcher, minimum, stacks, pointed_at)
        if not puzzle or not all(yaku.name.startswith(TAUGHT) for yaku in puzzle.score.yaku):
            continue
        if puzzle.answer == wanted and puzzle.score.yaku_han >= minimum - 1:
            return puzzle
    plain = _Sketch([run("p", 1), run("p", 4), run("s", 7), (Tile("s", 2),) * 3, (Tile("p", 9),) * 2])
    last_resort = _deal(plain._replace(tsumo=wanted == "yes"), sketcher, 1, 1, 3)
    assert last_resort  # the 1 of bamboo is always left to point at its set
    return last_resort


def _deal(sketch: _Sketch, sketcher: _Sketcher, minimum: int, stacks: int, pointed_at: int) -> NeedsYakuPuzzle | None:
    rng, stock = sketcher.rng, Stock(sketcher.rules, sketcher.rng)
    hand = stock.hand(sketch.groups[sketch.calls :], sketch.groups[: sketch.calls])
    table = stock.table(hand, stacks, sketch.riichi, pointed_at) if hand else None
    if not table:
        return None
    win = Win(rng.choice(table.hand.concealed), sketch.tsumo, rng.choice(sketcher.winds), rng.choice((EAST, SOUTH)))
    return NeedsYakuPuzzle(table=table, win=win, minimum=minimum, skill="needs-yaku")
