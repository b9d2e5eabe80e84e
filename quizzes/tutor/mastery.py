"""How well each skill is known. Scores are logarithms of the odds of knowing against guessing, in hundredths."""

from datetime import UTC, datetime
from enum import StrEnum
from math import log
from typing import NamedTuple

KNOWS = 0.9  # how often somebody who knows a skill is right
PRACTISED, MASTERED, LOST = 300, 500, 300
BEYOND_LUCK = 1050  # a score over all answers that 300 guesses do not reach
LOWEST, HIGHEST, HIGHEST_OVERALL = -100, 1100, 1800
UNNAMED_ANSWERS = 3
FIRST_REVIEW, LONGEST_REVIEW = 3, 96  # days

# How often a guess is right. None is taken to be worse than one in four, for some choices are absurd.
_GUESSED_COUNT, _WORST_GUESS, _BEST_GUESS = 0.3, 0.25, 0.5

# The verdicts in `Standing.recent`. The last is a miss that was put down to a mistake in another skill.
RIGHT, MISS, HINTED, PROVED, ELSEWHERE = "1", "0", "h", "p", "e"
VERDICTS_KEPT = 10
_STUCK_AMONG, _STUCK_MISSES = 5, 3


class Level(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    PRACTISED = "practised"
    MASTERED = "mastered"


class Standing(NamedTuple):
    """One learner in one skill."""

    score: int = 0
    answers: int = 0
    unnamed: int = 0  # right answers to puzzles that did not name it; a miss there takes one back
    mastered: int = 0
    day: int = 0  # of the last answer, as an ordinal
    rest: int = FIRST_REVIEW  # days until it is due for review
    introduced: int = 0  # whether the path has dealt it, with its introduction
    recent: str = ""  # the last few verdicts, oldest first
    climb: int = 0  # answers since the score last stood at 0 or less, which are all that it rests on
    climb_right: int = 0

    @property
    def level(self) -> Level:
        if not self.answers:
            return Level.NEW
        if self.mastered:
            return Level.MASTERED
        return Level.PRACTISED if self.score >= PRACTISED else Level.LEARNING

    @property
    def known(self) -> bool:
        """Practised or mastered."""
        return self.score >= PRACTISED

    @property
    def stuck(self) -> bool:
        """Whether it is not yet practised, and most of the last few answers were missed or needed a hint."""
        lately = self.recent[-_STUCK_AMONG:]
        return not self.known and lately.count(MISS) + lately.count(HINTED) >= _STUCK_MISSES

    def overdue(self, today: int) -> float:
        """1 or more once a skill that was known is due for review."""
        return (today - self.day) / self.rest if self.known else 0

    def unchanged_by(self, verdict: str, today: int) -> "Standing":
        """The standing after an answer that leaves the score alone."""
        recent = (self.recent + verdict)[-VERDICTS_KEPT:]
        return self._replace(answers=self.answers + 1, recent=recent, day=max(today, self.day))


def day_of(moment: datetime) -> int:
    return moment.astimezone(UTC).toordinal()


def weight(right: bool, choices: int) -> int:
    """What one answer adds to a score."""
    guess = min(_BEST_GUESS, max(_WORST_GUESS, 1 / choices)) if choices else _GUESSED_COUNT
    return round(100 * log(KNOWS / guess if right else (1 - KNOWS) / (1 - guess)))


def after(standing: Standing, change: int, verdict: str, *, named: bool, today: int, may_master: bool) -> Standing:
    """The standing after an answer. `may_master` is whether nothing outside this standing holds mastery back."""
    noted = standing.unchanged_by(verdict, today)
    if verdict == HINTED:
        return noted
    right = verdict != MISS
    score = min(max(standing.score + change, LOWEST), HIGHEST)
    unnamed = standing.unnamed
    if not named:
        unnamed = min(unnamed + 1, UNNAMED_ANSWERS) if right else max(unnamed - 1, 0)
    if standing.mastered:
        mastered = score >= LOST
    else:
        mastered = right and may_master and unnamed >= UNNAMED_ANSWERS and score >= MASTERED
    rest = standing.rest
    if standing.overdue(today) >= 1:
        rest = min(2 * rest, LONGEST_REVIEW) if right else FIRST_REVIEW
    climb, climb_right = (standing.climb + 1, standing.climb_right + right) if score > 0 else (0, 0)
    return noted._replace(
        score=score, unnamed=unnamed, mastered=int(mastered), rest=rest, climb=climb, climb_right=climb_right
    )
