"""Where class work gets its puzzles. Homework, tests, live rounds and worksheets all deal from a `Source`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from quizzes.classes.classes import Denied
from quizzes.mahjong.rules import Rules
from quizzes.models import Assignment, HandSet
from quizzes.puzzles import kinds
from quizzes.puzzles.mistake import aim, aimed_at
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor import tutor
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.mastery import Level

_TRIES = 12
_MOST_WEAK_SPOTS = 4


@dataclass(frozen=True)
class Source:
    """Skills and mistakes, which take turns; or a copy of a set's hands; or each learner's own weak spots."""

    skills: Sequence[str] = ()
    mistakes: Sequence[str] = ()
    hands: Sequence[Mapping[str, Any]] = ()  # each has `shown` and `note`
    weak_spots: bool = False
    name: str = ""  # the set's
    near_misses: bool = True  # whether some hands only look as if they test their skill, as in a drill

    @classmethod
    def of_set(cls, hand_set: HandSet) -> Self:
        if hands := [{"shown": hand.shown, "note": hand.note} for hand in hand_set.hands.all()]:
            return cls(hands=hands, name=hand_set.name)
        raise Denied("empty-set")

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        """Its topics, without the hands of any set."""
        return cls(assignment.skills, assignment.mistakes, weak_spots=assignment.weak_spots)

    @property
    def size(self) -> int | None:
        """How many puzzles it has. Only a set runs out."""
        return len(self.hands) or None

    def note(self, number: int) -> str:
        return str(self.hands[number]["note"]) if number < len(self.hands) else ""

    def puzzle(self, number: int, rules: Rules, rng: Random, estimates: Estimates | None = None) -> Puzzle:
        """Numbered from 0. Past its end, a set goes on with fresh hands like its own. Weak spots need `estimates`."""
        if self.hands:
            hand = kinds.load(self.hands[number % len(self.hands)]["shown"])
            return hand if number < len(self.hands) else like(hand, rng)
        if self.weak_spots:
            spots = weak_spots_of(estimates or Estimates())
            return spots.puzzle(number + len(spots.skills), rules, rng)  # habits come first
        turn = number % (len(self.skills) + len(self.mistakes))
        if turn < len(self.skills):
            return tutor.deal(self.skills[turn], rules, rng, near_misses=self.near_misses)
        return around(self.mistakes[turn - len(self.skills)], rules, rng)

    def deal(self, count: int, rules: Rules, seed: object) -> list[Puzzle]:
        """The first `count` puzzles, without a repeat where there are enough. The same seed deals the same ones."""
        dealt: list[Puzzle] = []
        for number in range(count):
            rng = Random(f"{seed}:{number}")
            tries = (self.puzzle(number, rules, rng) for _ in range(_TRIES))
            dealt.append(next((new for new in tries if new not in dealt), None) or self.puzzle(number, rules, rng))
        return dealt

    def borrowed_skills(self, rules: Rules) -> list[str]:
        """Those that these rules lack, so that their puzzles are dealt under other rules."""
        skills = [*self.skills, *(_skills_for(mistake, rules)[0] for mistake in self.mistakes)]
        return [skill for skill in dict.fromkeys(skills) if skill != MIXED and not SKILLS[skill].allowed(rules)]


def weak_spots_of(estimates: Estimates) -> Source:
    """Habits, then suspected ones, then the weakest skills. Somebody with none gets a mix, and a beginner the start."""
    suspected = sorted(mistake for mistake, belief in estimates.beliefs.items() if belief.suspected)
    doubted = [*(habit.mistake for habit in estimates.habits()), *suspected]
    aims = [aim(mistake, form) for mistake in doubted for form in estimates.unmended(mistake) or [""]]
    mistakes = aims[:_MOST_WEAK_SPOTS]
    unsure = [skill for skill in SKILLS if estimates.level(skill) in (Level.LEARNING, Level.PRACTISED)]
    learning = [skill for skill in unsure if estimates.level(skill) is Level.LEARNING]
    weakest = sorted(learning if learning or mistakes else unsure, key=lambda skill: estimates.standing(skill).score)
    skills = weakest[: _MOST_WEAK_SPOTS - len(mistakes)]
    if not skills and not mistakes:
        skills = [MIXED if estimates.answers else "basics"]
    return Source(skills, mistakes)


def around(target: str, rules: Rules, rng: Random) -> Puzzle:
    """A puzzle on which this mistake, or this `aim` at one form of it, gives a wrong answer."""
    skills = _skills_for(target, rules)
    for _ in range(_TRIES):
        puzzle = SKILLS[rng.choice(skills)].make(rules, rng, (target,))
        if aimed_at(target)[0] in puzzle.predictions:
            break
    return puzzle


def like(puzzle: Puzzle, rng: Random, mistake: str = "") -> Puzzle:
    """A fresh puzzle in the same skill and rules, which catches `mistake`, or else what this one was built around."""
    wanted = mistake or next(iter(puzzle.built_around), "")
    for _ in range(_TRIES):
        fresh = tutor.another_like(puzzle, [mistake] if mistake else [], rng)
        if fresh.shown() != puzzle.shown() and (not wanted or wanted in fresh.predictions):
            return fresh
    return around(mistake, puzzle.rules, rng) if mistake else fresh


def _skills_for(target: str, rules: Rules) -> list[str]:
    mistake, variant_id = aimed_at(target)
    variant = MISTAKES[mistake].variant(variant_id)
    skills = (variant.skill,) if variant and variant.skill else MISTAKES[mistake].skills_under(rules)
    return [skill for skill in skills if SKILLS[skill].allowed(rules)] or list(skills)
