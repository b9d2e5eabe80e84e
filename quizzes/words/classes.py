"""What is said about classes."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from quizzes.models import User
from quizzes.models.classes import with_username

DENIALS = {
    "managed-cannot-teach": _("An account that a class manages cannot teach. Ask your teacher to release it."),
    "staff-only": _("On this site, only staff can open a class."),
    "nickname-taken": _("That nickname is taken. Choose another."),
    "round-full": _("This round is full."),
    "archived": _("This class is archived. Restore it under Settings first."),
    "class-gone": _("That class has just been deleted."),
    "cannot-invite": _("There is no account “%(username)s” that can teach. Ask them to sign up first."),
    "already-teaches": _("%(username)s already teaches this class."),
    "inviting-yourself": _("That is your own username. Enter that of the teacher whom you want to invite."),
    "invitation-gone": _("That invitation has been withdrawn or answered already."),
    "not-teaching": _("You no longer teach that class."),
    "no-such-teacher": _("Nothing was changed: they are no longer among this class's teachers."),
    "no-such-target": _("Nothing was changed: choose a running class that you teach."),
    "merge-two": _("To merge accounts, tick exactly two."),
    "only-the-lead": _("Only the teacher who leads the class can do that."),
    "last-teacher": _("“%(name)s” would have no teacher. Invite another first, or delete the class."),
    "joining-closed": _("This class is not taking new learners just now. Ask your teacher."),
    "class-full": _("A class holds at most %(limit)s learners."),
    "not-managed": _("Nothing was changed: that can be done only to accounts that this class manages."),
    "test-ended": _("The test had ended, so that answer does not count."),
    "assignment-changed": _("Your teacher has changed this work, so that answer does not count."),
    "assignment-begun": _("Nothing was changed: somebody has begun meanwhile, so the puzzles cannot change."),
    "test-closed": _(
        "Nothing was changed: this test has closed and its answers are out. "
        "Set it again, or give a later closing time to a learner who has not begun it."
    ),
    "has-course": _("This class already has the course."),
    "week-over": _("Nothing was changed: that week is over, or is no longer part of the course."),
    "too-early": _("Nothing was changed: on that day, two weeks would overlap or work would be overdue at once."),
    "empty-set": _("That set has no hands yet."),
    "set-full": _("A set holds at most %(limit)s hands."),
    "set-name-taken": _("You already have a set called “%(name)s”."),
}
CHOICE_GONE = _("Nothing was changed: something that you chose is no longer there. Go back and reload.")
NO_SUCH_CLASS = _("No class has that code. Check it with your teacher: it may have changed.")
NO_SUCH_CARD = _(
    "That card or recovery code is wrong, or no longer works. If you have chosen a password, sign in with it. "
    "A teacher can give you a new card."
)


def describe(account: User) -> str:
    """What tells a managed account from a namesake's."""
    answers = account.learner.stats.totals.answers
    counted = ngettext("%(number)s answer", "%(number)s answers", answers) % {"number": answers}
    return f"{with_username(account.managed_name, account)} · {counted}"
