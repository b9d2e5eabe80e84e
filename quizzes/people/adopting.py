"""Giving one learner all that another did: a guest's work to an account, or one account's to its twin.

Deriving a long history afresh takes seconds, so it is done in three steps and nobody waits for it: `move_work` in a
short transaction, `derive` in none, and then `move_work` again for what came meanwhile, as the source is deleted.
The source outlives the slow step, so if the server stops there, the work can be asked for again.
"""

from contextlib import suppress

from django.db.models import Exists, F, OuterRef

from quizzes.learning import games, practice
from quizzes.models import Attempt, Learner

_CHOICES = ("rules", "corners", "view", "last_skill")
_OF_TWO_PARTICIPATIONS = {"started": min, "nickname": max, "removed": max} | dict.fromkeys(
    ("chosen", "timed_out", "excused", "extra_minutes", "due", "reopened", "right_on_paper"), max
)


def move_work(source: Learner, target: Learner) -> int:
    """Moves answers, class work, games and settings, in a transaction that locks both. Says how many answers."""
    games.hand_over(source, target)
    _fill_in_choices(source, target)
    _move_participations(source, target)
    _set_aside_second_answers(source, target)
    Learner.objects.filter(pk__in=[source.pk, target.pk]).update(revision=F("revision") + 1)
    moved = source.attempts.update(learner=target)
    told = target.attempts.filter(withheld=False).values("assignment")  # a test whose verdicts they have stays closed
    target.participations.filter(reopened=True, assignment__in=told).update(reopened=False, due=None)
    return moved


def derive(learner: Learner) -> None:
    with suppress(Learner.DoesNotExist):  # its owner has just deleted it
        practice.rebuild(learner.pk)


def _move_participations(source: Learner, target: Learner) -> None:
    """What a teacher granted to either holds, but a second account buys no more time in a test."""
    twins = {part.assignment_id: part for part in target.participations.all()}
    for part in source.participations.all():
        if twin := twins.get(part.assignment_id):
            for name, choose in _OF_TWO_PARTICIPATIONS.items():
                values = [value for each in (part, twin) if (value := getattr(each, name)) is not None]
                setattr(part, name, choose(values, default=None))
            twin.delete()
        part.learner = target
        part.save()


def _set_aside_second_answers(source: Learner, target: Learner) -> None:
    """Where both answered a question, the first answer stands. The second stays in the history, but in no mark."""
    same = Attempt.objects.filter(assignment=OuterRef("assignment"), question=OuterRef("question"))
    for own, other in ((source, target), (target, source)):
        earlier = Exists(same.filter(learner=other, pk__lt=OuterRef("pk")))
        own.attempts.filter(earlier).update(question=None)


def _fill_in_choices(source: Learner, target: Learner) -> None:
    """What the target has chosen stays."""
    unchosen = Learner()
    taken = [name for name in _CHOICES if getattr(target, name) == getattr(unchosen, name)]
    if target.follows_browser and not (source.follows_browser and target.time_zone):
        taken += ["time_zone", "follows_browser"]
    Learner.objects.filter(pk=target.pk).update(**{name: getattr(source, name) for name in taken})
