"""The steps from a file or a pasted text to a class list."""

from contextlib import suppress
from dataclasses import replace

from quizzes.files import kind_of

from .names import samples
from .table import read_table
from .text import decode, split
from .values import MAX_BYTES, Choice, ClassList, Fault, ListError, Notice, Option, Refusal, bad_choice
from .workbook import read_sheets


def read_list(
    data: bytes,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: str | None = None,
    columns: str | None = None,
) -> ClassList:
    """Read an xlsx workbook or a text file, or raise `ListError`. Settings for the other kind of file are ignored."""
    if len(data) > MAX_BYTES:
        raise ListError(Refusal.TOO_LARGE, limit=MAX_BYTES)
    kind = kind_of(data)
    if kind in ("office", "zip"):
        return _read_workbook(data, sheet, header, columns)
    if kind:
        raise _refusal(kind, data)
    text, choice = decode(data, encoding)
    found = _read_text(text, separator, header, columns)
    garbled = any(
        remark.code in (Fault.LOST_CHARACTERS, Notice.UNUSUAL_NAME) for remark in found.problems + found.notes
    )
    in_doubt = garbled and not encoding and not choice.value.startswith("utf")
    return _with("encoding", replace(choice, in_doubt=in_doubt), found)


def read_pasted(
    text: str, *, separator: str | None = None, header: str | None = None, columns: str | None = None
) -> ClassList:
    """Read names that were typed, or cells copied from a spreadsheet, or raise `ListError`."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise ListError(Refusal.TOO_LARGE, limit=MAX_BYTES)
    return _read_text(text, separator, header, columns)


def _refusal(kind: str, data: bytes) -> ListError:
    if kind != "old-office":
        return ListError(Refusal.UNSUPPORTED_FORMAT, format="archive" if kind == "gzip" else kind)
    # Office keeps old documents and encrypted new ones in the same container, as streams named in UTF-16.
    if "WordDocument".encode("utf-16-le") in data:
        return ListError(Refusal.UNSUPPORTED_FORMAT, format="word")
    return ListError(Refusal.PASSWORD_PROTECTED if "EncryptedPackage".encode("utf-16-le") in data else Refusal.OLD_XLS)


def _read_text(text: str, separator: str | None, header: str | None, columns: str | None) -> ClassList:
    rows, choice = split(text, separator)
    return _with("separator", choice, read_table(rows, header, columns))


def _read_workbook(data: bytes, sheet: str | None, header: str | None, columns: str | None) -> ClassList:
    """Unless one is asked for, the first sheet with headings is read, or else the first with names."""
    sheets, lists = read_sheets(data), {}
    if sheet and sheet not in sheets:
        raise bad_choice("sheet", sheet)
    for name, rows in sheets.items():
        with suppress(ListError):
            if isinstance(rows, list):
                lists[name] = read_table(rows, None, None)
    # A sheet that is too long may well be the class, and another must not quietly stand in for it.
    long = [name for name, rows in sheets.items() if isinstance(rows, ListError)]
    chosen = (
        sheet
        or [*(name for name in lists if lists[name].headings), *long, *lists, *filter(sheets.get, sheets), *sheets][0]
    )
    if isinstance(rows := sheets[chosen], ListError):
        raise rows
    lists[chosen] = read_table(rows, header, columns)
    options = [Option(name, samples(found.names)) for name, found in lists.items()]
    in_doubt = not sheet and len(lists) + len(long) > 1
    return _with("sheet", Choice.among(chosen, options, in_doubt=in_doubt), lists[chosen])


def _with(setting: str, choice: Choice, found: ClassList) -> ClassList:
    return replace(found, choices={setting: choice, **found.choices})
