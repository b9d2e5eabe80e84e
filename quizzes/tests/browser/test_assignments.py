from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from quizzes.models import Assignment, Attempt, Participation
from quizzes.tests.school import Room

from .looking import assert_sound, puzzle_on
from .test_classes import click


def signed_in(page, person, url):
    page.context.add_cookies([{"name": "sessionid", "value": person.cookies["sessionid"].value, "url": url}])
    return page


def test_a_timed_test_from_setting_it_to_its_results(device, live_server):
    room = Room()
    pupil = room.join("Ann")
    teacher = signed_in(device(phone=False, permissions=["clipboard-read"]), room.teacher, live_server.url)
    teacher.clock.install()
    teacher.goto(f"{room.url}homework/")
    click(teacher, "Set a test", "link")
    teacher.get_by_label("Mixed", exact=True).uncheck()
    teacher.click("[data-chooser] summary")
    teacher.get_by_label("Winds", exact=True).check()
    teacher.fill("[name=number]", "3")
    teacher.fill("[name=minutes]", "5")
    teacher.fill("[name=pass_mark]", "60")
    click(teacher, "Preview")
    expect(teacher.locator(".previewed")).to_have_count(3)
    click(teacher, "Set a test")
    teacher.get_by_role("button", name="Copy the link").click()
    expect(teacher.locator("[data-copy]")).to_have_text("Copied")
    link = teacher.evaluate("navigator.clipboard.readText()")
    assert link == f"{live_server.url}/homework/{Assignment.objects.get().pk}/"

    phone = signed_in(device(), pupil, live_server.url)
    phone.goto(link)
    click(phone, "Start")
    expect(phone.get_by_role("timer")).to_contain_text("4:5")
    phone.locator(f'#pad [value="{puzzle_on(phone).answer}"]').dblclick()
    expect(phone.locator("[data-withheld]")).to_be_visible()
    assert_sound(phone)

    plain = signed_in(device(java_script_enabled=False), pupil, live_server.url)
    plain.goto(link)
    plain.locator(f'#pad [value="{puzzle_on(plain).answer}"]').click()
    expect(plain.locator("[data-withheld]")).to_be_visible()

    Participation.objects.update(started=F("started") - timedelta(minutes=4, seconds=58))
    phone.goto(link)
    expect(phone.locator(".result")).to_contain_text("Handed in", timeout=15_000)
    assert Attempt.objects.count() == 2

    teacher.clock.fast_forward(11_000)
    expect(teacher.locator("[data-average]")).to_have_attribute("data-average", "67")
    click(teacher, "Release the results", "link")
    click(teacher, "Release the results")
    click(teacher, "Set it again", "link")
    click(teacher, "Set a test")
    assert_sound(teacher)
    phone.reload()
    expect(phone.locator(".result")).to_contain_text("Passed")
    assert_sound(phone)
