"""A plain random deal to compare the tutor with: a winning hand, and whatever indicators the wall happens to give."""

from random import Random

from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import NORTH, Tile
from quizzes.puzzles.dealer.winning import Group, HandSpec, Shape, winning_shape
from quizzes.puzzles.questions.counting import CountPuzzle, puzzle_for


def plain_deal(rules: Rules, rng: Random) -> CountPuzzle:
    """Riichi, calls and kans come about as often as in online games."""
    shape: Shape | None = None
    while shape is None:
        style = rng.random()
        calls = rng.choice((1, 2, 2, 3)) if style > 0.54 else 0
        spec = HandSpec(rules.players, calls=calls, kan=rng.random() < 0.04, riichi=style < 0.43)
        shape = winning_shape(spec, rng)
    wall = [face for face, copies in rules.tile_set.items() if not face.is_flower for _ in range(copies)]
    rng.shuffle(wall)

    def draw(kinds: Group) -> tuple[Tile, ...]:
        return tuple(wall.pop(next(at for at, face in enumerate(wall) if face.kind == kind)) for kind in kinds)

    concealed = tuple(sorted(face for group in shape.concealed for face in draw(group)))
    melds = [Meld(draw(group)) for group in shape.called] + [Meld(draw(kan), True) for kan in shape.closed_kans]
    norths = sum(rng.random() < 0.3 for _ in range(wall.count(NORTH))) if rules.players == 3 else 0
    hand = Hand(concealed, tuple(melds), draw((NORTH,) * norths))
    rng.shuffle(wall)
    stacks = 1 + rules.kan_dora * (hand.kans + (rng.random() < 0.07))
    ura = wall[stacks : 2 * stacks] if spec.riichi and rules.ura else []
    return puzzle_for(Table(hand, tuple(wall[:stacks]), tuple(ura), spec.riichi, rules))
