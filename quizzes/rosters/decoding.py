"""From bytes to text, in the encoding that the teacher chose or else the one that chardet finds."""

import codecs
import re
from itertools import islice

from quizzes.files import encoding_of

from .names import CONTROL, samples, tidy
from .values import Choice, ListError, Option, Refusal, bad_choice

# Guessing the others too spoils short lists in these, so they are only offered.
_GUESSED = ("windows-1252", "gb18030", "big5", "cp932", "windows-1254")
_OFFERED = ("utf-8", *_GUESSED, "cp949", "windows-1250", "windows-1251", "mac-roman")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODECS = {name: codecs.lookup(name).name for name in _OFFERED + _WIDE} | {"big5": "big5hkscs"}
_NAMES = {codec: name for name, codec in _CODECS.items()} | {"utf-8-sig": "utf-8", "big5": "big5", "cp950": "big5"}
_NAMES |= {"ascii": "utf-8", "shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030", "euc_kr": "cp949"}


def decode(data: bytes, asked: str | None) -> tuple[str, Choice]:
    guessed = _name(encoding_of(data, *(_CODECS[name] for name in _GUESSED)))
    chosen = _name(asked) if asked else guessed
    text = data.decode(_CODECS[chosen], "replace")
    if chosen != guessed and not _fits(text):
        raise bad_choice("encoding", chosen)
    if len(CONTROL.findall(start := text[:4000].rstrip("\0"))) >= max(6, len(start) / 20):
        raise ListError(Refusal.UNSUPPORTED_FORMAT, format="binary")
    readings = {text: chosen}
    for name in ("utf-16-le", "utf-16-be") if guessed in _WIDE else _OFFERED:
        if _fits(other := data.decode(_CODECS[name], "replace")):
            readings.setdefault(other, name)
    return text, Choice.among(chosen, (Option(name, _telling_lines(text)) for text, name in readings.items()))


def _name(encoding: str) -> str:
    try:
        return _NAMES[codecs.lookup(encoding).name]
    except (LookupError, ValueError):
        raise bad_choice("encoding", encoding) from None


def _fits(text: str) -> bool:
    """Whether nearly all that is not ASCII could be decoded."""
    return 8 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def _telling_lines(text: str) -> tuple[str, ...]:
    return samples(tidy(line[0]) for line in islice(re.finditer(r"[^\r\n]+", text), 2000) if not line[0].isascii())
