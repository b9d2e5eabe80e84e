"""Tenhou's XML. Each round is parsed by itself, so that even a syntax error costs only its round."""

import re
from dataclasses import replace
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import DefusedXMLParser

from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.rules import Rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import KINDS, SUITS, Tile

from .errors import MOST_DEPTH, RecordError, bad_field
from .wins import Collector, Record, RecordedWin, Round, checked, game_rules, reds_of_type, round_of, seat_of

Attributes = dict[str, str]

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_GAME_END = re.compile(r"</mjloggm\s*+>|<mjloggm\b[^<>]{0,200}/>")
_ROUND_START = re.compile(r"(?=<INIT\b)")
_HAND = re.compile(r"""\bhai=["']([^"']{1,200})""")
_NUMBERS = re.compile(r"\s*+[0-9]{1,6}\s*+(?:,\s*+[0-9]{1,6}\s*+){0,63}")
_GO_THREE_PLAYERS = 0x10  # a bit of the game type
_RED_IDS = (16, 52, 88)
_RIICHI_YAKU, _DORA_YAKU = {1, 21}, {52, 53, 54}
_LUCK = {2: "ippatsu", 3: "robbed-kan", 4: "replacement-tile", 5: "last-tile", 6: "last-tile", 21: "double-riichi"}


class _Tags:
    """A parser target that keeps the few tags that matter, and builds no tree."""

    def __init__(self) -> None:
        self.found: dict[str, list[Attributes]] = {"GO": [], "INIT": [], "REACH": [], "AGARI": []}
        self.depth = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise RecordError("too-deep", most=MOST_DEPTH)
        if (name := tag.rpartition("}")[2]) in self.found:
            self.found[name].append(attributes)

    def end(self, tag: str) -> None:
        self.depth -= 1

    def parse(self, text: str, line: int) -> dict[str, list[Attributes]]:
        parser = DefusedXMLParser(target=self, forbid_dtd=True)
        try:
            parser.feed(text)
            parser.close()
        except ParseError as error:
            raise RecordError("bad-xml", line=line + error.position[0] - 1) from None
        return self.found


def read_xml(text: str) -> Record:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if "<!DOCTYPE" in text and ("<!ENTITY" in text or "<mjloggm" in text):
        raise RecordError("xml-entities")
    if (hands := _HAND.findall(text)) and all(re.search("[^0-9, ]", hand) for hand in hands):  # tiles in a notation
        raise RecordError("other-xml")
    collector = Collector()
    start, line = 0, 1
    for end in _GAME_END.finditer(text):
        if end[0].startswith("</"):
            _read_game(text[start : end.start()], line, collector)
        line += text.count("\n", start, end.end())
        start = end.end()
    if "<mjloggm" in text[start:] or "<mjloggm".startswith(text.strip()):
        raise RecordError("cut-off")
    if not start:
        raise RecordError("other-xml")
    return collector.record()


def _read_game(text: str, line: int, collector: Collector) -> None:
    root = text.find("<mjloggm")  # a browser puts a notice before it
    if root < 0:
        raise RecordError("cut-off")
    head, *rounds = _ROUND_START.split(text[root:])
    tags = _Tags().parse(f"{head}</mjloggm>", line + text.count("\n", 0, root))
    try:
        game_type = _number(tags["GO"][0], "type", "round")
    except (IndexError, RecordError):
        if rounds:
            collector.leave_out(RecordError("bad-rules"))
        return
    rules = game_rules(3 if game_type & _GO_THREE_PLAYERS else 4, reds_of_type(game_type))
    if tags["AGARI"]:
        collector.leave_out(bad_field("round"))
    line += text.count("\n", 0, root + len(head))
    for part in rounds:
        collector.next_round()
        with collector.attempt():
            _read_round(part, line, rules, collector)
        line += part.count("\n")


def _read_round(text: str, line: int, rules: Rules, collector: Collector) -> None:
    tags = _Tags().parse(f"<round>{text}</round>", line)
    opening = next(iter(tags["INIT"]), {})
    seed = _numbers(opening, "seed", "round")
    if len(seed) < 2:
        raise bad_field("round")
    collector.round = round = round_of(seed[0], seed[1])
    dealer = _number(opening, "oya", "players")
    in_riichi = {_number(each, "who", "players") for each in tags["REACH"]}
    for result in tags["AGARI"]:
        with collector.attempt():
            collector.wins.append(_read_win(result, rules, round, dealer, in_riichi))


def _read_win(result: Attributes, rules: Rules, round: Round, dealer: int, in_riichi: set[int]) -> RecordedWin:
    def tiles(name: str, field: str) -> tuple[Tile, ...]:
        return tuple(_tile(each, rules, field) for each in _numbers(result, name, field))

    winner, loser = _number(result, "who", "players"), _number(result, "fromWho", "players")
    seat = seat_of(winner, loser, dealer, rules.players)
    codes = _numbers(result, "m", "melds")
    melds = tuple(_meld(code, rules) for code in codes if not _is_north(code))
    aside = tuple(_tile(code >> 8, rules, "melds") for code in codes if _is_north(code))
    yaku = _yaku(result)
    riichi = winner in in_riichi or any(number in _RIICHI_YAKU for number, _ in yaku)
    hand = Hand(tiles("hai", "hand"), melds, aside)
    table = Table(hand, tiles("doraHai", "indicators"), tiles("doraHaiUra", "ura"), riichi, rules)
    tile = _tile(_number(result, "machi", "winning-tile"), rules, "winning-tile")
    win = RecordedWin(table, round, seat, winner == loser, tile)
    if yakuman := len(_numbers(result, "yakuman", "yaku")):
        win = replace(win, yakuman_listed=yakuman)
    elif yaku:
        dora = sum(han for number, han in yaku if number in _DORA_YAKU)
        luck = frozenset(_LUCK[number] for number, _ in yaku if number in _LUCK)
        win = replace(win, recorded=dora, yaku_han=sum(han for _, han in yaku) - dora, luck=luck)
    return checked(win)


def _yaku(result: Attributes) -> list[tuple[int, int]]:
    numbers = _numbers(result, "yaku", "yaku")
    if len(numbers) % 2 or any(han > 99 for han in numbers[1::2]):
        raise bad_field("yaku")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _is_north(code: int) -> bool:
    return code & 0b111100 == 0b100000


def _meld(code: int, rules: Rules) -> Meld:
    closed = False
    if code & 4:
        suit, rank = divmod((code >> 10) // 3, 7)
        if suit >= len(SUITS):
            raise bad_field("melds")
        ids = [(suit * 9 + rank + step) * 4 + (code >> 3 + 2 * step & 3) for step in range(3)]
    elif code & (8 | 16):
        left_out = code >> 5 & 3 if code & 8 else None
        ids = [(code >> 9) // 3 * 4 + copy for copy in range(4) if copy != left_out]
    else:
        ids = [(code >> 10) * 4 + copy for copy in range(4)]
        closed = code & 3 == 0
    return Meld(tuple(_tile(each, rules, "melds") for each in ids), closed)


def _tile(number: int, rules: Rules, field: str) -> Tile:
    if number >= 4 * len(KINDS):
        raise bad_field(field)
    kind = KINDS[number // 4]
    return kind._replace(marked=True) if number in _RED_IDS and any(rules.reds) else kind


def _numbers(attributes: Attributes, name: str, field: str) -> list[int]:
    text = attributes.get(name, "").strip()
    if text and not _NUMBERS.fullmatch(text):
        raise bad_field(field)
    return [int(each) for each in re.findall("[0-9]+", text)]


def _number(attributes: Attributes, name: str, field: str) -> int:
    numbers = _numbers(attributes, name, field)
    if len(numbers) != 1:
        raise bad_field(field)
    return numbers[0]
