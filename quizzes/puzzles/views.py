"""The views of a puzzle: without corner labels, or as it would lie on a real table."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Any, NamedTuple

from quizzes.mahjong.dora import why_ignored
from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile, dora_of

from .puzzle import HandPuzzle, Puzzle
from .questions.won import WonPuzzle

BARE, TABLE = "bare", "table"
VIEWS = ("", BARE, TABLE)

_ACROSS_SHARE = 0.25  # of hands, those that are another player's
_HONEST_SHARE = 0.4  # of their counts, those that are right where a mistake could show
_ADDED_SHARE = 0.5  # of open kans, those that were a pon first


class Call(NamedTuple):
    """How a meld lies."""

    giver: str = ""  # "left", "across" or "right", as its owner sits; "" for a closed kan
    tile: int = 0  # which of the meld's tiles was called
    added: bool = False


@dataclass(frozen=True)
class Layout:
    """All that the real-table view shows beyond the `Table`. It is kept as `Puzzle.layout`."""

    run: tuple[int, ...]  # the concealed tiles from left to right, by index; a whole hand's last is the winning tile
    calls: tuple[Call, ...]
    announced: int | None = None  # by the player across the table, if the hand is theirs

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Layout":
        return cls(tuple(data["run"]), tuple(Call(*call) for call in data["calls"]), data["announced"])

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"run": list(self.run), "calls": [list(call) for call in self.calls]}


def in_view(puzzle: Puzzle, view: str, rng: Random) -> Puzzle:
    """The puzzle in one of `VIEWS`, with the same answer. A kind that has no such view comes back unchanged."""
    if view == BARE:
        return replace(puzzle, view=BARE, layout={})
    if view != TABLE or puzzle.view == TABLE or not isinstance(puzzle, HandPuzzle):
        return puzzle
    laid = replace(puzzle, table=_with_every_ura(puzzle.table, rng), view=TABLE)
    if isinstance(laid, WonPuzzle):
        return replace(laid, layout=lay_out(laid.table, rng, laid.win.tile).stored())
    return replace(laid, layout=replace(lay_out(laid.table, rng), announced=_announced(laid, rng)).stored())


def lay_out(table: Table, rng: Random, winning: Tile | None = None) -> Layout:
    """One way for these tiles to lie before their owner."""
    calls = tuple(_call(meld, table.rules.players, rng) for meld in table.hand.melds)
    return Layout(_run(table.hand, rng, winning), calls)


def _with_every_ura(table: Table, rng: Random) -> Table:
    """A tile lies under each indicator, whether or not it counts. One that is added here never changes the count."""
    held = {face.kind for face in table.hand.tiles + table.hand.aside}
    unseen = Counter(table.rules.tile_set) - Counter(table.tiles)
    spare = [face for face in sorted(unseen.elements()) if not face.is_flower and not face.marked]
    rng.shuffle(spare)
    ura = list(table.ura)
    for stack in range(len(ura), len(table.indicators)):
        counts = not why_ignored(table.rules, table.riichi, stack, is_ura=True)
        ura.append(next(face for face in spare if not (counts and dora_of(face, table.rules.players) in held)))
        spare.remove(ura[-1])
    return replace(table, ura=tuple(ura))


def _run(hand: Hand, rng: Random, winning: Tile | None = None) -> tuple[int, ...]:
    """Players keep each suit together, but the suits in any order. The winning tile, given or not, comes last."""
    tiles, suits = hand.concealed, rng.sample("mpsz", 4)
    run = sorted(range(len(tiles)), key=lambda index: (suits.index(tiles[index].suit), tiles[index]))
    if winning:
        last = max(run, key=lambda index: (tiles[index] == winning, tiles[index].kind == winning.kind))
        run.append(run.pop(run.index(last)))
    elif hand.size == 14:
        run.append(run.pop(rng.randrange(len(run))))
    return tuple(run)


def _call(meld: Meld, players: int, rng: Random) -> Call:
    if meld.closed:
        return Call()
    givers = ("left", "across", "right") if players == 4 else ("left", "right")
    giver = "left" if meld.is_run else rng.choice(givers)
    return Call(giver, rng.randrange(len(meld.tiles)), meld.is_kan and rng.random() < _ADDED_SHARE)


def _announced(puzzle: HandPuzzle, rng: Random) -> int | None:
    if rng.random() >= _ACROSS_SHARE:
        return None
    slips = sorted(set(puzzle.predictions.values()))
    return int(rng.choice(slips) if slips and rng.random() >= _HONEST_SHARE else puzzle.answer)
