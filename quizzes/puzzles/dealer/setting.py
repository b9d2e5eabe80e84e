"""The parts of a table that are settled before any tile is drawn: riichi, calls, kans and how many indicators."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from quizzes.mahjong.dora import why_ignored
from quizzes.mahjong.rules import RULE_SETS, Rules
from quizzes.mahjong.tiles import DRAGONS, WINDS, Tile, wraps
from quizzes.puzzles.mistakes import Mistake

from .traps import Shows, Trap

Spot = tuple[int, bool]  # a stack, and whether it is the tile underneath


@dataclass(frozen=True)
class Scope:
    """What a puzzle may show: the rules, its skill, and the skills that the learner has met by then."""

    rules: Rules
    skill: str
    met: frozenset[str]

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
        """The indicators that this trap may use. The drills on winds and on dragons keep to their own."""
        if not trap.among:
            return self.indicators
        faces = [face for face in trap.among if face in self.indicators]
        own = {"winds": WINDS, "dragons": DRAGONS}.get(self.skill, ())
        return [face for face in faces if face in own] or faces

    @property
    def has_stacks(self) -> bool:
        """Whether more than one indicator may be face up."""
        return "kan-dora" in self.met or (self.rules.dice_doubles and "double-dora" in self.met)

    def has_met(self, mistake: Mistake) -> bool:
        """Where kans turn no indicator, a kan is one more meld."""
        skills = (
            (*mistake.skills, "melds") if mistake.id == "kan-as-three" and not self.rules.kan_dora else mistake.skills
        )
        return mistake.allowed(self.rules) and not self.met.isdisjoint(skills)

    def fits(self, traps: list[Trap]) -> bool:
        """Whether one table has room for all of these."""
        shows = shown_by(traps)
        if Shows.RIICHI in shows and shows & (Shows.CALL | Shows.OTHERS_URA):
            return False
        places = [trap.place for trap in traps if trap.place not in ("", "counting")]
        if len(set(places)) < len(places) or not all(self.among(trap) for trap in traps):
            return False
        ura = "ura-dora" in self.met and not shows & (Shows.CALL | Shows.OTHERS_URA)
        room = 3 if "kan-dora" in self.met else 1 + (ura or self.has_stacks)
        return _wanted(traps, shows) + ("last" in places and self.has_stacks) <= room


@lru_cache(maxsize=2048)
def scope_for(rules: Rules, skill: str, met: frozenset[str]) -> Scope:
    return Scope(rules, skill, met)


class Setting(NamedTuple):
    riichi: bool
    calls: int
    kan: bool
    stacks: int
    ura_shown: bool
    counting: list[Spot]
    spots: list[Spot | None]  # for each trap, where its indicator lies
    twin: Spot | None  # where the second of two identical indicators lies


def shown_by(traps: list[Trap]) -> Shows:
    shows = Shows.NOTHING
    for trap in traps:
        shows |= trap.shows
    return shows


def _wanted(traps: list[Trap], shows: Shows) -> int:
    return sum([trap.place == "counting" for trap in traps]) + (Shows.TWIN in shows)


def choose_setting(scope: Scope, traps: list[Trap], shows: Shows, total: int, rng: Random) -> Setting | None:
    """What the traps need, and now and then something else that has been met, so that nothing is a hint."""
    rules, met, chance = scope.rules, scope.met, rng.random
    may_riichi = "ura-dora" in met and Shows.CALL not in shows and Shows.OTHERS_URA not in shows
    crowded = _wanted(traps, shows) > 1 or total > 4
    riichi = Shows.RIICHI in shows or (may_riichi and chance() < (0.55 if crowded else 0.3))
    is_open = Shows.CALL in shows or ("melds" in met and not riichi and chance() < 0.6)
    ura_shown = riichi or Shows.OTHERS_URA in shows
    later = Shows.LATER_STACK in shows
    kan = Shows.KAN in shows or (
        "kan-dora" in met and Shows.DOUBLES not in shows and chance() < (0.45 if later else 0.1)
    )

    # A house rule against kan dora is tested by an indicator turned in error. A rule set without them never shows one.
    turns = rules.kan_dora or RULE_SETS[rules.base].kan_dora
    stacks = max(1 + (kan and turns), 1 + later) + (kan and turns and not rules.kan_dora and rules.dice_doubles)
    if "kan-dora" in met:
        stacks += (chance() < (0.3 if crowded or later else 0.08)) + (total > 6 and chance() < 0.5)
    elif rules.dice_doubles and stacks == 1:
        stacks += chance() < (0.6 if crowded and scope.has_stacks else 0.15)
    if rules.dice_doubles and ura_shown and not rules.kan_ura and stacks > 1 + (kan and rules.kan_dora):
        return None  # tables differ on whether the tile under the dice's indicator is a kan ura

    places = [(stack, is_ura) for is_ura in (False, True)[: 1 + ura_shown] for stack in range(stacks)]
    counting = [spot for spot in places if not why_ignored(rules, riichi, *spot)]
    fixed = {"last": (stacks - 1, False), "last-ura": (stacks - 1, True), "ura": (0, True)}
    spots = [fixed.get(trap.place) for trap in traps]
    free = [spot for spot in counting if spot not in spots]
    if len(free) < _wanted(traps, shows):
        return None
    rng.shuffle(free)
    spots = [free.pop() if trap.place == "counting" else spot for trap, spot in zip(traps, spots, strict=True)]
    calls = rng.choice((1, 1, 1, 2, 2, 2, 3)) if is_open else 0
    return Setting(riichi, calls, kan, stacks, ura_shown, counting, spots, free.pop() if Shows.TWIN in shows else None)
