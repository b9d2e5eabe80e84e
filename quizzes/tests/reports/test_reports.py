import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizzes.assignments.marks import answers_to
from quizzes.learning import practice
from quizzes.mahjong.table import read_table
from quizzes.models import Attempt, Classroom, Learner, User
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.reports import exports
from quizzes.tests.person import HTMX, Person, Question, values
from quizzes.tests.school import Room, body


def test_totals_equal_the_details_everywhere(room, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 4)
    pupil = room.join("Ann")
    room.join("Bo")
    pupil.play(22, habit="red-missed")
    pupil.play(2, f"/homework/{room.set_homework().pk}/")
    answers, [summary, idle] = room.sheet("attempts.csv"), room.sheet("grid.csv")
    assert room.rows() == [("Ann", 24), ("Bo", 0)]
    assert (len(answers), summary["Answers"], idle["Answers"]) == (24, "24", "0")
    assert sum(int(figure) for heading, figure in summary.items() if heading.endswith(": answers")) == 24
    assert sum(int(row["Right (1) or wrong (0)"]) for row in answers) == int(summary["Right answers"])
    page = room.teacher.get(room.member_url(pupil))
    older = room.teacher.get(room.member_url(pupil), {"page": page.context["history"].next_page_number()})
    links = {link for each in (page, older) for link in values(each, "href") if "/attempts/" in link}
    assert len(links) == 24


def test_an_exported_puzzle_can_be_read_back_and_has_the_time_in_the_zone_of_the_class(db, clock):
    clock("2031-07-01T23:30Z")
    room = Room(time_zone="Asia/Tokyo")
    room.join("Ann").play(3)
    for row in room.sheet("attempts.csv"):
        table = read_table(dict(part.split(": ") for part in row["Puzzle"].split(" | ")))
        assert puzzle_for(table).answer == row["Right answer"] == row["Answer given"]
        assert row["Time (Asia/Tokyo)"] == "2031-07-02 08:30:00"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "＝1+1", '=<b>"x",y'])
def test_a_name_stays_text_in_every_page_and_file(db, name):
    room = Room(name=name)
    pupil, work = room.join(name), room.set_homework(title=name)
    pupil.ask(f"/homework/{work.pk}/").get_wrong()
    for path in ("grid.csv", "attempts.csv", f"homework/{work.pk}/scores.csv"):
        assert room.sheet(path)[0]["Name"] == f"'{name}"
        assert body(room.get(path)).startswith("\ufeff")
    assert room.sheet("attempts.csv")[0]["Homework"] == f"'{name}"
    assert room.rows() == [(name, 1)]
    pages = [room.get(path) for path in ("", "learners/", "mistakes/", "code/", "delete/", f"homework/{work.pk}/")]
    pages += [room.teacher.get(room.member_url(pupil)), pupil.get("/classes/"), Person().get(room.join_url)]
    assert not any('<b>"x"' in page.text for page in pages)


def test_the_grid_sorts_by_any_column_and_refreshes_as_a_fragment(room):
    for name, number in (("bo", 3), ("Cy", 0), ("Ann", 1)):
        pupil = room.join(name)
        for _ in range(number):
            pupil.ask("/practice/?skill=winds").get_right()
    orders = {"": "Ann bo Cy", "-name": "Cy bo Ann", "answers": "Cy Ann bo", "winds": "Cy Ann bo"}
    for order, expected in (orders | {"-active": "Ann bo Cy", "nonsense": "Ann bo Cy"}).items():
        assert [name for name, _ in room.rows(f"?sort={order}")] == expected.split()
    fragment = room.get("?sort=-name", headers=HTMX)
    assert (values(fragment, "data-learner"), "<html" in fragment.text) == (["Cy", "bo", "Ann"], False)


def test_a_refresh_is_empty_until_something_on_the_page_would_change(room, clock):
    pupil = room.join("Ann")
    changes = [
        lambda: pupil.play(1),
        lambda: room.join("Bo"),
        lambda: room.teacher.post(room.member_url(pupil), {"name": "Anne"}),
        lambda: clock(timezone.now() + timedelta(minutes=31)),
        lambda: clock(timezone.now() + timedelta(days=1)),
    ]
    page = room.get("?sort=-name")
    for change in changes:
        [url] = [url for url in values(page, "hx-get") if "seen=" in url and url.startswith(f"{room.url}?")]
        unchanged = room.teacher.get(url, headers=HTMX)
        assert (unchanged.status_code, unchanged.text, unchanged["HX-Reswap"]) == (200, "", "none")
        change()
        page = room.teacher.get(url, headers=HTMX)
        assert values(page, "data-learner")
    assert values(page, "data-learner") == ["Bo", "Anne"]


def test_a_cell_gives_the_level_and_a_flag_and_leads_to_its_evidence(room):
    for name, answer in (("Ann", Question.get_right), ("Bo", Question.get_wrong)):
        pupil = room.join(name)
        for _ in range(5):
            answer(pupil.ask("/practice/?skill=dead-wall"))
    room.join("Cy")
    page = room.get()
    assert re.findall(r'data-skill="(.*?)" data-level="(.*?)"( data-weak)?', page.text) == [
        ("dead-wall", "practised", ""),
        ("dead-wall", "learning", " data-weak"),
        ("dead-wall", "new", ""),
    ]
    assert [column.reached for column in page.context["grid"].columns] == [1]
    assert f"{room.member_url(pupil)}#skill-dead-wall" in values(page, "href")
    evidence = re.search(r'id="skill-dead-wall".*?</li>', room.teacher.get(room.member_url(pupil)).text, re.S)[0]
    assert "Needs help" in evidence
    assert "0 of the last 5 right" in evidence


def test_the_fractions_of_a_period_add_up_both_ways(room):
    for name in ("Ann", "Bo"):
        room.join(name).play(12, habit="no-wrap")
    rows = re.findall(r"<tr.*?</tr>", room.get("?period=today").text, re.S)[1:]
    cells = [
        [re.findall(r"(\d+)/(\d+)", cell) or [(0, 0)] for cell in re.findall("<td.*?</td>", row, re.S)] for row in rows
    ]
    ann, bo, footer = ([int(figure) for [cell] in row for figure in cell] for row in cells)
    assert [one + other for one, other in zip(ann, bo, strict=True)] == footer
    assert sum(ann[1::2]) == sum(bo[1::2]) == 12


def test_a_class_of_over_100_is_paged_and_its_footer_counts_everybody(room):
    room.import_names(*(f"Pupil {chr(0x4E00 + number)}" for number in range(101)))
    room.join("Ann").play(1)
    first, second = room.rows(), room.rows("?page=2")
    assert (len(first), len(second), len({*first, *second})) == (100, 2, 102)
    assert room.rows("?page=2&sort=answers")[-1] == ("Ann", 1)
    assert room.get("?page=2").context["grid"].totals.answers == 1
    assert room.rows("?page=x") == first


def test_today_and_this_week_are_those_of_the_class_time_zone(db, clock):
    clock("2031-07-01T12:00Z")
    room = Room(time_zone="Asia/Tokyo")
    pupil = room.join("Ann")
    for moment, answers in (("2031-07-06T14:59Z", 4), ("2031-07-06T15:01Z", 2), ("2031-07-08T15:01Z", 1)):
        clock(moment)  # in Tokyo: the end of a Sunday, the start of Monday, and Wednesday
        pupil.play(answers)
    assert [room.rows(f"?period={period}") for period in ("", "week", "today")] == [[("Ann", n)] for n in (7, 3, 1)]


def test_homework_under_a_habit_is_offered_for_those_who_have_it(room):
    muddled, slipped = room.join("Muddled"), room.join("Slipped")
    muddled.play(30, "/practice/?skill=red-fives", habit="red-missed")
    slipped.play(2, "/practice/?skill=red-fives", habit="red-missed")
    link = next(href for href in values(room.get("mistakes/?mistake=red-missed"), "href") if "learners=" in href)
    assert link.endswith(f"learners={room.member_url(muddled).split('/')[-2]}")


def test_the_report_names_the_mistake_who_makes_it_and_who_needs_help(room, clock):
    muddled, sound = room.join("Muddled"), room.join("Sound")
    muddled.play(30, "/practice/?skill=red-fives", habit="red-missed")
    sound.play(6)
    for _ in range(3):
        muddled.ask().get_wrong()
    [first, *_] = room.get("mistakes/").context["mistakes"]
    assert (first.mistake.id, [each.member.name for each in first.makers]) == ("red-missed", ["Muddled"])
    assert values(room.teacher.get(room.member_url(muddled)), "data-habit") == values(
        muddled.get("/progress/"), "data-habit"
    )
    large = room.get(f"attempts/{first.examples[0].pk}/large/")
    assert "Muddled" not in large.text
    assert "data-answer" not in large.text
    assert [each.member.name for each in room.get().context["struggles"]] == ["Muddled"]
    clock(timezone.now() + timedelta(days=13))
    assert [each.practising for each in room.get().context["struggles"]] == [False]


def test_the_homework_of_another_class_is_counted_and_never_shown(room):
    other = Room("other", "Secret club")
    pupil = other.join("Ann", room.join("Ann"))
    work = other.set_homework(hand_set=other.save_hand(note="Secret note").pk, title="Secret title")
    pupil.ask(f"/homework/{work.pk}/").answer(2)
    attempt = Attempt.objects.get()
    for page in ("", "large/", "save/"):
        assert room.get(f"attempts/{attempt.pk}/{page}").status_code == 404
        assert other.get(f"attempts/{attempt.pk}/{page}").status_code == 200
    pages = [room.get(path) for path in ("", "mistakes/", "attempts.csv", "homework/", "learners/")]
    for text in map(body, [*pages, room.teacher.get(room.member_url(pupil))]):
        assert not re.search(rf"Secret|data-tile|234m|attempts/{attempt.pk}/", text)
    assert (room.rows(), len(room.sheet("attempts.csv"))) == ([("Ann", 1)], 1)


def test_the_pages_of_a_class_make_as_many_queries_for_200_learners_as_for_5(room):
    model, work = room.join("Model"), room.set_homework(hand_set=room.save_hand().pk)
    model.ask(f"/homework/{work.pk}/").answer(2)
    progress = Learner.objects.values("stored_stats", "stored_estimates", "last_answered").get(user=model.user)
    counts = []
    for size in (5, 200):
        room.import_names(*(f"Pupil {chr(0x4E00 + number)}" for number in range(size - 1)))
        Learner.objects.update(**progress)
        assert room.get().context["size"] == size
        with CaptureQueriesContext(connection) as queries:
            for path in ("", "mistakes/", "learners/", "cards/", "grid.csv", "homework/", f"homework/{work.pk}/"):
                assert body(room.get(path))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plan")
def test_an_assignments_answers_are_found_by_an_index(room):
    assert "attempts_for_marks" in answers_to(room.set_homework()).filter(learner__in=[1, 2]).explain()


def test_the_demo_is_labelled_consistent_and_kept_by_a_second_run(db):
    real, passwords, stored = Person().sign_up("demo-teacher"), [], []
    for _ in range(2):
        call_command("make_demo", stdout=(out := io.StringIO()))
        username, password = re.findall(r"(?:Username|Password): (\S+)", out.getvalue())
        passwords.append(password)
        stored.append([list(model.objects.order_by("pk").values()) for model in (Classroom, Attempt)])
    assert stored[0] == stored[1]
    teacher, classroom = Person(), Classroom.objects.get()
    assert [teacher.sign_in(username, each).status_code for each in passwords] == [200, 302]
    assert real.get(classroom.get_absolute_url()).status_code == 404
    assert User.objects.count() == classroom.members.count() + 2
    page = teacher.get(classroom.get_absolute_url())
    assert "are simulated" in page.text
    assert sum(map(int, values(page, "data-attempts"))) == Attempt.objects.count() > 500
    assert page.context["mistakes"][0].habits
    assert f"http://127.0.0.1:8000{classroom.get_absolute_url()}" in out.getvalue()
    assert classroom.accounts.exclude(setup_code=None).count() == 2
    book = teacher.get(f"{classroom.get_absolute_url()}gradebook/").context["table"]
    assert {each.assignment.kind for each in book["columns"] if each.average.marks} == {"homework", "test", "live"}
    assert not any(practice.rebuild(each.learner_id, dry_run=True).changed for each in classroom.members.all()[:3])
    growth = teacher.get(f"{classroom.get_absolute_url()}growth/").context["comparison"]
    assert (growth.earlier.week.number, growth.later.week.number) == (1, 4)
    assert growth.average.gain > 0


def test_an_export_that_excel_cannot_hold_is_announced(room, monkeypatch):
    monkeypatch.setattr("quizzes.reports.grid.EXCEL_ROWS", 3)
    pupil = room.join("Ann")
    pupil.play(2)
    assert "data-too-long" not in room.get().text
    pupil.play(1)
    assert "data-too-long" in room.get("?period=today").text
