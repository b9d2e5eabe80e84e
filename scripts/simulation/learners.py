"""Simulated learners. They count from the tiles shown, and share no code with the tutor's model of them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from quizzes.mahjong.table import Table
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.questions.counting import CountPuzzle
from quizzes.puzzles.questions.next_tile import NextTilePuzzle

_ENDS = {"9m": "nine", "9p": "nine", "9s": "nine", "4z": "north", "7z": "red"}
_REDS = ("0m", "0p", "0s")


def _kind(code: str) -> str:
    return code.replace("0", "5")


def _in_variant(habits: Collection[str], habit: str, variant: str) -> bool:
    """A habit is written "no-wrap", or "no-wrap:north" where it is in one variant alone."""
    return habit in habits or f"{habit}:{variant}" in habits


def points_at(indicator: str, habits: Collection[str], players: int) -> str:
    """The tile that somebody with these habits takes for the dora, or "" for none."""
    rank, suit = _kind(indicator)[0], indicator[1]
    end = _ENDS.get(rank + suit)
    if "indicator-as-dora" in habits:
        return rank + suit
    if suit != "z":
        order = "19" if suit == "m" and players == 3 else "123456789"
    elif rank in "1234":
        order = "1324" if "wind-order" in habits else "1234"
    else:
        order = "576" if "dragon-order" in habits else "567"
    if "backwards" in habits:
        return order[order.index(rank) - 1] + suit
    if end and _in_variant(habits, "no-wrap", end):
        return ""
    if end and suit == "z" and _in_variant(habits, "honours-chain", end):
        return "5z" if rank == "4" else "1z"
    if "sanma-1m" in habits and rank + suit == "1m":
        return "2m"
    return (order * 2)[order.index(rank) + 1] + suit


def _rows_read(table: Table, habits: Collection[str]) -> tuple[list[str], list[str]]:
    """The face-up indicators and the ura that somebody with these habits looks at."""
    rules = table.rules
    stacks = 5 if rules.kan_dora else 1 + rules.dice_doubles
    if _in_variant(habits, "kan-indicator-missed", "own-kan" if table.hand.kans else "others-kan"):
        stacks = 1
    ura = [str(face) for face in table.ura[: stacks if rules.kan_ura else 1]] if rules.ura else []
    if table.riichi:
        ura = [
            code for at, code in enumerate(ura) if not _in_variant(habits, "ura-missed", "kan-ura" if at else "first")
        ]
    elif "ura-without-riichi" not in habits:
        ura = []
    return [str(face) for face in table.indicators[:stacks]], ura


def _twins_once(up: list[str], ura: list[str], habits: Collection[str]) -> list[str]:
    up, ura = list(map(_kind, up)), list(map(_kind, ura))
    if _in_variant(habits, "double-once", "one-row"):
        up, ura = list(dict.fromkeys(up)), list(dict.fromkeys(ura))
    if _in_variant(habits, "double-once", "across"):
        ura = [code for code in ura if code not in up]
    return up + ura


def _tiles_seen(table: Table, habits: Collection[str]) -> list[tuple[str, str]]:
    """Each with where it lies."""
    seen = [(str(face), "concealed") for face in table.hand.concealed]
    for meld in table.hand.melds:
        variant = "closed-kan" if meld.closed else "called"
        if not _in_variant(habits, "melds-ignored", variant):
            codes = sorted(map(str, meld.tiles))[: 3 if _in_variant(habits, "kan-as-three", variant) else 4]
            seen += [(code, "meld") for code in codes]
    return seen


def count_with(table: Table, habits: Collection[str]) -> int:
    """The total that somebody with all of these habits at once arrives at. With none, it is the right one."""
    rules, seen = table.rules, _tiles_seen(table, habits)
    tiles = [code for code, _ in seen]
    aside = [str(face) for face in table.hand.aside if not ("north-missed" in habits and str(face) == "4z")]

    up, ura = _rows_read(table, habits)
    total = sum(code in _REDS for code in up + ura) if "red-indicator-scores" in habits else 0
    doras = [points_at(code, habits, rules.players) for code in _twins_once(up, ura, habits)]
    kinds = [_kind(code) for code in tiles + ([] if "north-once" in habits else aside)]
    total += sum(min(kinds.count(dora), 1 if "kinds-not-tiles" in habits else 4) for dora in doras)

    reds = [(code, place) for code, place in seen if code in _REDS and not _in_variant(habits, "red-missed", place)]
    total += sum(not (_in_variant(habits, "red-stack-once", place) and _kind(red) in doras) for red, place in reds)
    total += len(aside) + tiles.count("0z") + (tiles.count("4z") if "north-in-hand" in habits else 0)
    return total + sum(_kind(code) == str(kind) for code in tiles + aside for kind in rules.permanent)


@dataclass
class SimulatedLearner:
    """Acts on each habit `consistency` of the time, and slips on `slips` of the puzzles."""

    rng: Random
    habits: list[str] = field(default_factory=list)
    consistency: float = 1.0
    slips: float = 0.1
    wild: bool = False  # a slip is any number from 0 to 9, not one that is out by one
    learns: float = 0.0  # the chance of losing a habit each time that it costs an answer

    def answer(self, puzzle: Puzzle) -> str:
        acting = [habit for habit in self.habits if self.rng.random() < self.consistency]
        answer = self._work_out(puzzle, acting)
        if self.learns and answer != puzzle.answer:
            for habit in acting:
                if self._work_out(puzzle, [habit]) != puzzle.answer and self.rng.random() < self.learns:
                    self.habits.remove(habit)
        return self._slip(puzzle, answer) if self.rng.random() < self.slips else answer

    def _work_out(self, puzzle: Puzzle, habits: list[str]) -> str:
        if isinstance(puzzle, CountPuzzle):
            return str(count_with(puzzle.table, habits))
        if isinstance(puzzle, NextTilePuzzle):
            dora = points_at(str(puzzle.indicator), habits, puzzle.rules.players)
            return dora if dora in puzzle.choices else self.rng.choice(puzzle.choices)
        return puzzle.answer

    def _slip(self, puzzle: Puzzle, meant: str) -> str:
        near = range(10) if self.wild or puzzle.choices else (int(meant) - 1, int(meant) + 1)
        options = puzzle.choices or [str(number) for number in near if number >= 0]
        return self.rng.choice([option for option in options if option != meant])


@dataclass
class Guesser:
    """Picks among `numbers` without looking. With only one number, also picks the same place in every list."""

    rng: Random
    numbers: tuple[int, ...] = (0, 1, 2, 3, 4)

    def answer(self, puzzle: Puzzle) -> str:
        if not puzzle.choices:
            return str(self.rng.choice(self.numbers))
        if len(self.numbers) == 1:
            return puzzle.choices[self.numbers[0] % len(puzzle.choices)]
        return self.rng.choice(puzzle.choices)
