"""Finds the JSON documents in a text: one, several, or one in each `#json=` link."""

import json
import re
from urllib.parse import unquote_to_bytes

from .errors import MOST_DEPTH, RecordError
from .tenhou_json import read_game
from .wins import Collector, Record

# Exporters write comments. A string's closing quote is optional, since a search that fails would take quadratic time.
_DATA_OR_COMMENT = re.compile(r'(?:"(?:[^"\\\n]++|\\.)*+"?|[^"/]++)++|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)')
_NEXT_DOCUMENT = re.compile(r"[^\s,;]")
_SOME_ESCAPES = re.compile(rb"(?:%[^%]*+){1,1000}")  # unquoting megabytes at once takes 80 times their size
_REPLAY_LINKS = {
    "tenhou": re.compile(r"tenhou\.net/\S{0,40}[?&]log=|\d{10}gm-[0-9a-f]{4}-\w{4,5}-\w{8}", re.IGNORECASE),
    "mahjong-soul": re.compile(r"paipu=|\b\d{6}-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE),
}


def read_json(text: str) -> Record:
    text = _DATA_OR_COMMENT.sub(lambda each: each[0] if each[0][0] != "/" else "\n" * each[0].count("\n"), text)
    collector, end = Collector(), 0
    while found := _NEXT_DOCUMENT.search(text, end):
        document, end = _decode(text, found.start())
        for game in document if isinstance(document, list) and document else [document]:
            read_game(game, collector)
    return collector.record()


def read_links(text: str) -> Record:
    """A link that cannot be read costs no other. Line ends are passed over, since mail wraps long links."""
    collector = Collector()
    for link in text.replace("\n", "").encode().split(b"#json=")[1:]:
        unquoted = _SOME_ESCAPES.sub(lambda some: unquote_to_bytes(some[0]), link)
        try:
            document, _ = _decode(unquoted.decode(errors="replace").strip(), 0)
        except RecordError as error:
            collector.leave_out(error)
        else:
            read_game(document, collector)
    for line in re.finditer(r"^[ \t]*+http.*", text, re.MULTILINE):
        if "#json=" not in line[0] and (site := replay_site(line[0])):
            collector.leave_out(RecordError("replay-link", site=site))
    return collector.record()


def replay_site(text: str) -> str | None:
    """The site whose replay link or game id this text holds."""
    return next((site for site, link in _REPLAY_LINKS.items() if link.search(text)), None)


def _decode(text: str, start: int) -> tuple[object, int]:
    """The document at `start`, and where it ends."""
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except RecursionError:
        raise RecordError("too-deep", most=MOST_DEPTH) from None
    except json.JSONDecodeError as error:
        at_the_end = not re.search(r"[\[\]{},]", text[error.pos :]) or error.msg.startswith("Unterminated")
        if at_the_end and text[start : start + 1] in "{[":
            raise RecordError("cut-off") from None
        raise RecordError("bad-json", line=error.lineno) from None
    except ValueError:  # a number with thousands of digits
        raise RecordError("bad-json", line=1 + text.count("\n", 0, start)) from None
