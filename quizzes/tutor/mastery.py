"""How well each skill is known. Scores are logarithms of the odds of knowing against guessing, in hundredths."""

from enum import StrEnum
from math import log
from typing import NamedTuple

KNOWS = 0.9  # how often somebody who knows a skill is right
PRACTISED, MASTERED, LOST = 300, 500, 300
BEYOND_LUCK = 1050  # a score over all answers that 300 guesses do not reach
LOWEST, HIGHEST, HIGHEST_OVERALL = -100, 1100, 1800
UNNAMED_ANSWERS = 3
FIRST_REVIEW, LONGEST_REVIEW = 3, 96  # days


class Level(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    PRACTISED = "practised"
    MASTERED = "mastered"


class Standing(NamedTuple):
    """One learner in one skill, in whole numbers."""

    score: int = 0
    answers: int = 0
    unnamed: int = 0  # right answers to puzzles that did not name it; a miss there takes one back
    mastered: int = 0
    day: int = 0  # of the last answer, as an ordinal
    rest: int = FIRST_REVIEW  # days until it is due for review

    def overdue(self, today: int) -> float:
        """1 or more once a skill that was known is due for review."""
        return (today - self.day) / self.rest if self.score >= PRACTISED else 0


def weight(right: bool, choices: int) -> int:
    """What one answer adds to a score. No guess is taken to be worse than one in four, for some choices are absurd."""
    guess = min(0.5, max(0.25, 1 / choices)) if choices else 0.3
    return round(100 * log(KNOWS / guess if right else (1 - KNOWS) / (1 - guess)))


def after(standing: Standing, change: int, *, named: bool, today: int, overall: int, doubted: bool) -> Standing:
    """The standing after an answer. `overall` is the score of all answers; `doubted`, that a habit is suspected."""
    score = min(max(standing.score + change, LOWEST), HIGHEST)
    unnamed = standing.unnamed
    if not named:
        unnamed = min(unnamed + 1, UNNAMED_ANSWERS) if change > 0 else max(unnamed - 1, 0)
    if standing.mastered:
        mastered = score >= LOST
    else:
        mastered = change > 0 and not doubted and unnamed >= UNNAMED_ANSWERS
        mastered = mastered and score >= MASTERED and overall >= BEYOND_LUCK
    rest = standing.rest
    if standing.overdue(today) >= 1:
        rest = min(2 * rest, LONGEST_REVIEW) if change > 0 else FIRST_REVIEW
    return Standing(score, standing.answers + 1, unnamed, int(mastered), max(today, standing.day), rest)
