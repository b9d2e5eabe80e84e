"""How many dora do you hold?"""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import DRAGONS, NORTH, WINDS
from quizzes.puzzles.counting_methods import TableIndex
from quizzes.puzzles.mistake import aim
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import BadAnswer, HandPuzzle

LARGEST_ANSWER = 99


@dataclass(frozen=True, kw_only=True)
class CountPuzzle(HandPuzzle):
    kind = "count"

    @cached_property
    def answer(self) -> str:
        return str(self.count.total)

    @property
    def doubles(self) -> bool:
        """Whether doubled dice explain an indicator that the hand's own kans do not."""
        turned_by_kans = self.table.hand.kans if self.rules.kan_dora else 0
        return self.rules.dice_doubles and len(self.table.indicators) > 1 + turned_by_kans

    @cached_property
    def _index(self) -> TableIndex:
        return TableIndex(self.table)

    @cached_property
    def predictions(self) -> Mapping[str, str]:
        totals = {mistake.id: mistake.count(self._index) for mistake in mistakes_under(self.rules)}
        return {mistake: str(total) for mistake, total in totals.items() if total != self._index.total}

    def predict_pairs(self, firsts: Collection[str], seconds: Collection[str]) -> Mapping[tuple[str, str], str]:
        """A pair is known where the first mistake finds the wrong dora, and the second then miscounts those tiles."""
        miscounts = [MISTAKES[second] for second in seconds if not MISTAKES[second].count.points]
        pairs: dict[tuple[str, str], str] = {}
        for first in firsts:
            if first in self.predictions and (points := MISTAKES[first].count.points):
                misread = TableIndex(self.table, points)
                pairs |= {(first, second.id): str(second.count(misread)) for second in miscounts}
        return pairs

    @cached_property
    def skills(self) -> frozenset[str]:
        """Its own skill, and each in which a mistake would have changed the answer."""
        tested = (MISTAKES[mistake].skills_on(self._index, self.skill) for mistake in self.predictions)
        return frozenset({self.skill}).union(*tested)

    def variants(self, mistake: str) -> tuple[str, ...]:
        return MISTAKES[mistake].variants_on(self._index) if mistake in self.predictions else ()

    @classmethod
    def cases_under(cls, skill: str, rules: Rules) -> tuple[str, ...]:
        """Each of the skill's mistakes, in each of its variants."""
        return tuple(target for mistake in mistakes_under(rules) for target in mistake.aims_in(skill, rules))

    @property
    def cases(self) -> tuple[str, ...]:
        return tuple(
            aim(mistake, variant) for mistake in self.predictions for variant in self.variants(mistake) or [""]
        )

    def read_answer(self, text: str) -> str:
        """Takes any script's decimal digits, with spaces around them. "1 2" could be two things, so it is refused."""
        text = text.strip()
        if not text:
            raise BadAnswer("empty")
        negative = text[0] in "-−－"
        digits = text[negative:]
        if not digits.isdecimal():
            raise BadAnswer("not-a-number")
        number = "".join(str(unicodedata.decimal(digit)) for digit in digits[:20]).lstrip("0") or "0"
        if negative or len(digits) > 20 or int(number) > LARGEST_ANSWER:
            raise BadAnswer("out-of-range")
        return number


def puzzle_for(table: Table) -> CountPuzzle:
    """The puzzle for a hand from a teacher or a game, filed under the most advanced skill that it calls on."""
    puzzle = CountPuzzle(table=table, skill="")
    counted, hand, rules = puzzle.count, table.hand, table.rules
    live = [pointer for pointer in counted.pointers if not pointer.ignored]
    kinds = [pointer.indicator.kind for pointer in live]
    switched_off = any(pointer.held and pointer.ignored not in ("", "no-riichi") for pointer in counted.pointers)
    calls_on = {
        "house-rules": counted.by_kind.permanent
        or counted.by_kind.dotted
        or puzzle.doubles
        or any(face.is_flower for face in hand.aside)
        or (rules.changes and switched_off),
        "three-player": rules.players == 3
        and (NORTH in hand.aside + hand.tiles or any(kind.suit == "m" for kind in kinds)),
        "double-dora": "double-once" in puzzle.predictions or "red-stack-once" in puzzle.predictions,
        "ura-dora": table.ura and rules.ura,
        "kan-dora": rules.kan_dora and (hand.kans or len(table.indicators) > 1),
        "red-fives": any(face.is_red for face in table.tiles),
        "melds": hand.melds,
        "dragons": any(kind in DRAGONS for kind in kinds),
        "winds": any(kind in WINDS for kind in kinds),
        "wraparound": any(pointer.wrapped for pointer in live),
    }
    return CountPuzzle(table=table, skill=next((skill for skill, found in calls_on.items() if found), "basics"))
