"""What a learner has gained, and what a level rests on."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.tutor import gains
from quizzes.tutor.mastery import Evidence, Level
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


def evidence_line(evidence: Evidence) -> str:
    """The answers that a level rests on."""
    figures = {"right": evidence.right, "answers": evidence.answers}
    if not evidence.answers:
        return gettext("Only with hints so far") if evidence.hinted else ""
    if evidence.proved:
        return gettext("Proved: %(right)s of %(answers)s right") % figures
    if evidence.answers == 1:
        return gettext("The last one was right") if evidence.right else gettext("The last one was wrong")
    return gettext("%(right)s of the last %(answers)s right") % figures
