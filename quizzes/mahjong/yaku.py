"""Yaku, han and fu. This is the only module that calls the `mahjong` package; the dora in it are our own count."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Literal, NamedTuple

from mahjong.hand_calculating.fu import FuCalculator, FuDetail
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.hand_calculating.scores import Aotenjou, ScoresCalculator, ScoresResult
from mahjong.meld import Meld as PackageMeld

from .dora import count
from .errors import Illegal, Malformed
from .hands import Hand, Meld
from .notation import read_tiles
from .points import YAKUMAN, Limit, Payment, base_points, limit_of, pay
from .rules import DEFAULT_RULES, Rules
from .table import Table, load_table, read_field, read_switch
from .tiles import EAST, KINDS, NORTH, SOUTH, WINDS, Tile

Doubt = Literal["thirteen-han", "double-yakuman"]

LUCK = ("ippatsu", "double-riichi", "replacement-tile", "robbed-kan", "last-tile")

_INDEX = {kind: index for index, kind in enumerate(KINDS)}
_WIND_LETTERS = dict(zip("eswn", WINDS, strict=True))
_DOUBLE_FOR_SOME = {"Kokushi Musou Juusanmen Matchi", "Daburu Chuuren Poutou", "Suu Ankou Tanki", "Dai Suushii"}


@dataclass(frozen=True)
class Win:
    """How a hand was won. `luck` holds those of `LUCK` that applied."""

    tile: Tile
    tsumo: bool = False
    seat: Tile = SOUTH
    round: Tile = EAST
    luck: frozenset[str] = frozenset()

    @property
    def by_dealer(self) -> bool:
        return self.seat == EAST

    def query(self, minimum: int = 1) -> dict[str, str]:
        """The win as `/explain/` takes it, and as `read_win` reads it back."""
        switches = ["tsumo"] if self.tsumo else []
        switches += [name for name in LUCK if name in self.luck]
        query = {"win": str(self.tile), "seat": str(self.seat), "round": str(self.round)} | dict.fromkeys(switches, "1")
        return query if minimum == 1 else query | {"minimum": str(minimum)}


class Yaku(NamedTuple):
    name: str  # the package's English name, which serves as its code
    han: int


class FuPart(NamedTuple):
    reason: str  # the package's code, or "closed_ron" or "seven_pairs", which it counts within its "base"
    fu: int


@dataclass(frozen=True)
class Score:
    """What a complete hand is worth. `dora` is what it holds, whether or not that is added."""

    yaku: tuple[Yaku, ...]
    yakuman: bool  # a true one, not a counted one
    fu: int
    dora: int
    rules: Rules
    fu_parts: tuple[FuPart, ...] = ()  # `fu` is their sum, rounded up

    @property
    def yaku_han(self) -> int:
        return sum(yaku.han for yaku in self.yaku)

    def can_win(self, minimum: int = 1) -> bool:
        """Dora are not a yaku: they never meet a minimum of one or two han."""
        return self.yaku_han >= minimum

    @property
    def adds_dora(self) -> bool:
        """A true yakuman adds no dora, except under no-limit scoring."""
        return self.can_win() and (not self.yakuman or self.rules.thirteen_han == "no-limit")

    @property
    def han(self) -> int:
        return self.yaku_han + (self.dora if self.adds_dora else 0)

    @property
    def limit(self) -> Limit:
        return "yakuman" if self.yakuman and not self.adds_dora else limit_of(self.han, self.rules)

    @property
    def base(self) -> int:
        """Its base points."""
        if self.yakuman and not self.adds_dora:
            return YAKUMAN * (len(self.yaku) if self.rules.yakuman_add_up else 1)
        return base_points(self.han, self.fu, self.rules)

    def payment(self, win: Win) -> Payment:
        return pay(self.base, dealer=win.by_dealer, tsumo=win.tsumo, players=self.rules.players)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Each rule that the payment rests on, and that we could not confirm or that tables differ on."""
        if self.limit == "unknown":
            return ("thirteen-han",)
        may_double = self.rules.yakuman_add_up and any(yaku.name in _DOUBLE_FOR_SOME for yaku in self.yaku)
        return ("double-yakuman",) if may_double and not self.adds_dora else ()


def score(table: Table, win: Win, dora: int | None = None) -> Score | None:
    """The yaku of a hand won this way, or None if it is not complete. A complete hand may have no yaku.

    `dora` takes the place of the true count: with 0 it is the same hand without its dora.
    """
    if table.hand.size != 14:
        return None
    _check(table, win)
    dora = count(table).total if dora is None else dora
    copies: Counter[Tile] = Counter()

    def number(tile: Tile) -> int:
        copies[tile.kind] += 1
        return _INDEX[tile.kind] * 4 + copies[tile.kind] - 1

    concealed = list(map(number, table.hand.concealed))
    melds = [PackageMeld(_meld_type(meld), list(map(number, meld.tiles)), not meld.closed) for meld in table.hand.melds]
    result = HandCalculator.estimate_hand_value(
        concealed + [copy for meld in melds for copy in meld.tiles],
        next(copy for copy in concealed if copy // 4 == _INDEX[win.tile.kind]),
        melds,
        config=_config(table, win),
        scores_calculator_factory=_calculator(table.rules, dora),
    )
    if result.error == HandCalculator.ERR_HAND_NOT_WINNING:
        return None
    found, fu, is_open = result.yaku or [], result.fu or 0, table.hand.is_open
    named = tuple(Yaku(yaku.name, yaku.han_open if is_open and yaku.han_open else yaku.han_closed) for yaku in found)
    yakuman = any(yaku.is_yakuman for yaku in found)
    parts = _fu_parts(result.fu_details or [], table.rules)
    if FuPart(FuCalculator.DOUBLE_VALUED_PAIR, 2) in parts:  # the package always gives that pair 4
        fu = ceil(sum(part.fu for part in parts) / 10) * 10
    return Score(named, yakuman, fu, dora, table.rules, parts)


def _fu_parts(details: list[FuDetail], rules: Rules) -> tuple[FuPart, ...]:
    """The package's parts with the base first, and a pair of double winds as these rules have it."""
    parts: list[FuPart] = []
    for reason, fu in ((detail["reason"], detail["fu"]) for detail in details):
        if reason != FuCalculator.BASE:
            parts.append(FuPart(reason, rules.double_wind_fu if reason == FuCalculator.DOUBLE_VALUED_PAIR else fu))
        elif fu == 30:
            parts[:0] = FuPart(reason, 20), FuPart("closed_ron", 10)
        else:
            parts.insert(0, FuPart("seven_pairs" if fu == 25 else reason, fu))
    return tuple(parts)


def read_won_table(query: Mapping[str, str], rules: Rules = DEFAULT_RULES) -> tuple[Table, Win | None]:
    """The checked table and how it was won. A winning tile that lies apart from the hand is put into it."""
    table, win = load_table(query, rules), read_win(query)
    if win and lies_apart(win.tile, table.hand, query):
        table = replace(table, hand=replace(table.hand, concealed=(*table.hand.concealed, win.tile)))
    table.check()
    return table, win


def lies_apart(tile: Tile, hand: Hand, query: Mapping[str, str]) -> bool:
    """Whether the winning tile is still to be added. Thirteen tiles wait for it, unless the query says they have it."""
    if hand.size == 13 and not read_field(query, "win-in-hand", read_switch):
        return True
    return 0 < hand.size < 14 and not _holds(hand, tile)


def _holds(hand: Hand, tile: Tile) -> bool:
    """A plain five may stand for a red one that is held, but a red one names a dora, so it must be there."""
    return any(tile in (held, held.kind) for held in hand.concealed)


def read_win(query: Mapping[str, str]) -> Win | None:
    """How the query says that the hand was won, or None if it names no winning tile."""
    tiles = read_field(query, "win", read_tiles)
    if not tiles:
        return None
    if len(tiles) > 1:
        raise Malformed("one-winning-tile", "win")
    return Win(
        tiles[0],
        read_field(query, "tsumo", read_switch),
        read_field(query, "seat", read_wind) or SOUTH,
        read_field(query, "round", read_wind) or EAST,
        frozenset(name for name in LUCK if read_field(query, name, read_switch)),
    )


def read_minimum(query: Mapping[str, str]) -> int:
    """The han of yaku that a hand needs."""
    text = query.get("minimum", "").strip() or "1"
    if text not in ("1", "2"):
        raise Malformed("not-a-minimum", "minimum")
    return int(text)


def read_wind(text: str) -> Tile | None:
    if wind := _WIND_LETTERS.get(text.strip().lower()):
        return wind
    tiles = read_tiles(text)
    if len(tiles) > 1 or not set(tiles) <= set(WINDS):
        raise Malformed("not-a-wind", text=text[:20])
    return tiles[0] if tiles else None


def _check(table: Table, win: Win) -> None:
    if not _holds(table.hand, win.tile):
        raise Illegal("winning-tile-not-held", "win", tile=win.tile)
    if table.rules.players == 3 and win.seat == NORTH:
        raise Illegal("no-north-seat", "seat")
    if win.luck & {"ippatsu", "double-riichi"} and not table.riichi:
        raise Illegal("needs-riichi", "riichi")
    if "replacement-tile" in win.luck:
        _check_replacement(table.hand, win)
    if "robbed-kan" in win.luck and win.tsumo:
        raise Illegal("robbed-needs-ron", "robbed-kan")
    if "robbed-kan" in win.luck and [tile.kind for tile in table.tiles].count(win.tile.kind) > 1:
        raise Illegal("robbed-fifth-copy", "robbed-kan", tile=win.tile.kind)
    if "last-tile" in win.luck and win.luck & {"replacement-tile", "robbed-kan"}:
        raise Illegal("last-tile-and-kan", "last-tile")


def _check_replacement(hand: Hand, win: Win) -> None:
    if not (win.tsumo and (hand.kans or hand.aside)):
        raise Illegal("replacement-needs-kan", "replacement-tile")
    # It may have been a flower's replacement, and no rule that we know says whether a flower ends ippatsu.
    if "ippatsu" in win.luck and not any(tile.is_flower for tile in hand.aside):
        raise Illegal("north-ends-ippatsu" if hand.aside else "kan-ends-ippatsu", "ippatsu")


def _meld_type(meld: Meld) -> str:
    return PackageMeld.KAN if meld.is_kan else PackageMeld.CHI if meld.is_run else PackageMeld.PON


def _config(table: Table, win: Win) -> HandConfig:
    """A new one each time: the package writes its results into the config."""
    return HandConfig(
        is_tsumo=win.tsumo,
        is_riichi=table.riichi,
        is_ippatsu="ippatsu" in win.luck and table.rules.ippatsu,
        is_daburu_riichi="double-riichi" in win.luck,
        is_rinshan="replacement-tile" in win.luck,
        is_chankan="robbed-kan" in win.luck,
        is_haitei="last-tile" in win.luck and win.tsumo,
        is_houtei="last-tile" in win.luck and not win.tsumo,
        player_wind=_INDEX[win.seat],
        round_wind=_INDEX[win.round],
        options=OptionalRules(has_open_tanyao=True, has_double_yakuman=False, is_three_player=table.rules.players == 3),
    )


class _Forgiving(list[Any]):
    def remove(self, value: Any) -> None:
        if value in self:
            super().remove(value)


class _NoLimit(Aotenjou):
    """The package drops the yaku that a yakuman includes, and fails where two yakuman include the same one."""

    @staticmethod
    def aotenjou_filter_yaku(hand_yaku: Any, config: HandConfig) -> None:
        Aotenjou.aotenjou_filter_yaku(kept := _Forgiving(hand_yaku), config)
        hand_yaku[:] = kept


def _calculator(rules: Rules, dora: int) -> type[ScoresCalculator]:
    """Of a hand's readings the package takes the one that pays most, and which that is depends on the dora."""
    if rules.thirteen_han == "no-limit":
        return _NoLimit

    class WithDora(ScoresCalculator):
        @staticmethod
        def calculate_scores(han: int, fu: int, config: HandConfig, is_yakuman: bool = False) -> ScoresResult:
            return ScoresCalculator.calculate_scores(han if is_yakuman else han + dora, fu, config, is_yakuman)

    return WithDora
