"""One tenhou.net/6 document: its rules, its rounds and their results."""

import re
import unicodedata
from typing import Any

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table

from .errors import RecordError, bad_field
from .replay import Player, read_tiles, replay, ron_tile
from .wins import Collector, RecordedWin, Round, Tally, checked_win, game_rules, reds_of_type, round_of, seat_of

_WIN = "和了"
_ROUND_LENGTH = 17
_RED_KEYS = ("aka51", "aka52", "aka53")
_HAN = re.compile(r"\(([0-9]{1,2}) ?(?:[飜翻番]|han)\)$")
_YAKUMAN = re.compile(r"\([^()]*(?:役[満满滿]|yakuman)\)$")
_DORA = re.compile(r"ドラ|dora|[宝寶]牌|懸賞|red five|\bkita\b|[抜拔]き?北")


def read_game(document: object, collector: Collector) -> None:
    try:
        if not isinstance(document, dict) or not isinstance(document.get("log"), list):
            raise RecordError("other-json")
        reds = _reds(document.get("rule"))
    except RecordError as error:
        collector.next_round()
        collector.report(error)
        return
    for entry in document["log"]:
        collector.next_round()
        with collector.attempt():
            _read_round(entry, reds, collector)


def _reds(rule: object) -> tuple[int, ...]:
    """Red fives by suit. A record that says nothing of them has the usual three, unless its title leaves them out."""
    match rule:
        case [_, _, str(game_type), *_] if re.fullmatch("(0x)?[0-9a-fA-F]{1,8}", game_type):
            return reds_of_type(int(game_type, 16))
        case dict() if rule.keys() & {"aka", *_RED_KEYS}:
            everywhere, *by_suit = (_red_count(rule.get(key, 0)) for key in ("aka", *_RED_KEYS))
            return tuple(by_suit) if any(by_suit) else (min(everywhere, 1),) * 3
        case {"disp": str(title)} if re.search("[東南]", title):
            return (int("赤" in title),) * 3
        case dict() | None:
            return (1, 1, 1)
    raise RecordError("bad-rules")


def _red_count(value: Any) -> int:
    if value not in (0, 1, 2, 3, 4, "0", "1", "2", "3", "4"):
        raise RecordError("bad-rules")
    return int(value)


def _read_round(entry: object, reds: tuple[int, ...], collector: Collector) -> None:
    match entry:
        case [[int(index), int(honba), *_], *_]:
            collector.round = round = round_of(index, int(honba))
        case _:
            raise bad_field("round")
    assert isinstance(entry, list)
    if len(entry) != _ROUND_LENGTH:
        raise bad_field("result" if len(entry) == _ROUND_LENGTH - 1 else "moves")
    rules = game_rules(3 if entry[13] == [] else 4, reds)
    for result in _results(entry[-1]):
        with collector.attempt():
            collector.wins.append(_read_win(entry, result, rules, round))


def _results(result: object) -> list[object]:
    """One for each winner. A win is told by its shape too, for a wrong encoding may have garbled the word."""
    match result:
        case [str(), list(), [int(), int(), *_], *more] if len(more) in (0, 2, 4):
            return result[2::2]
        case [str(word), *rest] if word == _WIN and len(rest) in (2, 4, 6):
            return rest[1::2]
        case [str(word), *_] if word != _WIN:
            return []
    raise bad_field("result")


def _read_win(entry: list[object], result: object, rules: Rules, round: Round) -> RecordedWin:
    match result:
        case [int(winner), int(loser), *rest]:
            seat = seat_of(winner, loser, round.number - 1, rules.players)
        case _:
            raise bad_field("result")
    ron = None if winner == loser else ron_tile(_player(entry, loser), rules)
    hand, tile, riichi = replay(_player(entry, winner), ron, rules)
    ura = read_tiles(entry[3], rules, "ura") if riichi else ()
    table = Table(hand, read_tiles(entry[2], rules, "indicators"), ura, riichi, rules)
    return checked_win(table, round, seat, winner == loser, tile, _tally(rest[2:]))


def _player(entry: list[object], seat: int) -> Player:
    match entry[4 + 3 * seat : 7 + 3 * seat]:
        case [list(dealt), list(takes), list(gives)]:
            return Player(dealt, takes, gives)
    raise bad_field("moves")


def _tally(yaku: list[object]) -> Tally | None:
    """None unless every line gives its han: a part of the server's count would pass for a wrong one."""
    if len(yaku) > 64 or not all(isinstance(each, str) and len(each) < 200 for each in yaku):
        raise bad_field("yaku")
    lines = [unicodedata.normalize("NFKC", str(each)).strip().lower() for each in yaku]
    if any(_YAKUMAN.search(line) for line in lines):
        return Tally(yakuman=True)
    han = [int(found[1]) for line in lines if (found := _HAN.search(line))]
    if not han or len(han) != len(lines):
        return None
    dora = sum(number for number, line in zip(han, lines, strict=True) if _DORA.search(line))
    return Tally(dora, sum(han) - dora)
