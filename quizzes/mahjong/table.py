"""All that a count depends on, and whether it could lie on a real table."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from .errors import Illegal, MahjongError, Malformed
from .hands import Hand
from .notation import read_hand, read_tiles
from .rules import DEFAULT_RULES, MOST_INDICATORS, Rules, read_rules
from .tiles import NORTH, Tile, write_tiles

T = TypeVar("T")

_YES, _NO = {"1", "true", "on", "yes"}, {"", "0", "false", "off", "no"}


@dataclass(frozen=True)
class Table:
    """One player's hand and the indicators on view. `ura` may be showing without counting for this player."""

    hand: Hand
    indicators: tuple[Tile, ...]
    ura: tuple[Tile, ...] = ()
    riichi: bool = False
    rules: Rules = DEFAULT_RULES

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return self.hand.tiles + self.hand.aside + self.indicators + self.ura

    def query(self) -> dict[str, str]:
        """The table as `/explain/` takes it, and as `read_table` reads it back."""
        parts = {
            "hand": str(self.hand),
            "indicators": write_tiles(self.indicators),
            "ura": write_tiles(self.ura),
            "riichi": "1" if self.riichi else "",
            "aside": write_tiles(self.hand.aside),
            "rules": self.rules.code,
        }
        return {name: text for name, text in parts.items() if text}

    def stored(self) -> dict[str, str]:
        """The same with the rules spelled out, for keeping."""
        return self.query() | {"rules": self.rules.full_code}

    def check(self) -> None:
        """Raises `Illegal` unless these tiles could lie on one table. The hand need not be whole."""
        self._check_hand()
        self._check_indicators()
        self._check_set()

    def _check_hand(self) -> None:
        hand, players = self.hand, self.rules.players
        if not hand.size:
            raise Illegal("no-hand", "hand")
        if hand.size > 14:
            raise Illegal("too-many-tiles", "hand", number=hand.size)
        if any(tile.is_flower for tile in hand.tiles):
            raise Illegal("flower-in-hand", "hand")
        if players == 3 and any(meld.is_run for meld in hand.melds):
            raise Illegal("chi-with-three", "hand")
        if self.riichi and hand.is_open:
            raise Illegal("riichi-open-hand", "riichi")
        for tile in hand.aside:
            if not tile.is_flower and not (tile == NORTH and players == 3):
                raise Illegal("cannot-set-aside", "aside", tile=tile)

    def _check_indicators(self) -> None:
        if not self.indicators:
            raise Illegal("no-indicator", "indicators")
        if len(self.indicators) > MOST_INDICATORS:
            raise Illegal("too-many-indicators", "indicators", number=len(self.indicators))
        if len(self.ura) > len(self.indicators):
            raise Illegal("too-many-ura", "ura")
        for field, tiles in (("indicators", self.indicators), ("ura", self.ura)):
            if any(tile.is_flower for tile in tiles):
                raise Illegal("flower-indicator", field)

    def _check_set(self) -> None:
        tiles, tile_set = self.tiles, self.rules.tile_set
        for kind, number in Counter(tile.kind for tile in tiles).items():
            if kind.is_flower and kind not in tile_set:
                raise Illegal("no-flowers", "aside")
            if kind not in tile_set:
                raise Illegal("not-with-three", tile=kind)
            if number > 4 and not kind.is_flower:
                raise Illegal("fifth-copy", tile=kind, number=number)
        for face, number in Counter(tiles).items():
            if face not in tile_set:
                raise Illegal("not-in-set", tile=face)
            if number > tile_set[face]:
                code = "too-many-copies" if face.marked or face.is_flower else "one-is-marked"
                raise Illegal(code, tile=face, most=tile_set[face])


def read_table(query: Mapping[str, str], rules: Rules = DEFAULT_RULES) -> Table:
    """The checked table that a query describes, under `rules` unless it names its own."""
    table = load_table(query, rules)
    table.check()
    return table


def load_table(query: Mapping[str, str], rules: Rules = DEFAULT_RULES) -> Table:
    """The same unchecked, for stored tables: they must open even if a later release checks more."""
    hand = read_field(query, "hand", read_hand)
    return Table(
        replace(hand, aside=read_field(query, "aside", read_tiles)),
        read_field(query, "indicators", read_tiles),
        read_field(query, "ura", read_tiles),
        read_field(query, "riichi", read_switch),
        read_rules(query["rules"]) if query.get("rules", "").strip() else rules,
    )


def read_field(query: Mapping[str, str], field: str, reader: Callable[[str], T]) -> T:
    """Reads one field, and names it in any refusal."""
    try:
        return reader(query.get(field, ""))
    except MahjongError as error:
        error.field = field
        raise


def read_switch(text: str) -> bool:
    word = text.strip().lower()
    if word not in _YES | _NO:
        raise Malformed("not-yes-or-no", text=text[:20])
    return word in _YES
