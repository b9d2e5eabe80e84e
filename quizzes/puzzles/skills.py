"""The course: every skill, in the order taught."""

from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass, replace
from random import Random
from typing import Literal

from quizzes.mahjong.rules import RULE_SETS, Rules, house_rules

from .dealer.dealing import deal_count, deal_drill, with_house_rules
from .dealer.setting import Scope
from .dealer.traps import house_traps
from .mistake import aimed_at
from .mistakes import MISTAKES
from .puzzle import Puzzle
from .questions.counting import CountPuzzle
from .questions.dead_wall import DeadWallPuzzle, make_dead_wall
from .questions.kan_timing import KanTimingPuzzle, has_kan_timing, kan_timing_unconfirmed, make_kan_timing
from .questions.limits import LimitsPuzzle, has_limits, make_limits
from .questions.needs_yaku import NeedsYakuPuzzle, make_needs_yaku
from .questions.next_tile import NextTilePuzzle, make_next_tile
from .questions.points import PointsPuzzle, make_points
from .questions.reading import ReadingPuzzle, make_reading

MIXED = "mixed"

Maker = Callable[[Rules, Random, tuple[str, ...]], Puzzle]


@dataclass(frozen=True)
class Skill:
    """One step of the course. Without a `maker` of its own questions it is a counting skill, and asks for a count."""

    id: str
    maker: Maker | None = None
    allowed: Callable[[Rules], bool] = lambda rules: True
    _: KW_ONLY
    kind: type[Puzzle] = CountPuzzle
    core: bool = False  # the final check covers it; the others are extras
    optional: bool = False  # offered to those who seem to need it, and never dealt on the path
    unconfirmed: Callable[[Rules], bool] = lambda rules: False  # they have it, but we do not know their answer
    previews: tuple[str, ...] = ()  # later skills whose indicators its own mistakes need too
    plain: tuple[str, ...] = ()  # what its `maker` is aimed at while any of those is held back
    proved_by: str = ""  # a skill whose puzzles cannot be answered without it
    since: tuple[int, int] = (1, 0)  # the release that brought it

    @property
    def counting(self) -> bool:
        return self.maker is None

    def cases(self, rules: Rules) -> tuple[str, ...]:
        """The situations that the skill covers. Mastering it takes a right answer in each: see `Puzzle.cases`."""
        return self.kind.cases_under(self.id, self.rules_for(rules))

    def why_borrowed(self, rules: Rules) -> Literal["", "lacking", "unconfirmed"]:
        """Why it is practised under other rules than these, or "" if it is not."""
        if self.allowed(rules):
            return ""
        return "unconfirmed" if self.unconfirmed(rules) else "lacking"

    def rules_for(self, rules: Rules) -> Rules:
        """These rules if they have the skill. If not, an online rule set with each house rule that leaves it in.

        No rule set has `house-rules`, so there the rules stay as they are, and `make` draws options for each puzzle.
        """
        if self.allowed(rules):
            return rules
        bases = ("online-sanma", "online") if rules.players == 3 else ("online", "online-sanma")
        nearest = next((RULE_SETS[base] for base in (*bases, *RULE_SETS) if self.allowed(RULE_SETS[base])), None)
        if nearest is None:
            return rules
        for option in rules.changes:
            value = getattr(rules, option)
            if option == "permanent":
                value = tuple(kind for kind in value if kind in nearest.kinds)
            if self.allowed(changed := house_rules(nearest, **{option: value})):
                nearest = changed
        return nearest

    def make(
        self,
        rules: Rules,
        rng: Random,
        around: tuple[str, ...] = (),
        *,
        avoid: Collection[int] = (),
        hold_back: Collection[str] = (),
        beside: Collection[str] = (),
        near_misses: bool = True,
    ) -> Puzzle:
        """A puzzle under `rules_for(rules)`, built `around` some mistakes (see `aim`), or else the skill's own.

        The other arguments shape a counting puzzle. It tries not to have a total in `avoid`. It shows nothing from
        later in the course, unless the skill previews it, an aim needs it, or its skill is in `beside`; and never
        anything from a later skill in `hold_back`. Without `near_misses`, it always tests one of the skill's mistakes.
        """
        rules = self.rules_for(rules)
        if self.maker:
            return self.maker(rules, rng, around if set(self.previews).isdisjoint(hold_back) else self.plain)
        drawn = not self.allowed(rules)
        dealt_under = with_house_rules(rules, rng) if drawn else rules
        course = counting_skills(dealt_under)
        scope = Scope(dealt_under, self.id, frozenset(course[: course.index(self.id) + 1]))
        around = tuple(aim for aim in around if (found := MISTAKES.get(aimed_at(aim)[0])) and scope.has_met(found))
        later = {*self._needed_for(around, dealt_under), *beside}.difference(hold_back)
        scope = replace(scope, met=scope.met | later)
        if around:
            return deal_count(scope, rng, around, avoid)
        # A drawn house rule always changes the count, so a 0 needs a rule set with something to switch off.
        return deal_drill(scope, rng, avoid, near_misses=near_misses and not (drawn and rules.ura))

    def _needed_for(self, around: tuple[str, ...], rules: Rules) -> set[str]:
        needed = set() if around else set(self.previews)
        for mistake, asked in map(aimed_at, around):
            if variant := MISTAKES[mistake].variant(asked):
                needed |= variant.needs_under(rules)
            elif self.id in MISTAKES[mistake].skills:
                needed.update(self.previews)
        return needed


def _has(*mistakes: str) -> Callable[[Rules], bool]:
    return lambda rules: any(MISTAKES[mistake].allowed(rules) for mistake in mistakes)


SKILLS = {
    skill.id: skill
    for skill in (
        Skill("tiles", make_reading, kind=ReadingPuzzle, optional=True, since=(1, 1)),
        Skill(
            "next-tile",
            make_next_tile,
            kind=NextTilePuzzle,
            core=True,
            previews=("wraparound", "winds", "dragons"),
            plain=("indicator-as-dora",),
            proved_by="basics",
        ),
        Skill("basics", core=True),
        Skill("wraparound", core=True, previews=("winds", "dragons")),
        Skill("winds", core=True),
        Skill("dragons", core=True),
        Skill("melds", core=True),
        Skill("red-fives", allowed=_has("red-missed"), core=True),
        Skill("kan-dora", allowed=_has("kan-indicator-missed"), core=True),
        Skill("ura-dora", allowed=_has("ura-missed"), core=True),
        Skill("double-dora", allowed=_has("double-once", "red-stack-once"), core=True),
        Skill("three-player", allowed=_has("north-missed")),
        Skill("house-rules", allowed=lambda rules: bool(house_traps(rules))),
        Skill("dead-wall", make_dead_wall, kind=DeadWallPuzzle),
        Skill("kan-timing", make_kan_timing, has_kan_timing, kind=KanTimingPuzzle, unconfirmed=kan_timing_unconfirmed),
        Skill("needs-yaku", make_needs_yaku, kind=NeedsYakuPuzzle),
        Skill("limits", make_limits, has_limits, kind=LimitsPuzzle, unconfirmed=lambda rules: not has_limits(rules)),
        Skill("points", make_points, kind=PointsPuzzle, since=(1, 1)),
    )
}
# A file's columns keep their places, so a later release's skills come last, wherever the course has them.
EXPORT_ORDER = tuple(sorted(SKILLS, key=lambda skill: SKILLS[skill].since))


def core_skills(rules: Rules) -> tuple[str, ...]:
    """The skills of the core that these rules have, in order."""
    return tuple(skill.id for skill in SKILLS.values() if skill.core and skill.allowed(rules))


def counting_skills(rules: Rules) -> tuple[str, ...]:
    """The counting skills that these rules have, in order."""
    return tuple(skill.id for skill in SKILLS.values() if skill.counting and skill.allowed(rules))
