"""The tile palette of `/explain/`, and what static/js/explain.js needs in order to draw the tiles that are tapped."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from quizzes.mahjong.dora import Count
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.notation import read_hand
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.tiles import TILES, Tile
from quizzes.words.rules import rules_parts

from .tiles import faces


def palette() -> list[list[tuple[Tile, str]]]:
    """A row for each suit. Faces that the rules lack are there too, so that no change of rules redraws a key."""
    drawn = faces()
    return [[(tile, drawn[tile]) for tile in TILES.values() if tile.suit == suit] for suit in "mpszf"]


def tray_facts(typed: Mapping[str, str], rules: Rules, count: Count | None) -> dict[str, Any]:
    """The script reads only plain mpsz and knows no rule of counting, so it is told the rest."""
    facts: dict[str, Any] = {
        "rules": " · ".join(map(str, rules_parts(rules))),
        "players": rules.players,
        "copies": {str(tile): copies for tile, copies in rules.tile_set.items()},
        "mpsz": [],
    }
    for text in typed.values():
        with suppress(MahjongError):
            facts["mpsz"].append([text, str(read_hand(text))])
    if count:
        facts["marks"] = {
            "hand": {str(held.tile): held.worth.total for held in count.holdings if not held.set_aside},
            "aside": {str(held.tile): held.worth.total for held in count.holdings if held.set_aside},
            "indicators": _targets(count, ura=False),
            "ura": _targets(count, ura=True),
        }
    return facts


def _targets(count: Count, ura: bool) -> list[str]:
    return ["ignored" if pointer.ignored else str(pointer.dora) for pointer in count.pointers if pointer.is_ura == ura]
