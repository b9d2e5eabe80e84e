"""What reading a class list gives back, and the limits that it keeps to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 1000
MAX_NAME_LENGTH = 80
MAX_CELLS = 100_000
MAX_UNPACKED_BYTES = 20 * 1024 * 1024
# Titles, headings and totals do not count towards MAX_ROWS, up to this many.
SPARE_ROWS = 50
SAMPLE_SIZE = 3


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
    UNLIKE_OTHERS = "unlike-others"  # text
    MAYBE_HEADINGS = "maybe-headings"  # text
    OTHER_ROLE = "other-role"  # text, role, column


class ListError(ValueError):
    """A list that cannot be read at all."""

    def __init__(self, code: Refusal, **values: str | int) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values


@dataclass(frozen=True)
class Entry:
    """One learner. `line` is the line of the text or the row of the sheet, from 1."""

    line: int
    name: str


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
        return cls(value, tuple(sorted(unique.values(), key=lambda option: option.value != value)), in_doubt)


@dataclass(frozen=True)
class ListedRow:
    """A row as the preview shows it. It is `ticked` if it is taken for a learner."""

    line: int
    cells: Mapping[int, str]
    name: str
    ticked: bool
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class ClassList:
    """The names in a list, in order, and how they were found. `rows` has every row but that of the `headings`."""

    entries: tuple[Entry, ...]
    problems: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
    choices: Mapping[str, Choice] = field(default_factory=dict)
    rows: tuple[ListedRow, ...] = ()
    headings: Mapping[int, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    @property
    def doubts(self) -> dict[str, Choice]:
        """The settings that the teacher should confirm."""
        return {setting: choice for setting, choice in self.choices.items() if choice.in_doubt}


@dataclass(frozen=True)
class Row:
    """A row that holds something: its filled cells by column from 0, and in a text, how many cells it has in all."""

    line: int
    cells: Mapping[int, str]
    width: int = 0
    marked: bool = False  # it had a list's number or bullet

    @property
    def text(self) -> str:
        return " | ".join(self.cells.values())

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


def within_limits(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something. Reading stops at the first one past a limit."""
    kept: list[Row] = []
    cells = 0
    for row in rows:
        if row.cells:
            kept.append(row)
            cells += len(row.cells)
        if len(kept) > MAX_ROWS + SPARE_ROWS:
            raise ListError(Refusal.TOO_MANY_ROWS, limit=MAX_ROWS)
        if cells > MAX_CELLS:
            raise ListError(Refusal.TOO_MANY_CELLS, limit=MAX_CELLS)
    return kept
