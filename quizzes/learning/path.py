"""Where a learner stands in the course: what they have gained, and the one thing to do next."""

from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from quizzes.mahjong.rules import Rules
from quizzes.models import Learner
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor import gains, tutor
from quizzes.tutor.mastery import Level
from quizzes.tutor.stats import CHECK, Gain
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.path import gain_line
from quizzes.words.skills import SKILL_WORDS

from . import final_check

_BETWEEN_CHECKS = 20  # answers to give after a failed final check before it is put forward again


class Step(NamedTuple):
    code: str
    kicker: str  # why now
    title: str
    text: str
    url: str
    emblem: str  # two tiles


def gains_between(learner: Learner, first: int, last: int) -> list[Gain]:
    """What these attempts and those between them gained: the greatest first, and for each skill its last level."""
    latest = {
        gain.subject or gain.code: gain
        for gain in learner.stats.gains
        if first <= gain.attempt <= last and _still_holds(gain, learner)
    }
    return sorted(latest.values(), key=lambda gain: gains.RANKS.index(gain.code))


def _still_holds(gain: Gain, learner: Learner) -> bool:
    if gain.code == gains.READY:
        return not learner.stats.finished
    if gain.code == gains.MENDED:
        return not learner.estimates.belief(gain.subject).named
    return not gain.subject or learner.estimates.standing(gain.subject).known


def news(learner: Learner, attempt: int) -> str:
    """The greatest thing that one attempt gained, in words."""
    return next(map(gain_line, gains_between(learner, attempt, attempt)), "")


def may_hide_labels(learner: Learner) -> bool:
    """Whether to offer tiles without corner labels: the learner has shown that they can read them."""
    reading = [skill.id for skill in SKILLS.values() if skill.optional]
    return learner.corners and any(learner.estimates.level(skill) is Level.MASTERED for skill in reading)


def check_is_next(learner: Learner, rules: Rules) -> bool:
    stats = learner.stats
    rested = not stats.check_ended or stats.totals.answers - stats.check_ended >= _BETWEEN_CHECKS
    return not stats.finished and rested and gains.knows_the_core(learner.estimates, rules)


def next_step(learner: Learner, rules: Rules, now: datetime) -> Step:
    """A final check that was begun, a review, a habit to mend, the final check, or the next skill."""
    reason = tutor.next_step(learner.estimates, rules, now)
    if done := final_check.answered(learner):
        so_far = gettext("%(done)s of %(total)s answered.") % {"done": done, "total": CHECK}
        return _check_step(gettext("Carry on"), so_far)
    if reason and reason.code == "review":
        return _skill_step("review", gettext("Time for a review"), reason.subject)
    if reason and reason.code == "habit":
        return _habit_step(reason.subject, learner.estimates.skill_of(reason.subject))
    if check_is_next(learner, rules):
        return _check_step(gettext("You are ready"), gettext("Twenty hands from the whole core, with no hints."))
    if not reason or learner.last_skill == MIXED:
        return _skill_step("keep-up", gettext("Keep it up"), MIXED)._replace(url=_drill(MIXED))
    kicker = gettext("Your next skill") if reason.code == "new-skill" else gettext("Carry on")
    return _skill_step(reason.code, kicker, reason.subject)


def _check_step(kicker: str, text: str) -> Step:
    return Step("check", kicker, gettext("The final check"), text, reverse("check"), SKILL_WORDS[MIXED].emblem)


def _skill_step(code: str, kicker: str, skill: str) -> Step:
    words = SKILL_WORDS[skill]
    return Step(code, kicker, str(words.name), str(words.summary), reverse("practice"), words.emblem)


def _habit_step(mistake: str, skill: str) -> Step:
    kicker, words = gettext("A habit to mend"), MISTAKE_WORDS[mistake]
    url = reverse("practice", query={"skill": skill, "habit": mistake})
    return Step("habit", kicker, str(words.name), str(words.rule), url, SKILL_WORDS[skill].emblem)


def _drill(skill: str) -> str:
    return reverse("practice", query={"skill": skill})
