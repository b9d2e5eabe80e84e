"""Every mistake that the site knows: how it counts, and what a table must show for it to matter."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import (
    DRAGONS,
    EAST,
    GREEN,
    NORTH,
    RED,
    RED_FIVES,
    SOUTH,
    WEST,
    WHITE,
    Tile,
    dora_of,
    loop_of,
    tile,
)

from .counting_methods import Changes, CountingMethod, Marks, Pointing, TableIndex
from .dealer import traps
from .dealer.traps import Shows, Trap
from .mistake import Mistake, Variant

_NINES = (tile("9m"), tile("9p"), tile("9s"))
_FOURS = (tile("4m"), tile("4p"), tile("4s"))


def _misreading(
    id: str, skills: tuple[str, ...], points: Pointing, among: tuple[Tile, ...] = (), least: int = 0, **more: Any
) -> Mistake:
    """A mistake about which tile is the dora. `among` are the indicators that show it, if not all do."""
    return Mistake(id, skills, CountingMethod(points=points), trap=traps.misreading(points, among, least), **more)


def _on_indicators(id: str, points: Pointing, trap: Trap, **more: Any) -> Variant:
    """The variant of a misreading that this trap's indicators show."""

    def shows(index: TableIndex) -> bool:
        turned = [slot for slot in index.live if index.faces[slot] in trap.among]
        return CountingMethod(lambda _: turned, points)(index) != CountingMethod(lambda _: turned)(index)

    return Variant(id, trap, shows, **more)


def _except(wrong: dict[Tile, Tile | None]) -> Pointing:
    return lambda kind, players: wrong[kind] if kind in wrong else dora_of(kind, players)


def _before(kind: Tile, players: int) -> Tile:
    loop = loop_of(kind, players)
    return loop[loop.index(kind) - 1]


_stopping = _except(dict.fromkeys((*_NINES, NORTH, RED)))
_chaining = _except({NORTH: WHITE, RED: EAST})


def _stopping_at(honour: Tile) -> Trap:
    """The hand often holds the next honour of one long chain too, which tells the two mistakes apart."""
    return replace(traps.misreading(_chaining, (honour,), least=1), springs=traps.points_at_a_tile, near_misses=0.24)


def _later_copies(index: TableIndex) -> Changes:
    return {slot: -index.pointed.count(dora) for dora in index.pointed for slot in index.slots.get(dora, ())[1:]}


def _melded_tiles(index: TableIndex) -> Changes:
    return {slot: -index.worth(index.faces[slot]) for slot in index.melded}


def _one_of_each_kan(index: TableIndex) -> Changes:
    """The tile left out is the least valuable, so a red five is kept."""
    kans = [slots for meld, slots in index.melds() if meld.is_kan]
    left_out = [min(reversed(slots), key=lambda slot: index.worth(index.faces[slot])) for slots in kans]
    return {slot: -index.worth(index.faces[slot]) for slot in left_out}


def _indicated_reds(index: TableIndex) -> Changes:
    return {slot: -1 for slot in index.reds if index.faces[slot].kind in index.pointed}


def _every_red(index: TableIndex) -> Changes:
    return dict.fromkeys(index.reds, -1)


def _first_of_each_kind(index: TableIndex) -> list[int]:
    return list({index.faces[slot].kind: slot for slot in reversed(index.live)}.values())


def _as_if_in_riichi(index: TableIndex) -> list[int]:
    return index.counting_slots(riichi=True) if index.table.ura and not index.table.riichi else index.live


def _norths(index: TableIndex, *, aside: bool) -> list[int]:
    return [slot for slot in index.slots.get(NORTH, ()) if (slot in index.aside) == aside]


def _called_or_closed(
    changes: Callable[[TableIndex], Changes], called: Trap, closed_share: float
) -> tuple[Variant, ...]:
    def in_melds(closed: bool) -> Callable[[TableIndex], bool]:
        def shows(index: TableIndex) -> bool:
            slots = [slot for meld, slots in index.melds() if meld.closed == closed for slot in slots]
            return bool(slots) and any(map(changes(index).get, slots))

        return shows

    return (
        Variant("called", called, in_melds(closed=False)),
        Variant("closed-kan", traps.CLOSED_KAN, in_melds(closed=True), needs="kan-dora", share=closed_share),
    )


def _concealed_or_melded(changes: Callable[[TableIndex], Changes], trap: Trap) -> tuple[Variant, ...]:
    concealed = replace(trap, shows=trap.shows | Shows.RED_CONCEALED)
    melded = replace(trap, shows=trap.shows | Shows.CALL | Shows.RED_CALLED)
    return (
        Variant("concealed", concealed, lambda index: any(slot not in index.melded for slot in changes(index))),
        Variant("meld", melded, lambda index: any(slot in index.melded for slot in changes(index)), share=0.5),
    )


def _twins(index: TableIndex, *, in_one_row: bool) -> bool:
    return any(
        index.faces[first].kind == index.faces[second].kind and index.scores(first)
        for first, second in combinations(index.live, 2)
        if ((first < index.first_ura) == (second < index.first_ura)) == in_one_row
    )


def _has_reds(rules: Rules) -> bool:
    return rules.red_fives > 0


def _has_three(rules: Rules) -> bool:
    return rules.players == 3


_INDICATED_RED = Trap(Shows.RED, "counting", traps.points_at_a_red, _FOURS, least=2)

MISTAKES = {
    mistake.id: mistake
    for mistake in (
        _misreading("indicator-as-dora", ("basics",), lambda kind, players: kind),
        _misreading("backwards", ("basics",), _before),
        Mistake(
            "kinds-not-tiles",
            ("basics",),
            CountingMethod(changes=_later_copies),
            trap=Trap(place="counting", springs=lambda held, indicator: held.copies[indicator] > 1, least=2),
        ),
        _misreading(
            "no-wrap",
            ("wraparound",),
            _stopping,
            (*_NINES, NORTH, RED),
            least=1,
            confused_with="basics",
            variants=(
                _on_indicators("nine", _stopping, traps.misreading(_stopping, _NINES, least=1)),
                _on_indicators("north", _stopping, _stopping_at(NORTH), needs="winds"),
                _on_indicators("red", _stopping, _stopping_at(RED), needs="dragons"),
            ),
        ),
        _misreading("wind-order", ("winds",), _except({EAST: WEST, WEST: SOUTH, SOUTH: NORTH}), (EAST, SOUTH, WEST)),
        _misreading(
            "honours-chain",
            ("winds", "dragons"),
            _chaining,
            (NORTH, RED),
            variants=(
                _on_indicators("north", _chaining, traps.misreading(_chaining, (NORTH,)), skill="winds"),
                _on_indicators("red", _chaining, traps.misreading(_chaining, (RED,)), skill="dragons", needs="dragons"),
            ),
        ),
        _misreading(
            "dragon-order",
            ("dragons",),
            _except({WHITE: RED, RED: GREEN, GREEN: WHITE}),
            DRAGONS,
            confused_with="basics",
        ),
        Mistake(
            "melds-ignored",
            ("melds",),
            CountingMethod(changes=_melded_tiles),
            trap=traps.CALLED_MELD,
            variants=_called_or_closed(_melded_tiles, traps.CALLED_MELD, closed_share=0.2),
        ),
        Mistake(
            "kan-as-three",
            ("kan-dora",),
            CountingMethod(changes=_one_of_each_kan),
            trap=traps.ANY_KAN,
            variants=_called_or_closed(_one_of_each_kan, traps.CALLED_KAN, closed_share=1),
            without_kan_dora="melds",
        ),
        Mistake(
            "kan-indicator-missed",
            ("kan-dora",),
            CountingMethod(
                reads=lambda index: [slot for slot in index.live if slot in (index.first_indicator, index.first_ura)]
            ),
            lambda rules: rules.kan_dora,
            trap=traps.KAN_DORA,
            variants=(
                Variant(
                    "own-kan",
                    replace(traps.KAN_DORA, shows=Shows.LATER_STACK | Shows.KAN),
                    lambda index: index.table.hand.kans > 0,
                ),
                Variant(
                    "others-kan",
                    replace(traps.KAN_DORA, shows=Shows.LATER_STACK | Shows.NO_KAN),
                    lambda index: index.table.hand.kans == 0,
                ),
            ),
        ),
        Mistake(
            "red-missed",
            ("red-fives",),
            CountingMethod(changes=_every_red),
            _has_reds,
            trap=traps.RED_FIVE,
            variants=_concealed_or_melded(_every_red, traps.RED_FIVE),
        ),
        Mistake(
            "red-indicator-scores",
            ("red-fives",),
            CountingMethod(changes=lambda index: {slot: 1 for slot in index.live if index.faces[slot].is_red}),
            _has_reds,
            trap=Trap(place="counting", springs=traps.always, among=RED_FIVES),
        ),
        Mistake(
            "ura-missed",
            ("ura-dora",),
            CountingMethod(reads=lambda index: [slot for slot in index.live if slot < index.first_ura]),
            lambda rules: rules.ura,
            trap=traps.URA,
            variants=(
                Variant("first", traps.URA, lambda index: index.scores(index.first_ura)),
                Variant(
                    "kan-ura",
                    traps.KAN_URA,
                    lambda index: any(index.scores(slot) for slot in index.live if slot > index.first_ura),
                    allowed=lambda rules: rules.kan_ura and rules.kan_dora,
                    share=0.4,
                ),
            ),
        ),
        Mistake(
            "ura-without-riichi",
            ("ura-dora",),
            CountingMethod(reads=_as_if_in_riichi),
            lambda rules: rules.ura,
            trap=Trap(Shows.OTHERS_URA, "ura"),
        ),
        Mistake(
            "double-once",
            ("double-dora",),
            CountingMethod(reads=_first_of_each_kind),
            lambda rules: rules.kan_dora or rules.ura or rules.dice_doubles,
            trap=Trap(Shows.TWIN, "counting", least=2),
            variants=(
                Variant(
                    "one-row",
                    Trap(Shows.TWIN | Shows.LATER_STACK, "counting", least=2),
                    lambda index: _twins(index, in_one_row=True),
                    allowed=lambda rules: rules.kan_dora or rules.dice_doubles,
                ),
                Variant(
                    "across",
                    Trap(Shows.TWIN | Shows.RIICHI, "counting", least=2),
                    lambda index: _twins(index, in_one_row=False),
                    allowed=lambda rules: rules.ura,
                ),
            ),
        ),
        Mistake(
            "red-stack-once",
            ("double-dora",),
            CountingMethod(changes=_indicated_reds),
            _has_reds,
            trap=_INDICATED_RED,
            variants=_concealed_or_melded(_indicated_reds, _INDICATED_RED),
        ),
        _misreading(
            "sanma-1m", ("three-player",), _except({tile("1m"): tile("2m")}), (tile("1m"),), least=2, allowed=_has_three
        ),
        Mistake(
            "north-missed",
            ("three-player",),
            CountingMethod(changes=lambda index: dict.fromkeys(_norths(index, aside=True), -1 - index.worth(NORTH))),
            _has_three,
            trap=Trap(Shows.NORTH_ASIDE, least=1),
        ),
        Mistake(
            "north-once",
            ("three-player",),
            CountingMethod(
                changes=lambda index: dict.fromkeys(_norths(index, aside=True), -index.pointed.count(NORTH))
            ),
            _has_three,
            trap=Trap(Shows.NORTH_ASIDE, "counting", traps.always, (WEST,), least=2),
        ),
        Mistake(
            "north-in-hand",
            ("three-player",),
            CountingMethod(changes=lambda index: dict.fromkeys(_norths(index, aside=False), 1)),
            _has_three,
            trap=Trap(holds=(NORTH,)),
            credited_in=("three-player", "house-rules"),
        ),
    )
}


def trap_for(mistake: str, rules: Rules, variant: str = "") -> Trap:
    """What a table must show for this mistake to change its count, in one variant if it is given."""
    trap = (MISTAKES[mistake].variant(variant) or MISTAKES[mistake]).trap
    return trap.with_three if trap.with_three and rules.players == 3 else trap


def mistakes_under(rules: Rules) -> tuple[Mistake, ...]:
    """Those that these rules leave room for. The rest are neither tested nor suggested."""
    return tuple(mistake for mistake in MISTAKES.values() if mistake.allowed(rules))


def marks(table: Table, mistake: str = "") -> Marks:
    """The worth that this mistake gives to each tile, or without one the true worth."""
    return (MISTAKES[mistake].count if mistake else CountingMethod()).marks(TableIndex(table))
