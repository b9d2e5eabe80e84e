"""Wrong ways of counting. Each predicts a number, so a wrong answer can be traced back to it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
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

from .dealer import traps
from .dealer.traps import Shows, Trap
from .mistake import Mistake, Variant, aim
from .sheet import Changes, CountingMethod, Marks, Pointing, Sheet, pointing_table

__all__ = [
    "MISTAKES",
    "Mistake",
    "Pointing",
    "Sheet",
    "aim",
    "forms_shown",
    "marks",
    "mistakes_under",
    "pointing_table",
    "predict",
    "predict_pairs",
]

_NINES = (tile("9m"), tile("9p"), tile("9s"))
_FOURS = (tile("4m"), tile("4p"), tile("4s"))


def _misreading(
    id: str, skills: tuple[str, ...], points: Pointing, among: tuple[Tile, ...] = (), least: int = 0, **more: Any
) -> Mistake:
    """A mistake about which tile is the dora. `among` are the indicators that show it, if not all do."""
    return Mistake(
        id, skills, CountingMethod(points=points), points=points, trap=traps.misreading(points, among, least), **more
    )


def _on_indicators(id: str, points: Pointing, trap: Trap, **more: Any) -> Variant:
    """The form of a misreading that this trap's indicators show."""

    def shows(sheet: Sheet) -> bool:
        turned = [face for face in sheet.indicators if face in trap.among]
        return bool(turned) and sheet.under(turned, points) != sheet.under(turned)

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


def _later_copies(sheet: Sheet) -> Changes:
    return {slot: -sheet.pointed.count(dora) for dora in sheet.pointed for slot in sheet.slots.get(dora, ())[1:]}


def _melded_tiles(sheet: Sheet) -> Changes:
    return {slot: -sheet.worth(sheet.faces[slot]) for slot in sheet.melded}


def _one_of_each_kan(sheet: Sheet) -> Changes:
    """The tile left out is the least valuable, so a red five is kept."""
    if not sheet.melded:
        return {}
    kans = [slots for meld, slots in sheet.melds() if meld.is_kan]
    left_out = [min(reversed(slots), key=lambda slot: sheet.worth(sheet.faces[slot])) for slots in kans]
    return {slot: -sheet.worth(sheet.faces[slot]) for slot in left_out}


def _indicated_reds(sheet: Sheet) -> Changes:
    return {slot: -1 for slot in sheet.reds if sheet.faces[slot].kind in sheet.pointed}


def _every_red(sheet: Sheet) -> Changes:
    return dict.fromkeys(sheet.reds, -1)


def _first_of_each_kind(sheet: Sheet) -> list[int]:
    if len(sheet.live) == 1:
        return sheet.live
    return list({sheet.faces[slot].kind: slot for slot in reversed(sheet.live)}.values())


def _as_if_in_riichi(sheet: Sheet) -> list[int]:
    return sheet.counting_slots(riichi=True) if sheet.table.ura and not sheet.table.riichi else sheet.live


def _norths(sheet: Sheet, *, aside: bool) -> list[int]:
    return [slot for slot in sheet.slots.get(NORTH, ()) if (slot in sheet.aside) == aside]


def _called_or_closed(changes: Callable[[Sheet], Changes], called: Trap, closed_share: float) -> tuple[Variant, ...]:
    def in_melds(closed: bool) -> Callable[[Sheet], bool]:
        def shows(sheet: Sheet) -> bool:
            slots = [slot for meld, slots in sheet.melds() if meld.closed == closed for slot in slots]
            return bool(slots) and any(map(changes(sheet).get, slots))

        return shows

    return (
        Variant("called", called, in_melds(closed=False)),
        Variant("closed-kan", traps.CLOSED_KAN, in_melds(closed=True), needs="kan-dora", share=closed_share),
    )


def _concealed_or_melded(changes: Callable[[Sheet], Changes], trap: Trap) -> tuple[Variant, ...]:
    concealed = replace(trap, shows=trap.shows | Shows.RED_CONCEALED)
    melded = replace(trap, shows=trap.shows | Shows.CALL | Shows.RED_CALLED)
    return (
        Variant("concealed", concealed, lambda sheet: any(slot not in sheet.melded for slot in changes(sheet))),
        Variant("meld", melded, lambda sheet: any(slot in sheet.melded for slot in changes(sheet)), share=0.5),
    )


def _twins(sheet: Sheet, *, in_one_row: bool) -> bool:
    return any(
        sheet.faces[first].kind == sheet.faces[second].kind and sheet.scores(first)
        for first, second in combinations(sheet.live, 2)
        if ((first < sheet.first_ura) == (second < sheet.first_ura)) == in_one_row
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
            told_from="backwards",
            forms=(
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
            forms=(
                _on_indicators("north", _chaining, traps.misreading(_chaining, (NORTH,)), skill="winds"),
                _on_indicators("red", _chaining, traps.misreading(_chaining, (RED,)), skill="dragons", needs="dragons"),
            ),
        ),
        _misreading(
            "dragon-order",
            ("dragons",),
            _except({WHITE: RED, RED: GREEN, GREEN: WHITE}),
            DRAGONS,
            told_from="backwards",
        ),
        Mistake(
            "melds-ignored",
            ("melds",),
            CountingMethod(changes=_melded_tiles),
            trap=traps.CALLED_MELD,
            forms=_called_or_closed(_melded_tiles, traps.CALLED_MELD, closed_share=0.2),
        ),
        Mistake(
            "kan-as-three",
            ("kan-dora",),
            CountingMethod(changes=_one_of_each_kan),
            trap=traps.ANY_KAN,
            forms=_called_or_closed(_one_of_each_kan, traps.CALLED_KAN, closed_share=1),
            without_kan_dora="melds",
        ),
        Mistake(
            "kan-indicator-missed",
            ("kan-dora",),
            CountingMethod(
                reads=lambda sheet: [slot for slot in sheet.live if slot in (sheet.first_indicator, sheet.first_ura)]
            ),
            lambda rules: rules.kan_dora,
            trap=traps.KAN_DORA,
            forms=(
                Variant(
                    "own-kan",
                    replace(traps.KAN_DORA, shows=Shows.LATER_STACK | Shows.KAN),
                    lambda sheet: sheet.table.hand.kans > 0,
                ),
                Variant(
                    "others-kan",
                    replace(traps.KAN_DORA, shows=Shows.LATER_STACK | Shows.NO_KAN),
                    lambda sheet: sheet.table.hand.kans == 0,
                ),
            ),
        ),
        Mistake(
            "red-missed",
            ("red-fives",),
            CountingMethod(changes=_every_red),
            _has_reds,
            trap=traps.RED_FIVE,
            forms=_concealed_or_melded(_every_red, traps.RED_FIVE),
        ),
        Mistake(
            "red-indicator-scores",
            ("red-fives",),
            CountingMethod(changes=lambda sheet: {slot: 1 for slot in sheet.live if sheet.faces[slot].is_red}),
            _has_reds,
            trap=Trap(place="counting", springs=traps.always, among=RED_FIVES),
        ),
        Mistake(
            "ura-missed",
            ("ura-dora",),
            CountingMethod(reads=lambda sheet: [slot for slot in sheet.live if slot < sheet.first_ura]),
            lambda rules: rules.ura,
            trap=traps.URA,
            forms=(
                Variant("first", traps.URA, lambda sheet: sheet.scores(sheet.first_ura)),
                Variant(
                    "kan-ura",
                    traps.KAN_URA,
                    lambda sheet: any(sheet.scores(slot) for slot in sheet.live if slot > sheet.first_ura),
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
            forms=(
                Variant(
                    "one-row",
                    Trap(Shows.TWIN | Shows.LATER_STACK, "counting", least=2),
                    lambda sheet: _twins(sheet, in_one_row=True),
                    allowed=lambda rules: rules.kan_dora or rules.dice_doubles,
                ),
                Variant(
                    "across",
                    Trap(Shows.TWIN | Shows.RIICHI, "counting", least=2),
                    lambda sheet: _twins(sheet, in_one_row=False),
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
            forms=_concealed_or_melded(_indicated_reds, _INDICATED_RED),
        ),
        _misreading(
            "sanma-1m", ("three-player",), _except({tile("1m"): tile("2m")}), (tile("1m"),), least=2, allowed=_has_three
        ),
        Mistake(
            "north-missed",
            ("three-player",),
            CountingMethod(changes=lambda sheet: dict.fromkeys(_norths(sheet, aside=True), -1 - sheet.worth(NORTH))),
            _has_three,
            trap=Trap(Shows.NORTH_ASIDE, least=1),
        ),
        Mistake(
            "north-once",
            ("three-player",),
            CountingMethod(
                changes=lambda sheet: dict.fromkeys(_norths(sheet, aside=True), -sheet.pointed.count(NORTH))
            ),
            _has_three,
            trap=Trap(Shows.NORTH_ASIDE, "counting", traps.always, (WEST,), least=2),
        ),
        Mistake(
            "north-in-hand",
            ("three-player",),
            CountingMethod(changes=lambda sheet: dict.fromkeys(_norths(sheet, aside=False), 1)),
            _has_three,
            trap=Trap(holds=(NORTH,)),
            credited_in=("three-player", "house-rules"),
        ),
    )
}
TRAPS = {mistake.id: mistake.trap for mistake in MISTAKES.values()}


def trap_for(mistake: str, rules: Rules, form: str = "") -> Trap:
    """What a table must show for this mistake to change its count, in one form if it is given."""
    trap = (MISTAKES[mistake].form(form) or MISTAKES[mistake]).trap
    return trap.with_three if trap.with_three and rules.players == 3 else trap


@lru_cache(maxsize=512)
def mistakes_under(rules: Rules) -> tuple[Mistake, ...]:
    """Those that these rules leave room for. The rest are neither tested nor suggested."""
    return tuple(mistake for mistake in MISTAKES.values() if mistake.allowed(rules))


def predict(table: Table) -> dict[str, int]:
    """Each mistake that would change this table's count, with the number that it gives.

    >>> from quizzes.mahjong.table import read_table
    >>> predict(read_table({"hand": "234678m345p11678s", "indicators": "9s"}))
    {'indicator-as-dora': 0, 'backwards': 1, 'kinds-not-tiles': 1, 'no-wrap': 0}
    """
    return predict_on(Sheet(table))


def predict_on(sheet: Sheet) -> dict[str, int]:
    """`predict`, for a table that is already laid out."""
    in_force = mistakes_under(sheet.table.rules)
    return {mistake.id: total for mistake in in_force if (total := mistake.count(sheet)) != sheet.total}


def predict_pairs(table: Table, mistakes: Iterable[str]) -> dict[tuple[str, str], int]:
    """What each of these that finds the wrong dora gives together with each mistake in counting it up."""
    return predict_pairs_on(Sheet(table), mistakes, [mistake.id for mistake in mistakes_under(table.rules)])


def predict_pairs_on(sheet: Sheet, firsts: Iterable[str], seconds: Iterable[str]) -> dict[tuple[str, str], int]:
    """`predict_pairs`, for a table that is already laid out, and only with some mistakes in counting."""
    in_counting = [MISTAKES[second] for second in seconds if not MISTAKES[second].points]
    pairs: dict[tuple[str, str], int] = {}
    for first in firsts:
        if in_counting and (points := MISTAKES[first].points):
            misread = sheet.misread(points)
            for second in in_counting:
                pairs[first, second.id] = second.count(misread)
    return pairs


def marks(table: Table, mistake: str = "") -> Marks:
    """The worth that this mistake gives to each tile, or without one the true worth."""
    way = MISTAKES[mistake].count if mistake else CountingMethod()
    if not isinstance(way, CountingMethod):
        raise TypeError(f"{mistake} gives only a total")
    return way.marks(Sheet(table))


def forms_shown(table: Table, mistake: str) -> tuple[str, ...]:
    """The forms in which this mistake changes the count. None if it does not, or if it has only one."""
    sheet, found = Sheet(table), MISTAKES[mistake]
    return found.forms_on(sheet) if found.count(sheet) != sheet.total else ()
