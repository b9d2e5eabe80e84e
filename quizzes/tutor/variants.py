"""In which of a mistake's variants a habit lies: somebody may stop at North, and yet go on from 9 to 1.

A set of variants is a number with one bit for each variant, in the order of `Mistake.variants`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistakes import MISTAKES

from .habits import PICKED_UP

_WHOLE = 10_000
_LEAST_CHANCE = 0.0005
_IN_EVERY_VARIANT = 0.4  # of all habits, before any answer; the other sets of variants share the rest


class VariantBelief(NamedTuple):
    """Supposing that the mistake is a habit, how likely each set of its variants is to be the one affected."""

    unmended: int  # the variants in which the habit showed, and that have not been answered rightly since
    weights: tuple[int, ...]  # out of `_WHOLE`, for each set of variants from 1 up: that the habit is in just those

    def share(self, sets: Iterable[int]) -> float:
        """The chance that the habit lies in one of these sets."""
        return sum(self.weights[variants - 1] for variants in sets) / sum(self.weights)

    def share_in(self, mistake: str, variant: str) -> float:
        """The chance that the habit includes this variant."""
        return self.share(
            variants for variants in range(1, len(self.weights) + 1) if variants & mask(mistake, [variant])
        )


class VariantTest(NamedTuple):
    """What one table says of a mistake's variants."""

    shown: int
    acting: tuple[int, ...]  # the sets of variants in which a habit would give the predicted answer
    partly: tuple[int, ...]  # and those in which it would give some other wrong one


def first_variant_belief(mistake: str) -> VariantBelief:
    others = 2 ** len(MISTAKES[mistake].variants) - 2
    share = round(_WHOLE * (1 - _IN_EVERY_VARIANT) / others)
    return VariantBelief(0, (*[share] * others, round(_WHOLE * _IN_EVERY_VARIANT)))


def mask(mistake: str, variants: Iterable[str]) -> int:
    ids = [variant.id for variant in MISTAKES[mistake].variants]
    return sum(1 << ids.index(variant) for variant in variants)


def shown_in(mistake: str, variants: tuple[str, ...], rules: Rules, right: bool = True) -> VariantTest:
    """What a table with these variants tests.

    A habit only in variants that these rules never show is tested with the others, or it could never be cleared.
    """
    shown = mask(mistake, variants)
    possible = mask(mistake, (variant.id for variant in MISTAKES[mistake].variants_under(rules)))
    every = range(1, 2 ** len(MISTAKES[mistake].variants))
    whole = tuple(habit for habit in every if habit & shown == shown or not habit & possible)
    partly = tuple(habit for habit in every if habit & shown and habit not in whole)
    return VariantTest(shown, whole + partly, ()) if right else VariantTest(shown, whole, partly)


def revised_variants(
    belief: VariantBelief, mistake: str, test: VariantTest, before: float, acting: float
) -> tuple[tuple[int, ...], float]:
    """Bayes' rule within one mistake: the new weights, and the new chance of a habit in any variant.

    `before` is the old chance of that, and `acting` the new chance of a habit that would have acted on this table.
    """
    scale, first = before / sum(belief.weights), first_variant_belief(mistake).weights
    chances = [weight * scale for weight in belief.weights]
    aside = sum([chances[variants - 1] for variants in test.partly])
    idle = 1 - aside - sum([chances[variants - 1] for variants in test.acting])
    for variants in test.acting:
        chances[variants - 1] += PICKED_UP * first[variants - 1] / _WHOLE
    acting = max(acting, _LEAST_CHANCE) * (1 - aside)
    up, down = acting / sum([chances[variants - 1] for variants in test.acting]), (1 - aside - acting) / idle
    chances = [
        chance * (up if variants in test.acting else 1 if variants in test.partly else down)
        for variants, chance in enumerate(chances, 1)
    ]
    after = sum(chances)
    return tuple([round(_WHOLE * chance / after) for chance in chances]), after
