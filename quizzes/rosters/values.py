"""What reading a class list gives back, and the limits that it keeps to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from quizzes.errors import CodedError

from .names import excerpt, tidy

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 1000
MAX_CELLS = 100_000
SPARE_ROWS = 50  # for titles, headings and totals, which do not count towards MAX_ROWS
NO_RESULT = "=?"  # stands for a formula that was saved without its result


class Refusal(StrEnum):
    """Why a whole list is refused. Each comment names the values that come with the code."""

    EMPTY = "empty"
    NO_NAMES = "no-names"
    TOO_LARGE = "too-large"  # limit, in bytes
    TOO_MANY_ROWS = "too-many-rows"  # limit
    TOO_MANY_CELLS = "too-many-cells"  # limit
    UNPACKED_TOO_LARGE = "unpacked-too-large"  # limit, in bytes
    OLD_XLS = "old-xls"
    PASSWORD_PROTECTED = "password-protected"
    STRICT_XLSX = "strict-xlsx"
    BROKEN_XLSX = "broken-xlsx"
    UNSUPPORTED_FORMAT = "unsupported-format"  # format
    BAD_CHOICE = "bad-choice"  # setting, value


class Fault(StrEnum):
    """Why one line cannot be imported."""

    NO_NAME = "no-name"  # text
    NAME_TOO_LONG = "name-too-long"  # text, limit
    CONTROL_CHARACTER = "control-character"  # text, character
    LOST_CHARACTERS = "lost-characters"  # text
    FORMULA_ERROR = "formula-error"  # text


class Notice(StrEnum):
    """What the teacher may want to know about a line, though it does not stop the import."""

    SKIPPED = "skipped"  # text
    SAME_NAME = "same-name"  # text, first_line
    UNUSUAL_NAME = "unusual-name"  # text
    EXTRA_CELLS = "extra-cells"  # text
    MAYBE_HEADINGS = "maybe-headings"  # text
    UNLIKE_OTHERS = "unlike-others"  # text
    OTHER_ROLE = "other-role"  # text, role, column


class ListError(CodedError, ValueError):
    """A list that cannot be read at all."""

    code: Refusal
    values: dict[str, Any]


def bad_choice(setting: str, value: str) -> ListError:
    return ListError(Refusal.BAD_CHOICE, setting=setting, value=excerpt(value))


@dataclass(frozen=True)
class Remark:
    """A fault or a notice about one line. Its values are safe to print, once escaped for the page."""

    line: int
    code: Fault | Notice
    values: Mapping[str, str | int]


@dataclass(frozen=True)
class Option:
    """One way to read the list: the `value` to pass back, a `label` from the list itself, and some of what it gives."""

    value: str
    samples: tuple[str, ...] = ()
    label: str = ""


@dataclass(frozen=True)
class Choice:
    """The value in force for a setting, and its options, that value first."""

    value: str
    options: tuple[Option, ...]
    in_doubt: bool = False

    @classmethod
    def among(cls, value: str, options: Iterable[Option], *, in_doubt: bool = False) -> "Choice":
        unique = {option.value: option for option in options}
        return cls(value, (unique.pop(value), *unique.values()), in_doubt)


@dataclass
class ListRow:
    """A line of a text or a row of a sheet, numbered from 1, with its filled cells by column from 0."""

    line: int
    cells: dict[int, str]
    width: int = 0  # how many cells it has in all
    marked: bool = False  # it had a list's number or bullet
    name: str = ""
    ticked: bool = False  # it is taken for a learner
    remarks: list[Remark] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " | ".join(self.cells.values())

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    def remark(self, code: Fault | Notice, text: str = "", **values: str | int) -> None:
        self.remarks.append(Remark(self.line, code, {"text": excerpt(text or self.text), **values}))


@dataclass(frozen=True)
class ClassList:
    """The names in a list, in order, and how they were found. `rows` has every row but that of the `headings`."""

    rows: list[ListRow]
    choices: Mapping[str, Choice]
    headings: Mapping[int, str]

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.rows if row.ticked]

    @property
    def problems(self) -> list[Remark]:
        return [remark for row in self.rows for remark in row.remarks if isinstance(remark.code, Fault)]

    @property
    def notes(self) -> list[Remark]:
        return [remark for row in self.rows for remark in row.remarks if isinstance(remark.code, Notice)]

    @property
    def doubts(self) -> dict[str, Choice]:
        """The settings that the teacher should confirm."""
        return {setting: choice for setting, choice in self.choices.items() if choice.in_doubt}


def filled_rows(records: Iterable[tuple[int, list[str]]]) -> list[ListRow]:
    """The tidied rows that hold something, from each line's number and cells. It stops at the first past a limit."""
    rows, count = [], 0
    for line, cells in records:
        if (count := count + sum(map(bool, cells))) > MAX_CELLS:
            raise ListError(Refusal.TOO_MANY_CELLS, limit=MAX_CELLS)
        if tidied := {column: text for column, cell in enumerate(cells) if cell and (text := tidy(cell))}:
            rows.append(ListRow(line, tidied, len(cells)))
        if len(rows) > MAX_ROWS + SPARE_ROWS:
            raise ListError(Refusal.TOO_MANY_ROWS, limit=MAX_ROWS)
    return rows
