"""All that the tutor believes about one learner. It has a bounded size, and replaying the attempts rebuilds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle

from . import mastery
from .habits import METHOD_AT_FIRST, METHOD_TO_KEEP, Belief, read_answer, revised, revised_method
from .mastery import Level, Standing

__all__ = ["Estimates", "Habit", "Level", "Miss", "day_of"]

MOST_SUGGESTIONS = 3
RECENT = 20
MOST_MISSES = 3
_GIVEN = 10

_UNTESTED, _UNSEEN = Belief(), Standing()
_ORDER = {mistake: index for index, mistake in enumerate(MISTAKES)}


class Habit(NamedTuple):
    mistake: str
    probability: float
    evidence: tuple[int, ...]  # the numbers of the last few attempts that showed it


class Miss(NamedTuple):
    """A puzzle that was missed, and has not yet come back in another form."""

    skill: str
    mistake: str  # what it tested, or ""
    answers: int  # how many answers the learner had then given


def day_of(moment: datetime) -> int:
    return moment.astimezone(UTC).toordinal()


def _shares(puzzle: Puzzle, right: bool, cause: str) -> dict[str, float]:
    """How much an answer counts for each skill. A miss with a clear cause is held against that skill alone."""
    if right:
        return dict.fromkeys(sorted(puzzle.skills), 1)
    if cause and (blamed := [skill for skill in MISTAKES[cause].skills if skill in puzzle.skills]):
        return dict.fromkeys(blamed, 1)
    return {skill: 1 if skill == puzzle.skill else 0.4 for skill in sorted(puzzle.skills)}


@dataclass
class Estimates:
    answers: int = 0
    overall: int = 0  # the mastery score of all answers together
    slips: int = 120  # in thousandths, the recent share of answers that no habit explains
    success: int = 750  # in thousandths, the recent share of right answers
    method: int = METHOD_AT_FIRST
    given: list[str] = field(default_factory=list)  # the last few numbers that the learner gave
    totals: list[int] = field(default_factory=list)  # of the last few counting puzzles
    misses: list[Miss] = field(default_factory=list)
    beliefs: dict[str, Belief] = field(default_factory=dict)
    standings: dict[str, Standing] = field(default_factory=dict)

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """What `stored` wrote; `{}` is a new learner."""
        if not data:
            return cls()
        answers, overall, slips, success, method = data["all"]
        return cls(
            answers,
            overall,
            slips,
            success,
            method,
            list(data["given"]),
            list(data["totals"]),
            [Miss(*row) for row in data["misses"]],
            {name: Belief(row[0], row[1], row[2], tuple(row[3:])) for name, row in data["mistakes"].items()},
            {name: Standing(*row) for name, row in data["skills"].items()},
        )

    def stored(self) -> dict[str, Any]:
        return {
            "all": [self.answers, self.overall, self.slips, self.success, self.method],
            "given": list(self.given),
            "totals": list(self.totals),
            "misses": [list(miss) for miss in self.misses],
            "mistakes": {name: [*belief[:3], *belief.evidence] for name, belief in self.beliefs.items()},
            "skills": {name: list(standing) for name, standing in self.standings.items()},
        }

    def belief(self, mistake: str) -> Belief:
        return self.beliefs.get(mistake, _UNTESTED)

    def standing(self, skill: str) -> Standing:
        return self.standings.get(skill, _UNSEEN)

    def habits(self) -> list[Habit]:
        """The mistakes that there is good evidence for, the likeliest first."""
        named = [Habit(name, each.probability, each.evidence) for name, each in self.beliefs.items() if each.named]
        return sorted(named, key=lambda habit: (-habit.probability, _ORDER[habit.mistake]))

    def level(self, skill: str) -> Level:
        standing = self.standing(skill)
        if not standing.answers:
            return Level.NEW
        if standing.mastered:
            return Level.MASTERED
        return Level.PRACTISED if standing.score >= mastery.PRACTISED else Level.LEARNING

    def suggest(self, puzzle: Puzzle, answer: str | None) -> list[str]:
        """The mistakes that give exactly this answer: named habits, those it was built around, then the likeliest."""

        def rank(mistake: str) -> tuple[int, bool, int]:
            belief = self.belief(mistake)
            return -belief.named, mistake not in puzzle.built_around, -belief.odds

        fitting = [mistake for mistake, predicted in puzzle.predictions.items() if predicted == answer]
        return sorted(fitting, key=rank)[:MOST_SUGGESTIONS]

    def observe(self, puzzle: Puzzle, answer: str | None, *, number: int, named: bool, at: datetime) -> None:
        """Takes in one attempt. An `answer` of None is "Show me"; `named` is whether the page named the skill."""
        right = answer == puzzle.answer
        self.answers += 1
        self.success += round((1000 * right - self.success) / 6)
        if puzzle.kind == "count":
            self.totals = [*self.totals, int(puzzle.answer)][-RECENT:]
        cause = "" if answer is None else self._weigh_habits(puzzle, answer, number)
        self._weigh_skills(puzzle, _shares(puzzle, right, cause), right, named, at)
        self._note_miss(puzzle, right, cause)

    def _note_miss(self, puzzle: Puzzle, right: bool, cause: str) -> None:
        """A miss is made good by a right answer in its skill, but not by the very next, which is too easy to recall."""

        def stands(miss: Miss) -> bool:
            since = self.answers - miss.answers
            return since < RECENT and (miss.skill != puzzle.skill or (right and since < 2))

        self.misses = list(filter(stands, self.misses))
        if not right:
            tested = cause or next(iter(puzzle.built_around), "")
            self.misses = [*self.misses, Miss(puzzle.skill, tested, self.answers)][-MOST_MISSES:]

    def _weigh_habits(self, puzzle: Puzzle, answer: str, number: int) -> str:
        """Revises each mistake that the puzzle tested, and returns the one that probably caused a miss, or ""."""
        predictions = puzzle.predictions
        if not predictions:
            return ""
        chances = {mistake: self.belief(mistake).probability for mistake in predictions}
        expected = dict(predictions)
        for (habit, other), together in puzzle.joint_predictions.items():
            # Somebody who looks at the wrong tiles can miscount those, where the real dora leave no room for it.
            if chances[habit] > 0.5 and (other in predictions or together != predictions[habit]):
                chances.setdefault(other, self.belief(other).probability)
                expected[other] = together
        reading = read_answer(chances, puzzle, answer, self.slips / 1000)
        self.slips = min(max(self.slips + round((1000 * reading.slip - self.slips) / 14), 80), 850)
        self.method = revised_method(self.method, reading, answer, self.given, len(puzzle.choices))
        if not puzzle.choices:
            self.given = [*self.given, answer][-_GIVEN:]
        if self.method < METHOD_TO_KEEP:
            self.beliefs = {mistake: belief._replace(named=0) for mistake, belief in self.beliefs.items()}
        for mistake, chance in reading.habit.items():
            fits = answer != puzzle.answer and answer in (predictions.get(mistake), expected[mistake])
            showed = fits and chance >= min(chances[mistake], 0.9)
            self.beliefs[mistake] = revised(
                self.belief(mistake),
                chance,
                behind_it=number if showed else None,
                tested=self.answers,
                method=self.method,
            )
            if self.beliefs[mistake].named:
                self._unmaster(mistake)
        likeliest = max(reading.cause, key=reading.cause.__getitem__)
        return likeliest if answer != puzzle.answer and reading.cause[likeliest] > 0.5 else ""

    def _unmaster(self, mistake: str) -> None:
        for skill in MISTAKES[mistake].skills:
            if self.standing(skill).mastered:
                self.standings[skill] = self.standings[skill]._replace(mastered=0, unnamed=0)

    def _weigh_skills(self, puzzle: Puzzle, shares: dict[str, float], right: bool, named: bool, at: datetime) -> None:
        change = mastery.weight(right, len(puzzle.choices))
        self.overall = min(max(self.overall + change, 0), mastery.HIGHEST_OVERALL)
        doubted = {
            skill
            for mistake, belief in self.beliefs.items()
            if (belief.named or belief.suspected) and MISTAKES[mistake].allowed(puzzle.rules)
            for skill in MISTAKES[mistake].skills
        }
        for skill, share in shares.items():
            self.standings[skill] = mastery.after(
                self.standing(skill),
                round(change * share),
                named=named,
                today=day_of(at),
                overall=self.overall,
                doubted=skill in doubted,
            )
        if puzzle.skill not in self.standings:
            self.standings[puzzle.skill] = Standing(answers=1, day=day_of(at))
