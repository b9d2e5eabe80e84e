"""Where a learner stands on the path: which skills are open, which have been met, and which comes next."""

from functools import cached_property

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistakes import mistakes_under
from quizzes.puzzles.skills import SKILLS, core_skills, counting_skills

from .estimates import Estimates
from .mastery import MASTERED, UNNAMED_ANSWERS, Level

LONGEST_RUN = 6  # puzzles of one skill in a row
_STREAK_TO_HURRY = 12  # right answers in a row, after which the path is as quick as if there had been no miss
LONG_ENOUGH = 20  # answers in a skill that will not come, after which the path goes on beside it
_LONG_ENOUGH_FOR_EXTRAS = 30  # the same for a skill of the core that is all that keeps the extras shut

_ON_THE_PATH = tuple(skill.id for skill in SKILLS.values() if not skill.optional)


class Syllabus:
    def __init__(self, estimates: Estimates, rules: Rules) -> None:
        self.estimates, self.rules = estimates, rules
        self.core = core_skills(rules)
        self.own = tuple(skill for skill in _ON_THE_PATH if SKILLS[skill].allowed(rules))  # that these rules have

    def _has_met(self, skill: str) -> bool:
        standing = self.estimates.standing(skill)
        return bool(standing.introduced) or standing.known

    @cached_property
    def skills(self) -> tuple[str, ...]:
        """The core; the extras once that is mastered; and last, the skills that only other rules have."""
        own, core = self.own, self.core
        if self.estimates.masters(own):
            return own + tuple(skill for skill in _ON_THE_PATH if skill not in own)
        standings = map(self.estimates.standing, core)
        if all(standing.mastered or standing.answers >= _LONG_ENOUGH_FOR_EXTRAS for standing in standings):
            return own
        return tuple(skill for skill in own if skill in core or self.estimates.standing(skill).known)

    @cached_property
    def met(self) -> tuple[str, ...]:
        """Those before the first that is still to be introduced, since a table shows what came before its skill."""
        unmet = (index for index, skill in enumerate(self.skills) if not self._has_met(skill))
        return self.skills[: next(unmet, None)]

    @cached_property
    def counting(self) -> tuple[str, ...]:
        """The counting skills among those met."""
        return tuple(skill for skill in counting_skills(self.rules) if skill in self.met)

    @cached_property
    def held_back(self) -> frozenset[str]:
        """The skills of which a table may show nothing yet."""
        return frozenset(self.own).difference(self.met)

    @cached_property
    def core_to_come(self) -> bool:
        return not self.held_back.isdisjoint(self.core)

    @cached_property
    def hurrying(self) -> bool:
        """Somebody who gets everything right is shown the whole core first, and practises it afterwards."""
        return self.core_to_come and self.estimates.streak >= min(self.estimates.answers, _STREAK_TO_HURRY)

    def untested(self, skill: str) -> tuple[str, ...]:
        """The skill's mistakes that no puzzle has yet given the learner a chance to make."""
        own = (mistake.id for mistake in mistakes_under(self.rules) if skill in mistake.skills_under(self.rules))
        return tuple(mistake for mistake in own if not self.estimates.belief(mistake).tested)

    @cached_property
    def ahead(self) -> list[str]:
        """The skills that were met and still need practice, and then the next to be introduced."""
        unknown = [skill for skill in self.met if not self.estimates.standing(skill).known]
        if self.hurrying:
            unknown = [skill for skill in unknown if self.untested(skill)]
        return [*unknown, *self.skills[len(self.met) :][:1]]

    def unconfirmed(self, skills: tuple[str, ...]) -> list[str]:
        """Those that are practised, and that more right answers would now bring nearer to mastery."""
        return [skill for skill in skills if self.estimates.level(skill) is Level.PRACTISED and not self._waits(skill)]

    def _waits(self, skill: str) -> bool:
        """Whether it lacks only cases that may need a later skill, as wraparound needs the winds for North."""
        standing = self.estimates.standing(skill)
        earned = standing.score >= MASTERED and standing.unnamed >= UNNAMED_ANSWERS
        return earned and self.core_to_come and bool(self.estimates.cases_left(skill, self.rules))

    def most_overdue(self, today: int) -> str:
        """The skill to review, or ""."""
        overdue = {skill: self.estimates.standing(skill).overdue(today) for skill in self.met}
        return max((skill for skill in overdue if overdue[skill] >= 1), key=overdue.__getitem__, default="")
