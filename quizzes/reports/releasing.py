"""Nothing runs by the clock here, so a page that shows progress first lets in the verdicts that have come due."""

from datetime import datetime

from django.db.models import Exists, OuterRef

from quizzes.live import rounds
from quizzes.models import Attempt, Classroom, Learner

WATCHED, UNWATCHED = 0.3, 8.0  # seconds to spend on it: in a page that somebody waits for, and in a background refresh


def for_learner(learner: Learner, now: datetime) -> None:
    """Brings the learner up to date in place. Usually it is one query, on an index that is nearly empty."""
    withheld = Attempt.objects.filter(learner=learner.pk, withheld=True)
    if learner.pk and withheld.exists():
        rounds.catch_up(withheld, now)
        learner.refresh_from_db()


def for_class(classroom: Classroom, now: datetime, seconds: float = WATCHED) -> None:
    """After a large test, what does not fit in `seconds` is left to the next page or refresh. No mark waits for it."""
    in_class = Exists(classroom.members.filter(learner=OuterRef("learner")))  # so that the query starts from the few
    withheld = Attempt.objects.filter(in_class, withheld=True)
    if withheld.exists():
        rounds.catch_up(withheld, now, seconds)
