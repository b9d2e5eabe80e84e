"""The cells of an xlsx workbook, read by openpyxl within our limits."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from .values import MAX_CELLS, NO_RESULT, ListError, ListRow, Refusal, filled_rows

_MAX_UNPACKED_BYTES = 20 * 1024 * 1024
_MAX_TAGS = 700_000
_MAX_SHEETS = 50
_MAX_AREA = 100_000  # of one sheet: its rows, and a twentieth of its cells, however empty
# An XML parser takes quadratic time over a huge tag, and copies a namespace into the name of every element.
_OVERLONG = re.compile(rb"""<[^<]{250000}|xmlns[^=]{0,99}=\s*(?:"[^"]{300}|'[^']{300})|xmlns[^=]{100}""")
_OTHER_PACKAGES = {"word/document.xml": "word", "content.xml": "opendocument", "xl/workbook.bin": "xlsb"}


class _File(io.BytesIO):
    """Lets no part be unpacked again and again, as it would be if a workbook listed it as many sheets."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._reads = Counter[int]()

    def read(self, size: int | None = -1) -> bytes:
        self._reads[self.tell()] += 1
        if self._reads[self.tell()] > 6:
            raise ValueError("One part is listed many times.")
        return super().read(size)


def read_sheets(data: bytes) -> dict[str, list[ListRow] | ListError]:
    """The rows of each visible sheet, or why it cannot be read."""
    try:
        _check(zipfile.ZipFile(io.BytesIO(data)))
        # openpyxl reads either the saved results or the formulas, and a missing result looks like an empty cell.
        book, formulas = (
            load_workbook(_File(data), read_only=True, data_only=results, keep_links=False) for results in (True, False)
        )
        visible = [sheet for sheet in book.worksheets[:_MAX_SHEETS] if sheet.sheet_state == "visible"]
        sheets = {sheet.title: _read_sheet(sheet, formulas[sheet.title]) for sheet in visible}
    except ListError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file, and lets any kind through
        raise ListError(Refusal.BROKEN_XLSX) from error
    if not sheets:
        raise ListError(Refusal.BROKEN_XLSX)
    return sheets


def _check(package: zipfile.ZipFile) -> None:
    parts, names = package.infolist(), package.namelist()
    other = next((kind for name, kind in _OTHER_PACKAGES.items() if name in names), None)
    # Excel only deflates, and zipfile cannot unpack the other methods a little at a time.
    if other or "[Content_Types].xml" not in names or any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):
        raise ListError(Refusal.UNSUPPORTED_FORMAT, format=other or "archive")
    if sum(part.file_size for part in parts) <= _MAX_UNPACKED_BYTES:
        xml = b"<".join(package.open(part).read(part.file_size) for part in parts).replace(b"\0", b"")
        if b"purl.oclc.org/ooxml/officeDocument/relationships" in xml:
            raise ListError(Refusal.STRICT_XLSX)
        if xml.count(b"<") <= _MAX_TAGS and not _OVERLONG.search(xml):
            return
    raise ListError(Refusal.UNPACKED_TOO_LARGE, limit=_MAX_UNPACKED_BYTES)


def _read_sheet(sheet: Any, formulas: Any) -> list[ListRow] | ListError:
    try:
        return [replace(row, width=0) for row in filled_rows(_records(sheet, formulas))]
    except ListError as error:
        return error


def _records(sheet: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # programs often state them wrongly
    formulas.reset_dimensions()
    area = 0
    for line, (cells, written) in enumerate(zip(sheet, formulas, strict=True), 1):
        if (area := area + 1 + len(cells) // 20) > _MAX_AREA:
            raise ListError(Refusal.TOO_MANY_CELLS, limit=MAX_CELLS)
        yield line, list(map(_text, cells, written))


def _text(cell: Any, written: Any) -> str:
    if cell.value is not None:
        return str(unescape(str(cell.value)))
    return NO_RESULT if written.data_type == "f" and cell.data_type == "n" else ""  # "" as a result has a text's type
