"""Nothing runs by the clock here, so a page that shows progress first lets in the verdicts that have come due."""

from datetime import datetime

from django.db.models import Exists, OuterRef

from quizzes.assignments import sittings
from quizzes.live import live
from quizzes.models import Attempt, Classroom, Learner


def for_learner(learner: Learner, now: datetime) -> None:
    """Brings the learner up to date in place. Usually it is one query, on an index that is nearly empty."""
    withheld = Attempt.objects.filter(learner=learner.pk, withheld=True)
    if learner.pk and withheld.exists():
        live.release_closed(withheld, now)
        sittings.release_for(learner, now)
        learner.refresh_from_db()


def for_class(classroom: Classroom, now: datetime) -> None:
    in_class = Exists(classroom.members.filter(learner=OuterRef("learner")))  # so that the query starts from the few
    withheld = Attempt.objects.filter(in_class, withheld=True)
    if withheld.exists():
        live.release_closed(withheld, now)
        sittings.release_in(classroom, now)
