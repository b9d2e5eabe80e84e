"""Accounts and joining on a phone, with two taps on every button and a slow network."""

import pytest
from playwright.sync_api import expect

from quizzes.models import Attempt, User
from quizzes.tests.person import PASSWORD
from quizzes.tests.school import Room

from .looking import answer, assert_sound

NEW_PASSWORD = "thirteen orphans wait"


def tap_twice(page, name, says):
    """The second tap comes before the reply to the first, which the browser then drops."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    button = page.locator("main").get_by_role("button", name=name)
    button.evaluate("button => { button.click(); setTimeout(() => button.click(), 150); }")
    expect(page.locator("main .message.success")).to_contain_text(says, timeout=20_000)
    assert page.locator(".message.error").count() == 0
    network.detach()


def sign_in(page, username):
    page.goto("/accounts/login/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    page.locator("main").get_by_role("button", name="Sign in").click()
    page.wait_for_url("/")


def test_two_taps_sign_up_change_the_password_and_delete_the_account_once_each(phone):
    phone.goto("/practice/?skill=mixed")
    answer(phone)
    phone.goto("/accounts/signup/")
    phone.fill("[name=username]", "twice")
    phone.fill("[name=password]", PASSWORD)
    tap_twice(phone, "Sign up", "Welcome!")
    assert Attempt.objects.get().learner.user.username == "twice"
    phone.goto("/accounts/password/")
    phone.fill("[name=old_password]", PASSWORD)
    phone.fill("[name=password]", NEW_PASSWORD)
    tap_twice(phone, "Save", "Your password is set")
    phone.goto("/accounts/delete/")
    phone.fill("[name=old_password]", NEW_PASSWORD)
    tap_twice(phone, "Delete my data", "deleted")
    assert not User.objects.exists()


def test_two_taps_use_a_card_and_move_its_learner_once(device):
    room, learner, teacher = Room(), device(), device()
    target, [code] = Room(room.teacher, "Advanced"), room.import_names("Ann Tester")
    learner.goto(f"/card/{code}/")
    learner.get_by_role("button", name="Sign in").click()
    learner.goto("/accounts/password/")
    learner.fill("[name=password]", PASSWORD)
    tap_twice(learner, "Save", "Your password is set")
    sign_in(teacher, "teacher")
    for source, action, says in ((room, "Move there", "moved to “Advanced”"), (target, "Remove from", "Done for 1")):
        teacher.goto(f"{source.url}learners/")
        teacher.check("[name=user]")
        teacher.get_by_role("button", name=action).click()
        teacher.wait_for_selector("[data-confirm]")
        assert_sound(teacher)
        tap_twice(teacher, action, says)


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_the_join_buttons_are_on_a_phones_first_screen(device, locale):
    room, phone = Room(name="Tuesday beginners"), device(locale=locale)
    for url in ("/classes/", room.join_url):
        phone.goto(url)
        expect(phone.locator("main form .button.primary").first).to_be_in_viewport(ratio=1)


def test_a_new_phone_gets_from_the_qr_code_to_its_first_answer_with_one_typed_field(device):
    room, teacher, phone = Room(), device(phone=False), device()
    sign_in(teacher, "teacher")
    teacher.goto(f"{room.url}code/")
    phone.goto(teacher.locator(".projector a").get_attribute("href"))
    assert_sound(phone)
    phone.locator("main input:visible").fill("Ann Lee")  # which fails if there are two
    tap_twice(phone, "Join the class", "You are in “Beginners” as Ann Lee")
    phone.get_by_role("link", name="Start counting").click()
    answer(phone)
    assert room.rows() == [("Ann Lee", 1)]


@pytest.mark.parametrize("scripts", [True, False])
def test_an_account_is_recovered_on_a_second_phone_with_one_tap_by_the_teacher(device, scripts):
    room, teacher, phone = Room(), device(java_script_enabled=scripts), device(java_script_enabled=scripts)
    room.walk_in("Ann Lee").play(2)
    sign_in(teacher, "teacher")
    teacher.goto(room.url)
    phone.goto(room.join_url)
    phone.fill("[name=name]", "ann lee")
    phone.get_by_role("button", name="Join the class").click()
    word = phone.locator("[data-word]").inner_text()
    if not scripts:
        teacher.reload()
    expect(teacher.locator("[data-request] .word")).to_have_text(word, timeout=15_000)
    if scripts:
        teacher.goto(f"{room.url}requests/")
        assert_sound(phone), assert_sound(teacher)
    teacher.get_by_role("button", name="Let in").click()
    expect(teacher.locator("[data-request]")).to_have_count(0)
    if not scripts:
        phone.get_by_role("link", name="Continue").click()
    expect(phone.locator(".message.success")).to_contain_text("as Ann Lee", timeout=15_000)
    phone.goto("/progress/")
    expect(phone.locator("[data-attempts]")).to_have_attribute("data-attempts", "2")
