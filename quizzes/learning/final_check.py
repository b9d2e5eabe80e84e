"""The end of the core: twenty puzzles that name no skill. A check is its attempts, which share a `run`."""

from collections import Counter
from datetime import datetime

from quizzes.mahjong.rules import Rules
from quizzes.models import Attempt, Learner, Mode
from quizzes.puzzles.views import in_view
from quizzes.tutor import tutor
from quizzes.tutor.stats import CHECK
from quizzes.visiting.tickets import Place, Ticket, fixed_question

from .progress import attempts_of

_TO_MEND = 3  # right answers in a skill that a failed check missed
_MENDING = 100  # answers after a failed check, past which its misses are let go


def number(learner: Learner) -> int:
    """Of the check that is under way, or else of the next one. The first is 1."""
    return learner.stats.checks + 1


def answered(learner: Learner) -> int:
    """How many puzzles of the check that is under way."""
    return max(map(len, learner.stats.open_checks.values()), default=0)


def question(learner: Learner, identity: str, rules: Rules, now: datetime) -> Ticket:
    """The same on a reload and on another device. Each check takes the mistakes in an order of its own.

    Adding a guest's answers can leave two checks unfinished. The one that is further on comes first.
    """
    done = answered(learner)
    begun = [run for run, verdicts in learner.stats.open_checks.items() if len(verdicts) == done]
    run = min(begun) if begun else fixed_question(Mode.CHECK, "run", identity, number(learner))[0]
    order = fixed_question(Mode.CHECK, run, "order", 0)[1].sample(range(CHECK), CHECK)
    key, rng = fixed_question(Mode.CHECK, run, "", done)
    puzzle = in_view(tutor.final_check(rules, rng, order[done]), learner.view, rng)
    return Ticket(puzzle, Mode.CHECK, now, key, Place(done + 1, run=run))


def last_answers(learner: Learner) -> list[Attempt]:
    """Those of the check that was answered last, in order, if it is finished."""
    answers = attempts_of(learner).filter(mode=Mode.CHECK)
    last = answers.order_by("pk").last()
    return list(answers.filter(run=last.run).order_by("question")) if last and last.question == CHECK else []


def skills_to_mend(learner: Learner) -> list[str]:
    """Those that the last check missed, if it failed, until each has been practised since. The most missed is first."""
    stats = learner.stats
    if stats.finished or not stats.checks or stats.totals.answers - stats.check_ended >= _MENDING:
        return []
    if not (answers := last_answers(learner)):
        return []
    missed = Counter(attempt.skill for attempt in answers if not attempt.right)
    since = attempts_of(learner).filter(pk__gt=answers[-1].pk, right=True, hinted=False)
    mended = Counter(since.values_list("skill", flat=True))
    return [skill for skill, _ in missed.most_common() if mended[skill] < _TO_MEND]
