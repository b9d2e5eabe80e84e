"""How well each skill is known. Scores are logarithms of the odds of knowing against guessing, in hundredths."""

from enum import StrEnum
from functools import cache
from math import ceil, log
from typing import Literal, NamedTuple

KNOWS = 0.9  # how often somebody who knows a skill is right
PRACTISED, MASTERED, LOST = 300, 500, 300
BEYOND_LUCK = 1050  # a score over all answers that 300 guesses do not reach
LOWEST, HIGHEST, HIGHEST_OVERALL = -100, 1100, 1800
UNNAMED_ANSWERS = 3
FIRST_REVIEW, LONGEST_REVIEW = 3, 96  # days

# How often a guess is right. None is taken to be worse than one in four, for some choices are absurd.
_GUESSED_COUNT, _WORST_GUESS, _BEST_GUESS = 0.3, 0.25, 0.5

RIGHT, MISS, HINTED, PROVED = "1", "0", "h", "p"  # a verdict in `Standing.recent`
VERDICTS_KEPT = 10
_STUCK_AMONG, _STUCK_MISSES = 5, 3


class Level(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    PRACTISED = "practised"
    MASTERED = "mastered"


class Evidence(NamedTuple):
    """The latest answers that counted for a skill, whichever skill each was filed under."""

    right: int | None = 0  # None for a level that 1.0.0 stored, until enough answers have followed
    answers: int = 0
    proved: bool = False  # "I know this" is among them, which counts for more
    to_go: int = 0  # about how many right answers the next level takes
    waits_for: Literal["", "habit", "unnamed"] = ""  # what else keeps a practised skill from mastery


class Standing(NamedTuple):
    """One learner in one skill."""

    score: int = 0
    answers: int = 0
    unnamed: int = 0  # right answers to puzzles that did not name it; a miss there takes one back
    mastered: int = 0
    day: int = 0  # of the last answer, as an ordinal
    rest: int = FIRST_REVIEW  # days until it is due for review
    introduced: int = 1  # 1.0.0 stored only the fields above, and introduced nothing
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
        lately = self.recent[-_STUCK_AMONG:]
        return not self.known and lately.count(MISS) + lately.count(HINTED) >= _STUCK_MISSES

    def overdue(self, today: int) -> float:
        """1 or more once a skill that was known is due for review."""
        return (today - self.day) / self.rest if self.known else 0

    def evidence(self, *, step: int, overall: int, doubted: bool) -> Evidence:
        """`step` is what a right answer adds."""
        right: int | None = self.climb_right
        answers = self.climb
        if len(self.recent) < min(self.answers, VERDICTS_KEPT):
            right, answers = None, self.answers
        elif not self.known:
            answers = len(self.recent) - self.recent.count(HINTED)
            right = answers - self.recent.count(MISS)
        if not self.known:
            return Evidence(right, answers, to_go=ceil((PRACTISED - self.score) / step))
        shown = Evidence(right, answers, proved=PROVED in self.recent[-answers:])
        if self.mastered:
            return shown
        unnamed = UNNAMED_ANSWERS - self.unnamed
        to_go = max(1, unnamed, ceil(max(MASTERED - self.score, BEYOND_LUCK - overall) / step))
        return shown._replace(to_go=to_go, waits_for="habit" if doubted else "unnamed" if unnamed else "")


@cache
def weight(right: bool, choices: int) -> int:
    """What one answer adds to a score."""
    guess = min(_BEST_GUESS, max(_WORST_GUESS, 1 / choices)) if choices else _GUESSED_COUNT
    return round(100 * log(KNOWS / guess if right else (1 - KNOWS) / (1 - guess)))


def after(
    standing: Standing, change: int, *, named: bool, today: int, overall: int, doubted: bool, verdict: str = ""
) -> Standing:
    """The standing after an answer. `overall` is the score of all answers; `doubted`, that a habit is suspected."""
    verdict = verdict or (RIGHT if change > 0 else MISS)
    recent, day = (standing.recent + verdict)[-VERDICTS_KEPT:], max(today, standing.day)
    if verdict == HINTED:
        return standing._replace(answers=standing.answers + 1, recent=recent, day=day)
    right = verdict != MISS
    score = min(max(standing.score + change, LOWEST), HIGHEST)
    unnamed = standing.unnamed
    if not named:
        unnamed = min(unnamed + 1, UNNAMED_ANSWERS) if right else max(unnamed - 1, 0)
    if standing.mastered:
        mastered = score >= LOST
    else:
        mastered = right and not doubted and unnamed >= UNNAMED_ANSWERS and score >= MASTERED and overall >= BEYOND_LUCK
    rest = standing.rest
    if standing.overdue(today) >= 1:
        rest = min(2 * rest, LONGEST_REVIEW) if right else FIRST_REVIEW
    climb = (standing.climb + 1, standing.climb_right + right) if score > 0 else (0, 0)
    return Standing(score, standing.answers + 1, unnamed, int(mastered), day, rest, standing.introduced, recent, *climb)
