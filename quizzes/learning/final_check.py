"""The end of the core: twenty puzzles that name no skill. A check is only its attempts, which the stats count off."""

from datetime import datetime

from quizzes.mahjong.rules import Rules
from quizzes.models import Attempt, Learner, Mode
from quizzes.tutor import tutor
from quizzes.tutor.stats import CHECK
from quizzes.visiting.tickets import Ticket, fixed_question

from .progress import attempts_of


def number(learner: Learner) -> int:
    """Of the check that is under way, or else of the next one. The first is 1."""
    return learner.stats.check_answers // CHECK + 1


def answered(learner: Learner) -> int:
    """How many puzzles of the check that is under way."""
    return learner.stats.check_answers % CHECK


def question(learner: Learner, identity: str, rules: Rules, now: datetime) -> Ticket:
    """The same on a reload and on another device. Each check takes the mistakes in an order of its own."""
    _, shuffler = fixed_question(Mode.CHECK, "order", "", number(learner))
    place = shuffler.sample(range(CHECK), CHECK)[answered(learner)]
    key, rng = fixed_question(Mode.CHECK, "", identity, learner.stats.check_answers)
    return Ticket(tutor.final_check(rules, rng, place), Mode.CHECK, now, key)


def last_answers(learner: Learner) -> list[Attempt]:
    """Those of the last check, oldest first, unless one is under way."""
    if answered(learner) or not learner.stats.check_answers:
        return []
    return list(attempts_of(learner).filter(mode=Mode.CHECK).order_by("-pk")[:CHECK])[::-1]
