"""Winning hands, built on a yaku that holds whatever the winning tile, the winds, and ron or self-draw."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from quizzes.mahjong.tiles import DRAGONS, LOOPS, NORTH, WINDS, Tile, tile

Group = tuple[Tile, ...]

_DRAGONS, _WINDS, _HONOURS = frozenset(DRAGONS), frozenset(WINDS), frozenset(DRAGONS + WINDS)
_TERMINALS = frozenset(Tile(suit, rank) for suit in "mps" for rank in (1, 9))
_GREENS = frozenset(map(tile, ["2s", "3s", "4s", "6s", "8s", "6z"]))

_RUNS_TO_A_TRIPLET = 9
_FOUR_COPIES_REFUSED = 0.85  # few real hands hold all four of a kind outside a kan
_KAN_CALLED = 0.7  # in an open hand
_CALL_A_SET, _CALL_HONOURS, _CALL_FIRST = 0.3, 0.8, 2  # added to a draw from 0 to 1; the highest are called


class HandSpec(NamedTuple):
    """What a hand must be like. Each seed is a kind of tile that gets a group of its own."""

    players: int
    seeds: Sequence[Tile] = ()
    calls: int = 0
    kan: bool = False
    riichi: bool = False
    kan_called: bool | None = None  # None leaves it to chance
    call_first: Tile | None = None  # a kind whose group is called before any other


class Shape(NamedTuple):
    """A winning hand as kinds of tile, before any five is made red."""

    concealed: list[Group]
    called: list[Group]
    closed_kans: list[Group]
    held: dict[Tile, int]


class _Pool(NamedTuple):
    """Groups to draw from. One that is common in real wins is listed several times."""

    sets: list[Group]
    triplets: list[Group]
    pairs: list[Group]
    holding: dict[Tile, list[Group]]


def _is_simple(kind: Tile) -> bool:
    return not kind.is_honour and 1 < kind.rank < 9


_FITS: dict[str, Callable[[Group], bool]] = {
    "any": lambda group: True,
    "simples": lambda group: all(map(_is_simple, group)),
    "outside": lambda group: not all(map(_is_simple, group)),
    "triplets": lambda group: group[0] == group[1],
    "m": lambda group: group[0].suit in "mz",
    "p": lambda group: group[0].suit in "pz",
    "s": lambda group: group[0].suit in "sz",
}


def run(suit: str, rank: int) -> Group:
    return Tile(suit, rank), Tile(suit, rank + 1), Tile(suit, rank + 2)


def run_suits(players: int) -> str:
    return "mps" if players == 4 else "ps"


@cache  # without it, dealing takes three times as long
def _pool(name: str, players: int) -> _Pool:
    kinds = [kind for loop in LOOPS[players] for kind in loop]
    runs = [group for suit in run_suits(players) for rank in range(1, 8) if _FITS[name](group := run(suit, rank))]
    triplets: list[Group] = [(kind,) * 3 for kind in kinds if _FITS[name]((kind,) * 3)]
    pairs = [triplet[:2] for triplet in triplets]
    holding = {kind: [group for group in runs + triplets + pairs if kind in group] for kind in kinds}
    if players == 3:  # a North is nearly always set aside, so a hand keeps one only as a seed
        triplets, pairs = ([group for group in groups if NORTH not in group] for groups in (triplets, pairs))
    pairs += [pair for pair in pairs if not pair[0].is_honour]
    return _Pool(runs * _RUNS_TO_A_TRIPLET + triplets, triplets, pairs, holding)


# How often each yaku is tried, for a closed hand without riichi and for an open one. Riichi needs no other.
_YAKU = ("simples", "dragon", "flush", "straight", "three-colours", "outside", "triplets", "twin-runs")
_CLOSED, _OPEN = (
    [yaku for yaku, share in zip(_YAKU, shares, strict=True) for _ in range(share)]
    for shares in ((34, 13, 6, 11, 13, 4, 0, 11), (34, 34, 12, 6, 7, 3, 4, 0))
)


def _plan(spec: HandSpec, rng: Random) -> tuple[list[Group], str]:
    """Chooses a yaku. Returns the groups that it fixes, and the pool for the rest."""
    if spec.riichi:
        return [], "any"
    yaku = rng.choice(_OPEN if spec.calls else _CLOSED)
    suit, rank = rng.choice(run_suits(spec.players)), rng.randint(1, 7)
    match yaku:
        case "flush":
            return [], suit
        case "straight":
            return [run(suit, first) for first in (1, 4, 7)], "any"
        case "three-colours" if spec.players == 4:
            return [run(colour, rank) for colour in "mps"], "any"
        case "dragon" | "three-colours":
            return [(rng.choice(DRAGONS),) * 3], "any"
        case "twin-runs":
            return [run(suit, rank)] * 2, "any"
    return [], yaku


def winning_shape(spec: HandSpec, rng: Random) -> Shape | None:
    """One try at a hand with a yaku and no yakuman. None if the draw did not come out."""
    sets, pool_name = _plan(spec, rng)
    groups = _four_sets(spec, sets, _pool(pool_name, spec.players), rng)
    if not groups:
        return None
    held = Counter(kind for group in groups for kind in group)
    most = max(held.values())
    if most > 4 or (most == 4 and len(set(spec.seeds)) == len(spec.seeds) and rng.random() < _FOUR_COPIES_REFUSED):
        return None
    shape = _lay_out(spec, groups, held, rng)
    return None if shape is None or _may_be_yakuman(shape) else shape


def _four_sets(spec: HandSpec, sets: list[Group], pool: _Pool, rng: Random) -> list[Group] | None:
    pair = None
    fixed = [kind for group in sets for kind in group]
    for seed in spec.seeds:
        if seed in fixed:
            fixed.remove(seed)
            continue
        if not pool.holding[seed]:
            return None
        group = rng.choice(pool.holding[seed])
        if len(group) == 3:
            sets.append(group)
        elif pair:
            return None
        else:
            pair = group
    wanted = max(spec.kan, spec.calls if spec.players == 3 else 0)  # three players have no chi
    for _ in range(wanted - sum([group[0] == group[1] for group in sets])):
        sets.append(rng.choice(pool.triplets))
    if len(sets) > 4:
        return None
    return [*sets, *rng.choices(pool.sets, k=4 - len(sets)), pair or rng.choice(pool.pairs)]


def _lay_out(spec: HandSpec, groups: list[Group], held: dict[Tile, int], rng: Random) -> Shape | None:
    """Makes the kan and the calls. Players call a set of honours first, and other sets sooner than runs."""
    called: list[Group] = []
    closed_kans: list[Group] = []
    if spec.kan:
        ready = [group for group in groups if len(group) == 3 and group[0] == group[1] and held[group[0]] == 3]
        if not ready:
            return None
        triplet = rng.choice(ready)
        groups.remove(triplet)
        held[triplet[0]] = 4
        is_called = rng.random() < _KAN_CALLED if spec.kan_called is None else spec.kan_called
        (called if spec.calls and is_called else closed_kans).append(triplet + triplet[:1])
    if spec.calls:
        sets = [group for group in groups if len(group) == 3 and (spec.players == 4 or group[0] == group[1])]
        sets.sort(key=lambda group: rng.random() - _urge_to_call(group, spec))
        for group in sets[: spec.calls - len(called)]:
            groups.remove(group)
            called.append(group)
        if not called:
            return None
        rng.shuffle(called)
    return Shape(groups, called, closed_kans, held)


def _urge_to_call(group: Group, spec: HandSpec) -> float:
    if spec.call_first in group:
        return _CALL_FIRST
    if group[0].is_honour:
        return _CALL_HONOURS
    return _CALL_A_SET if group[0] == group[1] else 0


def _may_be_yakuman(shape: Shape) -> bool:
    """Errs towards yes: it looks at numbers of tiles, so it covers every way of reading the hand."""
    held, kinds = shape.held, shape.held.keys()
    closed = not shape.called
    return (
        (closed and sum([copies >= 3 for copies in held.values()]) >= 4)  # four concealed triplets
        or (closed and len({kind.suit for kind in held}) == 1)  # nine gates
        or (kinds >= _DRAGONS and all(held[dragon] >= 3 for dragon in DRAGONS))
        or (kinds >= _WINDS and sum([held[wind] for wind in WINDS]) >= 11)
        or kinds <= _HONOURS
        or kinds <= _TERMINALS
        or kinds <= _GREENS
    )
