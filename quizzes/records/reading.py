"""Tells the formats apart by their content."""

import gzip
import io
import re
import zlib

from quizzes.files import encoding_of, kind_of

from .errors import MOST_BYTES, RecordError, check_rounds, check_size
from .json_text import read_json, read_links, replay_site
from .tenhou_xml import read_xml
from .wins import Record

_MOST_LAYERS = 3  # a .mjlog is often packed already when somebody packs it
_REFUSALS = {"gzip": "bad-gzip", "zip": "archive", "archive": "archive", "image": "image"}
_REFUSALS |= dict.fromkeys(("pdf", "rtf", "office", "old-office"), "document")
_LEGACY_ENCODINGS = ("cp932", "gb18030", "big5hkscs", "euc_jis_2004")
_WEB_PAGE = re.compile(r"<(!doctype\s+html|html|head|body|script)\b", re.IGNORECASE)
_JSON = re.compile(r"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+(?:\{|\[\s*+(?:[\[\]{\"\d]|\Z))")
_FENCE = re.compile(r"\s*+```(?:json[cl5]?|xml|te?xt)?")
_OPENING = 4096
_JSON_ROUND = r"\[\s*+\[(?:\s*+\d++\s*+,){2}\s*+\d++\s*+\]\s*+,\s*+\["
# Each stands for a round, a win or a document, so counting them refuses an endless file before any of it is parsed.
_ROUND_SIGNS = (r"<INIT\b", r"<AGARI\b", "#json=", r'"log"\s*+:', _JSON_ROUND)


def read_record(data: bytes) -> Record:
    """The wins in a file: XML, JSON or links, gzipped or not, in any usual encoding."""
    check_size(len(data))
    for _ in range(_MOST_LAYERS):
        if kind_of(data) == "gzip":
            data = _gunzip(data)
    if (kind := kind_of(data)) in _REFUSALS:
        raise RecordError(_REFUSALS[kind])
    return _read_text(data.decode(encoding_of(data, *_LEGACY_ENCODINGS), errors="replace"))


def read_pasted(text: str) -> Record:
    """The wins in pasted XML or JSON, or in one or more `#json=` links."""
    data = text.encode(errors="replace")
    check_size(len(data))
    return _read_text(data.decode())


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            data = file.read(MOST_BYTES + 1)
    except EOFError:
        raise RecordError("cut-off") from None
    except (OSError, zlib.error):
        raise RecordError("bad-gzip") from None
    check_size(len(data))
    return data


def _read_text(text: str) -> Record:
    # Files that were joined have a byte-order mark in the middle, and text copied from a page has no-break spaces.
    text = text.replace("\ufeff", "").replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip("\0\x1a\n\t ")
    if fence := _FENCE.match(text):  # as copied from a chat
        text = text[fence.end() :].rstrip("`")
    start = text.lstrip()[:_OPENING]
    if not start:
        raise RecordError("empty")
    for sign in _ROUND_SIGNS:
        check_rounds(len(re.findall(sign, text)))
    if _JSON.match(text):
        return read_json(text)
    if _WEB_PAGE.search(start):
        raise RecordError("web-page")
    if "<mjloggm" in start:
        return read_xml(text)
    if "#json=" in text:
        return read_links(text)
    if site := replay_site(start):
        raise RecordError("replay-link", site=site)
    if start.startswith("<"):
        return read_xml(text)
    raise RecordError("not-a-record")
