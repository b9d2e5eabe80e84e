"""Rule sets and house rules, as one value."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple, get_args

from .errors import MahjongError, Malformed
from .notation import read_tiles
from .tiles import DOTTED_WHITE, FLOWERS, LOOPS, RED_FIVES, Tile, write_tiles

MOST_INDICATORS = 5
MOST_PERMANENT = 4

OpenKan = Literal["late", "at-once", "unknown"]
ThirteenHan = Literal["yakuman", "sanbaiman", "no-limit", "unknown"]


@dataclass(frozen=True)
class Rules:
    """Everything that a table agrees on about dora and payments. `base` is the rule set that the rest started from.

    >>> replace(RULE_SETS["online"], ura=False, reds=(1, 2, 1)).code
    'online.reds-121.ura-off'
    """

    base: str
    players: int = 4
    reds: tuple[int, ...] = (1, 1, 1)  # red fives among the characters, circles and bamboo
    kan_dora: bool = True
    ura: bool = True
    kan_ura: bool = True
    open_kan: OpenKan = "late"  # when an open or added kan's indicator is turned
    thirteen_han: ThirteenHan = "yakuman"
    dice_doubles: bool = False
    permanent: tuple[Tile, ...] = ()
    flowers: bool = False
    dotted_white: bool = False
    round_up: bool = False  # 4 han 30 fu and 3 han 60 fu are a mangan
    double_wind_fu: int = 4  # for a pair of the wind that is both the seat's and the round's
    # These two, like `players`, come with the rule set and are not house rules.
    ippatsu: bool = True
    yakuman_add_up: bool = True  # each yakuman in one hand is paid

    @cached_property
    def kinds(self) -> tuple[Tile, ...]:
        """The kinds of tile that a hand can hold."""
        return tuple(kind for loop in LOOPS[self.players] for kind in loop)

    @cached_property
    def tile_set(self) -> dict[Tile, int]:
        """How many of each face the physical set has."""
        copies = dict.fromkeys(self.kinds, 4)
        for marked, number in (*zip(RED_FIVES, self.reds, strict=True), (DOTTED_WHITE, int(self.dotted_white))):
            if number and marked.kind in copies:
                copies[marked] = number
                copies[marked.kind] -= number
        return copies | dict.fromkeys(FLOWERS if self.flowers else (), 1)

    @property
    def red_fives(self) -> int:
        return sum(self.tile_set.get(red, 0) for red in RED_FIVES)

    @cached_property
    def changes(self) -> tuple[str, ...]:
        """The fields that differ from the rule set: the house rules."""
        base = RULE_SETS[self.base]
        return tuple(field for field in _OPTIONS if getattr(self, field) != getattr(base, field))

    @cached_property
    def code(self) -> str:
        """The short form for links: the rule set, then each house rule."""
        return ".".join([self.base, *map(self.option_code, self.changes)])

    @cached_property
    def full_code(self) -> str:
        """The form that is stored. It spells out every option, so it keeps its meaning if a rule set changes."""
        return ".".join([self.base, *map(self.option_code, _OPTIONS)])

    def option_code(self, field: str) -> str:
        """One option as a code has it, such as `ura-off`."""
        value, option = getattr(self, field), _OPTIONS[field]
        spelt = next((text for text, each in option.values.items() if each == value), None)
        return f"{option.name}-{spelt or write_tiles(value)}"


_NO_REDS = (0, 0, 0)
RULE_SETS = {
    rules.base: rules
    for rules in (
        Rules("online"),
        Rules("online-sanma", players=3, reds=(0, 1, 1)),
        Rules("m-league", open_kan="at-once", thirteen_han="sanbaiman", round_up=True, double_wind_fu=2),
        Rules("wrc-2025", reds=_NO_REDS, open_kan="unknown", round_up=True, double_wind_fu=2),
        Rules(
            "ema-2025",
            reds=_NO_REDS,
            open_kan="at-once",
            thirteen_han="sanbaiman",
            round_up=True,
            double_wind_fu=2,
            yakuman_add_up=False,
        ),
        Rules(
            "jpml-a",
            reds=_NO_REDS,
            kan_dora=False,
            ura=False,
            kan_ura=False,
            open_kan="unknown",
            thirteen_han="unknown",
            double_wind_fu=2,
            ippatsu=False,
        ),
    )
}
DEFAULT_RULES = RULE_SETS["online"]


class _Option(NamedTuple):
    name: str
    values: dict[str, Any]  # as a code spells them


_SWITCH = {"on": True, "off": False}
_OPTIONS = {
    "reds": _Option("reds", {"".join(map(str, reds)): reds for reds in product(range(5), repeat=3)}),
    "kan_dora": _Option("kandora", _SWITCH),
    "ura": _Option("ura", _SWITCH),
    "kan_ura": _Option("kanura", _SWITCH),
    "open_kan": _Option("openkan", {value: value for value in get_args(OpenKan)}),
    "thirteen_han": _Option("han13", {value: value for value in get_args(ThirteenHan)}),
    "dice_doubles": _Option("dice", _SWITCH),
    "permanent": _Option("permanent", {"none": ()}),  # or tiles
    "flowers": _Option("flowers", _SWITCH),
    "dotted_white": _Option("dotted", _SWITCH),
    "round_up": _Option("roundup", _SWITCH),
    "double_wind_fu": _Option("doublewind", {"2": 2, "4": 4}),
}
_FIELDS = {option.name: field for field, option in _OPTIONS.items()}


def read_option(field: str, text: str) -> Any:
    """The value that a code spells so. Raises KeyError for one that the option does not have."""
    return read_tiles(text) if field == "permanent" and text != "none" else _OPTIONS[field].values[text]


@lru_cache(maxsize=512)  # every stored answer names its rules, and each new `Rules` works out its tile set again
def read_rules(code: str) -> Rules:
    """The rules that `Rules.code` or `Rules.full_code` wrote. An option that is left out is the rule set's."""
    base, *parts = code.strip().lower().split(".")
    if base not in RULE_SETS:
        raise Malformed("unknown-rules", "rules", text=base[:40])
    changes = {}
    for part in parts:
        name, _, value = part.partition("-")
        try:
            changes[_FIELDS[name]] = read_option(_FIELDS[name], value)
        except (KeyError, MahjongError):
            raise Malformed("unknown-option", "rules", text=part[:40]) from None
    if base == "ema-2025" and changes.get("open_kan") == "unknown":
        del changes["open_kan"]  # stored before EMA's timing was known, and never a table's own choice
    return house_rules(RULE_SETS[base], **changes)


def house_rules(start: Rules, **changes: Any) -> Rules:
    """These rules with some options changed, checked against their tile set."""
    rules = replace(start, **changes)
    rules = replace(rules, permanent=tuple(sorted({tile.kind for tile in rules.permanent})))
    if len(rules.permanent) > MOST_PERMANENT:
        raise Malformed("too-many-permanent", "rules", most=MOST_PERMANENT)
    for kind in rules.permanent:
        if kind not in rules.kinds:
            raise Malformed("permanent-not-in-set", "rules", tile=kind)
    return replace(rules, reds=(0, *rules.reds[1:])) if rules.players == 3 else rules
