"""Chooses a learner's next puzzle in a drill or in `MIXED`: which mistakes to test, and in which variants."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistake import Mistake, Variant, aim
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS, counting_skills

from .estimates import Estimates
from .habits import METHOD_TO_NAME
from .variants import shown_in

_TOO_OFTEN, _TOO_OFTEN_IN_A_DRILL = 6, 8  # a total that came up this often in the last twenty is avoided
_HABIT_EVERY = 3  # answers between two puzzles on a named habit
AIMS, MOST_AIMS = 2, 3  # mistakes to a table in a survey; the second while some are untested
_UNMASTERED_EXTRA = 3  # further lots that an unmastered skill has in a draw
_TRIES_AT_A_CASE = 8
_ANSWERS_TO_DOUBT = 2  # that a rival mistake explains, before a drill tests it

# How often each thing is done, where it can be.
_AIM_IN_A_DRILL, _AIM_AT_A_VARIANT = 0.2, 0.4
_TELL_APART = 0.5  # in a drill whose own tables cannot settle a suspicion
_TEST_A_SUSPICION, _SUSPICION_BEFORE_HABIT = 0.9, 0.5
_ANY_SKILL = 0.4  # in a survey, once every mistake has been tested

# What adds to a mistake's chance of being a habit, to make the need to test it.
_NEED_PER_ANSWER_WAITED, _NEED_IF_UNMASTERED, _NEED_BY_CHANCE = 0.0005, 0.006, 0.008
_WITHIN_REACH = 0.3  # a habit with less than this share in the variants that may be shown waits for its skill
_VARIANT_BY_CHANCE = 0.1  # what may be added to a variant's share, so that variants about as likely take turns

COURSE_ORDER = list(SKILLS)


def skills_to_test(rules: Rules, skills: tuple[str, ...]) -> dict[str, str]:
    """For each mistake that belongs to one of these skills, the first such skill."""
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
class Chooser:
    """Makes one choice, and changes nothing in the estimates."""

    estimates: Estimates
    rules: Rules
    rng: Random
    held_back: frozenset[str] = frozenset()  # skills of which nothing may be shown

    def drill(self, skill: str, habit: str) -> Puzzle:
        own = [mistake for mistake in mistakes_under(self.rules) if skill in mistake.skills or SKILLS[skill].maker]
        if habit in skills_to_test(self.rules, tuple(SKILLS)):
            return self._make(skill, (aim(habit, self._target(habit, skill).variant),))
        if SKILLS[skill].counting and (rival := self._rival(own)):
            return replace(self._make(rival.skills[0], (rival.id,), _TOO_OFTEN_IN_A_DRILL), skill=skill)
        return self._make(skill, self._aim_in_drill(own), _TOO_OFTEN_IN_A_DRILL)

    def _rival(self, own: list[Mistake]) -> Mistake | None:
        """A mistake of an earlier skill to test now, if it could be the true cause of the misses in this drill.

        Counting backwards from a 9 often gives the same answer as stopping at it. A plain indicator tells them apart.
        """
        belief, earlier = self.estimates.belief, {mistake.confused_with for mistake in own}
        rivals = [mistake for mistake in mistakes_under(self.rules) if mistake.skills[0] in earlier]
        may_guess = self.estimates.method < METHOD_TO_NAME  # a right count there shows that they do not
        beliefs = [belief(mistake.id) for mistake in (rivals + own if may_guess else rivals)]
        unsettled = any(each.suspected and len(each.evidence) >= _ANSWERS_TO_DOUBT for each in beliefs)
        if rivals and unsettled and self.rng.random() < _TELL_APART:
            return max(rivals, key=lambda mistake: belief(mistake.id).odds)
        return None

    def _aim_in_drill(self, own: list[Mistake]) -> tuple[str, ...]:
        """What to build the puzzle around. Mostly nothing, so that each of the drill's mistakes keeps its share."""
        belief, rng = self.estimates.belief, self.rng
        doubted = [mistake for mistake in own if belief(mistake.id).doubted]
        if not doubted:
            return ()
        mistake = rng.choice(doubted)
        if variant := self._variant(mistake.id)[0]:
            return (aim(mistake.id, variant.id),) if rng.random() < _AIM_AT_A_VARIANT else ()
        return (mistake.id,) if rng.random() < _AIM_IN_A_DRILL else ()

    def mixed(self) -> Puzzle:
        skills = counting_skills(self.rules)
        return self._follow_up(skills, company=1) or self._survey(skills)

    def _make(self, skill: str, around: tuple[str, ...] = (), too_often: int = _TOO_OFTEN) -> Puzzle:
        """A question that is not a count cannot be built around a case, so a few are dealt to find a new one."""
        totals, found = self.estimates.totals, SKILLS[skill]
        avoid = {total for total in totals if totals.count(total) >= too_often}
        seeks_a_case = not around and not found.counting and (found.optional or self.estimates.standing(skill).known)
        wanted = set(self.estimates.cases_left(skill, self.rules) if seeks_a_case else ())
        for _ in range(_TRIES_AT_A_CASE):
            puzzle = found.make(self.rules, self.rng, around, avoid=avoid, hold_back=self.held_back)
            if not wanted or wanted.intersection(puzzle.cases):
                break
        return puzzle

    def _variant(self, mistake: str) -> tuple[Variant | None, float]:
        """The variant to test, with its share of the habit: one that is not yet mended, or else the likeliest."""
        every = MISTAKES[mistake].variants_under(self.rules)
        variants = [variant for variant in every if self.held_back.isdisjoint(variant.needs_under(self.rules))]
        if not variants:
            return None, 1
        if self.estimates.belief(mistake).named:
            unmended = self.estimates.unmended(mistake)
            if waiting := [variant for variant in variants if variant.id in unmended]:
                return self.rng.choice(waiting), 1
        belief = self.estimates.variant_belief(mistake)
        shares = [(variant, belief.share(shown_in(mistake, (variant.id,), self.rules).acting)) for variant in variants]
        return max(shares, key=lambda pair: pair[1] + _VARIANT_BY_CHANCE * self.rng.random())

    def _target(self, mistake: str, home: str) -> _Target:
        variant, share = self._variant(mistake)
        if not variant:
            return _Target(mistake, "", home, share)
        return _Target(mistake, variant.id, variant.skill or home, share)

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
        skill = skill or max([target.skill for target in targets], key=COURSE_ORDER.index)
        return self._make(skill, tuple(aim(target.mistake, target.variant) for target in targets))

    def _follow_up(self, skills: tuple[str, ...], company: int) -> Puzzle | None:
        """Tests the strongest suspicion, or a named habit that has had a rest, beside `company` other mistakes."""
        estimates, belief, homes = self.estimates, self.estimates.belief, skills_to_test(self.rules, skills)
        targets = [self._target(mistake, home) for mistake, home in homes.items() if belief(mistake).doubted]
        targets = [target for target in targets if target.share >= _WITHIN_REACH]
        suspects = [target for target in targets if belief(target.mistake).suspected]
        habits = [target for target in targets if belief(target.mistake).named]
        rested = [target for target in habits if estimates.answers - belief(target.mistake).tested >= _HABIT_EVERY]
        if suspects and self.rng.random() < (_SUSPICION_BEFORE_HABIT if rested else _TEST_A_SUSPICION):
            first = max(suspects, key=lambda target: belief(target.mistake).odds)
        elif rested:
            first = min(rested, key=lambda target: belief(target.mistake).tested)
        else:
            return None
        return self._around([first, *self._least_known(homes, company)] if company else [first])

    def _survey(self, skills: tuple[str, ...]) -> Puzzle:
        """Two or three mistakes to a table until all have been tested, and after that any skill now and then."""
        estimates, homes = self.estimates, skills_to_test(self.rules, skills)
        untested = any(not estimates.belief(mistake).tested for mistake in homes)
        if untested or self.rng.random() >= _ANY_SKILL:
            number = MOST_AIMS if untested and estimates.answers else AIMS
            if targets := self._least_known(homes, number):
                return self._around(targets)
        unmastered = [skill for skill in skills if not estimates.standing(skill).mastered]
        return self._make(self.rng.choice([*skills, *unmastered * _UNMASTERED_EXTRA]))
