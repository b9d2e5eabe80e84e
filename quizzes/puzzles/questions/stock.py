"""Dealing from one physical set of tiles, so that whatever is dealt could lie on a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from quizzes.mahjong.dora import why_ignored
from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile, dora_of
from quizzes.puzzles.counting_methods import pointing_table
from quizzes.puzzles.dealer.setting import spots_on
from quizzes.puzzles.dealer.winning import Group


class Stock:
    """The tiles not yet dealt. Flowers are left out: they are never in a hand, nor an indicator."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules, self.rng = rules, rng
        self.left = {face: copies for face, copies in rules.tile_set.items() if copies and not face.is_flower}

    def draw(self, among: Iterable[Tile] | None = None) -> Tile:
        """One of these faces, or of all. Raises `IndexError` if none is left."""
        faces = [face for face in (self.left if among is None else among) if self.left.get(face)]
        face = faces[0] if len(faces) < 2 else self.rng.choices(faces, [self.left[face] for face in faces])[0]
        self.left[face] -= 1
        return face

    def take(self, kinds: Iterable[Tile]) -> Group:
        """A tile of each kind. A five is red as often as it would be at a table."""
        return tuple(self.draw((kind, Tile(kind.suit, kind.rank, marked=True))) for kind in kinds)

    def hand(self, concealed: Sequence[Group], called: Sequence[Group] = ()) -> Hand | None:
        """A hand of these groups of kinds, or None if it needs a fifth copy."""
        if max(Counter(kind for group in (*concealed, *called) for kind in group).values()) > 4:
            return None
        tiles = self.take(kind for group in concealed for kind in group)
        return Hand(tuple(sorted(tiles)), tuple(Meld(self.take(group)) for group in called))

    def table(self, hand: Hand, stacks: int, riichi: bool, pointed_at: int | None = None) -> Table | None:
        """The hand under indicators that give exactly `pointed_at` dora, or any number. None if the draw misses."""
        rules = self.rules
        spots = spots_on(stacks, riichi and rules.ura)
        live = [spot for spot in spots if not why_ignored(rules, riichi, *spot)]
        chosen = [] if pointed_at is None else self._pointing_at(hand, len(live), pointed_at)
        if chosen is None:
            return None
        turned = dict(zip(self.rng.sample(live, len(chosen)), chosen, strict=True))
        tiles = tuple(turned.get(spot) or self.draw() for spot in spots)
        return Table(hand, tiles[:stacks], tiles[stacks:], riichi, rules)

    def _pointing_at(self, hand: Hand, indicators: int, wanted: int) -> list[Tile] | None:
        held: Counter[Tile | None] = Counter(face.kind for face in hand.tiles)
        dora, most = pointing_table(dora_of, self.rules.players), max(held.values())
        gives = {face: held.get(dora[face], 0) for face in self.left}
        chosen = []
        for later in reversed(range(indicators)):
            fitting = [face for face in gives if self.left[face] and wanted - most * later <= gives[face] <= wanted]
            if not fitting:
                return None
            chosen.append(self.draw(fitting))
            wanted -= gives[chosen[-1]]
        return chosen
