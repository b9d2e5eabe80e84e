"""Nothing runs by the clock here, so a page that shows progress first lets in the verdicts that have come due."""

from datetime import datetime

from quizzes.models import Attempt, Classroom, Learner

from . import live, sittings


def for_learner(learner: Learner, now: datetime) -> None:
    """Brings the learner up to date in place. Usually it is one query, on an index that is nearly empty."""
    withheld = Attempt.objects.filter(learner=learner.pk, withheld=True)
    if learner.pk and withheld.exists():
        live.release_closed(withheld, now)
        sittings.release_for(learner, now)
        learner.refresh_from_db()


def for_class(classroom: Classroom, now: datetime) -> None:
    withheld = Attempt.objects.filter(learner__memberships__classroom=classroom, withheld=True)
    if withheld.exists():
        live.release_closed(withheld, now)
        sittings.release_in(classroom, now)
