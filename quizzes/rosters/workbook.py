"""The cells of an xlsx workbook, read by openpyxl within our limits.

`load_workbook` fills in every empty cell up to the farthest one and loads all styles, so its steps are called singly.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from .names import UNCALCULATED, tidy
from .values import MAX_UNPACKED_BYTES, ListError, Refusal, Row, within_limits

_MAX_ELEMENTS = 400_000
_MAX_SHEETS = 50
_LONGEST_TAG = 256 * 1024
_LONG_NAMESPACE = re.compile(rb"""xmlns[^=]{0,99}=\s*(?:"[^"]{300}|'[^']{300})|xmlns[^=]{100}""")
_STRICT = {"spreadsheetml/main": SHEET_MAIN_NS, "officeDocument/relationships": REL_NS}
_OTHER_PACKAGES = {
    "word/document.xml": "word",
    "content.xml": "opendocument",
    "index/document.iwa": "numbers",
    "xl/workbook.bin": "xlsb",
}


class _Package(zipfile.ZipFile):
    """Finds a part whatever the case or slashes of its name, as Excel does, and charges it to one budget."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._parts = {_plain(part.filename): part for part in self.infolist()}
        self._bytes_left, self._elements_left = MAX_UNPACKED_BYTES, _MAX_ELEMENTS
        if any(part.flag_bits & 1 for part in self.infolist()):
            raise ListError(Refusal.PASSWORD_PROTECTED)
        other = next((kind for path, kind in _OTHER_PACKAGES.items() if path in self._parts), None)
        # Excel only deflates, and zipfile cannot unpack the other methods a little at a time.
        deflated = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in self.infolist())
        if other or not deflated or not any(name.startswith("xl/") for name in self._parts):
            raise ListError(Refusal.UNSUPPORTED_FORMAT, format=other or "archive")

    def open(self, name: Any, *args: Any, **kwargs: Any) -> io.BytesIO:
        with super().open(self._parts[_plain(name)]) as part:
            xml = part.read(max(self._bytes_left, 0) + 1)
        self._bytes_left -= len(xml)
        self._elements_left -= max(xml.count(b"<") - xml.count(b"</"), xml.count(b"</"))
        if min(self._bytes_left, self._elements_left) < 0 or max(map(len, xml.split(b"<"))) > _LONGEST_TAG:
            raise ListError(Refusal.UNPACKED_TOO_LARGE, limit=MAX_UNPACKED_BYTES)
        if _LONG_NAMESPACE.search(xml.replace(b"\0", b"")):  # it would be copied into the name of every element
            raise ListError(Refusal.BROKEN_XLSX)
        for strict, usual in _STRICT.items():
            xml = xml.replace(f"http://purl.oclc.org/ooxml/{strict}".encode(), usual.encode())
        return io.BytesIO(xml)


class _Sheet(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> tuple[int, str]:
        cell, formula = super().parse_cell(element), element.findtext(FORMULA_TAG)
        value = cell["value"]
        if value is None and formula is not None and element.get("t") != "str":
            # Programs store any text that starts with = as a formula. One that refers to cells is a real one.
            value = f"={formula}" if formula and not re.search(r"[A-Z]\$?\d", formula) else UNCALCULATED
        return cell["column"] - 1, "" if value is None else tidy(unescape(str(value)))


class Workbook:
    """The visible sheets of a workbook. `sheets` has their names, and `rows` reads one."""

    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            self._book = book = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
            book.archive = _Package(data)
            book.read_manifest()
            book.read_strings()
            book.read_workbook()
            found = [(sheet, link) for sheet, link in book.parser.find_sheets() if link.Type.endswith("/worksheet")]
        self.sheets = {sheet.name: link.target for sheet, link in found[:_MAX_SHEETS] if sheet.state == "visible"}

    def rows(self, name: str) -> list[Row]:
        with _refusing_damage():
            sheet = _Sheet(self._book.archive.open(self.sheets[name]), self._book.shared_strings, data_only=True)
            return within_limits(Row(line, dict(cell for cell in cells if cell[1])) for line, cells in sheet.parse())


def _plain(name: str) -> str:
    """openpyxl puts the folder before a name that starts with a backslash, though that is a path from the root."""
    return name.rpartition("/\\")[2].replace("\\", "/").lstrip("/").lower()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except ListError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file, and lets any kind through
        raise ListError(Refusal.BROKEN_XLSX) from error
