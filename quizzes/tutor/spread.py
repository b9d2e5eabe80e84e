"""In which of a mistake's forms a habit lies, given that there is one. A set of forms is a mask of bits."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistakes import MISTAKES

from .habits import PICKED_UP

_WHOLE = 10_000
_LEAST_CHANCE = 0.0005
_IN_EVERY_FORM = 0.4  # of all habits, before any answer; the other sets of forms share the rest


class Spread(NamedTuple):
    unmended: int  # the forms in which the habit showed, and that have not been answered rightly since
    weights: tuple[int, ...]  # out of `_WHOLE`, for each set of forms from 1 up: that the habit is in just those

    def share(self, sets: Iterable[int]) -> float:
        weights = self.weights
        return sum([weights[forms - 1] for forms in sets]) / sum(weights)


class Tested(NamedTuple):
    """What one table says of a mistake's forms."""

    shown: int
    acting: tuple[int, ...]  # the sets of forms in which a habit would give the predicted answer
    partly: tuple[int, ...]  # and those in which it would give some other wrong one


@cache
def first_spread(mistake: str) -> Spread:
    others = 2 ** len(MISTAKES[mistake].forms) - 2
    share = round(_WHOLE * (1 - _IN_EVERY_FORM) / others)
    return Spread(0, (*[share] * others, round(_WHOLE * _IN_EVERY_FORM)))


def mask(mistake: str, forms: Iterable[str]) -> int:
    ids = [form.id for form in MISTAKES[mistake].forms]
    return sum(1 << ids.index(form) for form in forms)


@lru_cache(maxsize=4096)
def shown_in(mistake: str, forms: tuple[str, ...], rules: Rules, right: bool = True) -> Tested:
    """A habit only in forms that these rules never show is tested with the others, or it could never be cleared."""
    shown = mask(mistake, forms)
    possible = mask(mistake, (form.id for form in MISTAKES[mistake].forms_under(rules)))
    every = range(1, 2 ** len(MISTAKES[mistake].forms))
    whole = tuple(habit for habit in every if habit & shown == shown or not habit & possible)
    partly = tuple(habit for habit in every if habit & shown and habit not in whole)
    return Tested(shown, whole + partly, ()) if right else Tested(shown, whole, partly)


def respread(spread: Spread, mistake: str, test: Tested, before: float, acting: float) -> tuple[tuple[int, ...], float]:
    """Bayes' rule within one mistake: the new weights, and the new chance of a habit in any form.

    `before` is the old chance of that, and `acting` the new chance of a habit that would have acted on this table.
    """
    scale, first = before / sum(spread.weights), first_spread(mistake).weights
    chances = [weight * scale for weight in spread.weights]
    aside = sum([chances[forms - 1] for forms in test.partly])
    idle = 1 - aside - sum([chances[forms - 1] for forms in test.acting])
    for forms in test.acting:
        chances[forms - 1] += PICKED_UP * first[forms - 1] / _WHOLE
    acting = max(acting, _LEAST_CHANCE) * (1 - aside)
    up, down = acting / sum([chances[forms - 1] for forms in test.acting]), (1 - aside - acting) / idle
    chances = [
        chance * (up if forms in test.acting else 1 if forms in test.partly else down)
        for forms, chance in enumerate(chances, 1)
    ]
    after = sum(chances)
    return tuple([round(_WHOLE * chance / after) for chance in chances]), after
