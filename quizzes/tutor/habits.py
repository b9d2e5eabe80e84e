"""How likely each mistake is to be a habit. The model and its figures are in docs/tutor.md."""

from collections.abc import Mapping, Sequence
from math import exp, log, prod
from typing import NamedTuple

from quizzes.puzzles.puzzle import Puzzle

PRIOR = 0.04
FOLLOWED = 0.82  # how often somebody with a habit acts on it
MENDED = 0.02  # the chance of losing a habit between two puzzles that test it
PICKED_UP = 0.002

SUSPECTED = 0.15
_SUSPECTED_ODDS = 100 * log(SUSPECTED / (1 - SUSPECTED))
NAMED, DROPPED = 0.93, 0.4  # far apart, so that one answer does not make a habit come and go
LEAST_EVIDENCE, MOST_EVIDENCE = 3, 5

# Method: the logarithm, in hundredths, of the odds that the learner counts in some way rather than guesses.
METHOD_AT_FIRST, METHOD_TO_NAME, METHOD_TO_KEEP, METHOD_BOUND = 200, 500, 0, 900
_GUESSES = {"0": 0.2, "1": 0.22, "2": 0.22, "3": 0.18, "4": 0.08, "5": 0.04}


class Belief(NamedTuple):
    """Whole numbers only, so that storing a belief loses nothing."""

    odds: int = round(100 * log(PRIOR / (1 - PRIOR)))  # the logarithm, in hundredths
    tested: int = 0  # how many answers the learner had given when it was last tested
    named: int = 0
    evidence: tuple[int, ...] = ()

    @property
    def probability(self) -> float:
        return 1 / (1 + exp(-self.odds / 100))

    @property
    def suspected(self) -> bool:
        return not self.named and self.odds >= _SUSPECTED_ODDS

    @property
    def doubted(self) -> bool:
        """Named or suspected."""
        return bool(self.named) or self.odds >= _SUSPECTED_ODDS


class Reading(NamedTuple):
    """What one answer says."""

    habit: dict[str, float]  # for each mistake tested, the new chance that it is a habit
    cause: dict[str, float]  # and the chance that it caused this answer
    slip: float  # the chance that the answer was a slip or a guess
    likelihood: float  # of this answer, from somebody with these chances of each habit


def read_answer(chances: Mapping[str, float], puzzle: Puzzle, answer: str, slips: float) -> Reading:
    """Bayes' rule over every set of the habits in `chances`, which are taken to be independent beforehand."""
    right, choices = puzzle.answer, len(puzzle.choices)
    predictions = {mistake: puzzle.predictions.get(mistake, right) for mistake in chances}
    joint = puzzle.joint_predictions
    odds = {}
    for mistake, chance in chances.items():
        chance = chance * (1 - MENDED) + (1 - chance) * PICKED_UP
        odds[mistake] = chance / (1 - chance)
    everything = prod(1 + each for each in odds.values())
    added = sum(odds.values())

    # `fit[m]` weighs each set of habits that includes m by its odds, and by how well it explains the answer.
    alone = {mistake: each * (predictions[mistake] == answer) for mistake, each in odds.items()}
    fit = dict(alone)
    pairs = pair_odds = 0.0
    tested = list(odds)
    for index, first in enumerate(tested):
        for second in tested[:index]:
            both = odds[first] * odds[second]
            known = joint.get((first, second)) or joint.get((second, first))
            weight = both * _together(predictions[first], predictions[second], known, right, answer, choices)
            fit[first] += weight
            fit[second] += weight
            pairs += weight
            pair_odds += both
    many = 0.05 if answer == right else 0.2  # three or more at once could give almost anything
    for mistake, each in odds.items():
        fit[mistake] += many * each * max(0.0, everything / (1 + each) - 1 - (added - each))
    is_right = answer == right
    explained = is_right + sum(alone.values()) + pairs + many * max(0.0, everything - 1 - added - pair_odds)

    followed = (1 - slips) * FOLLOWED / everything
    slipped = 0.0 if is_right else slips * _slip_gives(right, answer, choices)
    regardless = slipped + (1 - slips) * (1 - FOLLOWED) * is_right
    likelihood = followed * explained + regardless
    cause = {mistake: followed * each / likelihood for mistake, each in fit.items()}
    habit = {mistake: cause[mistake] + each / (1 + each) * regardless / likelihood for mistake, each in odds.items()}
    return Reading(habit, cause, slipped / likelihood, likelihood)


def _together(first: str, second: str, known: str | None, right: str, answer: str, choices: int) -> float:
    """How likely this answer is from two habits at once. Unless it is `known`, errors may add or hide each other.

    An answer that one habit explains by itself counts a little against the other, so that a suspicion which no table
    can settle dies away.
    """
    if known:
        return (0.75 if answer in (first, second) else 0.9) if answer == known else 0.08
    if answer in (first, second):
        return 0.45
    if not choices and int(answer) == max(0, int(first) + int(second) - int(right)):
        return 0.6
    return 0.04 if answer == right else 0.1


def _slip_gives(right: str, answer: str, choices: int) -> float:
    if choices:
        return 1 / max(1, choices - 1)
    return {1: 0.35, 2: 0.17, 3: 0.12}.get(abs(int(answer) - int(right)), 0.08)


def revised_method(method: int, reading: Reading, answer: str, earlier: Sequence[str], choices: int) -> int:
    """Guesses match some mistake often enough to look like a habit, but a guesser's own favourites fit them better."""
    guessed = 1 / choices if choices else (8 * _GUESSES.get(answer, 0.015) + earlier.count(answer)) / (8 + len(earlier))
    return min(max(method + round(100 * log(reading.likelihood / guessed)), -METHOD_BOUND), METHOD_BOUND)


def revised(belief: Belief, chance: float, *, behind_it: int | None, tested: int, method: int) -> Belief:
    """The belief after a puzzle that tested it. `behind_it` is the attempt's number, if the answer showed the habit."""
    chance = min(max(chance, 0.001), 0.999)
    evidence = belief.evidence if behind_it is None else (*belief.evidence, behind_it)[-MOST_EVIDENCE:]
    if chance < PRIOR:
        evidence = ()
    if belief.named:
        named = chance >= DROPPED
    else:
        named = chance >= NAMED and len(evidence) >= LEAST_EVIDENCE and method >= METHOD_TO_NAME
    return Belief(round(100 * log(chance / (1 - chance))), tested, int(named), evidence)
