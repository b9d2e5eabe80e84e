"""What a learner's answers show. The learner's own pages and the teacher's draw on the same functions."""

from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from quizzes.display.card import Named, named
from quizzes.models import Attempt, Learner
from quizzes.models.attempts import ROUND_MODES
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.mastery import Level
from quizzes.tutor.stats import ROUND
from quizzes.words.path import evidence_line
from quizzes.words.skills import SKILL_WORDS, SkillWords

PAGE = 20


class SkillProgress(NamedTuple):
    skill: str
    words: SkillWords
    level: Level
    rests_on: str  # the answers behind the level, in words


class NamedHabit(NamedTuple):
    mistake: Named
    attempts: list[Attempt]  # the last few answers that show it, newest first


def attempts_of(learner: Learner) -> QuerySet[Attempt]:
    """Those that the learner may see."""
    return Attempt.objects.filter(learner=learner, withheld=False) if learner.pk else Attempt.objects.none()


def standings(learner: Learner) -> list[SkillProgress]:
    found = {skill: learner.estimates.standing(skill) for skill in SKILLS}
    return [SkillProgress(skill, SKILL_WORDS[skill], each.level, evidence_line(each)) for skill, each in found.items()]


def figures(learner: Learner, now: datetime) -> dict[str, Any]:
    """The context of `parts/figures.html` and `practice/path.html`. An optional skill counts for nobody."""
    every = standings(learner)
    needed = [standing for standing in every if not SKILLS[standing.skill].optional]
    return {
        "totals": learner.stats.totals,
        "streak": learner.stats.streak(now.astimezone(learner.zone).date()),
        "standings": every,
        "optional": [standing for standing in every if SKILLS[standing.skill].optional],
        "core": [standing for standing in needed if SKILLS[standing.skill].core],
        "extras": [standing for standing in needed if not SKILLS[standing.skill].core],
        "mastered": sum(standing.level is Level.MASTERED for standing in needed),
        "to_master": len(needed),
        "finished": learner.stats.finished_on,
        "best_check": learner.stats.best_check,
    }


def habits(learner: Learner) -> list[NamedHabit]:
    found = learner.estimates.habits()
    attempts = attempts_of(learner).in_bulk({pk for habit in found for pk in habit.evidence})
    return [
        NamedHabit(
            named(habit.mistake, habit.skill), [attempts[pk] for pk in sorted(habit.evidence)[::-1] if pk in attempts]
        )
        for habit in found
    ]


def history(learner: Learner, page: str | None) -> "Page[Attempt]":
    """One page of their attempts, newest first."""
    return Paginator(attempts_of(learner).order_by("-pk"), PAGE).get_page(page)


def round_ending(learner: Learner, last: int) -> list[Attempt]:
    """The round of practice that ends with this attempt, oldest first; empty if the attempt is not the learner's."""
    found = list(attempts_of(learner).filter(mode__in=ROUND_MODES, pk__lte=last).order_by("-pk")[:ROUND])
    return found[::-1] if found and found[0].pk == last else []
