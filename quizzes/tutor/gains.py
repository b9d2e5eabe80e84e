"""What one answer achieved: levels reached, habits mended, and the milestones of the course."""

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.skills import SKILLS, core_skills

from .estimates import Estimates
from .mastery import Level
from .stats import Gain

# The codes of a `Gain`, the greatest first.
FINISHED, ALL, CORE, READY, MENDED = "finished", "all", "core", "ready", "mended"
RANKS = (FINISHED, ALL, CORE, READY, Level.MASTERED, MENDED, Level.PRACTISED)


def gained(before: Estimates, estimates: Estimates, rules: Rules, attempt: int) -> list[Gain]:
    """For a right answer. A miss gains nothing, even where it makes the tutor give up on a habit."""
    gains, newly_known = [], set()
    for skill in SKILLS:  # not in the stored order, which PostgreSQL does not keep
        standing, earlier = estimates.standing(skill), before.standing(skill)
        if standing.known and standing.level is not earlier.level and not earlier.mastered:
            gains.append(Gain(attempt, standing.level.value, skill))
            if not earlier.known:
                newly_known.add(skill)
    mastered = {gain.subject for gain in gains if gain.code == Level.MASTERED}
    gains += [Gain(attempt, code) for code in _milestones(estimates, rules, newly_known, mastered)]
    left = {habit.mistake for habit in estimates.habits()}
    return gains + [Gain(attempt, MENDED, habit.mistake) for habit in before.habits() if habit.mistake not in left]


def _milestones(estimates: Estimates, rules: Rules, known: set[str], mastered: set[str]) -> list[str]:
    """Those that these skills have just completed."""
    core = core_skills(rules)
    course = [skill.id for skill in SKILLS.values() if not skill.optional]
    reached = {
        READY: known.intersection(core) and knows_the_core(estimates, rules),
        CORE: mastered.intersection(core) and estimates.masters(core),
        ALL: mastered.intersection(course) and estimates.masters(course),
    }
    return [code for code, is_reached in reached.items() if is_reached]


def knows_the_core(estimates: Estimates, rules: Rules) -> bool:
    """A skill that another proves is left out: Mixed never asks for the next tile by itself."""
    return all(estimates.standing(skill).known for skill in core_skills(rules) if not SKILLS[skill].proved_by)
