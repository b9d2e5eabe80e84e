"""Class work on paper. Nothing is stored: the source, the rules and a seed deal the sheet again."""

from random import Random
from typing import NamedTuple

from quizzes.display.card import Card, Named
from quizzes.mahjong.rules import Rules
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view

from .hand_results import causes
from .sources import Source

VERSIONS = ("A", "B")


class Wrong(NamedTuple):
    answer: str  # in words
    mistakes: list[Named]


class Item(NamedTuple):
    puzzle: Puzzle
    note: str

    @property
    def asked(self) -> Card:
        return Card(self.puzzle)

    @property
    def solved(self) -> Card:
        return Card.showing(self.puzzle)

    @property
    def answer(self) -> str:
        return self.asked.display.name(self.puzzle.answer)

    @property
    def wrong(self) -> list[Wrong]:
        """Every answer that a known mistake gives, numbers in order."""
        answers = sorted(set(self.puzzle.predictions.values()), key=lambda answer: (len(answer), answer))
        return [Wrong(self.asked.display.name(answer), causes(self.puzzle, answer)) for answer in answers]


def deal(source: Source, rules: Rules, number: int, seed: str, version: str = "A", view: str = "") -> list[Item]:
    """Version B has other hands on the same topics. Of a set, it has the same hands, each in another place."""
    puzzles = source.deal(source.size or number, rules, f"{seed}:{version}")
    items = [Item(in_view(puzzle, view, Random(seed)), source.note(place)) for place, puzzle in enumerate(puzzles)]
    half = len(items) // 2
    return items[half:] + items[:half] if source.size and version != VERSIONS[0] else items
