"""One tenhou.net/6 document: its rules, its rounds and their results."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table

from . import red_fives
from .errors import RecordError, bad_field
from .replay import FACES, SeatLog, read_tiles, replay, ron_tile
from .wins import Collector, RecordedWin, Round, checked, game_rules, round_of, seat_of

_WIN = "和了"
_ROUND_LENGTH = 17
_CHIPS = r"(?:[ ,+]*[0-9]+ ?(?:枚|chips?))?"
_HAN = re.compile(rf"\(([0-9]{{1,2}}) ?(?:[飜翻番]|han){_CHIPS}\)$")
_YAKUMAN = re.compile(rf"\([^()]*(?:役[満满滿]|yakuman){_CHIPS}\)$")
_DORA = re.compile(r"ドラ|dora|[宝寶]牌|懸賞|red five|\bkita\b|[抜拔]き?北")
_LUCK = {
    "ippatsu": re.compile("一[発发發]|ippatsu"),
    "double-riichi": re.compile("(?:[両两兩双雙w]|ダブル)(?:立直|リーチ)|double riichi"),
    "replacement-tile": re.compile("[嶺岭]上|rinshan|after a kan"),
    "robbed-kan": re.compile("[槍搶抢枪][槓杠]|chankan|robbing"),
    "last-tile": re.compile("[海河]底|haitei|houtei|under the"),
}


def read_game(document: object, collector: Collector) -> None:
    try:
        log, rule = _log_and_rule(document)
        stated = red_fives.stated(rule)
    except RecordError as error:
        collector.leave_out(error)
        return
    seen, trial = red_fives.seen(log, stated), Collector()
    _read_rounds(log, seen, trial)
    reds, in_doubt = red_fives.settle(rule, log, seen, trial.wins)
    start = len(collector.wins)
    _read_rounds(log, reds, collector)
    if in_doubt:
        collector.wins[start:] = [replace(win, reds_in_doubt=red_fives.held(win) > 0) for win in collector.wins[start:]]


def _log_and_rule(document: object) -> tuple[list[object], object]:
    match document:
        case {"log": [*log], **rest} if not log or _is_tenhous(log):
            return log, rest.get("rule")
    raise RecordError("other-json")


def _is_tenhous(log: list[object]) -> bool:
    """Other programs have a `log` too, of named events, or with tiles or results written in their own way."""
    rounds = [entry for entry in log if isinstance(entry, list) and entry and isinstance(entry[-1], list)]
    parts = (part for entry in rounds for part in entry[2:3] + entry[4:14:3] if isinstance(part, list))
    known = [isinstance(tile, int) and tile in FACES for part in parts for tile in part]  # indicators and dealt tiles
    return sum(known) > 0.8 * len(known)


def _read_rounds(log: list[object], reds: tuple[int, ...], collector: Collector) -> None:
    for entry in log:
        collector.next_round()
        with collector.attempt():
            _read_round(entry, reds, collector)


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


def _results(result: object) -> Sequence[object]:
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
    return checked(_with_yaku(RecordedWin(table, round, seat, winner == loser, tile), rest[2:]))


def _player(entry: list[object], seat: int) -> SeatLog:
    match entry[4 + 3 * seat : 7 + 3 * seat]:
        case [list(dealt), list(takes), list(gives)]:
            return SeatLog(dealt, takes, gives)
    raise bad_field("moves")


def _with_yaku(win: RecordedWin, yaku: list[object]) -> RecordedWin:
    """No count is recorded unless every line gives its han: a part of the server's count would pass for a wrong one."""
    if len(yaku) > 64 or not all(isinstance(each, str) and len(each) < 200 for each in yaku):
        raise bad_field("yaku")
    lines = [unicodedata.normalize("NFKC", str(each)).strip().lower() for each in yaku]
    if yakuman := sum(bool(_YAKUMAN.search(line)) for line in lines):
        return replace(win, yakuman_listed=yakuman)
    han = [int(found[1]) for line in lines if (found := _HAN.search(line))]
    if not han or len(han) != len(lines):
        return win
    dora = sum(number for number, line in zip(han, lines, strict=True) if _DORA.search(line))
    luck = frozenset(name for name, word in _LUCK.items() if any(map(word.search, lines)))
    return replace(win, recorded=dora, yaku_han=sum(han) - dora, luck=luck)
