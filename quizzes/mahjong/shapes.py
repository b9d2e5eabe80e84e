"""How concealed tiles fall into runs, sets and pairs."""

from collections.abc import Sequence
from itertools import groupby

from .hands import Hand
from .tiles import SUITS, Tile

Group = tuple[Tile, ...]


def winning_groups(hand: Hand) -> list[Group] | None:
    """The concealed tiles as sets and a pair, or as seven pairs; None if they are neither."""
    tiles = sorted(hand.concealed)
    if hand.size != 14:
        return None
    if (groups := _split(tiles, pair_wanted=True)) is not None:
        return sorted(groups, key=lambda group: [tile.kind for tile in group])
    pairs = [tuple(alike) for _, alike in groupby(tiles, key=lambda tile: tile.kind)]
    return pairs if len(pairs) == 7 and all(len(pair) == 2 for pair in pairs) else None


def display_groups(hand: Hand) -> list[Group]:
    """The concealed tiles as a player would space them: by shape in a winning hand, otherwise by suit."""
    by_suit = groupby(sorted(hand.concealed), key=lambda tile: tile.suit)
    return winning_groups(hand) or [tuple(suit) for _, suit in by_suit]


def _split(tiles: list[Tile], pair_wanted: bool) -> list[Group] | None:
    if not tiles:
        return []
    first = tiles[0].kind
    shapes: list[Sequence[Tile]] = [[first] * 3]
    if first.suit in SUITS:
        shapes.append([Tile(first.suit, first.rank + step) for step in range(3)])
    if pair_wanted:
        shapes.append([first] * 2)
    for shape in shapes:
        rest = list(tiles)
        group = _take(shape, rest)
        if group and (others := _split(rest, pair_wanted and len(shape) == 3)) is not None:
            return [group, *others]
    return None


def _take(kinds: Sequence[Tile], tiles: list[Tile]) -> Group | None:
    taken = []
    for kind in kinds:
        found = next((tile for tile in tiles if tile.kind == kind), None)
        if found is None:
            return None
        tiles.remove(found)
        taken.append(found)
    return tuple(taken)
