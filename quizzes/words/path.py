"""What a learner has gained, and what a level rests on."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.tutor import gains
from quizzes.tutor.mastery import ELSEWHERE, HINTED, MISS, PROVED, RIGHT, Level, Standing
from quizzes.tutor.stats import Gain

from .mistakes import MISTAKE_WORDS
from .skills import SKILL_WORDS

_GAINS = {
    gains.FINISHED: _("You have finished the course!"),
    gains.ALL: _("You have mastered every skill!"),
    gains.CORE: _("You have mastered the whole core!"),
    gains.READY: _("You are ready for the final check."),
    Level.MASTERED: _("Mastered: %(subject)s"),
    gains.MENDED: _("Habit mended: %(subject)s"),
    Level.PRACTISED: _("Practised: %(subject)s"),
}


def gain_line(gain: Gain) -> str:
    words = SKILL_WORDS.get(gain.subject) or MISTAKE_WORDS.get(gain.subject)
    return _GAINS[gain.code] % {"subject": words.name if words else ""}


def evidence_line(standing: Standing) -> str:
    """The answers that a level rests on: the last few while learning, and after that the whole climb."""
    right = standing.recent.count(RIGHT) + standing.recent.count(PROVED)
    answers = right + standing.recent.count(MISS)
    if standing.known:
        right, answers = standing.climb_right, standing.climb
    figures = {"right": right, "answers": answers}
    if not answers and ELSEWHERE in standing.recent:
        return gettext("Missed, but by a mistake in another skill")
    if not answers:
        return gettext("Only with hints so far") if HINTED in standing.recent and not standing.known else ""
    if standing.known and PROVED in standing.recent[-answers:]:
        return gettext("Proved: %(right)s of %(answers)s right") % figures
    if answers == 1:
        return gettext("The last one was right") if right else gettext("The last one was wrong")
    return gettext("%(right)s of the last %(answers)s right") % figures
