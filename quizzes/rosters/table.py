"""From rows of cells to names. Every row is ticked or not, and something is said about each that is not plain."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from .counters import UNUSED, without_counters
from .headings import Role, heads_roles, is_footer, is_staff, is_title, role_of
from .layout import Columns, find_columns, find_header, name_in, roles, spell
from .names import CONTROL, UNCALCULATED, excerpt, is_cjk, is_data, most
from .values import (
    MAX_NAME_LENGTH,
    MAX_ROWS,
    ClassList,
    Entry,
    Fault,
    ListedRow,
    ListError,
    Notice,
    Refusal,
    Remark,
    Row,
)

_FORMULA_ERRORS = {UNCALCULATED, "#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NULL!", "#NUM!", "#SPILL!"}
# Saving in an encoding that lacks a character leaves a question mark in its place.
_LOST = re.compile(r"\ufffd|\?\?|^[? ]+$")
_UNUSUAL = re.compile(r"[?？!！:：。\xa1-\xa9\xac-\xb3\xb9-\xbf]|\d{5}")  # the Latin-1 signs come of a wrong encoding
_ASIDE = re.compile(r"[\d_(（+＋@&/]| and ")
_IDENTIFIER = re.compile(r"\S+@\S+|(?=.*\d)[\w-]{3,}")


def read_table(rows: list[Row], header: str | None, columns: str | None) -> ClassList:
    if not rows:
        raise ListError(Refusal.EMPTY)
    rows = without_counters(rows)
    count, header_choice = find_header(rows, header)
    above, body = rows[count - 1] if count else None, rows[count:]
    if not body:
        raise ListError(Refusal.NO_NAMES)
    chosen, columns_choice = find_columns(above, body, columns)
    heading = above if above and roles(above) else None
    listed = [_left_out(row, chosen) for row in rows[:count] if row is not heading]
    table = _Table(body, chosen, heading)
    one_word = [" " not in name_in(row, chosen) for row in body]
    unsure = columns_choice.in_doubt or (len(body) > 3 and one_word[0] and not any(one_word[1:]))
    if unsure and not header and not heading and not any(map(is_data, body[0].cells.values())):
        table.maybe_headings = body[0]
    listed += map(table.judge, body)
    entries = tuple(Entry(row.line, row.name) for row in listed if row.ticked)
    remarks = [remark for row in listed for remark in row.remarks]
    problems = tuple(remark for remark in remarks if isinstance(remark.code, Fault))
    if len(entries) + len(problems) > MAX_ROWS:
        raise ListError(Refusal.TOO_MANY_ROWS, limit=MAX_ROWS)
    if not entries and not problems:
        raise ListError(Refusal.NO_NAMES)
    notes = tuple(remark for remark in remarks if isinstance(remark.code, Notice))
    choices = {"header": header_choice, "columns": columns_choice}
    return ClassList(entries, problems, notes, choices, tuple(listed), heading.cells if heading else {})


class _Table:
    """What the rows below the headings have in common, against which each is judged in turn."""

    def __init__(self, body: list[Row], columns: Columns, heading: Row | None) -> None:
        self.columns, self.heading = columns, heading
        self.maybe_headings: Row | None = None
        self.first_lines: dict[str, int] = {}
        self.in_later_table = False
        named = [row for row in body if name_in(row, columns) and not self._is_total(row)]
        self.last_named = named[-1].line if named else 0
        self.narrowest = min(row.width for row in body)
        self.numbered = most(row.marked for row in named)
        self.section_titles = {id(row) for row, after in pairwise(body) if self._opens(row, after)}
        cells: dict[int, list[str]] = {}
        for row in named:
            for column, cell in row.cells.items():
                cells.setdefault(column, []).append(cell)
        self.common = {column for column in cells if 2 * len(cells[column]) >= len(named) > 2}
        self.keys = {column for column in self.common - {*columns} if _identifies(cells[column])}
        keyed = [row.line for row in named if self.keys & row.cells.keys()] or [0]
        self.first_keyed = keyed[0]
        bare = {row.line for row in named} - {*keyed} if self.keys else set()
        self.bare_edges = set() if any(keyed[0] < line < keyed[-1] for line in bare) else bare
        self.plain_names = len(named) == 1 or not most(bool(_ASIDE.search(name_in(row, columns))) for row in named)
        titled = {column for column, label in heading.cells.items() if heads_roles(label)} if heading else set()
        self.usual_roles = {column: mode(cells[column]) for column in titled & cells.keys()}
        staffed = {column for column in cells if any(map(is_staff, cells[column]))} - {*columns}
        self.with_learners = {column for column in staffed if Role.PERSON in map(role_of, set(cells[column]))}
        self.with_staff = {column for column in staffed if not all(map(is_staff, cells[column]))}

    def judge(self, row: Row) -> ListedRow:
        name = name_in(row, self.columns)
        if self._is_headings(row) and self.heading and row.cells != self.heading.cells:
            self.in_later_table = True
        if self._is_clutter(row, name) or (self.in_later_table and name in self.first_lines):
            return _left_out(row, self.columns)
        listed = ListedRow(row.line, row.cells, name, ticked=False)
        if fault := _fault(row, name):
            return replace(listed, remarks=(fault,))
        remarks, ticked = self._notices(row, name), True
        for column, role in row.cells.items():
            if self._is_other_role(column, role):
                remarks.append(_remark(row, Notice.OTHER_ROLE, name, role=role, column=spell((column,))))
                ticked &= not (is_staff(role) and column in self.with_learners)
        if ticked:
            self.first_lines.setdefault(name, row.line)
        return replace(listed, ticked=ticked, remarks=tuple(remarks))

    def _is_other_role(self, column: int, role: str) -> bool:
        if column in self.with_staff and is_staff(role):
            return True
        return role != self.usual_roles.get(column, role) and role_of(role) is not Role.PERSON

    def _notices(self, row: Row, name: str) -> list[Remark]:
        found = []
        if name in self.first_lines:
            found.append(_remark(row, Notice.SAME_NAME, name, first_line=self.first_lines[name]))
        if _is_unusual(name):
            found.append(_remark(row, Notice.UNUSUAL_NAME, name))
        elif row is self.maybe_headings:
            found.append(_remark(row, Notice.MAYBE_HEADINGS, row.text))
        elif self._stands_out(row, name):
            found.append(_remark(row, Notice.UNLIKE_OTHERS, row.text))
        width = self.heading.width if self.heading else 0
        # A separator at the end of every line is only a program's habit.
        if 1 < width < row.width and (max(row.cells) >= width or row.width > self.narrowest):
            found.append(_remark(row, Notice.EXTRA_CELLS, row.text))
        return found

    def _stands_out(self, row: Row, name: str) -> bool:
        at_an_edge = row.line in self.bare_edges
        worded = is_title(name) or role_of(name.split()[0]) is Role.OTHER
        aside = self.plain_names and bool(_ASIDE.search(name))
        return at_an_edge or worded or aside or self._oddness(row) > 1 or (self.numbered and not row.marked)

    def _oddness(self, row: Row) -> int:
        """In how many ways a row lacks what tells its neighbours apart: their IDs, addresses and halves of names."""
        lacking = (self.keys | self.common.intersection(self.columns)) - row.cells.keys()
        return len(lacking) + 2 * (len(row.cells) == 1 and len(self.common) > 2)

    def _is_clutter(self, row: Row, name: str) -> bool:
        """Whether a row is a total, headings, a gradebook's own row, a form's unused number or a closing remark."""
        if self._is_total(row) or self._is_headings(row) or id(row) in self.section_titles:
            return True
        if row.line < self.first_keyed and self._oddness(row) > 1 and (not name or re.search(r"\d", row.text)):
            return True
        if name and not UNUSED.fullmatch(name):
            return name == "Student, Test" and bool(self.keys)  # Canvas lists its own trial account
        if len(row.cells) > 1 or (row.line < self.last_named and not name):
            return False
        remark = not is_data(row.text) and (row.line > self.last_named + 1 or row.text.count(" ") > 2)
        return remark or bool(name or re.fullmatch(r"\d{1,3}\.?", row.text))

    def _is_headings(self, row: Row) -> bool:
        headings = name_in(self.heading, self.columns).casefold() if self.heading else ""
        return bool(headings) and name_in(row, self.columns).casefold() == headings

    def _opens(self, row: Row, after: Row) -> bool:
        return len(row.cells) == 1 < len(after.cells) and self._is_headings(after)

    def _is_total(self, row: Row) -> bool:
        # A dash is a rule where the row has nothing else, but beside other cells it only stands for a blank.
        worded = [cell for cell in row.cells.values() if re.search(r"\w", cell)]
        name = name_in(row, self.columns)
        if not worded or not name:
            return any(map(is_footer, worded or [row.text]))
        if name.casefold() in ("sum", "count"):  # names too, unless figures follow
            return worded[0] == name and len(worded) > 1 and all(cell.isdecimal() for cell in worded[1:])
        counts = is_data(name) or name in _FORMULA_ERRORS
        return (is_footer(worded[0]) and (counts or worded[0] in name)) or (name in worded and is_footer(name))


def _identifies(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and most(bool(_IDENTIFIER.fullmatch(cell)) for cell in cells)


def _is_unusual(name: str) -> bool:
    """Whether a name may be a number, an address, a sentence or several names."""
    sentence = sum(word.islower() for word in name.split()) > 3
    return is_data(name) or bool(_UNUSUAL.search(name)) or sentence or (is_cjk(name) and name.count(" ") > 1)


def _fault(row: Row, name: str) -> Remark | None:
    if not name.strip("-–— "):
        return _remark(row, Fault.NO_NAME, row.text)
    if control := CONTROL.search(name):
        return _remark(row, Fault.CONTROL_CHARACTER, name, character=f"U+{ord(control[0]):04X}")
    if len(name) > MAX_NAME_LENGTH:
        return _remark(row, Fault.NAME_TOO_LONG, name, limit=MAX_NAME_LENGTH)
    if _LOST.search(name):
        return _remark(row, Fault.LOST_CHARACTERS, name)
    if _FORMULA_ERRORS.intersection(name.split()):
        return _remark(row, Fault.FORMULA_ERROR, name)
    return None


def _left_out(row: Row, columns: Columns) -> ListedRow:
    return ListedRow(row.line, row.cells, name_in(row, columns), False, (_remark(row, Notice.SKIPPED, row.text),))


def _remark(row: Row, code: Fault | Notice, text: str, **values: str | int) -> Remark:
    return Remark(row.line, code, {"text": excerpt(text), **values})
