"""Chooses the next puzzle, and says why."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from random import Random
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistake import Variant, aim
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED, SKILLS, core_skills, counting_skills

from .estimates import Estimates, Level, day_of
from .habits import LEAST_EVIDENCE
from .stats import CHECK
from .syllabus import LONG_ENOUGH, Syllabus
from .variants import shown_in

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
_BREATHER_EVERY = 4  # puzzles on the path, of which one may be a breather
_STRUGGLING = 800  # in thousandths, the recent success under which it is one
_READY = 940  # and that from which a new skill need not wait
_SKILLS_BEHIND = 2  # a skill is confirmed once this many lie between it and the one being learnt
_AIMS, _AIMS_AT_FIRST = 2, 3  # mistakes to a table in a survey; the second while some are untested
_UNMASTERED_EXTRA = 3  # further lots that an unmastered skill has in a draw
_CHECK_STRIDE = 7  # shares no factor with the length of the final check, so it scatters the course's order

# How often each thing is done, where it can be.
_AIM_IN_A_DRILL, _AIM_AT_A_VARIANT = 0.2, 0.4
_TELL_APART = 0.5  # in a drill whose own tables cannot settle a suspicion
_TEST_A_SUSPICION, _SUSPICION_BEFORE_HABIT = 0.9, 0.5
_ANY_SKILL = 0.4  # in a survey, once every mistake has been tested
_GO_ON_BESIDE = 0.6
_CONFIRM, _CONFIRM_BEFORE_OTHER_KINDS = 0.25, 0.9
_KEEP_UP_ONE_SKILL = 0.3

# What adds to a mistake's chance of being a habit, to make the need to test it.
_NEED_PER_ANSWER_WAITED, _NEED_IF_UNMASTERED, _NEED_BY_CHANCE = 0.0005, 0.006, 0.008
_WITHIN_REACH = 0.3  # a habit with less than this share in the variants that may be shown waits for its skill
_VARIANT_BY_CHANCE = 0.1  # what may be added to a variant's share, so that variants about as likely take turns

# Who is offered an optional skill.
_NEWCOMER = 3  # answers
_LOST_SLIPS, _LOST_SUCCESS = 300, 450  # in thousandths

_COURSE_ORDER = {skill: index for index, skill in enumerate(SKILLS)}


class Reason(NamedTuple):
    code: str
    subject: str = ""  # a skill or a mistake


class ChosenPuzzle(NamedTuple):
    puzzle: Puzzle
    reason: Reason


def deal(skill: str, rules: Rules, rng: Random) -> Puzzle:
    """A puzzle in one skill or in `MIXED`, for nobody in particular. The same seed gives the same puzzle."""
    return SKILLS[rng.choice(counting_skills(rules)) if skill == MIXED else skill].make(rules, rng)


def choose(estimates: Estimates, skill: str | None, rules: Rules, rng: Random, now: datetime) -> ChosenPuzzle:
    """The next puzzle for this learner in a skill's drill, in `MIXED`, or with None on the path."""
    if skill is None:
        return _Path(estimates, rules, rng).choose(day_of(now))
    tutor = _Tutor(estimates, rules, rng)
    return tutor.mixed() if skill == MIXED else tutor.drill(skill)


def another_like(puzzle: Puzzle, mistakes: Sequence[str], rng: Random) -> Puzzle:
    """A fresh puzzle around the first of these mistakes, or else the puzzle's own, in the variant that showed there."""
    around = tuple(aim(mistake, *puzzle.variants(mistake)[:1]) for mistake in mistakes[:1] or puzzle.built_around)
    return SKILLS[puzzle.skill].make(puzzle.rules, rng, around)


def prove(estimates: Estimates, skill: str, rules: Rules, rng: Random) -> ChosenPuzzle | None:
    """The next puzzle for somebody who says that they know this skill, or None once they have shown it."""
    if estimates.standing(skill).known:
        return None
    return ChosenPuzzle(_Path(estimates, rules, rng).proof(SKILLS[skill].proved_by or skill), Reason(""))


def final_check(rules: Rules, rng: Random, number: int) -> Puzzle:
    """One puzzle of the final check, on a table that may show anything of the core.

    Any `CHECK` numbers in a row cover every mistake of the core.
    """
    plan = _check_plan(rules)
    skill, around = plan[number * _CHECK_STRIDE % CHECK % len(plan)]
    return SKILLS[skill].make(rules, rng, (around,), beside=core_skills(rules))


@lru_cache(maxsize=64)
def _check_plan(rules: Rules) -> list[tuple[str, str]]:
    """Skills with aims: each mistake once, and while there is room, once in each variant."""
    mistakes = [mistake for mistake in mistakes_under(rules) if mistake.skills_under(rules)[0] in core_skills(rules)]
    plan, room = [], CHECK - len(mistakes)
    for mistake in mistakes:
        skill, variants = mistake.skills_under(rules)[0], mistake.variants_under(rules)
        if 0 < len(variants) - 1 <= room:
            room -= len(variants) - 1
            plan += [(variant.skill or skill, aim(mistake.id, variant.id)) for variant in variants]
        else:
            plan.append((skill, mistake.id))
    return plan


def next_step(estimates: Estimates, rules: Rules, now: datetime) -> Reason | None:
    """The one thing to do today: a review, a habit to mend, or the next skill. None with everything mastered."""
    syllabus = Syllabus(estimates, rules)
    if due := syllabus.most_overdue(day_of(now)):
        return Reason("review", due)
    if habits := [habit.mistake for habit in estimates.habits() if MISTAKES[habit.mistake].allowed(rules)]:
        return Reason("habit", habits[0])
    if syllabus.ahead:
        return Reason("practise" if syllabus.ahead[0] in syllabus.met else "new-skill", syllabus.ahead[0])
    return next((Reason("confirm", skill) for skill in syllabus.unconfirmed(syllabus.met)), None)


def offered(estimates: Estimates) -> str:
    """An optional skill to offer beside the path, or "": to a newcomer, and after misses that no habit explains."""
    newcomer = estimates.answers < _NEWCOMER and not estimates.proofs
    lost = estimates.slips >= _LOST_SLIPS or estimates.success < _LOST_SUCCESS
    unknown = (skill.id for skill in SKILLS.values() if skill.optional and not estimates.standing(skill.id).known)
    return next(unknown, "") if newcomer or lost else ""


@lru_cache(maxsize=2048)
def _variants_within(mistake: str, rules: Rules, held_back: frozenset[str]) -> list[tuple[Variant, tuple[int, ...]]]:
    """The variants that may be shown, each with the sets of variants in which a habit would act on it."""
    variants = [
        variant
        for variant in MISTAKES[mistake].variants_under(rules)
        if held_back.isdisjoint(variant.needs_under(rules))
    ]
    return [(variant, shown_in(mistake, (variant.id,), rules).acting) for variant in variants]


@lru_cache(maxsize=2048)
def _homes(rules: Rules, skills: tuple[str, ...]) -> dict[str, str]:
    """Each mistake that these skills can test, with the first of its own skills among them."""
    return {
        mistake.id: homes[0]
        for mistake in mistakes_under(rules)
        if (homes := [skill for skill in mistake.skills_under(rules) if skill in skills])
    }


class _Target(NamedTuple):
    """A mistake to test, in the variant in which it is likeliest, and the skill to file the puzzle under."""

    mistake: str
    variant: str
    skill: str
    share: float  # of the habit, if there is one, that lies in that variant


@dataclass
class _Tutor:
    estimates: Estimates
    rules: Rules
    rng: Random
    held_back: frozenset[str] = frozenset()  # skills of which nothing may be shown

    def drill(self, skill: str) -> ChosenPuzzle:
        self.rules = SKILLS[skill].rules_for(self.rules)
        return ChosenPuzzle(self._make(skill, self._aim_in_drill(skill), _WORN_IN_A_DRILL), Reason(""))

    def _aim_in_drill(self, skill: str) -> tuple[str, ...]:
        """Mostly none, so that each of the drill's mistakes keeps its share."""
        belief, rng = self.estimates.belief, self.rng
        own = [mistake for mistake in mistakes_under(self.rules) if skill in mistake.skills or SKILLS[skill].maker]
        for told_from in dict.fromkeys(mistake.told_from for mistake in own if mistake.told_from):
            rivals = [mistake for mistake in mistakes_under(self.rules) if mistake.skills == MISTAKES[told_from].skills]
            beliefs = [belief(mistake.id) for mistake in (*own, *rivals)]
            unsettled = any(each.suspected and len(each.evidence) >= LEAST_EVIDENCE for each in beliefs)
            if unsettled and rng.random() < _TELL_APART:
                return (told_from,)
        doubted = [mistake for mistake in own if belief(mistake.id).doubted]
        if not doubted:
            return ()
        mistake = rng.choice(doubted)
        if variant := self._variant(mistake.id)[0]:
            return (aim(mistake.id, variant.id),) if rng.random() < _AIM_AT_A_VARIANT else ()
        return (mistake.id,) if rng.random() < _AIM_IN_A_DRILL else ()

    def mixed(self) -> ChosenPuzzle:
        skills = counting_skills(self.rules)
        choice = self._follow_up(skills, company=1) or self._survey(skills)
        return choice if self.estimates.answers else ChosenPuzzle(choice.puzzle, Reason("first"))

    def _make(self, skill: str, around: tuple[str, ...] = (), worn: int = _WORN) -> Puzzle:
        totals = self.estimates.totals
        avoid = {total for total in set(totals) if totals.count(total) >= worn}
        return SKILLS[skill].make(self.rules, self.rng, around, avoid=avoid, hold_back=self.held_back)

    def _variant(self, mistake: str) -> tuple[Variant | None, float]:
        """The variant to test, with its share of the habit: one that is not yet mended, or else the likeliest."""
        variants = _variants_within(mistake, self.rules, self.held_back) if MISTAKES[mistake].variants else []
        if not variants:
            return None, 1
        if self.estimates.belief(mistake).named:
            unmended = self.estimates.unmended(mistake)
            if waiting := [variant for variant, _ in variants if variant.id in unmended]:
                return self.rng.choice(waiting), 1
        belief = self.estimates.variant_belief(mistake)
        shares = [(variant, belief.share(acting)) for variant, acting in variants]
        return max(shares, key=lambda pair: pair[1] + _VARIANT_BY_CHANCE * self.rng.random())

    def _target(self, mistake: str, home: str) -> _Target:
        variant, share = self._variant(mistake)
        return (
            _Target(mistake, variant.id, variant.skill or home, share) if variant else _Target(mistake, "", home, share)
        )

    def _least_known(self, homes: dict[str, str], number: int) -> list[_Target]:
        """So many of the mistakes under no suspicion, by how much there is to learn from testing each."""
        estimates, needs = self.estimates, {}
        for mistake, home in homes.items():
            belief = estimates.belief(mistake)
            if not belief.doubted:
                waited = estimates.answers - belief.tested
                need = belief.probability + _NEED_PER_ANSWER_WAITED * waited + _NEED_BY_CHANCE * self.rng.random()
                needs[mistake] = need if estimates.standing(home).mastered else need + _NEED_IF_UNMASTERED
        neediest = sorted(needs, key=needs.__getitem__, reverse=True)[:number]
        return [self._target(mistake, homes[mistake]) for mistake in neediest]

    def _around(self, targets: list[_Target], skill: str = "") -> Puzzle:
        """Filed under the latest of the mistakes' skills, which is the one whose tables have room for them all."""
        skill = skill or max([target.skill for target in targets], key=_COURSE_ORDER.__getitem__)
        return self._make(skill, tuple(aim(target.mistake, target.variant) for target in targets))

    def _follow_up(self, skills: tuple[str, ...], company: int) -> ChosenPuzzle | None:
        """Tests the strongest suspicion, or trains a named habit that has had a rest."""
        estimates, belief, homes = self.estimates, self.estimates.belief, _homes(self.rules, skills)
        targets = [self._target(mistake, home) for mistake, home in homes.items() if belief(mistake).doubted]
        targets = [target for target in targets if target.share >= _WITHIN_REACH]
        suspects = [target for target in targets if belief(target.mistake).suspected]
        habits = [target for target in targets if belief(target.mistake).named]
        rested = [target for target in habits if estimates.answers - belief(target.mistake).tested >= _HABIT_EVERY]
        if suspects and self.rng.random() < (_SUSPICION_BEFORE_HABIT if rested else _TEST_A_SUSPICION):
            code, first = "suspicion", max(suspects, key=lambda target: belief(target.mistake).odds)
        elif rested:
            code, first = "habit", min(rested, key=lambda target: belief(target.mistake).tested)
        else:
            return None
        puzzle = self._around([first, *self._least_known(homes, company)] if company else [first])
        tested = first.mistake in puzzle.built_around
        return ChosenPuzzle(puzzle, Reason(code, first.mistake) if tested else Reason("survey", puzzle.skill))

    def _survey(self, skills: tuple[str, ...]) -> ChosenPuzzle:
        """Two or three mistakes to a table until all have been tested, and after that any skill now and then."""
        estimates, homes = self.estimates, _homes(self.rules, skills)
        untested = any(not estimates.belief(mistake).tested for mistake in homes)
        targets = []
        if untested or self.rng.random() >= _ANY_SKILL:
            targets = self._least_known(homes, _AIMS_AT_FIRST if untested and estimates.answers else _AIMS)
        if targets:
            puzzle = self._around(targets)
        else:
            unmastered = [skill for skill in skills if not estimates.standing(skill).mastered]
            puzzle = self._make(self.rng.choice([*skills, *unmastered * _UNMASTERED_EXTRA]))
        confirming = estimates.level(puzzle.skill) is Level.PRACTISED
        return ChosenPuzzle(puzzle, Reason("confirm" if confirming else "survey", puzzle.skill))


class _Path(_Tutor):
    """The tutor where the site chooses the skill. It shows nothing that it has not introduced."""

    def __init__(self, estimates: Estimates, rules: Rules, rng: Random) -> None:
        self.syllabus = Syllabus(estimates, rules)
        super().__init__(estimates, rules, rng, self.syllabus.held_back)

    def choose(self, today: int) -> ChosenPuzzle:
        syllabus = self.syllabus
        if not self.estimates.answers:
            return ChosenPuzzle(
                self._make(counting_skills(self.rules)[0], (mistakes_under(self.rules)[0].id,)), Reason("first")
            )
        if self.estimates.proofs and syllabus.ahead:
            return self._learn(syllabus.ahead[0])
        return (
            self._easier()
            or self._after_miss()
            or self._review(today)
            or self._follow_up(syllabus.counting, company=0)
            or self._consolidate()
            or self._advance()
            or self._keep_up()
        )

    def proof(self, skill: str) -> Puzzle:
        """Around the skill's own mistakes, and where there is room, the least known of the earlier ones."""
        self.held_back = frozenset(later for later in self.held_back if _COURSE_ORDER[later] > _COURSE_ORDER[skill])
        if not SKILLS[skill].counting or not SKILLS[skill].allowed(self.rules):
            return self._make(skill)
        counting = counting_skills(self.rules)
        homes = _homes(self.rules, counting[: counting.index(skill) + 1])
        own = [self._target(mistake, skill) for mistake in homes if skill in MISTAKES[mistake].skills_under(self.rules)]
        own.sort(key=lambda target: (self.estimates.belief(target.mistake).tested, self.rng.random()))
        earlier = self._least_known({mistake: home for mistake, home in homes.items() if home != skill}, _AIMS)
        return self._around([*own, *earlier][:_AIMS_AT_FIRST], skill)

    def _in(self, code: str, skill: str, around: tuple[str, ...] = ()) -> ChosenPuzzle:
        return ChosenPuzzle(self._make(skill, around), Reason(code, skill))

    def _learn(self, skill: str) -> ChosenPuzzle:
        return self._in("practise" if skill in self.syllabus.met else "new-skill", skill)

    def _easier(self) -> ChosenPuzzle | None:
        """After a run of misses, a puzzle from a skill that is going well."""
        estimates = self.estimates
        if estimates.success >= _STRUGGLING or (estimates.turns + 1) % _BREATHER_EVERY:
            return None
        known = [skill for skill in self.syllabus.met if estimates.standing(skill).known]
        if not known:
            return None
        return self._in("easier", max(known, key=lambda skill: estimates.standing(skill).score * self.rng.random()))

    def _after_miss(self) -> ChosenPuzzle | None:
        """A miss comes back as a fresh puzzle of the same kind, with at least one other in between."""
        for miss in self.estimates.misses:
            is_habit = self.estimates.belief(miss.mistake).named  # which comes back by itself, after a rest
            if miss.skill in self.syllabus.met and self.estimates.answers > miss.answers and not is_habit:
                return self._in("after-miss", miss.skill, (aim(miss.mistake, miss.variant),) if miss.mistake else ())
        return None

    def _review(self, today: int) -> ChosenPuzzle | None:
        due = self.syllabus.most_overdue(today)
        return self._in("review", due) if due else None

    def _consolidate(self) -> ChosenPuzzle | None:
        """A new skill waits out a hard spell, which goes to those before it. At the end, all are confirmed."""
        syllabus, estimates = self.syllabus, self.estimates
        if syllabus.ahead and (syllabus.ahead[0] in syllabus.met or estimates.success >= _READY):
            return None
        if unconfirmed := syllabus.unconfirmed(syllabus.met):
            return self._in("confirm", self.rng.choice(unconfirmed))
        if syllabus.ahead and syllabus.met and estimates.success < _STRUGGLING:
            return self._in("practise", min(syllabus.met, key=lambda skill: estimates.standing(skill).score))
        return None

    def _advance(self) -> ChosenPuzzle | None:
        """The first skill not yet practised. One that the learner has left behind is confirmed on the way."""
        syllabus, standing = self.syllabus, self.estimates.standing
        if not (ahead := syllabus.ahead):
            return None
        fresh = [skill for skill in ahead if standing(skill).answers < LONG_ENOUGH or skill not in syllabus.met]
        front = fresh[0] if fresh and self.rng.random() < _GO_ON_BESIDE else ahead[0]
        unconfirmed = syllabus.unconfirmed(syllabus.skills[: max(0, syllabus.skills.index(front) - _SKILLS_BEHIND)])
        if unconfirmed and self.rng.random() < (_CONFIRM if SKILLS[front].counting else _CONFIRM_BEFORE_OTHER_KINDS):
            return self._in("confirm", self.rng.choice(unconfirmed))
        return self._learn(front)

    def _keep_up(self) -> ChosenPuzzle:
        """With everything mastered: mostly hands that mix several skills."""
        if self.rng.random() < _KEEP_UP_ONE_SKILL:
            return self._in("practise", self.rng.choice(self.syllabus.met))
        return self._survey(self.syllabus.counting)
