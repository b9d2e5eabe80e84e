"""Wrong ways of counting. Each predicts a number, so a wrong answer can be traced back to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from quizzes.mahjong.dora import why_ignored
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import EAST, GREEN, NORTH, RED, SOUTH, WEST, WHITE, Tile, dora_of, loop_of, tile

Pointing = Callable[[Tile, int], Tile | None]  # from a kind of indicator and the number of players to its dora


@cache
def pointing_table(points: Pointing, players: int) -> dict[Tile, Tile | None]:
    """Where each face points, marked ones included, for somebody who reads indicators this way."""
    faces = Rules("online", players=players, dotted_white=True).tile_set
    return {face: points(face.kind, players) for face in faces}


class Sheet:
    """A table laid out to be counted twenty times over, one way after another."""

    def __init__(self, table: Table) -> None:
        hand, rules = table.hand, table.rules
        self.table = table
        self.indicators = self.counting(table.riichi)
        faces = hand.tiles + hand.aside
        self.reds = [each for each in faces if each.marked and each.is_red]
        self.held: dict[Tile | None, int] = {}
        for each in faces:
            kind = each.kind if each.marked else each
            self.held[kind] = self.held.get(kind, 0) + 1
        self.norths_aside = hand.aside.count(NORTH)
        self.bonus = len(hand.aside) + sum([each.marked for each in faces])
        self.bonus += sum(self.held.get(kind, 0) for kind in rules.permanent)
        self.read_with(dora_of)

    def read_with(self, points: Pointing) -> None:
        """From now on, count as somebody who finds the dora this way."""
        self.dora = pointing_table(points, self.table.rules.players)
        self.pointed = [self.dora[each] for each in self.indicators]
        self.total = self.under(self.indicators)

    def counting(self, riichi: bool, stacks: int | None = None) -> list[Tile]:
        """The indicators that count for a player in riichi or not, among the first so many stacks."""
        table = self.table
        return [
            indicator
            for is_ura, row in ((False, table.indicators), (True, table.ura))
            for stack, indicator in enumerate(row[:stacks])
            if not why_ignored(table.rules, riichi, stack, is_ura)
        ]

    def under(self, indicators: Iterable[Tile], points: Pointing | None = None) -> int:
        """The total for somebody who reads these indicators, in this way if one is given."""
        dora = pointing_table(points, self.table.rules.players) if points else self.dora
        return self.bonus + sum([self.held.get(dora[each], 0) for each in indicators])

    def worth(self, face: Tile) -> int:
        """What one tile in the hand is worth."""
        kind = face.kind
        return self.pointed.count(kind) + face.marked + (kind in self.table.rules.permanent)


@dataclass(frozen=True)
class Mistake:
    id: str
    skills: tuple[str, ...]
    count: Callable[[Sheet], int]
    allowed: Callable[[Rules], bool] = lambda rules: True
    points: Pointing | None = None  # for a mistake about which tile is the dora


def _misreading(
    id: str, skills: tuple[str, ...], points: Pointing, allowed: Callable[[Rules], bool] = lambda rules: True
) -> Mistake:
    return Mistake(id, skills, lambda sheet: sheet.under(sheet.indicators, points), allowed, points)


def _except(wrong: dict[Tile, Tile | None]) -> Pointing:
    return lambda kind, players: wrong[kind] if kind in wrong else dora_of(kind, players)


def _before(kind: Tile, players: int) -> Tile:
    loop = loop_of(kind, players)
    return loop[loop.index(kind) - 1]


def _each_kind_once(sheet: Sheet) -> int:
    return sheet.bonus + sum([dora in sheet.held for dora in sheet.pointed])


def _outside_melds(sheet: Sheet) -> int:
    return sheet.total - sum([sheet.worth(each) for meld in sheet.table.hand.melds for each in meld.tiles])


def _kans_as_three(sheet: Sheet) -> int:
    """The tile left out is the least valuable, so a red five is kept."""
    return sheet.total - sum([min(map(sheet.worth, meld.tiles)) for meld in sheet.table.hand.melds if meld.is_kan])


def _has_reds(rules: Rules) -> bool:
    return rules.red_fives > 0


def _has_three(rules: Rules) -> bool:
    return rules.players == 3


MISTAKES = {
    mistake.id: mistake
    for mistake in (
        _misreading("indicator-as-dora", ("basics",), lambda kind, players: kind),
        _misreading("backwards", ("basics",), _before),
        Mistake("kinds-not-tiles", ("basics",), _each_kind_once),
        _misreading("no-wrap", ("wraparound",), _except(dict.fromkeys(map(tile, ["9m", "9p", "9s", "4z", "7z"])))),
        _misreading("wind-order", ("winds",), _except({EAST: WEST, WEST: SOUTH, SOUTH: NORTH})),
        _misreading("honours-chain", ("winds", "dragons"), _except({NORTH: WHITE, RED: EAST})),
        _misreading("dragon-order", ("dragons",), _except({WHITE: RED, RED: GREEN, GREEN: WHITE})),
        Mistake("melds-ignored", ("melds",), _outside_melds),
        Mistake("kan-as-three", ("kan-dora",), _kans_as_three),
        Mistake(
            "kan-indicator-missed",
            ("kan-dora",),
            lambda sheet: sheet.under(sheet.counting(sheet.table.riichi, stacks=1)),
            lambda rules: rules.kan_dora,
        ),
        Mistake("red-missed", ("red-fives",), lambda sheet: sheet.total - len(sheet.reds), _has_reds),
        Mistake(
            "red-indicator-scores",
            ("red-fives",),
            lambda sheet: sheet.total + sum([each.is_red for each in sheet.indicators]),
            _has_reds,
        ),
        Mistake("ura-missed", ("ura-dora",), lambda sheet: sheet.under(sheet.counting(False)), lambda rules: rules.ura),
        Mistake(
            "ura-without-riichi",
            ("ura-dora",),
            lambda sheet: sheet.under(sheet.counting(True)),
            lambda rules: rules.ura,
        ),
        Mistake(
            "double-once",
            ("double-dora",),
            lambda sheet: sheet.under({each.kind for each in sheet.indicators}),
            lambda rules: rules.kan_dora or rules.ura or rules.dice_doubles,
        ),
        Mistake(
            "red-stack-once",
            ("double-dora",),
            lambda sheet: sheet.total - sum([red.kind in sheet.pointed for red in sheet.reds]),
            _has_reds,
        ),
        _misreading("sanma-1m", ("three-player",), _except({tile("1m"): tile("2m")}), _has_three),
        Mistake(
            "north-missed",
            ("three-player",),
            lambda sheet: sheet.total - sheet.norths_aside * (1 + sheet.worth(NORTH)),
            _has_three,
        ),
        Mistake(
            "north-once",
            ("three-player",),
            lambda sheet: sheet.total - sheet.norths_aside * sheet.pointed.count(NORTH),
            _has_three,
        ),
        Mistake(
            "north-in-hand",
            ("three-player",),
            lambda sheet: sheet.total + sheet.held.get(NORTH, 0) - sheet.norths_aside,
            _has_three,
        ),
    )
}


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
    sheet = Sheet(table)
    return {each.id: total for each in mistakes_under(table.rules) if (total := each.count(sheet)) != sheet.total}


def predict_pairs(table: Table, mistakes: Iterable[str]) -> dict[tuple[str, str], int]:
    """What each of these that finds the wrong dora gives together with each mistake in counting it up."""
    sheet = Sheet(table)
    pairs: dict[tuple[str, str], int] = {}
    in_counting = [each for each in mistakes_under(table.rules) if not each.points]
    for first in mistakes:
        if points := MISTAKES[first].points:
            sheet.read_with(points)
            pairs |= {(first, second.id): second.count(sheet) for second in in_counting}
    return pairs
