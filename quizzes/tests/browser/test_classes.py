import csv
import io

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from quizzes.models import Classroom, User
from quizzes.tests.person import PASSWORD
from quizzes.tests.school import HAND

from .looking import answer, assert_sound


def click(page, name, role="button"):
    """Checks the page that is being left, so that every page of a journey is checked."""
    page.wait_for_load_state()
    assert_sound(page)
    with page.expect_navigation():
        page.locator("main").get_by_role(role, name=name).first.click()


def test_a_class_from_opening_through_cards_joining_and_homework_to_the_export(device):
    teacher = device(phone=False, timezone_id="Asia/Tokyo")
    teacher.goto("/classes/")
    click(teacher, "Open a class", "link")
    teacher.fill("[name=username]", "coach")
    teacher.fill("[name=password]", PASSWORD)
    click(teacher, "Sign up")
    teacher.fill("[name=name]", "Beginners")
    click(teacher, "Open the class")
    home = teacher.url

    click(teacher, "Add from a list", "link")
    roster = "Tester\tAnn\nMadeup\tRobin".encode("utf-16")
    teacher.set_input_files("[name=file]", {"name": "list.txt", "mimeType": "text/plain", "buffer": roster})
    click(teacher, "Preview")
    click(teacher, "B+A", "link")
    click(teacher, "Add the ticked learners")
    ann = device()
    ann.goto("/join/")
    ann.fill("[name=code]", teacher.locator("[data-card]").first.get_attribute("data-card").lower())
    click(ann, "Continue")
    click(ann, "Sign in")

    click(teacher, "Show the QR code", "link")
    walk_in = device(java_script_enabled=False)
    walk_in.goto(teacher.locator(".projector a").get_attribute("href"))
    walk_in.fill("[name=name]", "王小明")
    walk_in.get_by_role("button", name="Join the class").click()
    expect(teacher.locator("#size")).to_have_text("3 learners are in.", timeout=15_000)

    teacher.goto(f"/explain/?{HAND}")
    click(teacher, "Save to a set", "link")
    teacher.fill("[name=new_set]", "Traps")
    teacher.fill("[name=note]", "Mind the red five")
    click(teacher, "Save")
    click(teacher, "Set as homework")
    click(teacher, "Set homework")
    report = teacher.url

    teacher.clock.install()
    teacher.goto(home)
    teacher.click("#exports summary")
    ann.goto("/")
    ann.locator(".to-do .button").click()
    answer(ann, "2")
    expect(ann.locator("[data-teachers-note]")).to_contain_text("Mind the red five")
    click(ann, "Summary", "link")
    assert_sound(ann)
    teacher.clock.fast_forward(11_000)
    expect(teacher.locator('[data-learner="Ann Tester"]')).to_have_attribute("data-attempts", "1")
    expect(teacher.locator("#exports")).to_have_attribute("open", "")

    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Export every answer").click()
    [row] = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert (row["Name"], row["Homework"], row["Answer given"], row["Right answer"]) == ("Ann Tester", "Traps", "2", "3")
    assert "Time (Asia/Tokyo)" in row
    teacher.goto(report)
    expect(teacher.locator("[data-status=done]")).to_have_count(1)
    expect(teacher.locator('[data-given="2"]')).to_contain_text("Missing red fives")


@pytest.mark.parametrize(("on_phone", "scheme"), [(True, "dark"), (False, "light")])
def test_the_pages_of_a_busy_class_are_sound(device, on_phone, scheme):
    call_command("make_demo", stdout=io.StringIO())
    teacher, classroom = User.objects.get(username="demo-teacher"), Classroom.objects.get()
    teacher.set_password(PASSWORD)
    teacher.save()
    member = classroom.members.exclude(learner__last_answered=None).first()
    attempt, work = member.learner.attempts.last().pk, classroom.assignments.exclude(follows=None).get().pk
    page = device(phone=on_phone, color_scheme=scheme)
    for path in (f"/join/{classroom.join_code}/", "/join/WRONG/", "/accounts/forgot/", "/accounts/delete/"):
        page.goto(path)
        assert_sound(page)
    page.goto("/accounts/login/")
    page.fill("[name=username]", teacher.username)
    page.fill("[name=password]", PASSWORD)
    click(page, "Sign in")
    own = f"""
        ./ mistakes/ learners/{member.pk}/ attempts/{attempt}/ attempts/{attempt}/large/
        attempts/{attempt}/large/?reveal homework/ homework/{work}/ homework/{work}/learners/{member.pk}/
        homework/new/ homework/plan/ copy/ settings/ delete/ cards/ code/ learners/
    """
    for path in ("/classes/", "/sets/", *(classroom.get_absolute_url() + each for each in own.split())):
        assert page.goto(path).ok
        assert_sound(page)
    page.check("[data-tick-all]")
    page.get_by_role("button", name="Remove from the class").click()
    expect(page.locator(".names li")).to_have_count(classroom.members.count())
    assert_sound(page)
