"""The steps from a file or a pasted text to a class list."""

from dataclasses import replace

from quizzes.files import kind_of

from .decoding import decode
from .headings import Role, role_of
from .names import excerpt
from .splitting import split
from .table import read_table
from .values import MAX_BYTES, SAMPLE_SIZE, Choice, ClassList, Fault, ListError, Notice, Option, Refusal
from .workbook import Workbook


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
        return _read_workbook(Workbook(data), sheet, header, columns)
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
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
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


def _read_workbook(book: Workbook, sheet: str | None, header: str | None, columns: str | None) -> ClassList:
    if sheet and sheet not in book.sheets:
        raise ListError(Refusal.BAD_CHOICE, setting="sheet", value=excerpt(sheet))
    tables, lists, refusals = {}, {}, {}
    for name in sorted(book.sheets, key=lambda name: name != sheet):
        try:
            tables[name] = book.rows(name)
            lists[name] = read_table(tables[name], None, None)
        except ListError as error:
            refusals[name] = error
    # Where a sheet is too long or damaged, it may well be the class, and another must not quietly stand in for it.
    unread = [error for error in refusals.values() if error.code not in (Refusal.EMPTY, Refusal.NO_NAMES)]
    headed = [name for name, found in lists.items() if _is_headed(found)]
    if sheet:
        in_doubt = False
    elif not lists or (unread and not headed):
        worded = [error for error in refusals.values() if error.code is Refusal.NO_NAMES]
        raise next(iter(unread + worded), ListError(Refusal.EMPTY))
    else:
        sheet = [*headed, *lists][0]
        in_doubt = bool(unread) or len(lists) > 1
    if sheet not in tables:
        raise refusals[sheet]
    found = lists[sheet] if sheet in lists and not (header or columns) else read_table(tables[sheet], header, columns)
    options = [
        Option(name, tuple(each.names[:SAMPLE_SIZE]), excerpt(name)) for name, each in {**lists, sheet: found}.items()
    ]
    return _with("sheet", Choice.among(sheet, options, in_doubt=in_doubt), found)


def _is_headed(found: ClassList) -> bool:
    """Whether the names stand under a heading that says so."""
    label = found.choices["columns"].options[0].label.split(" + ")[0]
    return role_of(label) not in (None, Role.OTHER)


def _with(setting: str, choice: Choice, found: ClassList) -> ClassList:
    return replace(found, choices={setting: choice, **found.choices})
