"""What is said about assignments and marks."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from quizzes.models import Assignment

from .mistakes import MISTAKE_WORDS
from .skills import SKILL_WORDS
from .tiles import listed

_MOST_IN_A_TITLE = 3

KIND_NAMES = {
    "homework": _("Homework"),
    "test": pgettext_lazy("an exam", "Test"),
    "live": _("Live round"),
    "paper": _("Worksheet"),
}
STATUS_NAMES = {
    "passed": _("Passed"),  # these two are outcomes of a test, beside its status
    "failed": _("Not passed"),
    "done": _("Done"),
    "late": _("Done late"),
    "handed-in": _("Handed in"),
    "started": _("Started"),
    "not-started": _("Not started"),
    "unfinished": _("Unfinished"),
    "missing": _("Missing"),
    "absent": _("Did not take part"),
    "excused": _("Excused"),
    "joined-later": _("Joined later"),
    "not-set": _("Not set"),
}


def topic_names(assignment: Assignment) -> list[str]:
    if assignment.weak_spots:
        return [gettext("Weak spots")]
    skills = [str(SKILL_WORDS[skill].name) for skill in assignment.skills]
    return skills + [str(MISTAKE_WORDS[mistake].name) for mistake in assignment.mistakes]


def assignment_title(assignment: Assignment) -> str:
    """One without a title goes by its topics, in the reader's language. In a test they would be a hint."""
    if assignment.is_test and not assignment.title and assignment.week:
        return gettext("Starting test") if assignment.week.number == 1 else gettext("Final test")
    if assignment.title or assignment.is_test:
        return assignment.title or str(KIND_NAMES[assignment.kind])
    if assignment.is_live or assignment.is_paper:
        return topics_title(assignment.skills, assignment.mistakes)
    names = topic_names(assignment)
    if len(names) <= (1 if assignment.mistakes else _MOST_IN_A_TITLE):
        return " · ".join(names) or gettext("Homework")
    return gettext("%(skill)s and other skills") % {"skill": names[0]}


def topics_title(skills: Sequence[str], mistakes: Sequence[str]) -> str:
    """For the projector and for paper, where a mistake's name would give the answers away."""
    names = [str(SKILL_WORDS[skill].name) for skill in skills]
    if len(names) > _MOST_IN_A_TITLE:
        names = [gettext("Several skills")]
    if mistakes:
        names.append(gettext("The class's mistakes"))
    return listed(names)
