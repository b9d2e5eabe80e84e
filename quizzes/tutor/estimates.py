"""All that the tutor believes about one learner. `observing.py` revises it after each answer.

It has a bounded size, and observing the learner's attempts again, in order, rebuilds it.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS

from .habits import METHOD_AT_FIRST, Belief
from .mastery import MISS, Level, Standing
from .variants import VariantBelief, first_variant_belief

# Rises when answers come to be weighed differently. Each attempt keeps its own, so that no earned level changes.
TUTOR_VERSION = 2
MOST_SUGGESTIONS = 3

_COUNTERS = ("answers", "overall", "slips", "success", "method", "turns", "proofs", "streak")


class Habit(NamedTuple):
    """A mistake that the learner keeps making."""

    mistake: str
    probability: float
    evidence: tuple[int, ...]  # the ids of the last few attempts that showed it
    skill: str  # whose drill mends it


class Miss(NamedTuple):
    """A puzzle that was missed, and has not yet come back as a fresh one."""

    skill: str
    mistake: str  # what it tested, or ""
    answers: int  # how many answers the learner had then given
    variant: str


@dataclass
class Estimates:
    answers: int = 0
    overall: int = 0  # the mastery score of all answers together
    slips: int = 120  # in thousandths, the recent share of answers that no habit explains
    success: int = 750  # in thousandths, the recent share of right answers
    method: int = METHOD_AT_FIRST  # how sure it is that the learner counts and does not guess
    turns: int = 0  # answers on the path
    proofs: int = 0  # right answers in a row to "I know this"
    streak: int = 0  # right answers in a row without a hint
    given: list[str] = field(default_factory=list)  # the last few numbers that the learner gave
    totals: list[int] = field(default_factory=list)  # the right answers to the last few counting puzzles
    path: list[str] = field(default_factory=list)  # the skills of the last few puzzles on the path
    misses: list[Miss] = field(default_factory=list)
    beliefs: dict[str, Belief] = field(default_factory=dict)  # by mistake
    variant_beliefs: dict[str, VariantBelief] = field(default_factory=dict)  # for the mistakes that have variants
    standings: dict[str, Standing] = field(default_factory=dict)  # by skill
    cases: dict[str, list[str]] = field(default_factory=dict)  # by skill, those that were answered rightly

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """What `stored` wrote; `{}` is a new learner."""
        if not data:
            return cls()
        return cls(
            **dict(zip(_COUNTERS, data["all"], strict=True)),
            given=list(data["given"]),
            totals=list(data["totals"]),
            path=list(data["path"]),
            misses=[Miss(*row) for row in data["misses"]],
            beliefs={name: Belief(row[0], row[1], row[2], tuple(row[3:])) for name, row in data["mistakes"].items()},
            variant_beliefs={name: VariantBelief(row[0], tuple(row[1:])) for name, row in data["forms"].items()},
            standings={name: Standing(*row) for name, row in data["skills"].items()},
            cases=dict(data["cases"]),
        )

    def stored(self) -> dict[str, Any]:
        return {
            "all": [getattr(self, counter) for counter in _COUNTERS],
            "given": list(self.given),
            "totals": list(self.totals),
            "path": list(self.path),
            "misses": [list(miss) for miss in self.misses],
            "mistakes": {name: [*belief[:3], *belief.evidence] for name, belief in self.beliefs.items()},
            "forms": {name: [unmended, *weights] for name, (unmended, weights) in self.variant_beliefs.items()},
            "skills": {name: list(standing) for name, standing in self.standings.items()},
            "cases": dict(self.cases),
        }

    def belief(self, mistake: str) -> Belief:
        return self.beliefs.get(mistake, Belief())

    def variant_belief(self, mistake: str) -> VariantBelief:
        return self.variant_beliefs.get(mistake) or first_variant_belief(mistake)

    def standing(self, skill: str) -> Standing:
        return self.standings.get(skill, Standing())

    def level(self, skill: str) -> Level:
        return self.standing(skill).level

    def masters(self, skills: Iterable[str]) -> bool:
        return all(self.standing(skill).mastered for skill in skills)

    def cases_left(self, skill: str, rules: Rules) -> list[str]:
        """The skill's cases that the learner has yet to answer rightly."""
        return [case for case in SKILLS[skill].cases(rules) if case not in self.cases.get(skill, ())]

    def unmended(self, mistake: str) -> list[str]:
        """The variants in which a mistake showed, and that have not been answered rightly since."""
        unmended = self.variant_belief(mistake).unmended
        return [variant.id for bit, variant in enumerate(MISTAKES[mistake].variants) if unmended >> bit & 1]

    def habits(self) -> list[Habit]:
        """The mistakes that there is good evidence for, the likeliest first."""
        named = [
            Habit(mistake, belief.probability, belief.evidence, self.skill_of(mistake))
            for mistake in MISTAKES
            if (belief := self.belief(mistake)).named
        ]
        return sorted(named, key=lambda habit: -habit.probability)

    def needs_help(self, opened: Collection[str]) -> frozenset[str]:
        """The skills that a teacher sees flagged. `opened` are those whose own puzzles the learner has answered.

        The skill of a habit is flagged. So is an opened skill in which the learner is stuck, or has a recent miss
        and a mistake that is probably a habit, though not yet named.
        """
        probable = {self.skill_of(mistake) for mistake, belief in self.beliefs.items() if belief.probable}
        missed = {skill for skill in probable.intersection(opened) if MISS in self.standing(skill).recent}
        stuck = {skill for skill in opened if self.standing(skill).stuck}
        return frozenset([*(habit.skill for habit in self.habits()), *stuck, *missed])

    def skill_of(self, mistake: str) -> str:
        """Of a mistake's skills, the one in which this learner makes it."""
        found = MISTAKES[mistake]
        if found.without_kan_dora and found.skills[0] not in self.standings:
            return found.without_kan_dora
        if len(found.skills) == 1:
            return found.skills[0]
        belief = self.variant_belief(mistake)
        waiting = [variant for variant in found.variants if variant.id in self.unmended(mistake)]
        return max(waiting or found.variants, key=lambda variant: belief.share_in(mistake, variant.id)).skill

    def suggest(self, puzzle: Puzzle, answer: str | None) -> list[str]:
        """The mistakes that give exactly this answer: named habits, those it was built around, then the likeliest.

        A hand that a teacher saved was built around nothing, and is taken to be about its skill's own mistakes.
        """

        def rank(mistake: str) -> tuple[int, bool, int]:
            belief = self.belief(mistake)
            about = mistake in puzzle.built_around if puzzle.built_around else puzzle.skill in MISTAKES[mistake].skills
            return -belief.named, not about, -belief.odds

        fitting = [mistake for mistake, predicted in puzzle.predictions.items() if predicted == answer]
        return sorted(fitting, key=rank)[:MOST_SUGGESTIONS]
