"""What a table must show for one mistake, or one house rule, to change its count."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import Literal, NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.tiles import DRAGONS, NORTH, RED, RED_FIVES, WEST, WHITE, WINDS, Tile, tile
from quizzes.puzzles.mistakes import MISTAKES, pointing_table

from .winning import Shape


class Shows(Flag):
    """Things on a table besides its indicators."""

    NOTHING = 0
    CALL = auto()
    KAN = auto()
    LATER_STACK = auto()
    DOUBLES = auto()
    RIICHI = auto()
    OTHERS_URA = auto()
    RED = auto()
    TWO_REDS = auto()
    TWIN = auto()
    NORTH_ASIDE = auto()
    FLOWER = auto()
    DOTTED = auto()


class Held(NamedTuple):
    """A hand as a trap sees it."""

    shape: Shape
    marked: dict[Tile, int]  # by kind, how many of the copies are red or dotted
    copies: dict[Tile, int]  # by indicator, how many tiles it points at, those set aside included
    dora: dict[Tile, Tile | None]
    players: int


# Where a trap's indicator lies: any place that counts, the last stack's top or bottom, or the first stack's bottom.
Place = Literal["", "counting", "last", "last-ura", "ura"]


@dataclass(frozen=True, eq=False)
class Trap:
    shows: Shows = Shows.NOTHING
    place: Place = ""
    springs: Callable[[Held, Tile], bool] = lambda held, indicator: held.copies[indicator] > 0
    among: tuple[Tile, ...] = ()  # the indicators that can spring it, if not all
    holds: tuple[Tile, ...] = ()  # the hand must hold one of these kinds
    least: int = 0  # the fewest dora that it leaves in the hand
    near_misses: float = 0.13  # how often a drill shows its setting with fewer than that
    seeds: Callable[[Tile, int], list[Tile]] | None = (
        None  # for an indicator, the kinds that the mistake takes for dora
    )


def _misreading(mistake: str, among: tuple[Tile, ...] = (), least: int = 0) -> Trap:
    """The hand holds more of the real dora than of the supposed one, or fewer."""
    points = MISTAKES[mistake].points
    assert points

    def springs(held: Held, indicator: Tile) -> bool:
        supposed = pointing_table(points, held.players)[indicator]
        return held.copies[indicator] != (held.shape.held.get(supposed, 0) if supposed else 0)

    def seeds(indicator: Tile, players: int) -> list[Tile]:
        supposed = pointing_table(points, players)[indicator]
        return [supposed] if supposed and supposed.is_honour else []

    return Trap(place="counting", springs=springs, among=among, least=least, seeds=seeds if among else None)


def _in_a_meld(held: Held, indicator: Tile) -> bool:
    return any(held.dora[indicator] in group for group in held.shape.called)


def _in_a_kan(held: Held, indicator: Tile) -> bool:
    return held.copies[indicator] == 4 and (held.dora[indicator],) * 4 in held.shape.called + held.shape.closed_kans


def _always(held: Held, indicator: Tile) -> bool:
    return True


_LOOP_ENDS = (tile("9m"), tile("9p"), tile("9s"), NORTH, RED)
_FOURS = (tile("4m"), tile("4p"), tile("4s"))

TRAPS = {
    "indicator-as-dora": _misreading("indicator-as-dora"),
    "backwards": _misreading("backwards"),
    "kinds-not-tiles": Trap(place="counting", springs=lambda held, indicator: held.copies[indicator] > 1, least=2),
    "no-wrap": _misreading("no-wrap", _LOOP_ENDS, least=1),
    "wind-order": _misreading("wind-order", WINDS[:3]),
    "honours-chain": _misreading("honours-chain", (NORTH, RED)),
    "dragon-order": _misreading("dragon-order", DRAGONS),
    "melds-ignored": Trap(Shows.CALL, "counting", _in_a_meld, least=1),
    "kan-as-three": Trap(Shows.KAN, "counting", _in_a_kan, least=4),
    "kan-indicator-missed": Trap(Shows.LATER_STACK, "last", least=1),
    "red-missed": Trap(Shows.RED, least=1),
    "red-indicator-scores": Trap(place="counting", springs=_always, among=RED_FIVES),
    "ura-missed": Trap(Shows.RIICHI, "ura", least=1),
    "ura-without-riichi": Trap(Shows.OTHERS_URA, "ura"),
    "double-once": Trap(Shows.TWIN, "counting", least=2),
    "red-stack-once": Trap(
        Shows.RED, "counting", lambda held, indicator: held.dora[indicator] in held.marked, _FOURS, least=2
    ),
    "sanma-1m": _misreading("sanma-1m", (tile("1m"),), least=2),
    "north-missed": Trap(Shows.NORTH_ASIDE, least=1),
    "north-once": Trap(Shows.NORTH_ASIDE, "counting", _always, (WEST,), least=2),
    "north-in-hand": Trap(holds=(NORTH,)),
}

_CALLED_SET = replace(TRAPS["melds-ignored"], least=3, near_misses=0.52)


def trap_for(mistake: str, rules: Rules) -> Trap:
    """With three players there is no chi, so a dora in a meld is three dora."""
    return _CALLED_SET if mistake == "melds-ignored" and rules.players == 3 else TRAPS[mistake]


_SWITCHED_OFF = {
    "kan_dora": Trap(Shows.LATER_STACK | Shows.KAN, "last"),
    "ura": Trap(Shows.RIICHI, "ura"),
    "kan_ura": Trap(Shows.RIICHI | Shows.LATER_STACK, "last-ura"),
}
_SWITCHED_ON = {
    "kan_dora": TRAPS["kan-indicator-missed"],
    "ura": TRAPS["ura-missed"],
    "kan_ura": Trap(Shows.RIICHI | Shows.LATER_STACK, "last-ura", least=1),
    "dice_doubles": Trap(Shows.LATER_STACK | Shows.DOUBLES, "last", least=1),
    "flowers": Trap(Shows.FLOWER, least=1),
    "dotted_white": Trap(Shows.DOTTED, holds=(WHITE,), least=1),
}


def house_traps(rules: Rules) -> dict[str, Trap]:
    """For each house rule in force that can change a count, by its field in `Rules`, the trap that makes it do so."""
    traps = {}
    for option in rules.changes:
        if option == "reds" and rules.red_fives:
            traps[option] = Trap(Shows.TWO_REDS, least=2) if max(rules.reds) > 1 else TRAPS["red-missed"]
        elif option == "permanent":
            traps[option] = Trap(holds=rules.permanent, least=1)
        elif option == "kan_ura" and not (rules.ura and rules.kan_dora):
            continue
        elif trap := (_SWITCHED_ON if getattr(rules, option) else _SWITCHED_OFF).get(option):
            traps[option] = trap
    return traps
