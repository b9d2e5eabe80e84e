"""Where a learner stands in the course: what they have gained, and the one thing to do next."""

from datetime import datetime
from random import Random
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from quizzes.mahjong.rules import Rules
from quizzes.models import Attempt, Learner
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.puzzles.views import in_view
from quizzes.tutor import gains, tutor
from quizzes.tutor.mastery import Level, day_of
from quizzes.tutor.stats import CHECK, Gain
from quizzes.tutor.syllabus import LONGEST_RUN, Syllabus
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.path import gain_line
from quizzes.words.skills import SKILL_WORDS

from . import final_check

SHORT_REVIEW = 3  # puzzles, for somebody whose streak has lapsed


class Step(NamedTuple):
    code: str
    kicker: str  # why now
    title: str
    text: str
    url: str
    emblem: str  # two tiles

    @property
    def pressing(self) -> bool:
        """Whether it comes before more of what the learner is doing."""
        return self.code in ("check", "missed", "habit")


def news(learner: Learner, first: Attempt, last: Attempt | None = None) -> str:
    """The greatest thing gained by one attempt, or by all up to `last`, in words. Of equals, that in its own skill."""
    last = last or first
    gained = [gain for gain in learner.stats.gains if first.pk <= gain.attempt <= last.pk]
    held = [gain for gain in gained if _is_shown(gain, learner, last.puzzle.rules)]
    held.sort(key=lambda gain: (gains.RANKS.index(gain.code), gain.subject != last.skill))
    return gain_line(held[0]) if held else ""


def _is_shown(gain: Gain, learner: Learner, rules: Rules) -> bool:
    """Whether it still holds. A skill is not praised while one of its cases has had no right answer."""
    if gain.code == Level.PRACTISED and learner.estimates.cases_left(gain.subject, rules):
        return False
    if gain.code == gains.READY:
        return not learner.stats.finished
    if gain.code == gains.MENDED:
        return not learner.estimates.belief(gain.subject).named
    return not gain.subject or learner.estimates.standing(gain.subject).known


def has_lapsed(learner: Learner, now: datetime) -> bool:
    """Whether they have answered before, but neither yesterday nor today."""
    return bool(learner.last_answered) and not learner.stats.streak(now.astimezone(learner.zone).date())


def review_puzzle(learner: Learner, rules: Rules, now: datetime, number: int, rng: Random) -> Puzzle:
    """For the short review: from the skill that is most overdue, or else from one of the last that they met."""
    syllabus = Syllabus(learner.estimates, rules)
    met = syllabus.met or syllabus.skills[:1]
    skill = syllabus.most_overdue(day_of(now)) or met[-number % len(met)]
    return in_view(SKILLS[skill].make(rules, rng, hold_back=SKILLS.keys() - met), learner.view, rng)


def skill_to_mend(learner: Learner) -> str | None:
    """What the path deals after a failed final check: a skill that it missed, but none too many times running."""
    missed = final_check.skills_to_mend(learner)
    return next((skill for skill in missed if learner.estimates.path != [skill] * LONGEST_RUN), None)


def next_step(learner: Learner, rules: Rules, now: datetime) -> Step:
    """The first that applies: the final check, a review, what a failed check missed, a habit, or the next skill."""
    if done := final_check.answered(learner):
        so_far = gettext("%(done)s of %(total)s answered.") % {"done": done, "total": CHECK}
        return _check_step(gettext("Carry on"), so_far)
    missed = final_check.skills_to_mend(learner)
    if not (missed or learner.stats.finished) and gains.knows_the_core(learner.estimates, rules):
        return _check_step(gettext("You are ready"), gettext("Twenty hands from the whole core, with no hints."))
    if has_lapsed(learner, now):
        title, text = gettext("A short review"), gettext("Three puzzles, to pick up where you left off.")
        return Step(
            "review", gettext("Welcome back"), title, text, reverse("review", args=[1]), SKILL_WORDS[MIXED].emblem
        )
    if missed:
        return _skill_step("missed", gettext("Missed in the final check"), missed[0])._replace(url=_drill(missed[0]))
    reason = tutor.next_step(learner.estimates, rules, now)
    if reason and reason.code == "review":
        return _skill_step("review", gettext("Time for a review"), reason.subject)
    if reason and reason.code == "habit":
        return _habit_step(reason.subject, learner.estimates.skill_of(reason.subject))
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
