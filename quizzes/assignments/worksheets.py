"""Class work on paper. Nothing is stored: the class, the source, the rules and a seed deal the sheet again."""

from dataclasses import replace

from quizzes.display.card import Card
from quizzes.mahjong.rules import Rules
from quizzes.models import Classroom
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view
from quizzes.visiting.tickets import fixed_question

from .hand_results import AnswerGroup
from .sources import Source

VERSIONS = ("A", "B")


class Item:
    """`answers` are the right one, and then every one that a known mistake gives, numbers in order."""

    def __init__(self, puzzle: Puzzle, note: str) -> None:
        self.puzzle, self.note, self.asked, self.solved = puzzle, note, Card(puzzle), Card.showing(puzzle)
        wrong = sorted(set(puzzle.predictions.values()), key=lambda answer: (len(answer), answer))
        self.answers = [AnswerGroup(puzzle, answer) for answer in (puzzle.answer, *wrong)]


def deal(
    classroom: Classroom, source: Source, rules: Rules, number: int, *, seed: str, version: str, view: str = ""
) -> list[Item]:
    """Version B has other hands on the same topics. Of a set, it has the same hands, each in another place.

    The seed is printed on the sheet, so the deal also depends on the class and on the site's secret.
    """
    _, rng = fixed_question("worksheet", classroom.key, f"{seed}:{version}", 0)
    puzzles = replace(source, near_misses=False).deal(source.size or number, rules, rng.getrandbits(128))
    items = [Item(in_view(puzzle, view, rng), source.note(place)) for place, puzzle in enumerate(puzzles)]
    half = len(items) // 2
    return items[half:] + items[:half] if source.size and version != VERSIONS[0] else items
