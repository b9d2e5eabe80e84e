"""The parts of a table that are settled before any tile is drawn: riichi, calls, kans and how many indicators."""

from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from random import Random
from typing import NamedTuple

from quizzes.mahjong.dora import why_ignored
from quizzes.mahjong.rules import RULE_SETS, Rules
from quizzes.mahjong.tiles import WINDS, Tile, wraps
from quizzes.puzzles.mistake import Mistake, Variant

from .traps import Shows, Trap

Spot = tuple[int, bool]  # a stack, and whether it is the tile underneath

# How often a table shows something that no trap asked for. The second figure is for a table that needs the room.
_RIICHI = 0.3, 0.55
_KAN = 0.1, 0.45
_OTHERS_KAN = 0.08, 0.3
_DOUBLES = 0.15, 0.6
_OPEN = 0.6
_SECOND_OTHERS_KAN = 0.5  # on a table with a very high total
_HIGH_TOTAL, _VERY_HIGH_TOTAL = 5, 7
_CALLS = (1, 1, 1, 2, 2, 2, 3)
_MOST_TRAPPED_INDICATORS = 3

_NO_RIICHI = Shows.CALL | Shows.OTHERS_URA
_NO_KAN = Shows.DOUBLES | Shows.NO_KAN
_CLASHES = (
    Shows.RIICHI | Shows.CALL,
    Shows.RIICHI | Shows.OTHERS_URA,
    Shows.KAN | Shows.NO_KAN,
    Shows.KAN_CALLED | Shows.KAN_CLOSED,
    Shows.RED_CALLED | Shows.RED_CONCEALED,
)


def _once_met(skill: str) -> property:
    return property(lambda scope: skill in scope.met)


@dataclass(frozen=True)
class Scope:
    """What a puzzle may show: the rules, its skill, and the skills that the learner has met by then."""

    rules: Rules
    skill: str
    met: frozenset[str]

    has_calls = _once_met("melds")
    has_reds = _once_met("red-fives")
    has_kans = _once_met("kan-dora")
    has_ura = _once_met("ura-dora")
    has_double_dora = _once_met("double-dora")
    has_norths = _once_met("three-player")
    has_house_rules = _once_met("house-rules")

    @cached_property
    def indicators(self) -> list[Tile]:
        """The faces that may be turned."""
        return [face for face in self.rules.tile_set if not face.is_flower and self._taught_in(face) in self.met]

    def _taught_in(self, face: Tile) -> str:
        if face.marked:
            return "red-fives" if face.is_red else "never"
        if face.is_honour:
            return "winds" if face in WINDS else "dragons"
        if wraps(face, self.rules.players):
            return "wraparound" if face.rank == 9 else "three-player"
        return "basics"

    def among(self, trap: Trap) -> list[Tile]:
        """The indicators that this trap may use."""
        return [face for face in trap.among if face in self.indicators] if trap.among else self.indicators

    @property
    def has_stacks(self) -> bool:
        """Whether more than one indicator may be face up."""
        return self.has_kans or (self.rules.dice_doubles and self.has_double_dora)

    def has_met(self, mistake: Mistake) -> bool:
        skills = mistake.skills + mistake.skills_under(self.rules)
        return mistake.allowed(self.rules) and not self.met.isdisjoint(skills)

    def variants(self, mistake: Mistake) -> list[Variant]:
        """Those that may be shown."""
        return [
            variant for variant in mistake.variants_under(self.rules) if variant.needs_under(self.rules) <= self.met
        ]

    def fits(self, traps: list[Trap]) -> bool:
        """Whether one table has room for all of these."""
        shows = shown_by(traps)
        if any(clash in shows for clash in _CLASHES):
            return False
        places = [trap.place for trap in traps if trap.place not in ("", "counting")]
        if len(set(places)) < len(places) or not all(self.among(trap) for trap in traps):
            return False
        room = 1
        if self.has_kans:
            room = _MOST_TRAPPED_INDICATORS
        elif self.has_stacks or (self.has_ura and not shows & _NO_RIICHI):
            room = 2
        if "last" in places and self.has_stacks:
            room -= 1
        return _spots_wanted(traps, shows) <= room


class Setting(NamedTuple):
    """One table, as far as it is settled before its tiles are drawn."""

    riichi: bool
    calls: int
    kan: bool
    stacks: int
    ura_shown: bool
    counting: list[Spot]
    spots: list[Spot | None]  # for each trap, where its indicator lies
    twin: Spot | None  # where the second of two identical indicators lies


def shown_by(traps: list[Trap]) -> Shows:
    return reduce(or_, (trap.shows for trap in traps), Shows.NOTHING)


def _spots_wanted(traps: list[Trap], shows: Shows) -> int:
    """How many counting indicators the traps take, apart from those in fixed places."""
    spots = [trap.place for trap in traps].count("counting")
    return spots + 1 if Shows.TWIN in shows else spots


def _by_chance(chances: tuple[float, float], needed: bool, rng: Random) -> bool:
    ordinarily, if_needed = chances
    return rng.random() < (if_needed if needed else ordinarily)


def choose_setting(scope: Scope, traps: list[Trap], shows: Shows, total: int, rng: Random) -> Setting | None:
    """What the traps need, and now and then something else that has been met, so that nothing is a hint."""
    rules, wanted = scope.rules, _spots_wanted(traps, shows)
    crowded = wanted > 1 or total >= _HIGH_TOTAL
    may_riichi = scope.has_ura and not shows & _NO_RIICHI
    riichi = Shows.RIICHI in shows or (may_riichi and _by_chance(_RIICHI, crowded, rng))
    is_open = Shows.CALL in shows or (scope.has_calls and not riichi and rng.random() < _OPEN)
    ura_shown = riichi or Shows.OTHERS_URA in shows
    later = Shows.LATER_STACK in shows
    may_kan = scope.has_kans and not shows & _NO_KAN
    kan = Shows.KAN in shows or (may_kan and _by_chance(_KAN, later, rng))

    stacks = _stacks_needed(rules, kan, later)
    stacks += _stacks_by_chance(scope, stacks, crowded, later, total, rng)
    if rules.dice_doubles and ura_shown and not rules.kan_ura and stacks > (2 if kan and rules.kan_dora else 1):
        return None  # tables differ on whether the tile under the dice's indicator is a kan ura

    counting = [spot for spot in spots_on(stacks, ura_shown) if not why_ignored(rules, riichi, *spot)]
    fixed = {"last": (stacks - 1, False), "last-ura": (stacks - 1, True), "ura": (0, True)}
    spots = [fixed.get(trap.place) for trap in traps]
    free = [spot for spot in counting if spot not in spots]
    if len(free) < wanted:
        return None
    rng.shuffle(free)
    spots = [free.pop() if trap.place == "counting" else spot for trap, spot in zip(traps, spots, strict=True)]
    calls = rng.choice(_CALLS) if is_open else 0
    return Setting(riichi, calls, kan, stacks, ura_shown, counting, spots, free.pop() if Shows.TWIN in shows else None)


def _stacks_needed(rules: Rules, kan: bool, later: bool) -> int:
    """A house rule against kan dora is tested by an indicator turned in error. A rule set without them shows none."""
    if kan and rules.kan_dora:
        return 2
    if kan and RULE_SETS[rules.base].kan_dora:
        return 3 if rules.dice_doubles else 2  # the second would pass for the dice's
    return 2 if later else 1


def _stacks_by_chance(scope: Scope, stacks: int, crowded: bool, later: bool, total: int, rng: Random) -> int:
    """Indicators from other players' kans, or from doubled dice."""
    if scope.has_kans:
        first = _by_chance(_OTHERS_KAN, crowded or later, rng)
        second = total >= _VERY_HIGH_TOTAL and rng.random() < _SECOND_OTHERS_KAN
        return [first, second].count(True)
    if scope.rules.dice_doubles and stacks == 1 and _by_chance(_DOUBLES, crowded and scope.has_stacks, rng):
        return 1
    return 0


def spots_on(stacks: int, ura_shown: bool) -> tuple[Spot, ...]:
    """Every indicator that is turned, the top row first."""
    rows = (False, True) if ura_shown else (False,)
    return tuple((stack, is_ura) for is_ura in rows for stack in range(stacks))
