"""What the rest of the site asks of the tutor: a puzzle for some purpose, and what a learner should do next."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistake import aim
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED, SKILLS, core_skills, counting_skills

from .choosing import Chooser
from .estimates import Estimates
from .mastery import day_of
from .path import PathChooser
from .stats import CHECK
from .syllabus import Syllabus

_CHECK_STRIDE = 7  # shares no factor with the length of the final check, so it scatters the course's order

# Who is offered an optional skill.
_NEWCOMER = 3  # answers
_LOST_SLIPS, _LOST_SUCCESS = 300, 450  # in thousandths


class ChosenPuzzle(NamedTuple):
    puzzle: Puzzle
    introduces: bool = False  # it is the path's first of its skill, which comes with an introduction


class Advice(NamedTuple):
    code: str  # "review", "habit", "new-skill", "practise" or "confirm"
    subject: str  # a mistake for "habit", and otherwise a skill


def deal(skill: str, rules: Rules, rng: Random, *, near_misses: bool = True) -> Puzzle:
    """A puzzle in one skill or in `MIXED`, for nobody in particular. The same seed gives the same puzzle."""
    skill = rng.choice(counting_skills(rules)) if skill == MIXED else skill
    return SKILLS[skill].make(rules, rng, near_misses=near_misses)


def choose(
    estimates: Estimates, skill: str | None, rules: Rules, rng: Random, now: datetime, habit: str = ""
) -> ChosenPuzzle:
    """The next puzzle for this learner in a skill's drill, in `MIXED`, or with None on the path.

    In a drill, `habit` is a mistake that this puzzle must test.
    """
    if skill is None:
        chooser = PathChooser(estimates, rules, rng)
        puzzle = chooser.choose(day_of(now))
        return ChosenPuzzle(puzzle, introduces=estimates.answers > 0 and puzzle.skill not in chooser.syllabus.met)
    if skill == MIXED:
        return ChosenPuzzle(Chooser(estimates, rules, rng).mixed())
    return ChosenPuzzle(Chooser(estimates, SKILLS[skill].rules_for(rules), rng).drill(skill, habit))


def another_like(puzzle: Puzzle, mistakes: Sequence[str], rng: Random) -> Puzzle:
    """A fresh puzzle around the first of these mistakes, or else the puzzle's own, in the variant that showed there."""
    around = tuple(aim(mistake, *puzzle.variants(mistake)[:1]) for mistake in mistakes[:1] or puzzle.built_around)
    return SKILLS[puzzle.skill].make(puzzle.rules, rng, around)


def prove(estimates: Estimates, skill: str, rules: Rules, rng: Random) -> Puzzle | None:
    """The next puzzle for somebody who says that they know this skill, or None once they have shown it."""
    if estimates.standing(skill).known:
        return None
    return PathChooser(estimates, rules, rng).proof(SKILLS[skill].proved_by or skill)


def final_check(rules: Rules, rng: Random, number: int) -> Puzzle:
    """One puzzle of the final check, on a table that may show anything of the core.

    Any `CHECK` numbers in a row cover every mistake of the core.
    """
    plan = _check_plan(rules)
    skill, around = plan[number * _CHECK_STRIDE % CHECK % len(plan)]
    return SKILLS[skill].make(rules, rng, (around,), beside=core_skills(rules))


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


def next_step(estimates: Estimates, rules: Rules, now: datetime) -> Advice | None:
    """The one thing to do today: a review, a habit to mend, or the next skill. None with everything mastered."""
    syllabus = Syllabus(estimates, rules)
    if due := syllabus.most_overdue(day_of(now)):
        return Advice("review", due)
    if habits := [habit.mistake for habit in estimates.habits() if MISTAKES[habit.mistake].allowed(rules)]:
        return Advice("habit", habits[0])
    if syllabus.ahead:
        return Advice("practise" if syllabus.ahead[0] in syllabus.met else "new-skill", syllabus.ahead[0])
    return next((Advice("confirm", skill) for skill in syllabus.unconfirmed(syllabus.met)), None)


def offered(estimates: Estimates) -> str:
    """An optional skill to offer beside the path, or "": to a newcomer, and after misses that no habit explains."""
    newcomer = estimates.answers < _NEWCOMER and not estimates.proofs
    lost = estimates.slips >= _LOST_SLIPS or estimates.success < _LOST_SUCCESS
    unknown = (skill.id for skill in SKILLS.values() if skill.optional and not estimates.standing(skill.id).known)
    return next(unknown, "") if newcomer or lost else ""
