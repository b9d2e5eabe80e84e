"""Winning hands, built on a yaku that holds whatever the winning tile, the winds, and ron or self-draw."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from quizzes.mahjong.tiles import DRAGONS, LOOPS, NORTH, WINDS, Tile, tile

Group = tuple[Tile, ...]

_GREENS = frozenset(map(tile, ["2s", "3s", "4s", "6s", "8s", "6z"]))


class Wish(NamedTuple):
    """What a hand must be like. Each seed is a kind of tile that gets a group of its own."""

    players: int
    seeds: Sequence[Tile] = ()
    calls: int = 0
    kan: bool = False
    riichi: bool = False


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


def _run(suit: str, rank: int) -> Group:
    return Tile(suit, rank), Tile(suit, rank + 1), Tile(suit, rank + 2)


def _suits(players: int) -> str:
    return "mps" if players == 4 else "ps"


@cache
def _pool(name: str, players: int) -> _Pool:
    kinds = [kind for loop in LOOPS[players] for kind in loop]
    runs = [run for suit in _suits(players) for rank in range(1, 8) if _FITS[name](run := _run(suit, rank))]
    triplets: list[Group] = [(kind,) * 3 for kind in kinds if _FITS[name]((kind,) * 3)]
    pairs = [triplet[:2] for triplet in triplets]
    holding = {kind: [group for group in runs + triplets + pairs if kind in group] for kind in kinds}
    if players == 3:  # a North is nearly always set aside, so a hand keeps one only as a seed
        triplets, pairs = ([group for group in groups if NORTH not in group] for groups in (triplets, pairs))
    pairs += [pair for pair in pairs if not pair[0].is_honour]
    return _Pool(runs * 9 + triplets, triplets, pairs, holding)


# How often each yaku is tried, for a closed hand without riichi and for an open one. Riichi needs no other.
_YAKU = ("simples", "dragon", "flush", "straight", "three-colours", "outside", "triplets", "twin-runs", "seven-pairs")
_CLOSED = (34, 13, 6, 11, 13, 4, 0, 11, 8)
_OPEN = (34, 34, 12, 6, 7, 3, 4, 0, 0)


def _plan(wish: Wish, rng: Random) -> tuple[str, list[Group], str]:
    """A yaku, the groups that it fixes, and the pool for the rest."""
    if wish.riichi:
        return "seven-pairs" if rng.random() < 0.05 else "riichi", [], "any"
    yaku = rng.choices(_YAKU, _OPEN if wish.calls else _CLOSED)[0]
    suit, rank = rng.choice(_suits(wish.players)), rng.randint(1, 7)
    match yaku:
        case "flush":
            return yaku, [], suit
        case "straight":
            return yaku, [_run(suit, first) for first in (1, 4, 7)], "any"
        case "three-colours" if wish.players == 4:
            return yaku, [_run(colour, rank) for colour in "mps"], "any"
        case "dragon" | "three-colours":
            return "dragon", [(rng.choice(DRAGONS),) * 3], "any"
        case "twin-runs":
            return yaku, [_run(suit, rank)] * 2, "any"
        case "seven-pairs":
            return yaku, [], "any"
    return yaku, [], yaku


def winning_shape(wish: Wish, rng: Random) -> Shape | None:
    """One try at a hand with a yaku and no yakuman. None if the draw did not come out."""
    yaku, sets, pool_name = _plan(wish, rng)
    pool = _pool(pool_name, wish.players)
    groups = _seven_pairs(wish, pool, rng) if yaku == "seven-pairs" else _four_sets(wish, sets, pool, rng)
    if not groups:
        return None
    held: dict[Tile, int] = {}
    for group in groups:
        for kind in group:
            held[kind] = held.get(kind, 0) + 1
    most = max(held.values())  # few real hands hold all four of a kind outside a kan
    if most > 4 or (most == 4 and len(set(wish.seeds)) == len(wish.seeds) and rng.random() < 0.85):
        return None
    shape = _lay_out(wish, groups, held, rng)
    return None if shape is None or _may_be_yakuman(shape) else shape


def _seven_pairs(wish: Wish, pool: _Pool, rng: Random) -> list[Group] | None:
    if wish.kan:
        return None
    pairs = dict.fromkeys([(seed, seed) for seed in wish.seeds] + rng.sample(pool.pairs, 14))
    return list(pairs)[:7]


def _four_sets(wish: Wish, sets: list[Group], pool: _Pool, rng: Random) -> list[Group] | None:
    pair = None
    fixed = [kind for group in sets for kind in group]
    for seed in wish.seeds:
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
    wanted = max(wish.kan, wish.calls if wish.players == 3 else 0)  # three players have no chi
    for _ in range(wanted - sum([group[0] == group[1] for group in sets])):
        sets.append(rng.choice(pool.triplets))
    if len(sets) > 4:
        return None
    return [*sets, *rng.choices(pool.sets, k=4 - len(sets)), pair or rng.choice(pool.pairs)]


def _lay_out(wish: Wish, groups: list[Group], held: dict[Tile, int], rng: Random) -> Shape | None:
    """Makes the kan and the calls. Players call a set of honours first, and other sets sooner than runs."""
    called: list[Group] = []
    closed_kans: list[Group] = []
    if wish.kan:
        ready = [group for group in groups if len(group) == 3 and group[0] == group[1] and held[group[0]] == 3]
        if not ready:
            return None
        triplet = rng.choice(ready)
        groups.remove(triplet)
        held[triplet[0]] = 4
        (called if wish.calls and rng.random() < 0.7 else closed_kans).append(triplet + triplet[:1])
    if wish.calls:
        sets = [group for group in groups if len(group) == 3 and (wish.players == 4 or group[0] == group[1])]
        sets.sort(key=lambda group: rng.random() - 0.3 * (group[0] == group[1]) - 0.5 * group[0].is_honour)
        for group in sets[: wish.calls - len(called)]:
            groups.remove(group)
            called.append(group)
        if not called:
            return None
        rng.shuffle(called)
    return Shape(groups, called, closed_kans, held)


def _may_be_yakuman(shape: Shape) -> bool:
    """Errs towards yes: it looks at numbers of tiles, so it covers every way of reading the hand."""
    held = shape.held
    closed = not shape.called
    return (
        (closed and sum([copies >= 3 for copies in held.values()]) >= 4)  # four concealed triplets
        or (closed and len({kind.suit for kind in held}) == 1)  # nine gates
        or all(held.get(dragon, 0) >= 3 for dragon in DRAGONS)
        or sum([held.get(wind, 0) for wind in WINDS]) >= 11
        or all(kind.is_honour for kind in held)
        or all(not kind.is_honour and kind.rank in (1, 9) for kind in held)
        or held.keys() <= _GREENS
    )
