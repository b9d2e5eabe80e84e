"""What is said about homework and tests."""

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from quizzes.models import Homework

from .classes import STATUS_NAMES
from .mistakes import MISTAKE_WORDS
from .skills import SKILL_WORDS

_MOST_IN_A_TITLE = 3

OUTCOMES = {
    "passed": _("Passed"),
    "failed": _("Not passed"),
    **STATUS_NAMES,
    "missed": _("Not taken"),
    "joined-later": _("Joined later"),
    "not-set": _("Not set"),
}


def topic_names(homework: Homework) -> list[str]:
    if homework.weak_spots:
        return [gettext("Weak spots")]
    skills = [str(SKILL_WORDS[skill].name) for skill in homework.skills]
    return skills + [str(MISTAKE_WORDS[mistake].name) for mistake in homework.mistakes]


def homework_title(homework: Homework) -> str:
    """Homework without a title goes by its topics, in the reader's language. In a test they would be a hint."""
    if homework.title or homework.is_test:
        return homework.title or pgettext("an exam", "Test")
    names = topic_names(homework)
    if len(names) <= (1 if homework.mistakes else _MOST_IN_A_TITLE):
        return " · ".join(names) or gettext("Homework")
    return gettext("%(skill)s and other skills") % {"skill": names[0]}
