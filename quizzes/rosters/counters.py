"""The numbers, bullets and e-mail addresses that people write around names."""

import re
from dataclasses import replace
from itertools import pairwise

from .headings import is_footer
from .values import Row

_KEYCAPS = r"(?:\d\ufe0f?\u20e3|🔟)+"
_COUNTER = re.compile(
    rf"(?:{_KEYCAPS}|[(（#]?\d{{1,4}}(?:\s?[.)）．、:：]|\s-\s|\s)|[①-⒛㉑-㉟❶-➓•·・●○■▪◦]|[-*–]\s)\s*(?=[^\d\s])"
)
_NUMBER = re.compile(r"(\d{1,3})[.)）．、]?\s*(?=[^\W\d_]{2})")
_NEXT_COUNTER = re.compile(rf"(?<=[^\d\u20e3])(?<![(（])(?={_KEYCAPS}|[①-⑳]|\d{{1,3}}[.)）．、]\s?[^\W\d])")
_EMAIL = r"[^\s@<>(),;]{1,64}@[^\s@<>(),;]{1,200}"
_ADDRESS = re.compile(rf"(?<=\S)(?: ?[<(]| ){_EMAIL}\.\w+[>)]?[,;]?$")
_TO = re.compile(r"^(?:to|cc|bcc|宛先|收件[人者])\s?[:：]\s*", re.IGNORECASE)
_QUOTED = re.compile(r"""=?"((?:[^"]|"")*+)"|'([^']*)'""")


def run_together(line: str) -> list[str]:
    """The names of an e-mail's To line, or of a numbered list on one line. Empty for any other line."""
    if _TO.match(line) or (line.count(">") > 1 and len(re.findall(f"<{_EMAIL}>", line)) > 1):
        parts = re.sub(f"({_EMAIL}>?)\\s*,|(>)", r"\1\2;", _TO.sub("", line)).split(";")
    elif _COUNTER.match(line) and len(numbered := _NEXT_COUNTER.split(line)) > 2:
        parts = numbered
    else:
        parts = [line] if re.fullmatch(f"[^\t\\d;|<]+<{_EMAIL}>[,;]?", line) else []
    return [name for part in parts if (name := part.strip(" \t\u3000,;，；、"))]


def without_counters(rows: list[Row]) -> list[Row]:
    """A number that touches its name, or stands in a table, is a counter only where the numbers run on."""
    single = all(len(row.cells) == 1 for row in rows)
    numbers = [int(found[1]) for row in rows if (found := _NUMBER.match(row.first))]
    marks = [_COUNTER] if single and 2 * sum(bool(_COUNTER.match(row.first)) for row in rows) >= len(rows) else []
    if 2 * sum(after == before + 1 for before, after in pairwise(numbers)) >= len(numbers) > 1:
        marks += [_COUNTER, _NUMBER]
    elif sum(bool(re.match(f"{_KEYCAPS}|[①-⑳]", row.first)) for row in rows) > 1:
        marks += [_COUNTER]

    def bare(row: Row) -> Row:
        name = row.first
        mark = next((found for kind in marks if (found := kind.match(name)) and not is_footer(name)), None)
        name = name[mark.end() :] if mark else name
        if single:
            name = _unquote(_ADDRESS.sub("", name))
        return replace(row, cells={**row.cells, min(row.cells): name.strip() or row.first}, marked=bool(mark))

    return list(map(bare, rows))


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return (quoted[1] or quoted[2] or "").replace('""', '"') if quoted else cell
