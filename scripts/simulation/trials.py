"""Each trial puts one simulated learner through some puzzles, and says whether the tutor judged them rightly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistake import Mistake, Variant, aim
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.skills import MIXED, SKILLS, counting_skills
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.mastery import Level
from quizzes.tutor.observing import observe
from quizzes.tutor.tutor import choose

from .learners import Guesser, SimulatedLearner
from .plain import plain_deal

NOW = datetime(2025, 1, 6, 12, tzinfo=UTC)


@dataclass
class Session:
    """One learner at the site. With `tutored` off, the same estimates are fed by a plain random deal."""

    rules: Rules
    rng: Random
    tutored: bool
    number: int  # which trial this is, so that every habit gets the same share of them
    estimates: Estimates = field(default_factory=Estimates)

    def play(self, learner: SimulatedLearner | Guesser, puzzles: int = 1, skill: str | None = MIXED) -> int:
        """Returns how many were answered rightly."""
        right = 0
        for _ in range(puzzles):
            if self.tutored:
                puzzle = choose(self.estimates, skill, self.rules, self.rng, NOW).puzzle
            else:
                puzzle = plain_deal(self.rules, self.rng)
            answer = learner.answer(puzzle)
            named = self.tutored and skill not in (None, MIXED)
            observe(
                self.estimates,
                puzzle,
                answer,
                number=self.estimates.answers + 1,
                named=named,
                at=NOW,
                on_path=skill is None,
            )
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


def one_habit(session: Session, puzzles: int = 25, consistency: float = 1.0, wild: bool = False) -> float:
    learner = SimulatedLearner(session.rng, session.habits(1), consistency, wild=wild)
    session.play(learner, puzzles)
    return session.named() == set(learner.habits)


def one_variant(session: Session) -> float:
    mistake, variant = session.variant()
    session.play(SimulatedLearner(session.rng, [aim(mistake.id, variant.id)]), 40)
    return mistake.id in session.named()


def one_variant_drilled(session: Session, mended: bool = False) -> float | None:
    """Whether the habit is named throughout its drill while it lasts, or is gone by the end once it is mended."""
    if not one_variant(session):
        return None
    mistake, variant = session.variant()
    learner = SimulatedLearner(session.rng, [] if mended else [aim(mistake.id, variant.id)])
    named = []
    for _ in range(15):
        session.play(learner, 1, variant.skill or mistake.skills_under(session.rules)[0])
        named.append(mistake.id in session.named())
    return not named[-1] if mended else all(named)


def drilled(session: Session) -> float:
    """Whether the teacher's grid flags the habit's skill, and no other, after 15 puzzles of that skill's drill."""
    [habit] = session.habits(1)
    skill = session.rng.choice(MISTAKES[habit].skills_under(session.rules))
    session.play(SimulatedLearner(session.rng, [habit]), 15, skill)
    return session.estimates.needs_help([skill]) == {skill}


def wrongly_flagged(session: Session) -> float:
    skill = session.rng.choice(counting_skills(session.rules))
    session.play(SimulatedLearner(session.rng), 15, skill)
    return bool(session.estimates.needs_help([skill]))


def no_habit(session: Session, puzzles: int = 100, slips: float = 0.1, wild: bool = False) -> float:
    learner = SimulatedLearner(session.rng, slips=slips, wild=wild)
    for _ in range(puzzles):
        session.play(learner)
        if session.named():
            return True
    return False


def two_habits(session: Session) -> float:
    """Any two, even where one hides the other on every table."""
    learner = SimulatedLearner(session.rng, session.habits(2))
    session.play(learner, 50)
    return session.named() >= set(learner.habits)


def four_habits(session: Session) -> float:
    learner = SimulatedLearner(session.rng, session.habits(4))
    session.play(learner, 80)
    return len(session.named() & set(learner.habits)) / 4


def mends(session: Session) -> float | None:
    """Counts only learners whose habit was named in the first place."""
    learner = SimulatedLearner(session.rng, session.habits(1))
    session.play(learner, 30)
    habit = learner.habits.pop()
    if habit not in session.named():
        return None
    session.play(learner, 20)
    return habit not in session.named()


def guesses(session: Session, one_number: bool = False) -> float:
    """In `mixed`, on the path, or in a drill and then the path. Mastery at any moment counts."""
    guesser = Guesser(session.rng, (session.number % 4,) if one_number else (0, 1, 2, 3))
    drill = session.rng.choice(list(SKILLS))
    modes: list[Sequence[str | None]] = [[MIXED] * 300, [None] * 300, [drill] * 150 + [None] * 150]
    for skill in modes[session.number % 3]:
        session.play(guesser, 1, skill)
        if session.mastered():
            return True
    return False


def guesser_named(session: Session, one_number: bool = False) -> float:
    session.play(Guesser(session.rng, (session.number % 4,) if one_number else (0, 1, 2, 3)), 50)
    return bool(session.named())


def knows_everything(session: Session, skill: str | None = None, slips: float = 0.0, puzzles: int = 60) -> float:
    session.play(SimulatedLearner(session.rng, slips=slips), puzzles, skill)
    return session.mastered() >= set(counting_skills(session.rules))


def beginner(session: Session) -> float:
    """Starts with half of the habits, and loses one a quarter of the times that it costs an answer."""
    habits = session.habits(len(mistakes_under(session.rules)) // 2)
    return session.play(SimulatedLearner(session.rng, habits, learns=0.25), 100, None) / 100


class Trial(NamedTuple):
    name: str
    run: Callable[[Session], float | None]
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
    "flagged": Trial("One habit: its skill alone flagged, 15 of drill", drilled, least=0.85),
    "unflagged": Trial("No habit: any skill flagged, 15 of a drill", wrongly_flagged),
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
    sessions = (Session(rules, Random(f"{seed} {trial} {number}"), tutored, number) for number in range(learners))
    results = [result for session in sessions if (result := TRIALS[trial].run(session)) is not None]
    return sum(results) / len(results) if results else float("nan")
