"""One mark, which stays what it was; and what a teacher can grant one learner."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizzes.learning import practice
from quizzes.models import Assignment, Attempt, Member
from quizzes.reports import releasing
from quizzes.tests.live_round import Round
from quizzes.tests.person import PASSWORD, values
from quizzes.tests.school import Room

NOON, DUE = "2031-03-01T12:00Z", "2031-03-02T12:00"
AFTER, LATER = "2031-03-02T12:01Z", "2031-03-09T12:00"


@pytest.fixture(autouse=True)
def _noon(clock):
    clock(NOON)


def url(assignment):
    return f"/homework/{assignment.pk}/"


def do(pupil, assignment, *verdicts):
    for right in verdicts:
        question = pupil.ask(url(assignment))
        question.get_right() if right else question.get_wrong()


def book(room):
    """Each learner's average and then their marks, as the gradebook's file has them."""
    rows = [list(row.values()) for row in room.sheet("gradebook.csv")]
    return {row[0]: row[3 : 4 + (len(row) - 5) // 2] for row in rows}


def statuses(room, assignment):
    return values(room.get(f"homework/{assignment.pk}/"), "data-status")


def grant(room, assignment, name, **fields):
    return room.post(f"homework/{assignment.pk}/learners/{Member.objects.get(name=name).pk}/", fields, follow=True)


@pytest.mark.parametrize(("verdicts", "percent"), [([1, 1, 0], "67"), ([1, 0, 0, 0, 0, 0, 0, 0], "13")])
def test_a_percentage_rounds_half_up_wherever_it_stands(room, verdicts, percent):
    ann, test = room.join("Ann"), room.set_homework(kind="test", number=len(verdicts), pass_mark=percent)
    do(ann, test, *verdicts)
    room.post(f"homework/{test.pk}/release/")
    [row] = room.sheet(f"homework/{test.pk}/scores.csv")
    assert (row["Percent"], row["Result"], book(room)["Ann"][0]) == (percent, "Passed", percent)
    assert values(room.get("gradebook/"), "data-average") == [percent, percent]
    assert values(room.get(f"homework/{test.pk}/"), "data-average") == [percent]
    assert all(f"{percent}%" in page.text for page in (ann.get(url(test)), room.teacher.get(room.member_url(ann))))


def test_open_work_is_in_no_average_and_missing_work_counts_as_0(room, clock):
    ann, bo, first = room.join("Ann"), room.join("Bo"), room.set_homework(due="2031-03-01T18:00", number=2)
    test, homework = room.set_homework(kind="test", due=DUE, number=2), room.set_homework(due=LATER, number=4)
    do(ann, first, 1, 1), do(bo, first, 1, 1), do(ann, test, 1), do(ann, homework, 1)
    assert book(room) == {"Ann": ["100", "2", "Started", "Started"], "Bo": ["100", "2", "Not started", "Not started"]}
    assert room.sheet(f"homework/{homework.pk}/scores.csv")[0]["Percent"] == ""
    clock("2031-03-10T12:00Z")
    assert book(room) == {"Ann": ["58", "2", "1", "1"], "Bo": ["33", "2", "Missing", "Missing"]}
    assert values(room.get("gradebook/"), "data-average")[2:] == ["100", "50", ""]


def test_a_live_round_is_out_of_the_hands_answered_and_in_no_learners_average(room):
    ann, bo, live = room.join("Ann"), room.join("Bo"), Round(room)
    for pupil in (ann, bo, bo):
        live.step("ask"), pupil.play(1, "/live/"), live.step("reveal")
    live.step("end")
    page = room.get("gradebook/")
    assert ("1/1" in page.text, "1/3" in page.text, values(page, "data-average")) == (True, False, ["", "", "100"])
    assert "1 of 1 right" in room.sheet("gradebook.csv")[0].values()


def test_a_comparisons_skills_count_unanswered_hands_as_its_average_does(room):
    ann, first = room.join("Ann"), room.set_homework(kind="test", number=4)
    do(ann, first, 1, 1)
    room.post(f"homework/{first.pk}/release/"), room.post(f"homework/{first.pk}/again/", {"due": DUE})
    do(ann, Assignment.objects.get(follows=first), 1, 1, 1, 0)
    assert sorted(values(room.get(f"homework/{first.pk}/"), "data-gain")) == ["0", "25", "25", "50"]


def test_a_held_test_is_handed_in_and_nothing_else(room):
    ann, test = room.join("Ann"), room.set_homework(kind="test", number=2)
    assert "You skipped" in ann.ask(url(test)).answer("", show=1).text
    do(ann, test, 1)
    for page in (ann.get("/classes/"), ann.get(url(test))):
        assert (values(page, "data-status"), "assed" in page.text, "1/2" in page.text) == (["handed-in"], False, False)


@pytest.mark.parametrize("way", ["leave", "remove", "move"])
def test_going_and_coming_back_changes_no_status(room, clock, way):
    ann, other = room.join("Ann"), Room(room.teacher, "Other")
    late, missed, test = (room.set_homework(due=DUE, number=2, kind=kind) for kind in ("homework", "homework", "test"))
    clock(AFTER)
    do(ann, late, 1, 1)
    if way == "leave":
        ann.post(f"{room.url}leave/", {"old_password": PASSWORD})
    else:
        room.act(way, ann.user, target=other.pk)
    assert not room.classroom.members.exists()
    if way == "leave":
        room.join("Ann", ann)
    else:
        room.act("put-back", ann.user) if way == "remove" else other.act("move", ann.user, target=room.pk)
    assert [statuses(room, each) for each in (late, missed, test)] == [["late"], ["missing"], ["missing"]]


def test_a_later_due_time_forgives_and_an_earlier_one_blames_nobody(room, clock):
    ann, bo, homework = room.join("Ann"), room.join("Bo"), room.set_homework(due=DUE, number=2)
    clock("2031-03-02T11:00Z"), do(ann, homework, 1, 1), clock(AFTER), do(bo, homework, 1, 1)
    room.post(f"homework/{homework.pk}/edit/", {"due": "2031-03-02T10:00"})
    assert statuses(room, homework) == ["done", "late"]
    room.post(f"homework/{homework.pk}/edit/", {"due": LATER})
    assert statuses(room, homework) == ["done", "done"]


def test_work_for_one_learner_goes_to_the_class_only_when_the_teacher_asks(room):
    ann, bo = room.join("Ann"), room.join("Bo")
    homework = room.set_homework(learners=[Member.objects.get(name="Ann").pk], note="Private")
    edit, form = f"homework/{homework.pk}/edit/", {"due": DUE, "note": "Private"}
    assert "Tick somebody" in room.post(edit, form).text
    room.act("remove", ann.user)
    assert room.post(edit, form).status_code == 302
    room.act("put-back", ann.user)
    assert [pupil.get(url(homework)).status_code for pupil in (ann, bo)] == [200, 404]
    room.post(edit, form | {"whole_class": "on"})
    assert "Private" in bo.get(url(homework)).text


@pytest.mark.parametrize("minutes", ["", 10])
def test_a_clock_that_jumps_forward_and_back_reopens_nothing(room, clock, minutes):
    ann, test = room.join("Ann"), room.set_homework(kind="test", due=DUE, minutes=minutes)
    ann.post(url(test), {"start": 1})
    question = ann.ask(url(test))
    clock("2031-03-01T12:11Z" if minutes else AFTER), ann.get(url(test)), clock(NOON)
    question.get_right()
    assert ('id="puzzle"' in ann.get(url(test)).text, Attempt.objects.count()) == (False, 0)


def test_a_clock_that_steps_back_leaves_answers_on_their_hands_and_in_their_order(room, clock):
    ann, test = room.join("Ann"), room.set_homework(kind="test", number=2)
    do(ann, test, 1), clock("2031-03-01T11:00Z"), do(ann, test, 0), ann.play(1)
    ids = list(Attempt.objects.order_by("pk").values_list("pk", flat=True))
    clock("2031-03-01T10:00Z"), room.post(f"homework/{test.pk}/release/")
    assert [hand.right for hand in room.get(f"homework/{test.pk}/").context["results"].hands] == [1, 0]
    assert (ann.learner.stats.recent, practice.rebuild(ann.learner.pk, dry_run=True).changed) == ("110", False)
    assert list(Attempt.objects.order_by("pk").values_list("pk", flat=True)) == ids


def test_neither_archiving_nor_a_later_opening_time_hides_a_mark(room):
    ann, homework = room.join("Ann"), room.set_homework(number=2, title="Kept")
    do(ann, homework, 1, 0)
    room.post(f"homework/{homework.pk}/edit/", {"title": "Kept", "opens": DUE, "due": LATER})
    assert book(room) == {"Ann": ["50", "1"]}
    room.post("settings/", {"action": "archive"})
    assert ("Kept" in ann.get("/classes/").text, "1/2" in ann.get(url(homework)).text) == (True, True)


@pytest.mark.parametrize(("own", "guests", "finished"), [(10, 10, False), (20, 5, True), (5, 20, True)])
def test_adding_a_guests_answers_keeps_each_final_check_apart(member, guest, own, guests, finished):
    for turn in range(20):
        for person, answers in ((guest, guests), (member, own)):
            if turn < answers:
                question = person.ask("/practice/check/1/")
                question.get_wrong() if answers == 5 else question.get_right()
    guest.sign_in("member"), guest.post("/accounts/guest-answers/", {"add": 1})
    stats = member.learner.stats
    assert (stats.totals.answers, bool(stats.finished), stats.best_check) == (own + guests, finished, 20 * finished)
    assert f"({min(own, guests)} / 20)" in member.get("/practice/check/").text


def test_extra_time_lengthens_one_learners_clock_and_holds_everybodys_results(room, clock):
    ann, bo, test = room.join("Ann"), room.join("Bo"), room.set_homework(kind="test", due=DUE, minutes=10)
    grant(room, test, "Ann", extra_minutes=5)
    clock("2031-03-02T11:56Z")
    assert [values(pupil.get(url(test)), "data-minutes") for pupil in (ann, bo)] == [["9"], ["4"]]
    for pupil in (ann, bo):
        pupil.post(url(test), {"start": 1}), do(pupil, test, 1)
    clock("2031-03-02T12:04Z"), do(ann, test, 1)
    assert (values(bo.get(url(test)), "data-status"), bo.stored()) == (["handed-in"], 0)
    clock("2031-03-02T12:06Z")
    assert (bo.stored(), book(room)) == (1, {"Ann": ["67", "2"], "Bo": ["33", "1"]})


def test_extra_time_restarts_a_clock_that_has_run_out(room, clock):
    ann, test = room.join("Ann"), room.set_homework(kind="test", due=DUE, minutes=10)
    ann.post(url(test), {"start": 1}), clock("2031-03-01T12:11Z"), ann.get(url(test))
    grant(room, test, "Ann", extra_minutes=5)
    assert values(ann.get(url(test)), "data-time-left") == ["240000"]


def test_a_closed_test_opens_again_only_for_somebody_who_has_not_begun_it(room, clock):
    ann, bo, test = room.join("Ann"), room.join("Bo"), room.set_homework(kind="test", due=DUE)
    do(ann, test, 1), clock(AFTER)
    assert "Nothing was changed" in grant(room, test, "Ann", due=LATER).text
    assert "give a later closing time too" in grant(room, test, "Bo", extra_minutes=5).text
    grant(room, test, "Bo", due=LATER), do(bo, test, 1, 1)
    assert (statuses(room, test), ann.stored(), bo.stored()) == (["unfinished", "started"], 1, 0)
    clock("2031-03-09T12:01Z")
    assert (bo.stored(), values(bo.get(url(test)), "data-status")) == (2, ["unfinished"])


def test_a_later_due_time_or_an_excuse_is_for_one_learner(room, clock):
    ann, bo, _, homework = *map(room.join, ("Ann", "Bo", "Cy")), room.set_homework(due=DUE, number=2)
    clock(AFTER), do(ann, homework, 1, 1)
    assert "not later" in grant(room, homework, "Ann", due="2031-03-01T13:00").text
    grant(room, homework, "Ann", due=LATER), grant(room, homework, "Bo", excused="on")
    assert statuses(room, homework) == ["done", "excused", "missing"]
    assert book(room) == {"Ann": ["100", "2"], "Bo": ["", "Excused"], "Cy": ["0", "Missing"]}
    assert "Homework to do" not in bo.get("/classes/").text


def test_a_worksheets_marks_are_typed_in_once_and_can_be_corrected(room):
    pupil, *_ = map(room.join, ("Ann", "Bo", "Cy"))
    ann, bo, cy = Member.objects.order_by("name")
    assert room.post("worksheet/marks/?skills=basics&number=4", {f"right-{ann.pk}": 5}).context["form"].errors
    paper = room.type_in({ann: 3, bo: 0, cy: ""}, once="a")
    assert room.type_in({ann: 3, bo: 0, cy: ""}, once="a") == paper
    assert book(room) == {"Ann": ["75", "3"], "Bo": ["0", "0"], "Cy": ["0", "Missing"]}
    room.post(f"homework/{paper.pk}/marks/", {f"right-{bo.pk}": 1, f"right-{cy.pk}": "", f"excused-{cy.pk}": "on"})
    assert book(room) == {"Ann": ["75", "3"], "Bo": ["25", "1"], "Cy": ["", "Excused"]}
    assert all("3/4" in pupil.get(path).text for path in ("/classes/", url(paper)))


def test_an_older_tab_saves_only_the_boxes_that_were_edited_in_it(room):
    room.join("Ann"), room.join("Bo")
    ann, bo = Member.objects.order_by("name")
    marks = f"homework/{room.type_in({ann: 1, bo: 1}).pk}/marks/"
    drawn = dict(re.findall(r'name="((?:initial-)?right-\d+)" value="(\d+)"', room.get(marks).text))
    room.post(marks, drawn | {f"right-{ann.pk}": 4}), room.post(marks, drawn | {f"right-{bo.pk}": ""})
    assert book(room) == {"Ann": ["100", "4"], "Bo": ["0", "Missing"]}


def test_a_closed_test_reaches_a_class_in_steps_and_then_no_report_writes(room, clock):
    pupils, test = [room.join(name) for name in ("Ann", "Bo")], room.set_homework(kind="test", due=DUE)
    for pupil in pupils:
        do(pupil, test, 1)
    clock(AFTER), releasing.for_class(room.classroom, timezone.now(), seconds=0)
    assert (Attempt.objects.filter(withheld=True).count(), book(room)["Bo"]) == (1, ["33", "1"])
    assert len(room.sheet("attempts.csv")) == 2
    with CaptureQueriesContext(connection) as queries:
        for path in ("", "gradebook/", "homework/", f"homework/{test.pk}/", "live/", "mistakes/"):
            room.get(path)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_an_answer_that_comes_during_a_release_is_not_lost(room, monkeypatch):
    ann, test = room.join("Ann"), room.set_homework(kind="test")
    do(ann, test, 0)
    question, absorb = ann.ask(), practice._absorb

    def answer_meanwhile(*args):
        monkeypatch.setattr(practice, "_absorb", absorb)
        question.get_right(), absorb(*args)

    room.post(f"homework/{test.pk}/release/"), monkeypatch.setattr(practice, "_absorb", answer_meanwhile)
    assert (ann.stored(), ann.learner.stats.recent) == (2, "10")


def test_a_wide_gradebook_prints_every_column(room):
    ann = room.join("Ann") and Member.objects.get()
    for number in range(13):
        room.type_in({ann: 1}, title=f"Sheet {number}.")
    _, *printed = room.get("gradebook/").text.split('class="for-print"')
    assert [(table.count("Sheet "), table.count("1/4"), "Ann" in table) for table in printed] == [
        (12, 12, True),
        (1, 1, True),
    ]


def test_the_homework_list_keeps_its_marks_when_the_opening_time_moves(room):
    ann, homework = room.join("Ann"), room.set_homework(number=2)
    do(ann, homework, 1)
    room.post(f"homework/{homework.pk}/edit/", {"opens": DUE, "due": LATER})
    assert values(room.get("homework/"), "data-outcome") == values(ann.get("/classes/"), "data-status") == ["started"]


def test_a_learner_is_told_of_every_mark_that_counts_and_of_an_excuse(room, clock):
    ann, test, excused = room.join("Ann"), room.set_homework(kind="test", due=DUE), room.set_homework(due=LATER)
    room.type_in({}), room.set_homework(opens="2031-04-01T00:00", due="2031-04-02T00:00")
    do(ann, room.set_homework(due=DUE), 1), grant(room, excused, "Ann", excused="on"), clock(AFTER)
    page = ann.get("/classes/")
    assert (values(page, "data-status"), "Unfinished · 1/3" in page.text) == (["excused", "missing", "missing"], True)
    assert values(ann.get(url(test)), "data-status") == ["missing"]


def test_the_page_about_a_learner_has_their_line_of_the_gradebook(room):
    ann, live = room.join("Ann"), Round(room)
    live.step("ask"), ann.ask("/live/").get_wrong(), live.step("end")
    room.set_homework(opens=DUE, due=LATER), do(ann, room.set_homework(), 1, 1, 0)
    page = room.teacher.get(room.member_url(ann))
    assert (values(page, "data-status"), values(page, "data-average")) == (["done", "done"], ["67"])
    links = [link for link in values(page, "href") if "/homework/" in link and "/learners/" in link]
    assert [room.teacher.get(link).status_code for link in links] == [200, 200]


def test_a_live_rounds_report_and_list_have_the_gradebooks_average(room):
    ann, bo, live = room.join("Ann"), room.join("Bo"), Round(room)
    live.step("ask"), ann.play(1, "/live/"), bo.ask("/live/").get_wrong()
    live.step("reveal", "ask"), bo.ask("/live/").get_wrong(), live.step("end")
    assert values(room.teacher.get(f"{live.url}report/"), "data-average") == ["50"]
    assert (values(room.get("gradebook/"), "data-average")[-1], "50%" in room.get("live/").text) == ("50", True)


def test_a_test_that_was_opened_again_for_one_learner_can_be_released(room, clock):
    ann, test = room.join("Ann"), room.set_homework(kind="test", due=DUE, number=2)
    clock(AFTER), grant(room, test, "Ann", due=LATER), do(ann, test, 1, 1)
    release = f"homework/{test.pk}/release/"
    assert (room.url + release in values(room.get(f"homework/{test.pk}/"), "href"), ann.stored()) == (True, 0)
    room.post(release)
    assert (room.url + release in values(room.get(f"homework/{test.pk}/"), "href"), ann.stored()) == (False, 2)


def test_releasing_ends_a_later_time_so_that_it_can_be_given_again(room):
    ann, test = room.join("Ann"), room.set_homework(kind="test", due=DUE)
    grant(room, test, "Ann", due=LATER), room.post(f"homework/{test.pk}/release/")
    assert "March 9" not in room.get(f"homework/{test.pk}/").text
    grant(room, test, "Ann", due=LATER)
    assert 'id="puzzle"' in ann.get(url(test)).text


def test_a_merge_opens_no_test_for_somebody_who_has_seen_its_verdicts(room, clock):
    ann, twin, test = room.join("Ann"), room.join("Annie"), room.set_homework(kind="test", due=DUE)
    do(ann, test, 1), clock(AFTER), ann.get(url(test)), grant(room, test, "Annie", due=LATER)
    room.act("merge", ann.user, twin.user, keep=ann.user.pk)
    assert values(ann.get(url(test)), "data-status") == ["unfinished"]


def test_coming_back_while_the_clock_is_behind_keeps_the_first_joining(room, clock):
    homework = room.set_homework(due=DUE)
    clock(AFTER)
    ann = room.join("Ann")
    room.act("remove", ann.user), clock(NOON), room.act("put-back", ann.user), clock(AFTER)
    assert statuses(room, homework) == ["joined-later"]
