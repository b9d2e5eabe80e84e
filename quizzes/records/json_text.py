"""Finds the JSON documents in a text: one, several, one a line, or in `#json=` links."""

import json
import re
from urllib.parse import unquote_to_bytes

from .errors import RecordError
from .limits import MOST_DEPTH
from .tenhou_json import read_game
from .wins import Collector, Record

# The closing quote is optional so that no search ever fails and starts again, which would take quadratic time.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_DATA_OR_COMMENT = re.compile(rf"(?:{_STRING}|[^\"/]++)++|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)")
_GAME_LINE = re.compile(r'^[ \t]*+\{.*?"log"', re.MULTILINE)
_BETWEEN = re.compile(r"[\s,;]*+")
_STRUCTURE = re.compile(r"[\[\]{},]")
_LINE = re.compile(r".++")
_SOME_ESCAPES = re.compile(rb"(?:%[^%]*+){1,1000}")  # unquoting megabytes at once takes 80 times their size
_REPLAY_LINKS = {
    "tenhou": re.compile(r"tenhou\.net/\S{0,40}[?&]log=|\d{10}gm-[0-9a-f]{4}-\w{4,5}-\w{8}", re.IGNORECASE),
    "mahjong-soul": re.compile(r"paipu=|\b\d{6}-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE),
}
_DECODER = json.JSONDecoder()


def read_json(text: str) -> Record:
    if "//" in text or "/*" in text:
        text = _DATA_OR_COMMENT.sub(lambda each: each[0] if each[0][0] != "/" else "\n" * each[0].count("\n"), text)
    collector = Collector()
    games = _GAME_LINE.finditer(text)
    if text.lstrip().startswith("{") and next(games, None) and next(games, None):
        _read_lines(text.rstrip(), collector)
    else:
        _read_documents(text, 1, collector)
    return collector.record()


def read_links(text: str) -> Record:
    collector = Collector()
    before, *links = text.split("#json=")
    line = 1 + before.count("\n")
    for link in links:
        try:
            document, _ = _decode(_unquote(link), 0, line)
        except RecordError as error:
            _leave_out(error, collector)
        else:
            read_game(document, collector)
        line += link.count("\n")
    for found in _LINE.finditer(text):
        if found[0].lstrip().startswith("http") and "#json=" not in found[0] and (site := replay_site(found[0])):
            _leave_out(RecordError("replay-link", site=site), collector)
    return collector.record()


def replay_site(text: str) -> str | None:
    """The site whose replay link or game id this text holds."""
    return next((site for site, link in _REPLAY_LINKS.items() if link.search(text)), None)


def _unquote(link: str) -> str:
    """Mail wraps long links. Where the quotes were left bare, a `%22` is part of somebody's name."""
    link = link.replace("\n", "").strip()
    if link.startswith('{"'):
        link = re.sub("%(?=22|5[Cc]|[01])", "%25", link)
    data = _SOME_ESCAPES.sub(lambda some: unquote_to_bytes(some[0]), link.encode())
    return data.decode(errors="replace").lstrip()


def _leave_out(error: RecordError, collector: Collector) -> None:
    collector.next_round()
    with collector.attempt():
        raise error


def _read_lines(text: str, collector: Collector) -> None:
    line, start = 1, 0
    for found in _LINE.finditer(text):
        line += found.start() - start
        start = found.end()
        try:
            _read_documents(found[0], line, collector)
        except RecordError as error:
            if error.code == "cut-off" and found.end() == len(text):
                raise
            _leave_out(error, collector)


def _read_documents(text: str, line: int, collector: Collector) -> None:
    position = 0
    while (between := _BETWEEN.match(text, position)) and between.end() < len(text):
        document, position = _decode(text, between.end(), line)
        for game in document if isinstance(document, list) and document else [document]:
            read_game(game, collector)


def _decode(text: str, start: int, line: int) -> tuple[object, int]:
    """The document at `start`, and where it ends. `line` is the number of the text's first line."""
    if not text.startswith(("{", "["), start):
        raise RecordError("bad-json", line=line + text.count("\n", 0, start)) if text else RecordError("cut-off")
    try:
        return _DECODER.raw_decode(text, start)
    except RecursionError:
        raise RecordError("too-deep", most=MOST_DEPTH) from None
    except json.JSONDecodeError as error:
        if not _STRUCTURE.search(text, error.pos) or error.msg.startswith("Unterminated"):
            raise RecordError("cut-off") from None
        raise RecordError("bad-json", line=line + error.lineno - 1) from None
    except ValueError:  # a number with thousands of digits
        raise RecordError("bad-json", line=line + text.count("\n", 0, start)) from None
