"""Rebuilds a winning hand from one player's three lists in tenhou.net/6 JSON."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.tiles import KINDS, RED_FIVES, Tile

from .errors import RecordError, bad_field

_JUST_DRAWN, _FILLER = 60, 0
_MOST_TURNS = 100  # the wall has 70 draws
FACES = {10 * ("mpsz".index(kind.suit) + 1) + kind.rank: kind for kind in KINDS} | dict(enumerate(RED_FIVES, 51))
_MOVE = re.compile("((?:[0-9]{2}){0,3})([a-z])([0-9]{2})((?:[0-9]{2}){0,3})")
_TAKES = {"c": 2, "p": 2, "m": 3}  # each letter, with how many more tiles its move lists
_GIVES = {"r": 0, "f": 0, "a": 3, "k": 3}


class SeatLog(NamedTuple):
    dealt: list[object]
    takes: list[object]
    gives: list[object]


class _Move(NamedTuple):
    letter: str  # empty for a plain draw or discard
    tile: Tile  # the one after the letter
    others: tuple[Tile, ...] = ()


def read_tiles(numbers: object, rules: Rules, field: str) -> tuple[Tile, ...]:
    if not isinstance(numbers, list) or len(numbers) > 14:
        raise bad_field(field)
    return tuple(_tile(each, rules, field) for each in numbers)


def ron_tile(loser: SeatLog, rules: Rules) -> Tile:
    """The loser's last give: a discard, the tile of a robbed kan, or a North."""
    if not 0 < len(loser.gives) <= len(loser.takes):
        raise bad_field("winning-tile")
    return _give(loser.gives[-1], _move(loser.takes[len(loser.gives) - 1], _TAKES, rules), rules).tile


def replay(winner: SeatLog, ron: Tile | None, rules: Rules) -> tuple[Hand, Tile, bool]:
    """The hand, its winning tile, and whether it is in riichi. On a self-draw the last take has no give."""
    if len(winner.takes) > _MOST_TURNS or len(winner.takes) - len(winner.gives) != (ron is None):
        raise bad_field("moves")
    held = list(read_tiles(winner.dealt, rules, "hand"))
    melds: list[Meld] = []
    aside: list[Tile] = []
    riichi = False
    for turn, (taken, given) in enumerate(zip_longest(winner.takes, winner.gives)):
        take = _move(taken, _TAKES, rules)
        if take.letter:
            _remove(held, take.others)
            melds.append(Meld((take.tile, *take.others)))
        else:
            held.append(take.tile)
        if turn == len(winner.gives) or (take.letter == "m" and given == _FILLER):
            continue
        give = _give(given, take, rules)
        riichi |= give.letter == "r"
        if give.letter == "a":
            melds.append(_closed_kan(held, give.tile))
            continue
        _remove(held, [give.tile])
        if give.letter == "k":
            _add_to_pon(melds, give.tile)
        elif give.letter == "f":
            aside.append(give.tile)
    if ron:
        held.append(ron)
    return Hand(tuple(held), tuple(melds), tuple(aside)), ron or _tile(winner.takes[-1], rules, "winning-tile"), riichi


def _tile(number: object, rules: Rules, field: str) -> Tile:
    """51-53 are plain fives in a suit that has no red ones."""
    if not isinstance(number, int) or number not in FACES:
        raise bad_field(field)
    face = FACES[number]
    return face if face in rules.tile_set else face.kind


def _move(move: object, letters: dict[str, int], rules: Rules) -> _Move:
    if not isinstance(move, str):
        return _Move("", _tile(move, rules, "moves"))
    found = _MOVE.fullmatch(move)
    if not found or letters.get(found[2]) != len(others := re.findall("..", found[1] + found[4])):
        raise bad_field("moves")
    tile, *rest = (_tile(int(each), rules, "moves") for each in (found[3], *others))
    return _Move(found[2], tile, tuple(rest))


def _give(move: object, take: _Move, rules: Rules) -> _Move:
    if move in (_JUST_DRAWN, f"r{_JUST_DRAWN}") and not take.letter:
        return _Move("" if move == _JUST_DRAWN else "r", take.tile)
    return _move(move, _GIVES, rules)


def _remove(held: list[Tile], tiles: Iterable[Tile]) -> None:
    for each in tiles:
        if each not in held:
            raise RecordError("tile-not-held", tile=each)
        held.remove(each)


def _closed_kan(held: list[Tile], tile: Tile) -> Meld:
    """All four copies leave the hand, so the hand itself says which of them are red."""
    copies = [each for each in held if each.kind == tile.kind]
    if len(copies) < 4:
        raise RecordError("tile-not-held", tile=tile.kind)
    _remove(held, copies)
    return Meld(tuple(copies), closed=True)


def _add_to_pon(melds: list[Meld], tile: Tile) -> None:
    for position, meld in enumerate(melds):
        if [each.kind for each in meld.tiles] == [tile.kind] * 3:
            melds[position] = Meld((*meld.tiles, tile))
            return
    raise bad_field("melds")
