"""Traps: what a table must show for one mistake, or one house rule, to change its count.

Somebody who forgets red fives counts most hands rightly. The trap for that mistake is a red five in the hand.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.tiles import WHITE, Tile
from quizzes.puzzles.counting_methods import Pointing, pointing_table

from .winning import Shape


class Shows(Flag):
    """What a trap can ask to have on the table, besides its own indicator."""

    NOTHING = 0
    CALL = auto()
    KAN = auto()
    LATER_STACK = auto()  # a second indicator, or more
    DOUBLES = auto()  # that indicator comes from doubled dice
    RIICHI = auto()
    OTHERS_URA = auto()  # ura that were turned for another player
    RED = auto()
    TWO_REDS = auto()
    TWIN = auto()  # two identical indicators
    NORTH_ASIDE = auto()
    FLOWER = auto()
    DOTTED = auto()
    NO_KAN = auto()
    KAN_CALLED = auto()
    KAN_CLOSED = auto()
    RED_CONCEALED = auto()
    RED_CALLED = auto()


class Held(NamedTuple):
    """The hand that was drawn, with the figures that a trap needs to choose its indicator."""

    shape: Shape
    marked: dict[Tile, int]  # by kind, how many of the copies are red or dotted
    copies: dict[Tile, int]  # by indicator, how many tiles it points at, those set aside included
    dora: dict[Tile, Tile | None]
    players: int


# Where a trap's indicator lies: any place that counts, the last stack's top or bottom, or the first stack's bottom.
TrapPlace = Literal["", "counting", "last", "last-ura", "ura"]


def points_at_a_tile(held: Held, indicator: Tile) -> bool:
    return held.copies[indicator] > 0


def points_at_a_red(held: Held, indicator: Tile) -> bool:
    return held.dora[indicator] in held.marked


def always(held: Held, indicator: Tile) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Trap:
    shows: Shows = Shows.NOTHING
    place: TrapPlace = ""  # "" if it needs no indicator
    springs: Callable[[Held, Tile], bool] = points_at_a_tile  # whether an indicator would do, with this hand
    among: tuple[Tile, ...] = ()  # the indicators that can spring it, if not all
    holds: tuple[Tile, ...] = ()  # the hand must hold one of these kinds
    least: int = 0  # the fewest dora that it leaves in the hand
    near_misses: float = 0.13  # how often a drill shows its setting with fewer than that
    seeds: Callable[[Tile, int], list[Tile]] | None = None  # for an indicator, the kinds that are taken for dora
    with_three: "Trap | None" = None  # the trap for three players, if it differs


def misreading(points: Pointing, among: tuple[Tile, ...] = (), least: int = 0) -> Trap:
    """The hand holds more of the real dora than of the supposed one, or fewer."""

    def springs(held: Held, indicator: Tile) -> bool:
        supposed = pointing_table(points, held.players)[indicator]
        return held.copies[indicator] != (held.shape.held.get(supposed, 0) if supposed else 0)

    def seeds(indicator: Tile, players: int) -> list[Tile]:
        supposed = pointing_table(points, players)[indicator]
        return [supposed] if supposed and supposed.is_honour else []

    return Trap(place="counting", springs=springs, among=among, least=least, seeds=seeds if among else None)


def _in_a_meld(held: Held, indicator: Tile) -> bool:
    return any(held.dora[indicator] in group for group in held.shape.called)


def _in_a_called_kan(held: Held, indicator: Tile) -> bool:
    return held.copies[indicator] == 4 and (held.dora[indicator],) * 4 in held.shape.called


def _in_a_closed_kan(held: Held, indicator: Tile) -> bool:
    return held.copies[indicator] == 4 and (held.dora[indicator],) * 4 in held.shape.closed_kans


def _in_a_kan(held: Held, indicator: Tile) -> bool:
    return _in_a_called_kan(held, indicator) or _in_a_closed_kan(held, indicator)


# With three players there is no chi, so a dora in a meld is three dora.
_CALLED_SET = Trap(Shows.CALL, "counting", _in_a_meld, least=3, near_misses=0.52)
CALLED_MELD = Trap(Shows.CALL, "counting", _in_a_meld, least=1, with_three=_CALLED_SET)
ANY_KAN = Trap(Shows.KAN, "counting", _in_a_kan, least=4)
CALLED_KAN = Trap(Shows.KAN | Shows.CALL | Shows.KAN_CALLED, "counting", _in_a_called_kan, least=4)
CLOSED_KAN = Trap(Shows.KAN | Shows.KAN_CLOSED, "counting", _in_a_closed_kan, least=4)
KAN_DORA = Trap(Shows.LATER_STACK, "last", least=1)
RED_FIVE = Trap(Shows.RED, least=1)
URA = Trap(Shows.RIICHI, "ura", least=1)
KAN_URA = Trap(Shows.RIICHI | Shows.LATER_STACK, "last-ura", least=1)

_SWITCHED_OFF = {
    "kan_dora": Trap(Shows.LATER_STACK | Shows.KAN, "last"),
    "ura": Trap(Shows.RIICHI, "ura"),
    "kan_ura": Trap(Shows.RIICHI | Shows.LATER_STACK, "last-ura"),
}
_SWITCHED_ON = {
    "kan_dora": KAN_DORA,
    "ura": URA,
    "kan_ura": KAN_URA,
    "dice_doubles": Trap(Shows.LATER_STACK | Shows.DOUBLES, "last", least=1),
    "flowers": Trap(Shows.FLOWER, least=1),
    "dotted_white": Trap(Shows.DOTTED, holds=(WHITE,), least=1),
}


def house_traps(rules: Rules) -> dict[str, Trap]:
    """For each house rule in force that can change a count, by its field in `Rules`, the trap that makes it do so."""
    traps = {}
    for option in rules.changes:
        if option == "reds" and rules.red_fives:
            traps[option] = Trap(Shows.TWO_REDS, least=2) if max(rules.reds) > 1 else RED_FIVE
        elif option == "permanent":
            traps[option] = Trap(holds=rules.permanent, least=1)
        elif option == "kan_ura" and not (rules.ura and rules.kan_dora):
            continue
        elif trap := (_SWITCHED_ON if getattr(rules, option) else _SWITCHED_OFF).get(option):
            traps[option] = trap
    return traps
