"""No account is lost, doubled, or left with a second way in."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from quizzes.models import Assignment, User
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import Room, use_card


def opens(code):
    return Person().post(f"/card/{code}/", {"password": "another good password"}).status_code == 302


def test_a_password_set_by_an_operator_ends_the_card(room):
    [code] = room.import_names("Ann Tester")
    user = room.classroom.accounts.get()
    user.set_password(PASSWORD)
    user.save()
    assert not opens(code)


def recovery_code(person):
    page = person.post("/accounts/recovery-code/", {"old_password": PASSWORD}, follow=True)
    return page.text.split("data-recovery-code>")[1].split("<")[0]


def test_a_recovery_code_is_ended_by_a_new_code_or_a_new_password(member):
    first, second = recovery_code(member), recovery_code(member)
    assert not opens(first)
    member.post("/accounts/password/", {"old_password": PASSWORD, "password": PASSWORD})
    assert not opens(second)
    assert opens(recovery_code(member))


def test_deleting_a_class_keeps_a_learner_who_is_waiting_on_a_reissued_card(room, clock):
    other = Room("other")
    learner = other.join("Ann Tester", room.join("Ann Tester"))
    learner.play(2)
    [code] = values(room.act("reissue", learner.user), "data-card")
    assert values(room.get("delete/"), "data-card") == [code]
    room.post("delete/", {"sure": "on"})
    assert other.rows() == [("Ann Tester", 2)]
    clock(timezone.now() + timedelta(days=100))
    assert use_card(code).stored() == 2


def test_a_list_does_not_double_a_learner_who_was_removed(room):
    learner = room.join("Ann Tester")
    room.act("remove", learner.user)
    room.import_names("Ann Tester", "Test Learner")
    room.act("put-back", learner.user)
    assert room.rows() == [("Ann Tester", 0), ("Test Learner", 0)]


def test_moving_asks_first(room):
    learner, target = room.join("Ann Tester"), Room(room.teacher, "Second")
    page = room.post("learners/", {"action": "move", "user": learner.user.pk, "target": target.pk})
    assert f'name="target" value="{target.pk}"' in page.text
    assert target.rows() == []


def test_a_corrected_time_zone_reaches_those_who_took_it_from_the_class(room):
    follower, traveller = room.join("Ann Tester"), room.join("Test Learner")
    traveller.post("/settings/", {"time_zone": "Europe/Paris"})
    room.post("settings/", {"action": "save", "name": "Beginners", "time_zone": "Asia/Tokyo"})
    assert (follower.learner.time_zone, traveller.learner.time_zone) == ("Asia/Tokyo", "Europe/Paris")


def test_an_archived_class_takes_no_homework_and_no_list(room, tmp_path):
    room.post("settings/", {"action": "archive"})
    due = f"{timezone.now() + timedelta(days=3):%Y-%m-%dT%H:%M}"
    reply = room.post("homework/new/", {"due": due, "skills": "basics", "number": 1}, follow=True)
    assert "Restore it under Settings first" in reply.text
    (tmp_path / "list.txt").write_text("Name\nAnn Tester\n")
    with pytest.raises(CommandError, match="archived"):
        call_command("import_roster", "--class", room.classroom.join_code, tmp_path / "list.txt")
    assert (Assignment.objects.count(), User.objects.count()) == (0, 1)


def test_overdue_work_is_in_the_summary_and_the_export(room, clock):
    room.join("Ann Tester")
    work = room.set_homework(due=f"{timezone.now() + timedelta(days=3):%Y-%m-%dT%H:%M}+23:59")
    clock(work.due + timedelta(minutes=1))
    assert "Missing · 1" in room.get("homework/").text
    [row] = room.sheet(f"homework/{work.pk}/scores.csv")
    assert (row["Status"], row["Overdue"], row["Number of puzzles"]) == ("Missing", "1", "3")


def test_removing_keeps_an_unopened_account_that_has_a_mark_on_paper(room):
    room.import_names("Ann Tester", "Bo Peep")
    marked, unmarked = room.classroom.accounts.order_by("pk")
    room.set_homework().participations.create(learner=marked.learner, right_on_paper=0)
    room.act("remove", marked, unmarked)
    assert list(room.classroom.accounts.all()) == [marked]
