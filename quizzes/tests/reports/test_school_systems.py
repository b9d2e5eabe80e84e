"""The gradebook as Canvas and Moodle import it."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.models import Participation

IDS = {"Ann": "0042", "Bo": "0043", "Cy": "cy@example.org", "Di": ""}


def exported(room, system):
    return list(csv.reader(io.StringIO(room.get(f"gradebook.csv?for={system}").getvalue().decode())))


def unmatched(room, system):
    warning = re.search(f'data-unmatched="{system}">(.*?)</p>', room.get("gradebook/").text, re.DOTALL)
    return re.findall(">([^<]+)</a>", warning[1]) if warning else []


@pytest.fixture
def work(room, clock):
    """Past work, in which Ann has two of three and Cy is excused, and then work that is still open."""
    people = {name: room.join(name) for name in IDS}
    for name, school_id in IDS.items():
        room.classroom.members.filter(name=name).update(school_id=school_id)
    projector = room.post("live/new/", {"skills": "basics"}).url
    for step in ("ask", "end"):
        room.teacher.post(projector, {"step": step})
    past, still_open = (room.set_homework(title="Quiz (12)") for _ in range(2))
    people["Ann"].play(2, f"/homework/{past.pk}/")
    people["Ann"].ask(f"/homework/{past.pk}/").get_wrong()
    people["Ann"].play(1, f"/homework/{still_open.pk}/")
    Participation.objects.create(assignment=past, learner=people["Cy"].learner, excused=True)
    room.classroom.assignments.filter(pk=still_open.pk).update(due=past.due + timedelta(days=9))
    clock(max(past.due, timezone.now()) + timedelta(hours=1))
    return [f"Quiz (12) #{each.pk}" for each in (past, still_open)]


def test_canvas_gets_its_headings_the_points_and_each_kind_of_mark(room, work):
    assert exported(room, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *work],
        ["Points Possible", "", "", "", "", "3", "3"],
        ["Ann", "", "0042", "0042", "", "2", ""],
        ["Bo", "", "0043", "0043", "", "0", ""],
        ["Cy", "", "", "cy@example.org", "", "EX", ""],
        ["Di", "", "", "", "", "0", ""],
    ]
    assert unmatched(room, "canvas") == ["Di"]


def test_moodle_gets_percentages_and_only_those_whom_one_column_matches(room, work):
    assert exported(room, "moodle") == [
        ["ID number", "Full name", *work],
        ["0042", "Ann", "67", "-"],
        ["0043", "Bo", "0", "-"],
    ]
    assert unmatched(room, "moodle") == ["Cy", "Di"]
    room.classroom.members.filter(name="Bo").update(school_id="bo@example.org")
    assert [row[0] for row in exported(room, "moodle")] == ["Email address", "bo@example.org", "cy@example.org"]


def test_nothing_that_people_typed_becomes_a_formula_or_another_learners_row(room):
    for name in ("=1+1", "Points Possible", "Twin", "Twin"):
        room.join(name)
    room.classroom.members.filter(name="=1+1").update(school_id="=A1")
    room.classroom.members.filter(name="Twin").update(school_id="7")
    room.set_homework(title="Final Score")
    headings, _, *rows = exported(room, "canvas")
    assert headings[5].startswith("final score #")
    assert [row[0].partition(" (")[0] for row in rows] == ["'=1+1", "points possible", "Twin", "Twin"]
    assert "Twin" not in [row[0] for row in rows]
    assert {cell for row in rows for cell in row[1:5]} == {""}
    assert len(exported(room, "moodle")) == 1


def test_the_headings_are_not_translated_and_an_unknown_system_is_refused(room):
    page = room.teacher.get(f"{room.url}gradebook.csv?for=canvas", headers={"Accept-Language": "ja"})
    assert page.getvalue().startswith(b"Student,ID,SIS User ID,SIS Login ID,Section\r\nPoints Possible,")
    assert room.get("gradebook.csv?for=other").status_code == 400
