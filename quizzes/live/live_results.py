"""What the answers of a live round show: by hand, and by learner."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from quizzes.assignments.hand_results import AnswerCounts, Given, HandReport, hand_report
from quizzes.display.card import Named, named
from quizzes.models import Attempt, Classroom, LiveRound, Member, Mode
from quizzes.models.live import Phase


class RunningScore(NamedTuple):
    right: int = 0
    answers: int = 0
    milliseconds: int = 0  # that the right answers took


class Finished(NamedTuple):
    """A round of `round.asked` hands, with the score of each learner who answered any, by learner id."""

    round: LiveRound
    scores: dict[int, RunningScore]


class Summary(NamedTuple):
    round: LiveRound
    learners: int  # who answered any hand
    answers: int
    right: int
    mistakes: list[tuple[Named, int]]  # the commonest few, each with how often it was the likeliest cause


def attempts_in(series: Sequence[str]) -> QuerySet[Attempt]:
    # The index of series leaves out the empty one, and SQLite uses it only if the query says the same.
    return Attempt.objects.filter(mode=Mode.LIVE, series__in=series).exclude(series="")


def hand_reports(live: LiveRound, members: Sequence[Member], numbers: Sequence[int] = ()) -> list[HandReport]:
    """Of the hands with these numbers, or of all."""
    by_learner = {member.learner_id: member for member in members}
    by_series = {live.series(number): number for number in numbers or range(1, live.asked + 1)}
    given = defaultdict(list)
    rows = attempts_in(list(by_series)).values_list("series", "learner", "answer", "mistakes")
    for series, learner, answer, mistakes in rows:
        if learner in by_learner:
            given[series].append(Given(by_learner[learner], answer, mistakes))
    return [
        hand_report(number, live.puzzle(number), given[series], live.hands[number - 1]["note"])
        for series, number in by_series.items()
    ]


def last_hand(live: LiveRound) -> HandReport:
    return hand_reports(live, list(live.classroom.members.all()), [live.asked])[0]


def bars(hand: HandReport) -> list[AnswerCounts]:
    """The right answer, even if nobody gave it, and then the others, commonest first."""
    answer = hand.card.puzzle.answer
    nobody = AnswerCounts(hand.card.display.name(answer), True, [], [], answer)
    right = next((spread for spread in hand.spread if spread.right), nobody)
    return [right, *(spread for spread in hand.spread if not spread.right)]


def mistake_to_teach(hand: HandReport, marked: str) -> Named | None:
    """The one behind the `marked` answer, or else the commonest."""
    chosen = (spread.mistakes[0] for spread in hand.spread if spread.value == marked and spread.mistakes)
    return next(chosen, hand.commonest_mistake)


def scores(live: LiveRound) -> dict[int, RunningScore]:
    """By learner id. Those who have left the class are among them."""
    found: dict[int, RunningScore] = {}
    for learner, right, taken in attempts_in(live.all_series).values_list("learner", "right", "milliseconds"):
        score = found.get(learner, RunningScore())
        found[learner] = RunningScore(
            score.right + right, score.answers + 1, score.milliseconds + (taken if right else 0)
        )
    return found


def summary(live: LiveRound, members: Sequence[Member]) -> Summary:
    learners = {member.learner_id for member in members}
    rows = attempts_in(live.all_series).values_list("learner", "right", "mistakes", named=True)
    answers = [row for row in rows if row.learner in learners]
    commonest = Counter(row.mistakes[0] for row in answers if row.mistakes).most_common(3)
    mistakes = [(named(mistake), times) for mistake, times in commonest]
    took_part = len({row.learner for row in answers})
    return Summary(live, took_part, len(answers), sum(row.right for row in answers), mistakes)


def top_five(live: LiveRound, members: Sequence[Member]) -> list[Member]:
    """The most right answers, and of equals the quicker. Nobody is among them without a right answer."""
    found = {learner: (-score.right, score.milliseconds) for learner, score in scores(live).items() if score.right}
    ranked = [member for member in members if member.learner_id in found]
    return sorted(ranked, key=lambda member: found[member.learner_id])[:5]


def finished(classroom: Classroom) -> QuerySet[LiveRound]:
    """Oldest first, without those that ended before their first hand."""
    return LiveRound.objects.filter(classroom=classroom, phase=Phase.ENDED, asked__gt=0).order_by("created", "pk")


def gradebook(classroom: Classroom) -> list[Finished]:
    return [Finished(live, scores(live)) for live in finished(classroom).defer("hands")]
