"""Where a learner stands on the path: which skills are open, which have been met, and which comes next."""

from functools import cached_property, lru_cache

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.skills import SKILLS, core_skills, counting_skills

from .estimates import Estimates, Level

LONG_ENOUGH = 20  # answers in a skill that will not come, after which the path goes on beside it
_LONG_ENOUGH_FOR_EXTRAS = 30  # the same for a skill of the core that is all that keeps the extras shut

_ON_THE_PATH = tuple(skill.id for skill in SKILLS.values() if not skill.optional)


@lru_cache(maxsize=512)
def own_skills(rules: Rules) -> tuple[str, ...]:
    """The path's skills that these rules have: the core, and then the extras."""
    return tuple(skill for skill in _ON_THE_PATH if SKILLS[skill].allowed(rules))


class Syllabus:
    def __init__(self, estimates: Estimates, rules: Rules) -> None:
        self.estimates, self.rules = estimates, rules

    def _has_met(self, skill: str) -> bool:
        standing = self.estimates.standing(skill)
        return bool(standing.introduced) or standing.known

    @cached_property
    def skills(self) -> tuple[str, ...]:
        """The core; the extras once that is mastered; and last, the skills that only other rules have."""
        own, core = own_skills(self.rules), core_skills(self.rules)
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
        return frozenset(own_skills(self.rules)).difference(self.met)

    @cached_property
    def ahead(self) -> list[str]:
        """The skills that were met and are not yet practised, and then the next to be introduced."""
        unknown = [skill for skill in self.met if not self.estimates.standing(skill).known]
        return [*unknown, *self.skills[len(self.met) :][:1]]

    def unconfirmed(self, skills: tuple[str, ...]) -> list[str]:
        return [skill for skill in skills if self.estimates.level(skill) is Level.PRACTISED]

    def most_overdue(self, today: int) -> str:
        """The skill to review, or ""."""
        overdue = {skill: self.estimates.standing(skill).overdue(today) for skill in self.met}
        return max((skill for skill in overdue if overdue[skill] >= 1), key=overdue.__getitem__, default="")
