"""Made-up lists, saved in the ways that the tests need."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from quizzes.rosters import ListError, read_list

NAMES = ["Test Learner", "Renée Madeup", "李测试", "試験 太郎", "Madeup, Robin", "Test Learner"]


def xlsx(rows=(), *, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in (sheets or {"Class": rows}).items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in cells:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def raw_xlsx(rows, *, strings=None, prolog="", dimension="A1"):
    """A workbook whose sheet has this XML for its rows."""
    parts = unzipped(xlsx([["placeholder"]]))
    sheet = f'<dimension ref="{dimension}"/><sheetData>{rows}</sheetData>'
    parts["xl/worksheets/sheet1.xml"] = f'{prolog}<worksheet xmlns="{SHEET_MAIN_NS}">{sheet}</worksheet>'
    if strings:
        parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</sst>'
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", listed.encode())
    return zipped(parts)


def refusal(data, **settings):
    with pytest.raises(ListError) as caught:
        read_list(data, **settings)
    return caught.value


def lines(found):
    return [(row.line, row.name) for row in found.rows if row.ticked]


def codes(remarks):
    return [(remark.line, remark.code) for remark in remarks]
