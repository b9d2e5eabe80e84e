import io

import pytest
from django.utils import timezone
from openpyxl import load_workbook

from quizzes.reports.gradebook import Gradebook
from quizzes.tests.person import values

NAMES = ("=1+1", "007", "Ann")


@pytest.fixture
def marked(room):
    """The first learner gets all right, the second none, and the third does nothing."""
    first, second, _ = (room.join(name) for name in NAMES)
    projector = room.post("live/new/", {"skills": "basics"}).url
    room.teacher.post(projector, {"step": "ask"})
    first.ask("/live/").get_right()
    second.ask("/live/").get_wrong()
    room.teacher.post(projector, {"step": "end"})
    for kind in ("homework", "test"):
        url = f"/homework/{room.set_homework(kind=kind, title=f'=My {kind}').pk}/"
        first.play(3, url)
        second.ask(url).get_wrong()
    return room


def test_it_has_each_learners_mark_in_homework_tests_and_rounds(marked):
    page = marked.get("gradebook/")
    book = Gradebook(marked.classroom, timezone.now())
    assert [column.assignment.kind for column in book.columns] == ["live", "homework", "test"]
    assert values(page, "data-learner") == ["007", "=1+1", "Ann"]
    assert [([mark.right for mark in line.marks], line.average.percent) for line in book.lines] == [
        ([0, None, None], None),
        ([1, 3, 3], 100),
        ([None, None, None], None),
    ]


def test_names_stay_text_and_marks_stay_numbers_in_both_files(marked):
    sheet = load_workbook(io.BytesIO(marked.get("gradebook.xlsx").getvalue())).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(name, "s") for name in sorted(NAMES)]
    assert {cell.data_type for cell in sheet[1]} == {"s"}
    assert [cell.value for cell in sheet[3][3:]] == [100, 1, 3, 3, 2, "1 of 1 right", "Done", "Done"]
    assert list(marked.sheet("gradebook.csv")[1].values())[:7:3] == ["'=1+1", "100", "3"]


def test_an_empty_one_says_what_will_fill_it(room):
    assert "Marks appear here" in room.get("gradebook/").text
