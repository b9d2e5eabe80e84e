"""How many red fives a tenhou.net/6 game had. Its `rule` may be only a program's default, so the game has its say."""

import re
from collections import Counter
from typing import Any

from quizzes.mahjong.dora import count

from .errors import RecordError
from .wins import RecordedWin, reds_of_type

Reds = tuple[int, ...]  # by suit

_NONE, _USUAL = (0, 0, 0), (1, 1, 1)
_KEYS = ("aka51", "aka52", "aka53")
_PLAIN_AND_RED = ((15, 51), (25, 52), (35, 53))
_RED_YAKU = re.compile("赤|[红紅][宝寶]|red five|aka ?dora", re.IGNORECASE)
_FROM_THE_WALL = (2, 3, 4, 5, 7, 8, 10, 11, 13, 14)  # a round's indicators, dealt tiles and takes


def stated(rule: object) -> Reds:
    """A record that says nothing of them has the usual three, unless its title leaves them out."""
    match rule:
        case [_, _, str(game_type), *_] if re.fullmatch("(0x)?[0-9a-fA-F]{1,8}", game_type):
            return reds_of_type(int(game_type, 16))
        case dict() if rule.keys() & {"aka", *_KEYS}:
            everywhere, *by_suit = (_number(rule.get(key, 0)) for key in ("aka", *_KEYS))
            return tuple(by_suit) if any(by_suit) else (min(everywhere, 1),) * 3
        case dict() | None:
            return _NONE if _title(rule) and "赤" not in _title(rule) else _USUAL
    raise RecordError("bad-rules")


def seen(log: list[object], said: Reds) -> Reds:
    """The red fives if they are on: no fewer than one round shows, and no more than its plain fives leave room for."""
    most = Counter[int]()
    for entry in log:
        if isinstance(entry, list) and len(entry) > _FROM_THE_WALL[-1]:
            lists = (entry[place] for place in _FROM_THE_WALL if isinstance(entry[place], list))
            most |= Counter(tile for tiles in lists for tile in tiles if isinstance(tile, int))
    if any(most[plain] > 3 for plain, _ in _PLAIN_AND_RED) and not any(most[red] for _, red in _PLAIN_AND_RED):
        return _NONE
    numbers = zip(said if any(said) else _USUAL, _PLAIN_AND_RED, strict=True)
    return tuple(min(4, max(most[red], min(number, 4 - most[plain]))) for number, (plain, red) in numbers)


def settle(rule: object, log: list[object], shown: Reds, wins: list[RecordedWin]) -> tuple[Reds, bool]:
    """The red fives, and whether they are in doubt. `wins` were read with those `shown`.

    Tenhou writes red fives' numbers even where they are off, so only the server's count proves that they are on.
    """
    holding = [win for win in wins if held(win)]
    counted = any(win.recorded == count(win.table).total for win in holding)
    named = _RED_YAKU.search(str([entry[-1:] for entry in log if isinstance(entry, list)]))
    passed_over = not named and any(win.recorded == count(win.table).total - held(win) for win in holding)
    if counted != passed_over:
        return (shown if counted else _NONE), False
    if any(stated(rule)):
        return shown, False
    in_doubt = {win.recorded for win in holding} == {None} and isinstance(rule, dict) and not _title(rule)
    return (shown if in_doubt else _NONE), in_doubt


def held(win: RecordedWin) -> int:
    return count(win.table).by_kind.red


def _title(rule: object) -> str:
    """Tenhou's own name for the rules, such as 般南喰赤."""
    title = str(rule.get("disp", "")) if isinstance(rule, dict) else ""
    return title if re.search("[東南]", title) else ""


def _number(value: Any) -> int:
    if value not in (0, 1, 2, 3, 4, "0", "1", "2", "3", "4"):
        raise RecordError("bad-rules")
    return int(value)
