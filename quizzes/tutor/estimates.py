"""All that the tutor believes about one learner. It has a bounded size, and replaying the attempts rebuilds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.questions.counting import CountPuzzle
from quizzes.puzzles.skills import SKILLS

from . import mastery
from .habits import METHOD_AT_FIRST, METHOD_TO_KEEP, SUSPECTED, Belief, Diagnosis, diagnose, revised, revised_method
from .mastery import Evidence, Level, Standing
from .variants import VariantBelief, VariantTest, first_variant_belief, revised_variants, shown_in

__all__ = ["Estimates", "Evidence", "Habit", "Level", "Miss", "day_of"]

TUTOR_VERSION = 2
MOST_SUGGESTIONS = 3
RECENT = 20
MOST_MISSES = 3
_GIVEN = 10  # how many of the learner's numbers are kept
_SUCCESS_MEMORY, _SLIPS_MEMORY = 6, 14  # in answers, about how far back each running share reaches
_FEWEST_SLIPS, _MOST_SLIPS = 80, 850  # in thousandths
_SHARED_BLAME = 0.4  # how much a miss with no clear cause counts against the puzzle's other skills
_PROBABLE = 0.5
_NEAR_CERTAIN = 0.9  # a habit this likely cannot be expected to rise with each answer that shows it
_PROOF_WEIGHT, _TRUSTED_PROOF_WEIGHT = 1.4, 3  # how many ordinary answers one in "I know this" is worth
_PROOFS_TO_TRUST = 2

_UNTESTED, _UNSEEN = Belief(), Standing(introduced=0)
_OPTIONAL = {skill.id for skill in SKILLS.values() if skill.optional}
_PROVED_BY = {skill.id: skill.proved_by for skill in SKILLS.values() if skill.proved_by}
_ORDER = {mistake: index for index, mistake in enumerate(MISTAKES)}


class Habit(NamedTuple):
    mistake: str
    probability: float
    evidence: tuple[int, ...]  # the numbers of the last few attempts that showed it


class Miss(NamedTuple):
    """A puzzle that was missed, and has not yet come back as a fresh one."""

    skill: str
    mistake: str  # what it tested, or ""
    answers: int  # how many answers the learner had then given
    variant: str = ""


def day_of(moment: datetime) -> int:
    return moment.astimezone(UTC).toordinal()


def _shares(puzzle: Puzzle, right: bool, cause: str) -> dict[str, float]:
    """How much an answer counts for each skill. A miss with a clear cause is held against that skill alone."""
    if right:
        return dict.fromkeys(sorted(puzzle.skills), 1)
    if cause and (blamed := [skill for skill in MISTAKES[cause].skills if skill in puzzle.skills]):
        return dict.fromkeys(blamed, 1)
    return {skill: 1 if skill == puzzle.skill else _SHARED_BLAME for skill in sorted(puzzle.skills)}


def _variants_tested(puzzle: Puzzle, right: bool) -> dict[str, VariantTest]:
    shown = ((mistake, puzzle.variants(mistake)) for mistake in puzzle.predictions if MISTAKES[mistake].variants)
    return {mistake: shown_in(mistake, variants, puzzle.rules, right) for mistake, variants in shown if variants}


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
    turns: int = 0  # answers on the path
    proofs: int = 0  # right answers to "I know this" in the run that the last answer ended
    variant_beliefs: dict[str, VariantBelief] = field(default_factory=dict)  # for the mistakes that have variants

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """What `stored` wrote; `{}` is a new learner."""
        if not data:
            return cls()
        answers, overall, slips, success, method, *path = data["all"]
        turns, proofs = path or (0, 0)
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
            turns,
            proofs,
            {name: VariantBelief(row[0], tuple(row[1:])) for name, row in data.get("forms", {}).items()},
        )

    def stored(self) -> dict[str, Any]:
        return {
            "all": [self.answers, self.overall, self.slips, self.success, self.method, self.turns, self.proofs],
            "given": list(self.given),
            "totals": list(self.totals),
            "misses": [list(miss) for miss in self.misses],
            "mistakes": {name: [*belief[:3], *belief.evidence] for name, belief in self.beliefs.items()},
            "skills": {name: list(standing) for name, standing in self.standings.items()},
            "forms": {name: [unmended, *weights] for name, (unmended, weights) in self.variant_beliefs.items()},
        }

    def belief(self, mistake: str) -> Belief:
        return self.beliefs.get(mistake, _UNTESTED)

    def standing(self, skill: str) -> Standing:
        return self.standings.get(skill, _UNSEEN)

    def variant_belief(self, mistake: str) -> VariantBelief:
        return self.variant_beliefs.get(mistake) or first_variant_belief(mistake)

    def unmended(self, mistake: str) -> list[str]:
        """The variants in which a mistake showed, and that have not been answered rightly since."""
        variants = MISTAKES[mistake].variants
        return [variant.id for bit, variant in enumerate(variants) if self.variant_belief(mistake).unmended >> bit & 1]

    def habits(self) -> list[Habit]:
        """The mistakes that there is good evidence for, the likeliest first."""
        named = [
            Habit(name, belief.probability, belief.evidence) for name, belief in self.beliefs.items() if belief.named
        ]
        return sorted(named, key=lambda habit: (-habit.probability, _ORDER[habit.mistake]))

    def level(self, skill: str) -> Level:
        return self.standing(skill).level

    def masters(self, skills: Iterable[str]) -> bool:
        return all(self.standing(skill).mastered for skill in skills)

    def evidence(self, skill: str, rules: Rules | None = None) -> Evidence:
        """What the level rests on, and what the next one takes. A habit that `rules` rule out holds nothing back."""
        standing = self.standing(skill)
        doubted = standing.level is Level.PRACTISED and skill in self._doubted(rules)
        step = mastery.weight(True, SKILLS[skill].kind.usual_choices)
        return standing.evidence(step=step, overall=self.overall, doubted=doubted)

    def stuck(self, skill: str) -> bool:
        """Whether to offer its lesson: most of the last few answers were missed or needed a hint."""
        return self.standing(skill).stuck

    def needs_help(self) -> frozenset[str]:
        """The skills that a teacher sees flagged: those of a habit, and those in which the learner is stuck."""
        of_habits = (MISTAKES[habit.mistake].skills[0] for habit in self.habits())
        return frozenset([*of_habits, *filter(self.stuck, self.standings)])

    def suggest(self, puzzle: Puzzle, answer: str | None) -> list[str]:
        """The mistakes that give exactly this answer: named habits, those it was built around, then the likeliest."""

        def rank(mistake: str) -> tuple[int, bool, int]:
            belief = self.belief(mistake)
            return -belief.named, mistake not in puzzle.built_around, -belief.odds

        fitting = [mistake for mistake, predicted in puzzle.predictions.items() if predicted == answer]
        return sorted(fitting, key=rank)[:MOST_SUGGESTIONS]

    def observe(
        self,
        puzzle: Puzzle,
        answer: str | None,
        *,
        number: int,
        named: bool,
        at: datetime,
        hinted: bool = False,
        proving: bool = False,
        on_path: bool = True,
        version: int = TUTOR_VERSION,
    ) -> None:
        """Takes in one attempt. An `answer` of None is "Show me"; `named` is whether the page named the skill.

        After a hint only a miss tells anything. `proving` is an answer to "I know this". Without `by_variant` the
        answer is read as 1.0.0 read it, so that replaying what that release stored gives the levels that it gave.
        """
        right = answer == puzzle.answer
        verdict = mastery.MISS if not right else mastery.HINTED if hinted else mastery.RIGHT
        self.answers += 1
        self.success += round((1000 * right - self.success) / _SUCCESS_MEMORY)
        if isinstance(puzzle, CountPuzzle):
            self.totals = [*self.totals, int(puzzle.answer)][-RECENT:]
        cause = ""
        if answer is not None and verdict != mastery.HINTED:
            cause = self._weigh_habits(puzzle, answer, number, by_variant=version >= 1)
        proved = proving and verdict == mastery.RIGHT
        self._weigh_skills(puzzle, verdict, cause, named=named or hinted, proved=proved, today=day_of(at))
        if verdict != mastery.HINTED:
            self._note_miss(puzzle, right, cause)
        self.proofs = self.proofs + 1 if proved else 0
        if on_path:
            self._note_turn(puzzle.skill)

    def _note_turn(self, skill: str) -> None:
        """The path introduces a skill with its first puzzle. The first puzzle of all comes with no introduction."""
        self.turns += 1
        if self.answers > 1 and not self.standings[skill].introduced:
            self.standings[skill] = self.standings[skill]._replace(introduced=1)

    def _note_miss(self, puzzle: Puzzle, right: bool, cause: str) -> None:
        """A miss is made good by a right answer in its skill, but not by the very next, which is too easy to recall."""

        def stands(miss: Miss) -> bool:
            since = self.answers - miss.answers
            return since < RECENT and (miss.skill != puzzle.skill or (right and since < 2))

        self.misses = list(filter(stands, self.misses))
        if not right:
            tested = cause or next(iter(puzzle.built_around), "")
            variant = next(iter(puzzle.variants(tested)), "") if tested else ""
            self.misses = [*self.misses, Miss(puzzle.skill, tested, self.answers, variant)][-MOST_MISSES:]

    def _weigh_habits(self, puzzle: Puzzle, answer: str, number: int, by_variant: bool) -> str:
        """Revises each mistake that the puzzle tested, and returns the one that probably caused a miss, or ""."""
        predictions, right = puzzle.predictions, answer == puzzle.answer
        if not predictions:
            return ""
        tests = _variants_tested(puzzle, right) if by_variant else {}
        chances = {mistake: self.belief(mistake).probability for mistake in predictions}
        for mistake, test in tests.items():
            chances[mistake] *= self.variant_belief(mistake).share(test.acting)
        expected = self._expect(puzzle, chances)
        diagnosis = diagnose(chances, puzzle, answer, self.slips / 1000)
        self._weigh_care(puzzle, answer, diagnosis)
        for mistake, chance in diagnosis.habit.items():
            fits = not right and answer in (predictions.get(mistake), expected[mistake])
            showed = fits and chance >= min(chances[mistake], _NEAR_CERTAIN)
            if mistake in tests:
                chance = self._weigh_variants(mistake, tests[mistake], chance, right=right, showed=showed)
            belief = self.beliefs[mistake] = revised(
                self.belief(mistake),
                chance,
                behind_it=number if showed else None,
                tested=self.answers,
                method=self.method,
                unmended=self._still_shows(mistake, puzzle.rules),
            )
            if belief.named:
                self._unmaster(mistake)
        likeliest = max(diagnosis.cause, key=diagnosis.cause.__getitem__)
        return likeliest if not right and diagnosis.cause[likeliest] > _PROBABLE else ""

    def _expect(self, puzzle: Puzzle, chances: dict[str, float]) -> dict[str, str]:
        """The answer that each mistake would give this learner. Adds to `chances` those that only so come into play.

        Somebody who looks at the wrong tiles can miscount those, where the real dora leave no room for it.
        """
        predictions = puzzle.predictions
        expected = dict(predictions)
        if habits := [mistake for mistake in predictions if chances[mistake] > _PROBABLE]:
            others = [mistake.id for mistake in mistakes_under(puzzle.rules)]
            for (habit, other), together in puzzle.jointly(habits, others).items():
                if other in predictions or together != predictions[habit]:
                    chances.setdefault(other, self.belief(other).probability)
                    expected[other] = together
        return expected

    def _weigh_care(self, puzzle: Puzzle, answer: str, diagnosis: Diagnosis) -> None:
        """How often the learner slips, and whether they count at all. A guesser has no habits."""
        slips = self.slips + round((1000 * diagnosis.slip - self.slips) / _SLIPS_MEMORY)
        self.slips = min(max(slips, _FEWEST_SLIPS), _MOST_SLIPS)
        self.method = revised_method(self.method, diagnosis, answer, self.given, len(puzzle.choices))
        if not puzzle.choices:
            self.given = [*self.given, answer][-_GIVEN:]
        if self.method < METHOD_TO_KEEP:
            self.beliefs = {mistake: belief._replace(named=0) for mistake, belief in self.beliefs.items()}

    def _weigh_variants(self, mistake: str, test: VariantTest, acting: float, *, right: bool, showed: bool) -> float:
        """From the chance of a habit in the variants on this table, the chance of one in any variant."""
        before = self.variant_belief(mistake)
        weights, chance = revised_variants(before, mistake, test, self.belief(mistake).probability, acting)
        unmended = before.unmended
        if right:
            unmended &= ~test.shown
        elif showed and acting >= SUSPECTED:
            unmended |= test.shown
        self.variant_beliefs[mistake] = VariantBelief(unmended, weights)
        return chance

    def _still_shows(self, mistake: str, rules: Rules) -> bool:
        """Whether a named habit has a variant that waits for a right answer, and that these rules can deal."""
        if not self.belief(mistake).named:
            return False
        unmended = self.unmended(mistake)
        return any(variant.id in unmended for variant in MISTAKES[mistake].variants_under(rules))

    def _unmaster(self, mistake: str) -> None:
        for skill in MISTAKES[mistake].skills:
            if self.standing(skill).mastered:
                self.standings[skill] = self.standings[skill]._replace(mastered=0, unnamed=0)

    def _doubted(self, rules: Rules | None) -> set[str]:
        """The skills in which a habit is named or suspected."""
        return {
            skill
            for mistake, belief in self.beliefs.items()
            if belief.doubted and (rules is None or MISTAKES[mistake].allowed(rules))
            for skill in MISTAKES[mistake].skills
        }

    def _weigh_skills(self, puzzle: Puzzle, verdict: str, cause: str, *, named: bool, proved: bool, today: int) -> None:
        right = verdict != mastery.MISS
        change = 0 if verdict == mastery.HINTED else mastery.weight(right, len(puzzle.choices))
        self.overall = min(max(self.overall + change, 0), mastery.HIGHEST_OVERALL)
        # The path never deals an optional skill, so its drill must be enough to master it.
        named = named and puzzle.skill not in _OPTIONAL
        shares = {puzzle.skill: 0.0} if verdict == mastery.HINTED else _shares(puzzle, right, cause)
        proven = self._proven(puzzle.skill) if proved else {}
        doubted = self._doubted(puzzle.rules)
        for skill, share in (shares | proven).items():
            self.standings[skill] = mastery.after(
                self.standing(skill),
                round(change * share),
                named=named,
                today=today,
                overall=self.overall,
                doubted=skill in doubted,
                verdict=mastery.PROVED if skill in proven else verdict,
            )
        if puzzle.skill not in self.standings:
            self.standings[puzzle.skill] = _UNSEEN._replace(answers=1, day=today, recent=verdict)

    def _proven(self, filed_under: str) -> dict[str, float]:
        """The skills that a right answer to "I know this" speaks for, and how much. A run of them earns trust."""
        skills = [filed_under, *(skill for skill, by in _PROVED_BY.items() if by == filed_under)]
        share = _TRUSTED_PROOF_WEIGHT if self.proofs >= _PROOFS_TO_TRUST else _PROOF_WEIGHT
        return {skill: share for skill in skills if not self.standing(skill).known}
