"""Tidying, joining and judging names."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

MAX_NAME_LENGTH = 80
HAN = "々〆\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u30ff\uff66-\uff9f"
HANGUL = "\uac00-\ud7a3"
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202d\u202e\ud800-\udfff\ufffe\uffff]")

# Normalising takes quadratic time on a long run of accents, and no name is anywhere near this long.
_LONGEST_CELL = 400
_SPACES = re.compile("[^\\S\x1c-\x1f]+")
# Left behind by copying from web pages and address books. Joiners stay, for Persian and emoji need them.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\u3164\ufeff]")
_CJK = re.compile(f"[{HAN}{KANA}{HANGUL}\ufe00-\ufe0f\U000e0100-\U000e01ef ]+")
_WRITTEN_SOLID = re.compile(
    f"(?:[{HAN}]|[欧歐][阳陽]|司[马馬徒]|[诸諸]葛|上官|[东東]方|皇甫|慕容|令狐|夏侯) [{HAN}]+|[{HANGUL}]+ [{HANGUL}]+"
)
_NOT_A_NAME = re.compile(r"\S@\S+\.\w|://|^[\d\s.,:/+()%#-]+$|^[A-Za-z]{0,3}[-_]?\d{2,}[A-Za-z]?$|^\W+$")


def tidy(cell: str) -> str:
    """A cell in NFC, without invisible marks, and with each run of spaces of any kind as one plain space."""
    cell = _SPACES.sub(" ", _INVISIBLE.sub("", cell.strip()[:_LONGEST_CELL])).strip(" \u200c\u200d")
    return unicodedata.normalize("NFC", cell)


def excerpt(text: str) -> str:
    """Text that is short and safe enough to show in a message or on a terminal."""
    text = CONTROL.sub("\ufffd", text)
    return text if len(text) <= MAX_NAME_LENGTH else text[: MAX_NAME_LENGTH - 1] + "…"


def samples(texts: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(map(excerpt, islice(filter(None, texts), 3)))


def most(answers: Iterable[bool]) -> bool:
    return sum(1 if answer else -1 for answer in answers) > 0


def is_cjk(text: str) -> bool:
    return bool(_CJK.fullmatch(text))


def join(parts: list[str]) -> str:
    """Given names and then a family name as one name. In Chinese, Japanese and Korean the family name leads."""
    parts = [part for part in parts if part]
    if len(parts) < 2 or not all(map(is_cjk, parts)):
        return " ".join(parts)
    name = " ".join([parts[-1], *parts[:-1]])
    return name.replace(" ", "") if _WRITTEN_SOLID.fullmatch(name) else name


def is_data(cell: str) -> bool:
    """Whether a cell is a number, date, ID, address or bare punctuation."""
    return bool(_NOT_A_NAME.search(cell))


def likeness(cell: str) -> float:
    """How much a cell looks like somebody's name, from 0 to 1."""
    if not cell or is_data(cell):
        return 0
    if re.fullmatch("[男女mf]|male|female|yes|no|true|false", cell.casefold()):
        return 0.1
    if re.search(r"[\d_:：]", cell) or len(cell) > MAX_NAME_LENGTH or cell.count(" ") > 5:
        return 0.4
    if re.fullmatch(f"[{KANA} ]+|[a-z.]+|[A-Z]", cell):  # a reading, a username or a grade
        return 0.6
    return 1 if " " in cell or is_cjk(cell) else 0.9
