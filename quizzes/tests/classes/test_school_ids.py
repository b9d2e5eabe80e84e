"""The ID or e-mail by which a school's own system knows a learner."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from quizzes.tests.person import values
from quizzes.tests.school import Room, use_card

from .test_lists import send

LIST = "Name,ID,Email,Group\nAnn Tester,0042,ann@example.org,A\nRobin Madeup,0043,robin@example.org,A"


def bring(room, text=LIST, column="B"):
    return send(room, room.preview(text), id_column=column)


def kept(room):
    return list(room.classroom.members.order_by("pk").values_list("name", "school_id"))


def test_nothing_is_kept_until_a_column_is_ticked_and_then_those_in_the_class_get_theirs(room):
    assert "Keep only the names" in room.preview(LIST).text
    send(room, room.preview(LIST))
    assert kept(room) == [("Ann Tester", ""), ("Robin Madeup", "")]
    bring(room)
    send(room, room.preview(LIST))
    assert kept(room) == [("Ann Tester", "0042"), ("Robin Madeup", "0043")]
    bring(room, column="C")
    assert kept(room) == [("Ann Tester", "ann@example.org"), ("Robin Madeup", "robin@example.org")]


def test_an_id_tells_a_returning_learner_from_a_new_one_of_the_same_name(room):
    bring(room)
    warning = bring(room, "Name,ID\nAnn Tester,0099\nRobin Married,0043")
    assert (len(kept(room)), values(warning, "data-like")) == (2, ["Ann Tester"])
    assert 'name="ids-shown" value="B"' in warning.text
    send(room, warning, id_column="B", ids_shown="B")
    assert kept(room) == [("Ann Tester", "0042"), ("Robin Madeup", "0043"), ("Ann Tester", "0099")]


def test_no_id_is_guessed_between_namesakes(room):
    room.import_names("Ann Tester", "Ann Tester")
    bring(room, "Name,ID\nAnn Tester,0042\nAnn Tester,0043")
    assert kept(room) == [("Ann Tester", "")] * 2


@pytest.mark.parametrize(("second", "cause"), [("A42", "the same ID"), ("x" * 255, "254"), ("4\x1b3", "valid")])
def test_an_id_that_is_listed_twice_or_unfit_adds_nobody(room, second, cause):
    assert cause in bring(room, f"Name,ID\nAnn Tester,a42\nRobin Madeup,{second}").text
    assert kept(room) == []


def test_an_id_that_begins_like_a_counter_is_kept_whole(room):
    bring(room, "ID,Name\n24.AB1,Ann Tester\n25.ann@example.org,Robin Madeup", "A")
    assert kept(room) == [("Ann Tester", "24.AB1"), ("Robin Madeup", "25.ann@example.org")]


def test_the_teacher_corrects_an_id_but_cannot_give_two_learners_one(room):
    bring(room)
    page = f"learners/{room.classroom.members.get(school_id='0042').pk}/"
    assert "the same ID" in room.post(page, {"name": "Ann", "school_id": "0043"}).text
    room.post(page, {"name": "Ann", "school_id": " S1 "})
    room.post(page, {"name": "Anne"})
    assert kept(room)[0] == ("Anne", "S1")


def test_only_the_class_s_teachers_and_the_learner_see_it(room):
    ann, robin = map(use_card, values(bring(room, column="C"), "data-card"))
    other = Room("other")
    other.join("Ann", ann)
    theirs = other.get(f"learners/{other.classroom.members.get().pk}/")
    assert "ann@example.org" in ann.get("/classes/").text
    assert "ann@example.org" not in theirs.text + robin.get("/classes/").text + room.get("cards/").text
    download = json.loads(b"".join(ann.get("/accounts/data.json").streaming_content))
    assert [each["school_id"] for each in download["classes"]] == ["ann@example.org", ""]


def test_it_survives_a_merge_a_removal_and_a_move(room):
    joined = room.join("Annie").user
    bring(room, "Name,ID\nAnn Tester,0042")
    room.act("merge", *room.classroom.accounts.all(), keep=joined.pk)
    room.act("remove", joined)
    bring(room, "Name,ID\nAnn Other,0042")
    room.act("put-back", joined)
    assert kept(room) == [("Annie", "0042")]
    target = Room(room.teacher, "Second")
    room.act("move", joined, target=target.pk)
    send(target, target.preview("Ann Tester"))
    assert kept(target) == [("Annie", "0042")]


def test_the_command_keeps_the_column_that_it_is_given(room, tmp_path):
    (path := tmp_path / "list.csv").write_text(LIST)
    out = io.StringIO()
    call_command("import_roster", str(path), "--dry-run", "--id-column", "b", stdout=out)
    assert out.getvalue() == "Ann Tester\t0042\nRobin Madeup\t0043\n"
    arguments = ["import_roster", str(path), "--class", room.classroom.join_code, "--id-column"]
    for column, cause in (("Z", "no column Z"), ("D", "Line 3: .* the same ID")):
        with pytest.raises(CommandError, match=cause):
            call_command(*arguments, column)
    call_command(*arguments, "B", stdout=out)
    assert kept(room) == [("Ann Tester", "0042"), ("Robin Madeup", "0043")]
