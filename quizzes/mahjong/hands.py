"""What one player holds."""

from dataclasses import dataclass

from .errors import Illegal
from .tiles import SUITS, Tile, write_tiles


@dataclass(frozen=True)
class Meld:
    """A called chi, pon or kan, or a closed kan. Its tiles are kept sorted."""

    tiles: tuple[Tile, ...]
    closed: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(sorted(self.tiles)))
        alike = len({tile.kind for tile in self.tiles}) == 1
        if self.closed and not (alike and self.is_kan):
            raise Illegal("not-a-closed-kan", "hand", tiles=write_tiles(self.tiles))
        if not (self.is_run or (alike and len(self.tiles) in (3, 4))):
            raise Illegal("not-a-meld", "hand", tiles=write_tiles(self.tiles))

    def __str__(self) -> str:
        return ("[{}]" if self.closed else "({})").format(write_tiles(self.tiles))

    @property
    def is_kan(self) -> bool:
        return len(self.tiles) == 4

    @property
    def is_run(self) -> bool:
        if len(self.tiles) != 3 or self.tiles[0].suit not in SUITS:
            return False
        first = self.tiles[0]
        return all(tile.kind == Tile(first.suit, first.rank + step) for step, tile in enumerate(self.tiles))


@dataclass(frozen=True)
class Hand:
    """Concealed tiles (the winning tile among them) in the order shown, melds, and tiles set aside."""

    concealed: tuple[Tile, ...]
    melds: tuple[Meld, ...] = ()
    aside: tuple[Tile, ...] = ()

    def __str__(self) -> str:
        """The hand in mpsz. Tiles set aside are written apart from it."""
        return " ".join([write_tiles(self.concealed), *map(str, self.melds)]).strip()

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Every tile of the hand proper: all but those set aside."""
        return self.concealed + tuple(tile for meld in self.melds for tile in meld.tiles)

    @property
    def size(self) -> int:
        """Fourteen for a whole hand, since a kan takes the place of three tiles."""
        return len(self.concealed) + 3 * len(self.melds)

    @property
    def kans(self) -> int:
        return sum(meld.is_kan for meld in self.melds)

    @property
    def is_open(self) -> bool:
        return any(not meld.closed for meld in self.melds)
