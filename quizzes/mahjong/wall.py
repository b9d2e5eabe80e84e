"""The dead wall: where each indicator lies, and when a kan's is turned."""

from typing import Literal, NamedTuple

from .rules import MOST_INDICATORS, Rules

Kan = Literal["closed", "open", "added"]  # an open kan is called on a discard; an added one completes a pon
Ending = Literal["replacement", "discard", "robbed"]  # the tile that the hand is won on, straight after the kan

REPLACEMENT_TILES = {4: 4, 3: 8}  # by the number of players


class WallPlace(NamedTuple):
    """One tile of the dead wall. The stack next to the break is 1."""

    stack: int
    top: bool


def stacks(players: int) -> int:
    """How many stacks hold the replacement tiles and every indicator. With three players they reach the live wall."""
    return REPLACEMENT_TILES[players] // 2 + MOST_INDICATORS


def indicator_place(players: int, kan: int = 0, *, ura: bool = False) -> WallPlace:
    """The first indicator follows the replacement tiles, each kan's is one stack further, and an ura is underneath.

    >>> indicator_place(4), indicator_place(3, kan=2, ura=True)
    (WallPlace(stack=3, top=True), WallPlace(stack=7, top=False))
    """
    if not 0 <= kan < MOST_INDICATORS:
        raise ValueError(f"there is no indicator for kan number {kan}")
    return WallPlace(REPLACEMENT_TILES[players] // 2 + 1 + kan, not ura)


def replacement_place(drawn: int) -> WallPlace:
    """The next replacement tile once so many are gone: they are taken from the break, top before bottom."""
    return WallPlace(drawn // 2 + 1, drawn % 2 == 0)


def turned_at_once(kan: Kan, rules: Rules) -> bool | None:
    """Whether the indicator is turned before the replacement tile is drawn, not at the discard. None if unknown."""
    if kan == "closed":
        return True
    return None if rules.open_kan == "unknown" else rules.open_kan == "at-once"


def kan_indicator_counts(kan: Kan, ending: Ending, rules: Rules) -> bool | None:
    """Whether a kan's indicator counts for a win straight after it. None if that rests on a rule we do not know."""
    if ending == "robbed" and kan != "added":
        raise ValueError("only the robbing of an added kan is covered")
    if not rules.kan_dora or ending == "robbed":
        return False
    return True if ending == "discard" else turned_at_once(kan, rules)
