import contextlib
import doctest
import random
import unicodedata

import pytest

from quizzes import rosters
from quizzes.rosters import MAX_NAME_LENGTH, ListError, read_list, read_pasted
from quizzes.tests.rosters.files import NAMES, unzipped, xlsx, zipped
from quizzes.tests.shared import DATA, needs_shared

PIECES = [
    *NAMES,
    *'\n\n\n\n\r,,,;\t\t|、，" \x00\x1b\ufeff\ud800\u0301?',
    *[
        "Name",
        "姓",
        "名",
        "Surname",
        "Email",
        "Student",
        "Total",
        "sep=",
        "1",
        "2. ",
        "a@example.org",
        "=1+1",
        "---",
        "  ",
    ],
]


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.randrange(2)] = rng.choice([rng.randbytes(1), b"9", b"-", b""])
    return bytes(data)


def check(read, source):
    """Reading fails only with our error. What it gives is fit to store, and its choices can be passed back."""
    try:
        found = read(source)
    except ListError:
        return False
    assert found.names or found.problems
    for name in found.names:
        assert 0 < len(name) <= MAX_NAME_LENGTH
        assert name == unicodedata.normalize("NFC", name).strip()
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, name))
    again = read(source, **{setting: choice.value for setting, choice in found.choices.items()})
    assert (again.names, again.problems, again.doubts) == (found.names, found.problems, {})
    for setting, choice in found.choices.items():
        assert choice.options[0].value == choice.value
        with contextlib.suppress(ListError):
            assert (
                read(source, **{setting: choice.options[-1].value}).choices[setting].value == choice.options[-1].value
            )
    return True


@pytest.mark.parametrize("seed", range(2))
def test_any_text_is_read_or_refused(seed):
    rng = random.Random(seed)
    read = 0
    for _ in range(200):
        text = "".join(rng.choices(PIECES, k=rng.randrange(25)))
        data = text.encode(rng.choice(["utf-8", "utf-16", "utf-16-be", "gb18030", "cp932", "cp1252"]), "replace")
        read += check(read_pasted, text) + check(read_list, damaged(rng, data))
    assert read > 200


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize("seed", range(2))
def test_any_damaged_workbook_is_read_or_refused(seed):
    rng = random.Random(seed)
    parts = unzipped(xlsx([["No", "Name"], *enumerate(NAMES)]))
    del parts["docProps/core.xml"]  # it holds the time of saving
    outcomes = set()
    for _ in range(200):
        name = rng.choice(sorted(parts))
        outcomes.add(check(read_list, damaged(rng, zipped({**parts, name: damaged(rng, parts[name])}))))
    assert outcomes == {True, False}


def test_the_examples_in_the_package_run():
    result = doctest.testmod(rosters)
    assert result.attempted
    assert not result.failed


@needs_shared
@pytest.mark.parametrize("path", sorted((DATA / "rosters").glob("*")), ids=lambda path: path.name)
def test_lists_saved_by_spreadsheets_give_the_expected_names(path):
    found = read_list(path.read_bytes())
    assert found.names == (DATA / "rosters" / "expected.txt").read_text(encoding="utf-8").splitlines()
    assert (found.problems, found.doubts) == ([], {})
