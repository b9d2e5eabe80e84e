"""The numbers, bullets and e-mail addresses that people write around names."""

import re
from itertools import pairwise

from .headings import is_footer
from .values import ListRow

_SIGN = r"(?:\d\ufe0f?\u20e3|🔟){1,3}|[①-⒛㉑-㉟❶-➓]"  # counters that can be nothing else
_BULLET = r"[•·・●○■▪◦]|[-*–✅✔☑⭐🀄]\ufe0f?\s|[a-z]\)|[一二三四五六七八九十]{1,3}、"
_COUNTER = re.compile(rf"(?:{_SIGN}|{_BULLET}|[(（#]?\d{{1,4}}(?:\s?[.)）．、:：]|\s-\s|\s))\s*(?=[^\d\s])")
_NUMBER = re.compile(r"(?<![\d(（])(?:[(（]|No\. ?)?(\d{1,3})[-.)）．、]? ?(?=[^\W\d_]{2})")
UNUSED = re.compile(rf"{_SIGN}|\d{{1,3}}[.)、]")
_EMAIL = r"[^\s@<>(),;]{1,64}@[^\s@<>(),;]{1,200}"
_ADDRESS = re.compile(rf"(?<=\S)(?: ?[<(]| ){_EMAIL}\.\w+[>)]?[,;]?$")
_TO = re.compile(r"^(?:to|cc|bcc|宛先|收件[人者])\s?[:：]\s*", re.IGNORECASE)
_QUOTED = re.compile(r'=?"((?:[^"]|"")*+)"')


def run_together(line: str) -> list[str]:
    """The names of an e-mail's To line, or of a numbered list on one line. Empty for any other line."""
    numbers = list(_NUMBER.finditer(line))
    if _TO.match(line) or len(re.findall(f"[<(]{_EMAIL}[>)]", line)) > 1:
        parted = re.sub(f"({_EMAIL}[>)]?)\\s*,|(>)", r"\1\2;", _TO.sub("", line))
        parts = re.sub(r"'([^;<>]{1,80})'(?= ?<)", r"\1", parted).split(";")
    elif re.match(_SIGN, line) and len(re.findall(_SIGN, line)) > 1:
        parts = re.split(rf"(?<![\u20e3\d])(?={_SIGN})", line)
    elif _NUMBER.match(line) and _run_on(numbers):
        parts = [line[start:end] for start, end in pairwise([*(number.start() for number in numbers), len(line)])]
    else:
        parts = [line] if re.fullmatch(f"[^\t\\d;|<]+<{_EMAIL}>[,;]?", line) else []
    return [name for part in parts if (name := part.strip(" \t\u3000,;，；、"))]


def without_counters(rows: list[ListRow]) -> list[ListRow]:
    """Copies of the rows. A counter needs a second, and one that touches its name needs numbers that run on."""
    marks = [_COUNTER] if sum(bool(_COUNTER.match(row.first)) for row in rows) >= min(2, len(rows)) else []
    if _run_on([found for row in rows if (found := _NUMBER.match(row.first))]):
        marks = [_COUNTER, _NUMBER]
    bare = []
    for row in rows:
        mark = next((found for kind in marks if (found := kind.match(row.first)) and not is_footer(row.first)), None)
        if mark and len(row.cells) > 1 and re.search(r"[\d@]", row.first[mark.end() :]):  # an ID, such as 24.AB12
            mark = None
        name = _ADDRESS.sub("", row.first[mark.end() if mark else 0 :])
        name = quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(name)) else name
        bare.append(ListRow(row.line, row.cells | {min(row.cells): name.strip() or row.first}, row.width, bool(mark)))
    return bare


def _run_on(numbers: list[re.Match[str]]) -> bool:
    steps = [int(after[1]) - int(before[1]) for before, after in pairwise(numbers)]
    return 2 * steps.count(1) >= len(steps) > 0
