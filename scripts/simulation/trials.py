"""Each trial puts one simulated learner through some puzzles, and says whether the tutor judged them rightly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistake import Mistake, Variant, aim
from quizzes.puzzles.mistakes import mistakes_under
from quizzes.puzzles.skills import MIXED, SKILLS, counting_skills
from quizzes.tutor.estimates import Estimates, Level
from quizzes.tutor.tutor import choose

from .learners import Guesser, Learner
from .plain import plain_deal

NOW = datetime(2025, 1, 6, 12, tzinfo=UTC)


@dataclass
class Sitting:
    """One learner at the site. With `tutored` off, the same estimates are fed by a plain random deal."""

    rules: Rules
    rng: Random
    tutored: bool
    number: int  # which trial this is, so that every habit gets the same share of them
    estimates: Estimates = field(default_factory=Estimates)

    def play(self, learner: Learner | Guesser, puzzles: int = 1, skill: str | None = MIXED) -> int:
        """Returns how many were answered rightly."""
        right = 0
        for _ in range(puzzles):
            if self.tutored:
                puzzle = choose(self.estimates, skill, self.rules, self.rng, NOW).puzzle
            else:
                puzzle = plain_deal(self.rules, self.rng)
            answer = learner.answer(puzzle)
            named = self.tutored and skill not in (None, MIXED)
            self.estimates.observe(puzzle, answer, number=self.estimates.answers + 1, named=named, at=NOW)
            right += answer == puzzle.answer
        return right

    def named(self) -> set[str]:
        return {habit.mistake for habit in self.estimates.habits()}

    def mastered(self) -> set[str]:
        return {skill for skill in SKILLS if self.estimates.level(skill) is Level.MASTERED}

    def habits(self, number: int) -> list[str]:
        every = [mistake.id for mistake in mistakes_under(self.rules)]
        first = every.pop(self.number % len(every))
        return [first, *self.rng.sample(every, number - 1)]

    def variant(self) -> tuple[Mistake, Variant]:
        every = [
            (mistake, variant)
            for mistake in mistakes_under(self.rules)
            for variant in mistake.variants_under(self.rules)
        ]
        return every[self.number % len(every)]


def one_habit(sitting: Sitting, puzzles: int = 25, consistency: float = 1.0, wild: bool = False) -> float:
    learner = Learner(sitting.rng, sitting.habits(1), consistency, wild=wild)
    sitting.play(learner, puzzles)
    return sitting.named() == set(learner.habits)


def one_variant(sitting: Sitting) -> float:
    mistake, variant = sitting.variant()
    sitting.play(Learner(sitting.rng, [aim(mistake.id, variant.id)]), 40)
    return mistake.id in sitting.named()


def one_variant_drilled(sitting: Sitting, mended: bool = False) -> float | None:
    """Whether the habit is named throughout its drill while it lasts, or is gone by the end once it is mended."""
    if not one_variant(sitting):
        return None
    mistake, variant = sitting.variant()
    learner = Learner(sitting.rng, [] if mended else [aim(mistake.id, variant.id)])
    named = []
    for _ in range(15):
        sitting.play(learner, 1, variant.skill or mistake.skills_under(sitting.rules)[0])
        named.append(mistake.id in sitting.named())
    return not named[-1] if mended else all(named)


def no_habit(sitting: Sitting, puzzles: int = 100, slips: float = 0.1, wild: bool = False) -> float:
    learner = Learner(sitting.rng, slips=slips, wild=wild)
    for _ in range(puzzles):
        sitting.play(learner)
        if sitting.named():
            return True
    return False


def two_habits(sitting: Sitting) -> float:
    """Any two, even where one hides the other on every table."""
    learner = Learner(sitting.rng, sitting.habits(2))
    sitting.play(learner, 50)
    return sitting.named() >= set(learner.habits)


def four_habits(sitting: Sitting) -> float:
    learner = Learner(sitting.rng, sitting.habits(4))
    sitting.play(learner, 80)
    return len(sitting.named() & set(learner.habits)) / 4


def mends(sitting: Sitting) -> float | None:
    """Counts only learners whose habit was named in the first place."""
    learner = Learner(sitting.rng, sitting.habits(1))
    sitting.play(learner, 30)
    habit = learner.habits.pop()
    if habit not in sitting.named():
        return None
    sitting.play(learner, 20)
    return habit not in sitting.named()


def guesses(sitting: Sitting, one_number: bool = False) -> float:
    """In `mixed`, on the path, or in a drill and then the path. Mastery at any moment counts."""
    guesser = Guesser(sitting.rng, (sitting.number % 4,) if one_number else (0, 1, 2, 3))
    drill = sitting.rng.choice(list(SKILLS))
    modes: list[Sequence[str | None]] = [[MIXED] * 300, [None] * 300, [drill] * 150 + [None] * 150]
    for skill in modes[sitting.number % 3]:
        sitting.play(guesser, 1, skill)
        if sitting.mastered():
            return True
    return False


def guesser_named(sitting: Sitting, one_number: bool = False) -> float:
    sitting.play(Guesser(sitting.rng, (sitting.number % 4,) if one_number else (0, 1, 2, 3)), 50)
    return bool(sitting.named())


def knows_everything(sitting: Sitting, skill: str | None = None, slips: float = 0.0, puzzles: int = 60) -> float:
    sitting.play(Learner(sitting.rng, slips=slips), puzzles, skill)
    return sitting.mastered() >= set(counting_skills(sitting.rules))


def beginner(sitting: Sitting) -> float:
    """Starts with half of the habits, and loses one a quarter of the times that it costs an answer."""
    habits = sitting.habits(len(mistakes_under(sitting.rules)) // 2)
    return sitting.play(Learner(sitting.rng, habits, learns=0.25), 100, None) / 100


class Trial(NamedTuple):
    name: str
    run: Callable[[Sitting], float | None]
    least: float = 0
    most: float = 1


TRIALS = {
    "one": Trial("One habit: it alone is named after 25", one_habit, least=0.9),
    "none": Trial("No habit: any is named at any point in 100", no_habit, most=0.03),
    "two": Trial("Two habits: both are named after 50", two_habits, least=0.8),
    "mends": Trial("Mends the habit: gone within 20 more", mends, least=0.9),
    "variant": Trial("Habit in one variant: named after 40", one_variant, least=0.8),
    "variant-lasts": Trial("Habit in one variant: survives 15 of its drill", one_variant_drilled, least=0.9),
    "variant-mends": Trial("Mends that variant: gone after 15 of its drill", partial(one_variant_drilled, mended=True)),
    "guesses": Trial("Guesses: masters anything in 300", guesses, most=0.01),
    "one-number": Trial("One number: masters anything in 300", partial(guesses, one_number=True), most=0.01),
    "knows": Trial("Knows it all: counting mastered in 60, path", knows_everything, least=0.99),
    "knows-mixed": Trial("Knows it all: counting mastered in 60, mixed", partial(knows_everything, skill=MIXED), 0.99),
    "knows-slips": Trial("Knows it all but slips: the same in 100", partial(knows_everything, slips=0.1, puzzles=100)),
    "beginner": Trial("Beginner who learns: share right in 100", beginner, 0.7, 0.8),
    "wild": Trial("One habit, slips of any size: named after 25", partial(one_habit, wild=True)),
    "fitful": Trial("Habit 70% of the time: named after 25", partial(one_habit, consistency=0.7)),
    "fitful-50": Trial("Habit 70% of the time: named after 50", partial(one_habit, puzzles=50, consistency=0.7)),
    "four": Trial("Four habits: share of them named after 80", four_habits),
    "careless": Trial("No habit, one slip in four: any named in 100", partial(no_habit, slips=0.25)),
    "guesser-named": Trial("Guesses: some habit is named after 50", guesser_named),
    "one-number-named": Trial("One number: some habit is named after 50", partial(guesser_named, one_number=True)),
}


def measure(trial: str, rules: Rules, learners: int, *, seed: int = 1, tutored: bool = True) -> float:
    """The mean result over so many learners."""
    sittings = (Sitting(rules, Random(f"{seed} {trial} {number}"), tutored, number) for number in range(learners))
    results = [result for sitting in sittings if (result := TRIALS[trial].run(sitting)) is not None]
    return sum(results) / len(results) if results else float("nan")
