"""A test's clock and its verdicts. Nothing runs on a schedule: a page that shows progress releases what has closed."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from quizzes.classes.classes import lock
from quizzes.learning import practice
from quizzes.models import Attempt, Classroom, Homework, Learner
from quizzes.models.homework import Sitting

from .work import answers_to


@transaction.atomic
def start(test: Homework, learner: Learner, now: datetime) -> None:
    """Starts the learner's clock, once."""
    if Homework.objects.select_for_update().filter(pk=test.pk).only("pk").first():
        Sitting.objects.get_or_create(homework=test, learner=learner, defaults={"started": now})


def release(test: Homework, now: datetime) -> None:
    """Closes the test for everybody, since those who have their verdicts could pass the answers on."""
    Homework.objects.filter(pk=test.pk, released=None).update(released=now)
    practice.release(answers_to(test))


def delete(piece: Homework) -> None:
    """The answers stay with the learners."""
    answers = answers_to(piece)
    with transaction.atomic():
        lock(piece.classroom)
        if found := Homework.objects.select_for_update().filter(pk=piece.pk).first():
            found.delete()
    practice.release(answers)


def release_for(learner: Learner, now: datetime) -> None:
    """Brings the learner up to date, in place, with every test that has closed. Usually one query on an empty index."""
    if learner.pk and _release_closed(Attempt.objects.filter(learner=learner), now):
        learner.refresh_from_db()
        for derived in ("estimates", "stats"):
            vars(learner).pop(derived, None)


def release_in(classroom: Classroom, now: datetime) -> None:
    """The same for every member. Call it before reading them."""
    _release_closed(Attempt.objects.filter(learner__in=classroom.members.values("learner")), now)


def _release_closed(attempts: QuerySet[Attempt], now: datetime) -> bool:
    """It starts from the answers, so it also finds those of a test that went with its class, or was half released."""
    withheld = attempts.filter(withheld=True, mode__in=Homework.KINDS)
    ids = {series: int(series.split("-")[1]) for series in withheld.values_list("series", flat=True).distinct()}
    tests = Homework.objects.filter(pk__in=ids.values()).defer("hands")
    sealed = {test.pk for test in tests if not test.has_closed(now)}
    if closed := [series for series, pk in ids.items() if pk not in sealed]:
        practice.release(withheld.filter(series__in=closed))
    return bool(closed)
