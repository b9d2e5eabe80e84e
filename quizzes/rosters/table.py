"""From rows of cells to names. Every row is ticked or not, and something is said about each that is not plain."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode

from .counters import UNUSED, without_counters
from .headings import Heading, heading_of, headings_in, heads_roles, is_footer, is_learner, is_staff, is_title
from .layout import JUDGED_COLUMNS, Columns, find_columns, find_header, name_in, spell
from .names import CONTROL, MAX_NAME_LENGTH, excerpt, is_cjk, is_data, likeness, most
from .values import MAX_ROWS, NO_RESULT, ClassList, Fault, ListError, ListRow, Notice, Refusal

_FORMULA_ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NULL!|NUM!|SPILL!)")
# Saving in an encoding that lacks a character leaves a question mark in its place.
_LOST = re.compile(r"\ufffd|\?\?|^[? ]+$")
# Signs of a sentence, of a number, and in Latin-1, of a wrong encoding.
_UNUSUAL = re.compile(r"[?？!！:：。\xa1-\xa9\xac-\xb3\xb9-\xbf]|\d{5}|( [a-z]+){4}")
_ASIDE = re.compile(r"[\d_(（+＋@&/]| and ")
_ID = re.compile(r"\S+@\S+|(?=.*\d)[\w-]{3,}")


def read_table(rows: list[ListRow], header: str | None, columns: str | None) -> ClassList:
    if not rows:
        raise ListError(Refusal.EMPTY)
    rows = without_counters(rows)
    count, header_choice = find_header(rows, header)
    if not (body := rows[count:]):
        raise ListError(Refusal.NO_NAMES)
    labels = rows[count - 1] if count else ListRow(0, {})
    chosen, columns_choice = find_columns(labels, body, columns)
    for row in rows:
        row.name = name_in(row, chosen)
    heading = labels if headings_in(labels) else ListRow(0, {})
    filled = Counter(column for row in body for column, cell in row.cells.items() if _ID.fullmatch(cell))
    ids = {column for column in filled if 2 * filled[column] >= len(body) > 2}  # the columns of IDs and addresses
    _tick_learners(body, heading, ids)
    learners = [row for row in body if row.ticked]
    _check_roles(learners, chosen, heading)
    _note_odd_rows([row for row in learners if row.ticked], heading, ids)
    unlike = columns_choice.in_doubt or (len(body) > 3 and [row for row in body if " " not in row.name] == body[:1])
    if unlike and not header and not count and body[0].ticked and not any(map(is_data, body[0].cells.values())):
        body[0].remark(Notice.MAYBE_HEADINGS)
    listed = [row for row in rows if row is not heading]
    for row in listed:
        if not row.ticked and not row.remarks:
            row.remark(Notice.SKIPPED)
    found = ClassList(listed, {"header": header_choice, "columns": columns_choice}, heading.cells)
    if len(found.names) + len(found.problems) > MAX_ROWS:
        raise ListError(Refusal.TOO_MANY_ROWS, limit=MAX_ROWS)
    if not found.names and not found.problems:
        raise ListError(Refusal.NO_NAMES)
    return found


def _tick_learners(body: list[ListRow], heading: ListRow, ids: set[int]) -> None:
    """Leaves out totals, headings, unused numbers, closing remarks, and those whom a second table lists again."""
    named = (row for row in body if row.name and not _is_total(row))
    lines = [row.line for row in named if not ids or ids & row.cells.keys()] or [0]
    usual_width, seen, in_later_table = mode(len(row.cells) for row in reversed(body)), set(), False
    for before, row in pairwise([heading, *body]):
        if row.name and row.name.casefold() == heading.name.casefold():
            in_later_table |= row.cells != heading.cells
            before.ticked &= len(before.cells) > 1 or len(row.cells) == 1  # unless it is that table's title
            continue
        # Gradebooks put points and dates above their learners, and Canvas lists its own trial account.
        sparse = len(row.cells) < usual_width - 1 and re.search(r"\d", row.text)
        above = row.line < lines[0] and ids and (sparse or not row.name)
        below = row.line > lines[-1] and len(row.cells) == 1 and (row.line > before.line + 1 or row.text.isdecimal())
        clutter = _is_total(row) or above or (below and not row.name) or UNUSED.fullmatch(row.name)
        if not (clutter or row.name == "Student, Test" or (in_later_table and row.name in seen)):
            seen.add(row.name)
            _check_name(row)
            row.ticked = not row.remarks


def _is_total(row: ListRow) -> bool:
    return is_footer(row.name if likeness(row.name) else row.first) or is_footer(" ".join(row.cells.values()))


def _check_name(row: ListRow) -> None:
    if not row.name.strip("-–— "):
        row.remark(Fault.NO_NAME)
    elif control := CONTROL.search(row.name):
        row.remark(Fault.CONTROL_CHARACTER, row.name, character=f"U+{ord(control[0]):04X}")
    elif len(row.name) > MAX_NAME_LENGTH:
        row.remark(Fault.NAME_TOO_LONG, row.name, limit=MAX_NAME_LENGTH)
    elif _LOST.search(row.name):
        row.remark(Fault.LOST_CHARACTERS, row.name)
    elif _FORMULA_ERROR.search(row.name) or NO_RESULT in row.name:
        row.remark(Fault.FORMULA_ERROR, row.name)


def _check_roles(rows: list[ListRow], name_columns: Columns, heading: ListRow) -> None:
    """A column of roles is known by its heading or its values. Staff are unticked there, and only noted elsewhere."""
    for column in sorted({column for row in rows for column in row.cells}.difference(name_columns))[:JUDGED_COLUMNS]:
        roles = [row.cells[column] for row in rows if column in row.cells]
        staff, learners = set(filter(is_staff, set(roles))), set(filter(is_learner, set(roles)))
        if not (others := [role for role in roles if role not in staff]) and len(roles) == len(rows):
            continue
        has_roles = heads_roles(heading.cells.get(column, "")) or bool(learners and staff)
        usual = {"", mode(others or [""]), *learners}
        for row in rows:
            if (role := row.cells.get(column, "")) in staff or (has_roles and role not in usual):
                row.remark(Notice.OTHER_ROLE, row.name, role=excerpt(role), column=spell((column,)))
                row.ticked &= not (has_roles and role in staff)


def _note_odd_rows(rows: list[ListRow], heading: ListRow, ids: set[int]) -> None:
    first_lines: dict[str, int] = {}
    numbered = most(row.marked for row in rows)
    plain = len(rows) == 1 or not most(bool(_ASIDE.search(row.name)) for row in rows)
    for row in rows:
        name = row.name
        if first_lines.setdefault(name, row.line) != row.line:
            row.remark(Notice.SAME_NAME, name, first_line=first_lines[name])
        worded = is_title(name) or heading_of(name.split()[0]) is Heading.OTHER or (plain and _ASIDE.search(name))
        if is_data(name) or _UNUSUAL.search(name) or (is_cjk(name) and name.count(" ") > 1):
            row.remark(Notice.UNUSUAL_NAME, name)
        elif worded or (ids and ids.isdisjoint(row.cells)) or (numbered and not row.marked):
            row.remark(Notice.UNLIKE_OTHERS)
        if 1 < heading.width <= max(row.cells):
            row.remark(Notice.EXTRA_CELLS)
