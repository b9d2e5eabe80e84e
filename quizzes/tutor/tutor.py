"""Chooses the next puzzle, and says why."""

from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import NamedTuple

from quizzes.mahjong.rules import RULE_SETS, Rules
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED, SKILLS, core_skills, counting_skills

from . import mastery
from .estimates import Estimates, Level, day_of
from .habits import LEAST_EVIDENCE

REASONS = (
    "first",
    "new-skill",
    "practise",
    "after-miss",
    "suspicion",
    "habit",
    "survey",
    "confirm",
    "review",
    "easier",
)

_WORN, _WORN_IN_A_DRILL = 6, 8  # a total that came up this often in the last twenty is rested
_HABIT_EVERY = 3  # answers between two puzzles on a named habit
_STRUGGLING = 740  # in thousandths, the recent success under which easier puzzles are mixed in
_NEWCOMER = 3  # answers
_LOST_SLIPS, _LOST_SUCCESS = 300, 450  # in thousandths
_STUCK = 12  # answers in one skill, after which the course goes on beside it


class Reason(NamedTuple):
    code: str
    subject: str = ""  # a skill or a mistake


class Choice(NamedTuple):
    puzzle: Puzzle
    reason: Reason


def deal(skill: str, rules: Rules, rng: Random) -> Puzzle:
    """A puzzle in one skill or in `MIXED`, for nobody in particular. The same seed gives the same puzzle."""
    return SKILLS[rng.choice(counting_skills(rules)) if skill == MIXED else skill].make(rules, rng)


def choose(estimates: Estimates, skill: str | None, rules: Rules, rng: Random, now: datetime) -> Choice:
    """The next puzzle for this learner in a skill's drill, in `MIXED`, or with None in the course."""
    tutor = _Tutor(estimates, rules, rng, day_of(now))
    if skill is None:
        return tutor.course()
    return tutor.mixed() if skill == MIXED else tutor.drill(skill)


def prove(estimates: Estimates, skill: str, rules: Rules, rng: Random) -> Choice | None:
    """The next puzzle for somebody who says that they know this skill, or None once they have shown it."""
    if estimates.standing(skill).known:
        return None
    return Choice(SKILLS[SKILLS[skill].proved_by or skill].make(rules, rng), Reason(""))


def final_check(rules: Rules, rng: Random, number: int) -> Puzzle:
    """One puzzle of the final check. Any twenty numbers in a row cover every mistake of the core."""
    core = core_skills(rules)
    mistakes = [mistake for mistake in mistakes_under(rules) if mistake.skills_under(rules)[0] in core]
    mistake = mistakes[number % len(mistakes)]
    return SKILLS[rng.choice(mistake.skills_under(rules))].make(rules, rng, (mistake.id,))


def next_step(estimates: Estimates, rules: Rules, now: datetime) -> Reason | None:
    """The one thing to do today: a review, a habit to mend, or the next skill. None with everything mastered."""
    skills = [skill.id for skill in SKILLS.values() if skill.allowed(rules) and not skill.optional]
    if due := [skill for skill in skills if estimates.standing(skill).overdue(day_of(now)) >= 1]:
        return Reason("review", due[0])
    if habits := [habit.mistake for habit in estimates.habits() if MISTAKES[habit.mistake].allowed(rules)]:
        return Reason("habit", habits[0])
    for code, level in (("practise", Level.LEARNING), ("new-skill", Level.NEW), ("confirm", Level.PRACTISED)):
        if found := [skill for skill in skills if estimates.level(skill) is level]:
            return Reason(code, found[0])
    return None


def offered(estimates: Estimates) -> str:
    """An optional skill to offer beside the path, or "": to a newcomer, and after misses that no habit explains."""
    newcomer = estimates.answers < _NEWCOMER and not estimates.proofs
    lost = estimates.slips >= _LOST_SLIPS or estimates.success < _LOST_SUCCESS
    unknown = (skill.id for skill in SKILLS.values() if skill.optional and not estimates.standing(skill.id).known)
    return next(unknown, "") if newcomer or lost else ""


@dataclass
class _Tutor:
    estimates: Estimates
    rules: Rules
    rng: Random
    today: int

    def drill(self, skill: str) -> Choice:
        """Mostly the plain drill, so that each of its mistakes keeps its share."""
        rules = SKILLS[skill].rules_for(self.rules)
        own = [each.id for each in mistakes_under(rules) if skill in each.skills or skill == "next-tile"]
        belief = self.estimates.belief
        doubted = [each for each in own if belief(each).named or belief(each).suspected]
        if any(belief(each).suspected and len(belief(each).evidence) >= LEAST_EVIDENCE for each in own):
            # The drill's own tables do not settle it: on a dragon, going backwards gives the same number.
            doubted = ["backwards"]
        around = (self.rng.choice(doubted),) if doubted and self.rng.random() < 0.2 else ()
        return Choice(self._make(skill, around, _WORN_IN_A_DRILL), Reason(""))

    def mixed(self) -> Choice:
        skills = counting_skills(self.rules)
        choice = self._follow_up(skills, company=1) or self._survey(skills)
        return choice if self.estimates.answers else Choice(choice.puzzle, Reason("first"))

    def course(self) -> Choice:
        estimates = self.estimates
        skills = [skill.id for skill in SKILLS.values() if skill.allowed(self.rules) and not skill.optional]
        if not estimates.answers:
            return Choice(self._make("basics", ("indicator-as-dora",)), Reason("first"))
        if all(estimates.level(skill) is Level.MASTERED for skill in skills):
            skills += [skill for skill in SKILLS if skill not in skills and not SKILLS[skill].optional]
        met = [skill for skill in skills if estimates.level(skill) is not Level.NEW]
        return (
            self._easier(met)
            or self._after_miss(skills)
            or self._review(met)
            or self._follow_up(tuple(skill for skill in counting_skills(self.rules) if skill in met), company=0)
            or self._advance(skills)
            or self._keep_up(skills)
        )

    def _make(self, skill: str, around: tuple[str, ...] = (), worn: int = _WORN) -> Puzzle:
        totals = self.estimates.totals
        avoid = {total for total in totals if totals.count(total) >= worn}
        return SKILLS[skill].make(self.rules, self.rng, around, avoid=avoid)

    def _in(self, code: str, skill: str, around: tuple[str, ...] = ()) -> Choice:
        if skill == "next-tile" and not around and self.estimates.level("dragons") is Level.NEW:
            around = ("indicator-as-dora",)  # plain numbers, until the course has reached every loop
        return Choice(self._make(skill, around), Reason(code, skill))

    def _homes(self, skills: tuple[str, ...]) -> dict[str, str]:
        """Each mistake that these skills can test, with its skill. Under JPML A, a kan is one more meld."""
        homes, no_kan_dora = {}, not self.rules.kan_dora and not RULE_SETS[self.rules.base].kan_dora
        for mistake in mistakes_under(self.rules):
            own = ("melds",) if mistake.id == "kan-as-three" and no_kan_dora else mistake.skills
            if found := [skill for skill in own if skill in skills]:
                homes[mistake.id] = self.rng.choice(found) if len(found) > 1 else found[0]
        return homes

    def _least_known(self, homes: dict[str, str]) -> list[str]:
        """The mistakes under no suspicion, by how much there is to learn from testing each."""

        def need(mistake: str) -> float:
            belief, standing = self.estimates.belief(mistake), self.estimates.standing(homes[mistake])
            waited = self.estimates.answers - belief.tested
            return belief.probability + 0.0005 * waited + 0.006 * (not standing.mastered) + 0.008 * self.rng.random()

        beliefs = {mistake: self.estimates.belief(mistake) for mistake in homes}
        return sorted((name for name, each in beliefs.items() if not each.named and not each.suspected), key=need)[::-1]

    def _around(self, homes: dict[str, str], around: list[str]) -> Puzzle:
        """Filed under the latest of the mistakes' skills, which is the one whose tables have room for them all."""
        return self._make(max((homes[mistake] for mistake in around), key=list(SKILLS).index), tuple(around))

    def _follow_up(self, skills: tuple[str, ...], company: int) -> Choice | None:
        """Tests the strongest suspicion, or trains a named habit that has had a rest."""
        homes, belief = self._homes(skills), self.estimates.belief
        suspects = [mistake for mistake in homes if belief(mistake).suspected]
        rested = [
            mistake
            for mistake in homes
            if belief(mistake).named and self.estimates.answers - belief(mistake).tested >= _HABIT_EVERY
        ]
        if suspects and self.rng.random() < (0.5 if rested else 0.9):
            code, mistake = "suspicion", max(suspects, key=lambda each: belief(each).odds)
        elif rested:
            code, mistake = "habit", min(rested, key=lambda each: belief(each).tested)
        else:
            return None
        puzzle = self._around(homes, [mistake, *self._least_known(homes)[:company]])
        return Choice(
            puzzle, Reason(code, mistake) if mistake in puzzle.predictions else Reason("survey", puzzle.skill)
        )

    def _survey(self, skills: tuple[str, ...]) -> Choice:
        """Two or three mistakes to a table until all have been tested, and after that any skill now and then."""
        homes = self._homes(skills)
        around = self._least_known(homes)
        untested = any(not self.estimates.belief(mistake).tested for mistake in around)
        if not around or (not untested and self.rng.random() < 0.4):
            unmastered = [skill for skill in skills if self.estimates.level(skill) is not Level.MASTERED]
            puzzle = self._make(self.rng.choice([*skills, *unmastered * 3]))
        else:
            puzzle = self._around(homes, around[: 3 if untested and self.estimates.answers else 2])
        confirming = self.estimates.level(puzzle.skill) is Level.PRACTISED
        return Choice(puzzle, Reason("confirm" if confirming else "survey", puzzle.skill))

    def _easier(self, met: list[str]) -> Choice | None:
        """After a run of misses, a puzzle from the skill that is going best."""
        if self.estimates.success >= _STRUGGLING or self.rng.random() < 0.25:
            return None
        known = [skill for skill in met if self.estimates.standing(skill).score >= mastery.PRACTISED]
        if not known:
            return None
        return self._in("easier", max(known, key=lambda each: self.estimates.standing(each).score * self.rng.random()))

    def _after_miss(self, skills: list[str]) -> Choice | None:
        """A miss comes back as a fresh puzzle of the same kind, with at least one other in between."""
        for miss in self.estimates.misses:
            is_habit = self.estimates.belief(miss.mistake).named  # which comes back by itself, after a rest
            if miss.skill in skills and self.estimates.answers > miss.answers and not is_habit:
                return self._in("after-miss", miss.skill, (miss.mistake,) if miss.mistake in MISTAKES else ())
        return None

    def _review(self, met: list[str]) -> Choice | None:
        overdue = {skill: self.estimates.standing(skill).overdue(self.today) for skill in met}
        due = [skill for skill in met if overdue[skill] >= 1]
        return self._in("review", max(due, key=overdue.__getitem__)) if due else None

    def _advance(self, skills: list[str]) -> Choice | None:
        """The first skill not yet practised. One that the learner has left behind is confirmed on the way."""
        level, standing = self.estimates.level, self.estimates.standing
        ahead = [skill for skill in skills if level(skill) in (Level.NEW, Level.LEARNING)]
        fresh = [skill for skill in ahead if standing(skill).answers < _STUCK]
        front = (fresh if fresh and self.rng.random() < 0.6 else ahead)[:1]
        behind = skills[: max(0, skills.index(front[0]) - 2)] if front else skills
        unconfirmed = [skill for skill in behind if level(skill) is Level.PRACTISED]
        if unconfirmed and (not front or self.rng.random() < (0.25 if SKILLS[front[0]].counting else 0.9)):
            return self._in("confirm", self.rng.choice(unconfirmed))
        if front:
            return self._in("new-skill" if level(front[0]) is Level.NEW else "practise", front[0])
        return None

    def _keep_up(self, skills: list[str]) -> Choice:
        """With everything mastered: mostly hands that mix several skills."""
        if self.rng.random() < 0.3:
            return self._in("practise", self.rng.choice(skills))
        return self._survey(counting_skills(self.rules))
