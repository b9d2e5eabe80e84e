import random

import pytest

from quizzes.rosters import MAX_BYTES, ListError, read_list, read_pasted
from quizzes.tests.rosters.files import raw_xlsx, refusal, xlsx, zipped

COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)


@pytest.mark.parametrize(
    ("data", "code", "values"),
    [
        (b"", "empty", {}),
        (b"\xef\xbb\xbf \r\n\r\n", "empty", {}),
        (b",,\n,,\n", "empty", {}),
        (xlsx([]), "empty", {}),
        (b"No,Email\n1,a@example.org", "no-names", {}),
        (b"Name,Email\n", "no-names", {}),
        (b"Name,Email\n,a@example.org", "no-names", {}),
        (b"x" * (MAX_BYTES + 1), "too-large", {"limit": MAX_BYTES}),
        (b"Test Learner\n" * 1001, "too-many-rows", {"limit": 1000}),
        (b"x\n" * 1_000_000, "too-many-rows", {"limit": 1000}),
        ((b"x," * 500 + b"\n") * 500, "too-many-cells", {"limit": 100_000}),
        (COMPOUND + "Workbook".encode("utf-16-le"), "old-xls", {}),
        (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password-protected", {}),
        (b"%PDF-1.7\n", "unsupported-format", {"format": "pdf"}),
        (b"\x89PNG\r\n", "unsupported-format", {"format": "image"}),
        (b"<html><table>", "unsupported-format", {"format": "markup"}),
        (random.Random(1).randbytes(3000), "unsupported-format", {"format": "binary"}),
        (zipped({"word/document.xml": ""}), "unsupported-format", {"format": "word"}),
        (zipped({"content.xml": ""}), "unsupported-format", {"format": "opendocument"}),
        (zipped({"list.csv": "Test Learner"}), "unsupported-format", {"format": "archive"}),
        (xlsx([["Test Learner"]])[:900], "broken-xlsx", {}),
        (raw_xlsx("<row>"), "broken-xlsx", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, code, values):
    error = refusal(data)
    assert (error.code, error.values) == (code, values)


def test_a_thousand_names_fit_whatever_title_and_empty_rows_surround_them():
    assert len(read_list(b"Spring class\nName\n" + b"Test Learner\n\n" * 1000 + b"Total: 1000").names) == 1000


def test_pasted_text_is_measured_in_bytes():
    with pytest.raises(ListError, match="too-large"):
        read_pasted("名" * (MAX_BYTES // 2))


@pytest.mark.parametrize(
    ("setting", "value"), [("header", "9"), ("columns", "Z"), ("columns", "A+A"), ("columns", "1"), ("separator", "x")]
)
def test_a_choice_that_the_list_does_not_have_is_refused(setting, value):
    error = refusal(b"Name\nTest Learner", **{setting: value})
    assert (error.code, error.values) == ("bad-choice", {"setting": setting, "value": value})
