"""The cells of a text, in the encoding and with the separator that the teacher chose, or else the likeliest."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from quizzes.files import encoding_of

from .counters import run_together
from .headings import header_weight
from .names import CONTROL, is_data, most, samples, tidy
from .values import Choice, ListError, ListRow, Option, Refusal, bad_choice, filled_rows

# Guessing the others too spoils short lists in these, so they are only offered.
_GUESSED = ("windows-1252", "gb18030", "big5", "cp932", "windows-1254")
_OFFERED = ("utf-8", *_GUESSED, "cp949", "windows-1250", "windows-1251", "mac-roman")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODECS = {name: codecs.lookup(name).name for name in _OFFERED + _WIDE} | {"big5": "big5hkscs"}
_NAMES = {codec: name for name, codec in _CODECS.items()} | {"utf-8-sig": "utf-8", "big5": "big5", "cp950": "big5"}
_NAMES |= {"ascii": "utf-8", "shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030", "euc_kr": "cp949"}

SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "comma": ",",
    "bar": "|",
    "wide-comma": "，",
    "wide-semicolon": "；",
    "list-comma": "、",
}
NONE = "none"  # each line is one name
SPACES = "spaces"  # columns lined up with two spaces or more
EVERY = "every"  # every separator parts one name from the next

_ANY_SEPARATOR = "[" + "".join(SEPARATORS.values()) + "]"
# The look-behind keeps a long run of carriage returns from being scanned once for each of them.
_LINE_END = re.compile("(?<!\r)\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_DECLARED = re.compile(rf'"?sep=({_ANY_SEPARATOR})"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_NUMBERING = re.compile(r"^[\d一二三四五六七八九十]+、", re.MULTILINE)
_QUOTED_LINES = 30


def decode(data: bytes, asked: str | None) -> tuple[str, Choice]:
    guessed = _encoding_name(encoding_of(data, *(_CODECS[name] for name in _GUESSED)))
    chosen = _encoding_name(asked) if asked else guessed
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


def _encoding_name(encoding: str) -> str:
    try:
        return _NAMES[codecs.lookup(encoding).name]
    except (LookupError, ValueError):
        raise bad_choice("encoding", encoding) from None


def _fits(text: str) -> bool:
    """Whether nearly all that is not ASCII could be decoded."""
    return 8 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def _telling_lines(text: str) -> tuple[str, ...]:
    return samples(tidy(line[0]) for line in islice(re.finditer(r"[^\r\n]+", text), 2000) if not line[0].isascii())


def split(text: str, separator: str | None) -> tuple[list[ListRow], Choice]:
    """The rows of a text, by the separator asked for, else the one that a `sep=` line declares, else the likeliest."""
    text = _LINE_END.sub("\n", text).lstrip("\ufeff").rstrip("\0\x1a")
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
        separator = separator or next(name for name, mark in SEPARATORS.items() if mark == declared[1])
    if separator and separator not in (*SEPARATORS, NONE, SPACES, EVERY):
        raise bad_choice("separator", separator)
    lines = islice((line for line in io.StringIO(text) if re.search(r"\w", line)), 100)
    start = "\n".join(line.rstrip("\n")[:500] for line in lines) or text.strip()[:100]
    present = [name for name, mark in SEPARATORS.items() if mark in _NUMBERING.sub("", start)]
    offered = [*present, NONE, *([SPACES] if "  " in start else [])]
    trials = {name: filled_rows(_records(start, name)) for name in offered}
    separator, in_doubt = (separator, False) if separator else _likeliest(trials, start)
    offered += [EVERY, separator] if present else [separator]
    options = [
        Option(name, samples(row.text for row in filled_rows(islice(_records(start, name), 9)))) for name in offered
    ]
    return filled_rows(_records(text, separator)), Choice.among(separator, options, in_doubt=in_doubt)


def _likeliest(trials: dict[str, list[ListRow]], start: str) -> tuple[str, bool]:
    """The separator, and whether it is in doubt. Headings decide; failing those, how many lines it splits."""
    divided = {name: [row for row in rows if row.width > 1] for name, rows in trials.items()}
    headed = {name: max(map(header_weight, rows[:30]), default=0) for name, rows in divided.items()}
    if max(headed.values()) >= 4:
        return max(headed, key=headed.__getitem__), False
    runs = [len(run_together(line.strip())) for line in start.split("\n")]
    if max(runs) > 1 or all(runs):
        return EVERY, False
    marks = [name for name in trials if name in SEPARATORS and divided[name]]
    best = max(
        marks, key=lambda name: len(divided[name]) * (1 if "comma" in name else 1.25), default=next(iter(trials))
    )
    rows, parted = trials[best], divided[best]
    if (
        not parted
        or best == "tab"
        or most(len(row.cells) < 2 or any(map(is_data, row.cells.values())) for row in parted)
    ):
        return best, False
    if best == "list-comma" or len(rows) == 1 < len(rows[0].cells) - 1:
        return EVERY, True
    if any(map(header_weight, trials[NONE][:30])):  # one heading, so one column
        return NONE, best != "comma"
    turned = best == "comma" and not re.search(",[^ ]", start) and all(row.width == 2 for row in parted)  # Sample, Pat
    if turned or len(parted) < 0.6 * len(rows):
        return NONE, not turned or len(parted) > 0.75 * len(rows)
    return best, False


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator in SEPARATORS:
        yield from _delimited(text.split("\n"), SEPARATORS[separator])
        return
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.strip()):
            continue
        if separator == EVERY:
            yield from ((number, [cell]) for cell in run_together(line) or re.split(_ANY_SEPARATOR, line) if cell)
        else:
            yield number, re.split(r"\s{2,}", line) if separator == SPACES else [line]


def _delimited(lines: list[str], mark: str) -> Iterator[tuple[int, list[str]]]:
    """CSV records with their first lines. A stray quotation mark spoils no line but its own."""
    padding = re.compile(f'(?<=[^ {re.escape(mark)}])" +(?={re.escape(mark)}|$)')  # typed after a closing quote
    position = 0
    while position < len(lines):
        line, used = lines[position], 1
        cells = line.split(mark)
        if '"' in line:
            following = (padding.sub('"', each) + "\n" for each in lines[position : position + _QUOTED_LINES])
            reader = csv.reader(following, delimiter=mark, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells, used = next(reader), reader.line_num
        if line:
            yield position + 1, cells
        position += used
