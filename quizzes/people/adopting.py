"""Giving one learner all that another did: a guest's work to an account, or one account's to its twin.

Deriving a long history afresh takes seconds, so it is done in three steps and nobody waits for it: `move_work` in a
short transaction, `derive` in none, and then `move_work` again for what came meanwhile, as the source is deleted.
The source outlives the slow step, so if the server stops there, the work can be asked for again.
"""

from contextlib import suppress

from quizzes.learning import games, practice
from quizzes.models import Learner

_CHOICES = ("rules", "corners", "view", "last_skill")


def move_work(source: Learner, target: Learner) -> int:
    """Moves answers, games and settings, within a transaction that locks both. Returns the number of answers."""
    games.hand_over(source, target)
    _fill_in_choices(source, target)
    return source.attempts.update(learner=target)


def derive(learner: Learner) -> None:
    with suppress(Learner.DoesNotExist):  # its owner has just deleted it
        practice.rebuild(learner.pk)


def _fill_in_choices(source: Learner, target: Learner) -> None:
    """What the target has chosen stays."""
    unchosen = Learner()
    taken = [name for name in _CHOICES if getattr(target, name) == getattr(unchosen, name)]
    if target.follows_browser and not (source.follows_browser and target.time_zone):
        taken += ["time_zone", "follows_browser"]
    Learner.objects.filter(pk=target.pk).update(**{name: getattr(source, name) for name in taken})
