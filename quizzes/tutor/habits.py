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
PROBABLE = 0.7  # enough to tell a teacher that the skill needs help
NAMED, DROPPED = 0.93, 0.4  # far apart, so that one answer does not make a habit come and go
LEAST_EVIDENCE, MOST_EVIDENCE = 3, 5

# Method: the logarithm, in hundredths, of the odds that the learner counts in some way rather than guesses.
METHOD_AT_FIRST, METHOD_TO_NAME, METHOD_TO_KEEP, METHOD_BOUND = 200, 500, 0, 900

_LEAST_CHANCE, _MOST_CHANCE = 0.001, 0.999  # so that a few answers can always turn a belief

# How likely an answer is from two habits at once. Where their joint number is known: that number, the same where one
# habit alone gives it too, and any other. Where it is not: one habit's number, both errors added, right, and any other.
_JOINT, _JOINT_AS_ONE, _NOT_JOINT = 0.9, 0.75, 0.08
_AS_ONE, _ADDED, _CANCELLED, _NEITHER = 0.45, 0.6, 0.04, 0.1
_MANY_RIGHT, _MANY_WRONG = 0.05, 0.2  # three or more at once could give almost anything

_SLIP_BY = {1: 0.35, 2: 0.17, 3: 0.12}  # how likely a slip is to give one number, by its distance from the right one
_FAR_SLIP = 0.08
_RARE_GUESS = 0.015
_GUESSES_WEIGHT = 8  # how many of the learner's own numbers these shares are worth
_GUESSES = {"0": 0.2, "1": 0.22, "2": 0.22, "3": 0.18, "4": 0.08, "5": 0.04}


class Belief(NamedTuple):
    """How likely one mistake is to be a habit. It has whole numbers only, so that storing it loses nothing."""

    odds: int = round(100 * log(PRIOR / (1 - PRIOR)))  # the logarithm, in hundredths
    tested: int = 0  # how many answers the learner had given when it was last tested
    named: int = 0  # whether the learner is told that it is a habit
    evidence: tuple[int, ...] = ()  # the ids of the last few attempts that showed it

    @property
    def probability(self) -> float:
        return 1 / (1 + exp(-self.odds / 100))

    @property
    def suspected(self) -> bool:
        return not self.named and self.odds >= _SUSPECTED_ODDS

    @property
    def probable(self) -> bool:
        return self.probability >= PROBABLE and len(self.evidence) >= LEAST_EVIDENCE

    @property
    def doubted(self) -> bool:
        """Named or suspected."""
        return bool(self.named) or self.odds >= _SUSPECTED_ODDS


class Diagnosis(NamedTuple):
    """What one answer says about the learner's habits."""

    habit: dict[str, float]  # for each mistake tested, the new chance that it is a habit
    cause: dict[str, float]  # and the chance that it caused this answer
    slip: float  # the chance that the answer was a slip or a guess
    likelihood: float  # of this answer, from somebody with these chances of each habit


def diagnose(chances: Mapping[str, float], puzzle: Puzzle, answer: str, slips: float) -> Diagnosis:
    """Bayes' rule over every set of the habits in `chances`, which are taken to be independent beforehand."""
    right, choices = puzzle.answer, len(puzzle.choices)
    predictions = {mistake: puzzle.predictions.get(mistake, right) for mistake in chances}
    joint = puzzle.predict_pairs(chances, chances)
    odds = {}
    for mistake, chance in chances.items():
        chance = chance * (1 - MENDED) + (1 - chance) * PICKED_UP
        odds[mistake] = chance / (1 - chance)
    everything = prod([1 + own for own in odds.values()])
    added = sum(odds.values())

    # `fit[m]` weighs each set of habits that includes m by its odds, and by how well it explains the answer.
    alone = {mistake: own if predictions[mistake] == answer else 0.0 for mistake, own in odds.items()}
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
    many = _MANY_RIGHT if answer == right else _MANY_WRONG
    for mistake, own in odds.items():
        fit[mistake] += many * own * max(0.0, everything / (1 + own) - 1 - (added - own))
    is_right = answer == right
    explained = is_right + sum(alone.values()) + pairs + many * max(0.0, everything - 1 - added - pair_odds)

    followed = (1 - slips) * FOLLOWED / everything
    slipped = 0.0 if is_right else slips * _slip_gives(right, answer, choices)
    regardless = slipped + (1 - slips) * (1 - FOLLOWED) * is_right
    likelihood = followed * explained + regardless
    cause = {mistake: followed * weight / likelihood for mistake, weight in fit.items()}
    habit = {mistake: cause[mistake] + own / (1 + own) * regardless / likelihood for mistake, own in odds.items()}
    return Diagnosis(habit, cause, slipped / likelihood, likelihood)


def _together(first: str, second: str, known: str | None, right: str, answer: str, choices: int) -> float:
    """How likely this answer is from two habits at once. Unless it is `known`, errors may add or hide each other.

    An answer that one habit explains by itself counts a little against the other, so that a suspicion which no table
    can settle dies away.
    """
    if known:
        return (_JOINT_AS_ONE if answer in (first, second) else _JOINT) if answer == known else _NOT_JOINT
    if answer in (first, second):
        return _AS_ONE
    if not choices and int(answer) == max(0, int(first) + int(second) - int(right)):
        return _ADDED
    return _CANCELLED if answer == right else _NEITHER


def _slip_gives(right: str, answer: str, choices: int) -> float:
    if choices:
        return 1 / max(1, choices - 1)
    return _SLIP_BY.get(abs(int(answer) - int(right)), _FAR_SLIP)


def revised_method(method: int, diagnosis: Diagnosis, answer: str, earlier: Sequence[str], choices: int) -> int:
    """Guesses match some mistake often enough to look like a habit, but a guesser's own favourites fit them better."""
    favoured = _GUESSES_WEIGHT * _GUESSES.get(answer, _RARE_GUESS) + earlier.count(answer)
    guessed = 1 / choices if choices else favoured / (_GUESSES_WEIGHT + len(earlier))
    return min(max(method + round(100 * log(diagnosis.likelihood / guessed)), -METHOD_BOUND), METHOD_BOUND)


def revised(
    belief: Belief, chance: float, *, behind_it: int | None, tested: int, method: int, unmended: bool = False
) -> Belief:
    """The belief after a puzzle that tested it. `behind_it` is the attempt's number, if the answer showed the habit.

    A habit stays named while some variant in which it showed is `unmended`.
    """
    chance = min(max(chance, _LEAST_CHANCE), _MOST_CHANCE)
    evidence = belief.evidence if behind_it is None else (*belief.evidence, behind_it)[-MOST_EVIDENCE:]
    if chance < PRIOR and not (belief.named and unmended):
        evidence = ()
    if belief.named:
        named = chance >= DROPPED or unmended
    else:
        named = chance >= NAMED and len(evidence) >= LEAST_EVIDENCE and method >= METHOD_TO_NAME
    return Belief(round(100 * log(chance / (1 - chance))), tested, int(named), evidence)
