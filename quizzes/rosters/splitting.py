"""From text to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .counters import run_together
from .headings import Role, role_of
from .names import excerpt, is_data, most, samples, tidy
from .values import MAX_CELLS, Choice, ListError, Option, Refusal, Row, within_limits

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
_DECLARED = re.compile(r'\A"?sep=([^\n])"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_WORDY = re.compile(r"\w")
_SNIFFED_LINES = 100
_SNIFFED_WIDTH = 500
_QUOTED_LINES = 30


def split(text: str, separator: str | None) -> tuple[list[Row], Choice]:
    """The rows of a text, by the separator asked for, else the one that a `sep=` line declares, else the likeliest."""
    text = _LINE_END.sub("\n", text).lstrip("\ufeff")
    in_doubt = False
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
        named = next((name for name, mark in SEPARATORS.items() if mark == declared[1]), None)
        if named is None and declared[1] != '"':
            text, named = text.replace(declared[1], "\t"), "tab"
        separator = separator or named
    lines = list(islice((line for line in io.StringIO(text) if _WORDY.search(line)), _SNIFFED_LINES))
    start = "\n".join(line.rstrip("\n")[:_SNIFFED_WIDTH] for line in lines)
    present = [name for name, mark in SEPARATORS.items() if mark in start]
    offered = [*present, NONE, *([SPACES] if "  " in start else []), *([EVERY] if present else [])]
    if separator and separator not in (*SEPARATORS, NONE, SPACES, EVERY):
        raise ListError(Refusal.BAD_CHOICE, setting="separator", value=excerpt(separator))
    if not separator and not lines:
        separator = next((name for name, mark in SEPARATORS.items() if mark in text), NONE)
    if not separator:
        trials = {name: list(_rows(start, name)) for name in offered if name != EVERY}
        separator, in_doubt = _likeliest(trials, start)
    options = [Option(name, samples(row.text for row in _rows(start, name))) for name in (*offered, separator)]
    return within_limits(_rows(text, separator)), Choice.among(separator, options, in_doubt=in_doubt)


def _likeliest(trials: dict[str, list[Row]], start: str) -> tuple[str, bool]:
    """The separator, and whether it is in doubt. Headings decide; failing those, how many lines it splits."""
    headings = {name: max(map(_known_headings, rows[:30]), default=0) for name, rows in trials.items()}
    if max(headings.values()) > 1:
        return max(headings, key=headings.__getitem__), False
    runs = [len(run_together(line.strip())) for line in start.split("\n")]
    if max(runs) > 1 or all(runs):
        return EVERY, False
    shares = {
        name: sum(row.width > 1 for row in rows) / len(rows) + 0.2 * (name in ("tab", "semicolon", "bar"))
        for name, rows in trials.items()
        if name in SEPARATORS and any(row.width > 1 for row in rows)
    }
    headed = [name for name in shares if any(map(_heads_columns, trials[name][:30]))]
    best = max(headed or shares, key=shares.__getitem__, default=NONE)
    if headed or not shares:
        return best, False
    rows = trials[best]
    divided = [row for row in rows if row.width > 1]
    cells = [cell for row in divided for cell in row.cells.values()]
    if len(rows) <= 2 and len(cells) > 2 * len(divided) and not any(map(is_data, cells)):
        return (EVERY if len(rows) == 1 or best == "list-comma" else best), True
    if best == "list-comma":  # it follows a list's numbers, or runs names together, but never makes columns
        run_on = any(len(row.cells) > 2 or not re.match(r"\d|[一二三四五六七八九十]+\b", row.text) for row in divided)
        return (EVERY if run_on else NONE), run_on
    if best == "tab" or most(len(row.cells) < 2 or any(map(is_data, row.cells.values())) for row in divided):
        return best, False
    if headings[NONE]:
        return NONE, best != "comma"
    spaced = best == "comma" and not re.search(",[^ ]", start) and all(row.width == 2 for row in divided)
    if shares[best] < 0.6 or spaced:  # as in "Sample, Pat"
        return NONE, not spaced or shares[best] > 0.75 or len(rows) == 1
    return best, False


def _heads_columns(row: Row) -> bool:
    """Learner and Player are family names too, so alone they do not show that a comma parts two headings."""
    return row.width > 1 and any(role_of(cell) in (Role.FULL, Role.NAME) for cell in row.cells.values())


def _known_headings(row: Row) -> int:
    roles = [role for cell in islice(row.cells.values(), 50) if (role := role_of(cell))]
    return 0 if roles == [Role.OTHER] else len(roles)


def _rows(text: str, separator: str) -> Iterator[Row]:
    for line, cells in _records(text, separator):
        if not any(cells):
            continue
        if len(cells) > MAX_CELLS:
            raise ListError(Refusal.TOO_MANY_CELLS, limit=MAX_CELLS)
        filled = {column: text for column, cell in enumerate(cells) if cell and (text := tidy(cell))}
        yield Row(line, filled, len(cells))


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
    padding = re.compile(f'(?<=[^ {re.escape(mark)}])" +(?={re.escape(mark)}|$)')
    position = 0
    while position < len(lines):
        line, used = lines[position], 1
        cells = line.split(mark)
        if '"' in line:
            # Strict CSV forbids the spaces that people type after a closing quotation mark.
            following = (padding.sub('"', each) + "\n" for each in lines[position : position + _QUOTED_LINES])
            reader = csv.reader(following, delimiter=mark, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells, used = next(reader), reader.line_num
        if line:
            yield position + 1, cells
        position += used
