import re
from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.assignments import marks, setting
from quizzes.assignments.sources import Source
from quizzes.classes import classes
from quizzes.models import Assignment, HandSet
from quizzes.reports import reports
from quizzes.tests.person import HTMX, values
from quizzes.tests.school import OTHER_HAND, Room

DUE = "2031-03-05T12:00"


@pytest.fixture(autouse=True)
def _noon(clock):
    clock("2031-03-01T12:00Z")


def url_of(piece):
    return f"/homework/{piece.pk}/"


def test_homework_under_a_mistake_goes_to_those_who_made_it(room):
    ann, bo, cy = map(room.join, ("Ann", "Bo", "Cy"))
    first = room.set_homework(hand_set=room.save_hand().pk)
    for pupil, answer in ((ann, 2), (bo, 3), (cy, 2)):
        pupil.ask(url_of(first)).answer(answer)
    [link] = [href for href in values(room.get(f"homework/{first.pk}/"), "href") if "learners=" in href]
    form = room.teacher.get(link).context["form"]
    made = room.set_homework(skills=[], mistakes=form["mistakes"].value(), learners=form["learners"].value())
    assert [pupil.get(url_of(made)).status_code for pupil in (ann, bo, cy, room.join("Di"))] == [200, 404, 200, 404]
    assert made.mistakes[0] in ann.ask(url_of(made)).puzzle.predictions
    assert "Homework to do" not in bo.get("/classes/").text
    assert [row["Name"] for row in room.sheet(f"homework/{made.pk}/scores.csv")] == ["Ann", "Cy"]


def test_work_for_a_learner_who_has_gone_does_not_become_everybodys(room):
    ann, bo = room.join("Ann"), room.join("Bo")
    made = room.set_homework(learners=[room.classroom.members.get(name="Ann").pk])
    ann.user.delete()
    assert bo.get(url_of(made)).status_code == 404


def test_the_note_and_the_lesson_come_before_the_first_puzzle(room):
    ann = room.join("Ann")
    url = url_of(room.set_homework(note="Take <your> time", lesson="winds", view="bare"))
    first = ann.ask(url)
    assert "Take &lt;your&gt; time" in first.response.text
    assert "/learn/winds/" in values(first.response, "href")
    assert first.puzzle.view == "bare"
    first.get_right()
    assert "Take &lt;your" not in ann.get(url).text


def test_weak_spots_are_each_learners_own(room):
    ann, bo = room.join("Ann"), room.join("Bo")
    ann.play(12, "/practice/?skill=red-fives", habit="red-missed")
    url = url_of(room.set_homework(skills=[], weak_spots="on", number=4, once="a" * 32))
    puzzles = []
    for _ in range(4):
        puzzles.append((question := ann.ask(url)).puzzle)
        question.answer(question.puzzle.predictions.get("red-missed", question.puzzle.answer))
    assert sum("red-missed" in puzzle.predictions for puzzle in puzzles) >= 2
    assert bo.ask(url).puzzle.skill == "basics"


def test_a_preview_sets_nothing_and_shows_the_hands_that_a_test_will_have(room):
    fields = {"kind": "test", "skills": ["winds"], "number": 3, "due": DUE, "once": "a"}
    previewed = [card.puzzle for card, _ in room.post("homework/new/", fields | {"preview": 1}).context["previews"]]
    assert not Assignment.objects.exists()
    test = room.set_homework(**fields)
    assert [hand.puzzle for hand in test.hands.all()] == previewed
    assert room.teacher.get(url_of(test), follow=True).context["previews"][0][0].puzzle == previewed[0]


@pytest.mark.parametrize("kind", ["homework", "test"])
def test_a_form_that_is_changed_after_back_sets_a_second_piece_once(room, kind):
    made = [room.set_homework(kind=kind, once="a", view="table", number=number).pk for number in (3, 3, 4, 4)]
    assert made[0] == made[1] != made[2] == made[3]


@pytest.mark.parametrize(
    "fields",
    [
        {"opens": DUE},
        {"opens": "0001-01-01T00:00"},
        {"learners": ["999"]},
        {"lesson": "mixed"},
        {"view": "upside-down"},
        {"weak_spots": "on"},
        {"kind": "test", "skills": [], "weak_spots": "on"},
        {"kind": "test", "minutes": 0},
        {"kind": "test", "pass_mark": 101},
    ],
)
def test_terms_that_make_no_sense_are_refused(room, fields):
    assert (
        "data-form-errors" in room.post("homework/new/", {"due": DUE, "skills": ["basics"], "number": 5} | fields).text
    )
    assert not Assignment.objects.exists()


def test_only_homework_and_tests_can_be_set(room):
    assert (
        room.post("homework/new/", {"kind": "sprint", "due": DUE, "skills": "basics", "number": 1}).status_code == 400
    )


def test_the_puzzles_can_be_changed_until_somebody_begins(room):
    ann, test = room.join("Ann"), room.set_homework(kind="test")
    edit, stale = f"homework/{test.pk}/edit/", ann.ask(url_of(test))
    room.post(edit, {"due": DUE, "skills": test.skills, "number": 3, "note": "Same hands"})
    assert Assignment.objects.get().hands == test.hands
    room.post(edit, {"due": DUE, "skills": ["dragons"], "number": 2})
    assert stale.get_right()["HX-Redirect"] == url_of(test)
    assert ann.ask(url_of(test)).puzzle.skill == "dragons"
    ann.play(1, url_of(test))
    reply = room.post(edit, {"due": DUE, "skills": ["melds"], "number": 9, "title": "Renamed"}, follow=True)
    assert "the puzzles stay" in reply.text
    assert Assignment.objects.values_list("title", "skills", "number").get() == ("Renamed", ["dragons"], 2)


def test_a_title_is_never_empty(room):
    made = room.set_homework(hand_set=room.save_hand().pk)
    room.post(f"homework/{made.pk}/edit/", {"title": "", "due": DUE})
    assert "<strong>Homework</strong>" in room.get("homework/").text
    assert "data-form-errors" in room.post(f"homework/{made.pk}/edit/", {"due": "soon"}).text


def test_the_report_has_the_average_and_skills_and_refreshes_only_on_a_change(room):
    ann, bo, made = room.join("Ann"), room.join("Bo"), room.set_homework()
    ann.play(2, url_of(made)), ann.ask(url_of(made)).get_wrong(), bo.play(1, url_of(made))
    page = room.get(f"homework/{made.pk}/")
    assert (values(page, "data-average"), values(page, "data-percent")) == (["67"], ["67", "100"])
    [refresh] = values(page, "hx-get")
    assert room.teacher.get(refresh, headers=HTMX)["HX-Reswap"] == "none"
    bo.play(2, url_of(made))
    assert values(room.teacher.get(refresh, headers=HTMX), "data-average") == ["83"]


def test_each_learner_has_one_status_and_a_latecomer_is_not_overdue(room, clock):
    ann, _, made = room.join("Ann"), room.join("Bo"), room.set_homework(due=DUE)
    ann.play(1, url_of(made))
    clock("2031-03-06T12:00Z")
    cy, di = room.join("Cy"), room.join("Di")
    di.play(3, url_of(made))
    assert "Overdue" not in cy.get("/classes/").text
    page = room.get("homework/")
    assert values(page, "data-outcome") == ["done", "unfinished", "missing", "joined-later"]
    assert "Missing · 1" in page.text


def test_namesakes_are_told_apart(room):
    ann, _, made = room.join("Ann Lee"), room.join("Ann Lee"), room.set_homework()
    assert f"Ann Lee ({ann.user.username})" in room.get(f"homework/{made.pk}/").text


def test_rules_that_lack_a_skill_are_pointed_out_on_the_form_and_in_the_report(db):
    room = Room(rules="wrc-2025")
    assert "Red fives\N{NO-BREAK SPACE}*" in room.get("homework/new/").text
    assert "data-borrowed" in room.get(f"homework/{room.set_homework(skills=['red-fives']).pk}/").text
    assert "data-borrowed" not in room.get(f"homework/{room.set_homework().pk}/").text


@pytest.mark.parametrize(
    ("page", "form", "word"),
    [("homework/{}/", {"delete": 1}, "deleted"), ("settings/", {"action": "archive"}, "archived")],
)
def test_work_that_goes_in_the_middle_of_a_puzzle_says_why(room, page, form, word):
    ann, made = room.join("Ann"), room.set_homework()
    question = ann.ask(url_of(made))
    room.post(page.format(made.pk), form)
    assert word in question.get_right().text


def test_setting_work_in_a_class_that_has_just_been_deleted_is_denied(room):
    classroom, now = room.classroom, timezone.now()
    classes.delete_class(room.classroom)
    with pytest.raises(classes.Denied, match="deleted"):
        setting.publish(setting.draft(classroom, Source(["basics"]), 1, due=now, created=now))


def test_the_marks_of_a_class_take_a_few_queries_however_much_is_set(room, clock, django_assert_max_num_queries):
    ann, _ = room.join("Ann"), room.join("Bo")
    chosen = [room.classroom.members.get(name="Ann").pk]
    for fields in (
        {},
        {"learners": chosen},
        {"kind": "test", "minutes": 5},
        {"opens": "2031-05-01T00:00", "due": "2031-06-01T00:00"},
    ):
        room.set_homework(**fields)
    ann.play(3, url_of(Assignment.objects.order_by("pk").first()))
    classroom, members = room.classroom, reports.members_of(room.classroom)
    clock("2031-04-01T00:00Z")
    assignments = list(classroom.assignments.order_by("pk"))
    marks.marks_in(assignments, members, timezone.now())  # closes the test
    with django_assert_max_num_queries(3):
        found = [[mark.status for mark in own] for own in marks.marks_in(assignments, members, timezone.now())]
    assert found == [["done", "missing"], ["missing", "not-set"], ["missing"] * 2, ["not-started"] * 2]


@pytest.mark.parametrize("button", [{}, {"up": 1}, {"remove": 1}])
def test_any_button_on_a_set_saves_every_note(room, button):
    room.save_hand()
    first, second = (hand_set := room.save_hand(OTHER_HAND)).hands.all()
    long_note = "line\r\n" * 199 + "lines"
    room.teacher.post(f"/sets/{hand_set.pk}/hands/{second.pk}/", {f"note-{first.pk}": long_note} | button)
    assert hand_set.hands.get(pk=first.pk).note == long_note.replace("\r", "")


def test_an_older_tab_changes_only_what_was_edited_in_it(room):
    work = room.set_homework(title="First", note="Old note")
    path = f"homework/{work.pk}/edit/"
    drawn = dict(re.findall(r'name="initial-(\w+)" value="([^"]*)"', room.get(path).text))
    older = drawn | {f"initial-{name}": value for name, value in drawn.items()}
    later = work.due + timedelta(days=1)
    room.post(path, {"title": "First", "note": "New note", "due": f"{later:%Y-%m-%dT%H:%M}"})
    room.post(path, older | {"title": "Second"})
    work.refresh_from_db()
    assert (work.title, work.note, work.due) == ("Second", "New note", later)


def test_a_set_is_deleted_only_after_a_question(room):
    url = f"/sets/{room.save_hand().pk}/"
    assert 'name="delete"' not in room.teacher.get(url).text
    assert 'name="delete"' in room.teacher.post(url, {"ask-delete": 1}).text
    assert HandSet.objects.exists()
    room.teacher.post(url, {"delete": 1})
    assert not HandSet.objects.exists()
