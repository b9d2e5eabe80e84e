import pytest
from playwright.sync_api import expect

from quizzes.models import Attempt
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.person import PASSWORD

from .looking import answer, assert_sound, puzzle_on


def tab_to(page, text):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("(document.activeElement.labels?.[0] ?? document.activeElement).innerText").startswith(text):
            return
    raise AssertionError(f"Tab never reaches {text!r}")


def follow(page, text):
    tab_to(page, text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_from_guest_to_sign_up_to_history_by_keyboard(laptop):
    laptop.goto("/")
    follow(laptop, "Start counting")
    for _ in range(2):
        laptop.keyboard.press(laptop.locator("#pad button").first.get_attribute("data-key"))
        expect(laptop.locator("#next")).to_be_focused()
        expect(laptop.locator("#announce")).to_contain_text(laptop.inner_text("#feedback h2"))
        laptop.keyboard.press("Enter")
        expect(laptop.locator("#feedback")).to_have_count(0)
        if laptop.locator(".intro").count():
            expect(laptop.locator(".intro summary")).to_be_focused()
            laptop.keyboard.press("1")  # answers nothing behind the introduction
            laptop.keyboard.press("Space")
        expect(laptop.locator("#question")).to_be_focused()
    tab_to(laptop, "Guest")
    laptop.keyboard.press("Enter")
    follow(laptop, "Sign up")
    for label, text in (("Username", "keys"), ("Password", PASSWORD)):
        tab_to(laptop, label)
        laptop.keyboard.type(text)
    follow(laptop, "Sign up")
    follow(laptop, "Progress")
    follow(laptop, "History")
    expect(laptop.locator(".attempts li")).to_have_count(2)
    expect(laptop.locator(".menu summary")).to_have_text("keys")


def test_from_guest_to_sign_up_to_history_by_touch(phone):
    phone.goto("/practice/?skill=double-dora")
    shown = puzzle_on(phone)
    phone.tap(".pad-more summary")
    phone.fill(".pad-more [name=answer]", "42")
    phone.tap(".pad-more .primary")
    expect(phone.locator("#feedback h2")).to_have_text(f"You hold {shown.answer}, not 42.")
    phone.tap("#next")
    phone.tap("text=Show me")
    expect(phone.locator("#feedback")).to_have_attribute("data-verdict", "wrong")
    phone.tap(".menu summary")
    phone.tap("text=Sign up")
    phone.get_by_label("Username").fill("thumbs")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.tap("main button.primary")
    phone.wait_for_selector("text=Welcome")
    phone.tap("text=Progress")
    phone.tap("main >> text=History")
    phone.locator(".attempts a").last.tap()
    expect(phone.locator("#feedback h2")).to_have_text(f"You hold {shown.answer}, not 42.")


def test_back_from_a_lesson_returns_to_the_feedback_and_next_goes_on(phone):
    phone.goto("/practice/?skill=winds&rules=ema-2025")
    asked_at, right = phone.url, puzzle_on(phone).answer
    answer(phone, "42")
    for _ in range(2):
        phone.tap("#feedback a[href^='/learn/']")
        phone.wait_for_url("**/learn/**")
        phone.go_back()
        expect(phone.locator("#feedback h2")).to_have_text(f"You hold {right}, not 42.")
    assert_sound(phone)
    phone.tap("#next")
    expect(phone.locator("#question")).to_be_visible()
    assert phone.url == asked_at
    assert Attempt.objects.count() == 1


def test_it_all_works_without_javascript(device):
    page = device(java_script_enabled=False)
    page.goto("/practice/?skill=kan-dora")
    answer(page)
    expect(page.locator("#feedback")).to_have_attribute("data-verdict", "right")
    page.reload()
    page.click("#next")
    answer(page, "12")
    expect(page.locator("#feedback")).to_have_attribute("data-verdict", "wrong")
    assert Attempt.objects.count() == 2


@pytest.mark.parametrize("reaches_the_server", [False, True])
def test_a_dropped_connection_shows_a_notice_and_is_safe_to_retry(phone, reaches_the_server):
    phone.goto("/practice/?skill=basics")
    right = puzzle_on(phone).answer

    def drop(route):
        if reaches_the_server:
            route.fetch()
        route.abort()

    phone.route("**/practice/**", drop, times=1)
    phone.tap(f'#pad [value="{right}"]')
    expect(phone.locator("#notice")).to_contain_text("The connection dropped")
    phone.tap("#notice button")
    expect(phone.locator("#feedback")).to_have_attribute("data-verdict", "right")
    expect(phone.locator("#notice")).to_be_hidden()
    assert Attempt.objects.count() == 1


def test_a_refusal_shows_as_a_notice(phone):
    phone.goto("/practice/?skill=basics")
    phone.evaluate("document.querySelector('#pad [name=ticket]').value = 'changed'")
    phone.tap('#pad [value="1"]')
    expect(phone.locator("#notice")).to_contain_text("nothing was stored")


def bottom(page, selector):
    return page.locator(selector).last.evaluate("node => node.getBoundingClientRect().bottom")


@pytest.mark.parametrize("skill", SKILLS)
def test_the_question_and_then_the_verdict_are_in_view_on_a_phone(phone, skill):
    phone.goto(f"/practice/?skill={skill}")
    for _ in range(3):
        phone.wait_for_selector("#pad", state="attached")
        assert bottom(phone, ".pad-more") <= 664
        for tile in phone.locator("[data-zone] .tile").all():
            assert tile.bounding_box()["width"] >= 36
        answer(phone)
        expect(phone.locator(".verdict")).to_be_in_viewport(ratio=0.98)
        phone.tap("#next")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(device, scheme):
    page = device(color_scheme=scheme)
    for skill in ("next-tile", "double-dora", "three-player", "house-rules"):
        page.goto(f"/practice/?skill={skill}")
        assert_sound(page)
        answer(page, next(iter(puzzle_on(page).predictions.values()), None))
        assert_sound(page)
    last = Attempt.objects.latest("pk").pk
    explained = "/explain/?hand=234m11p067s789p[2222z]&indicators=9p4s&ura=9p1z&riichi=1&win=2m"
    pages = ["/", "/progress/", "/progress/history/", f"/progress/attempts/{last}/", f"/practice/round/{last}/"]
    pages += ["/sprint/", "/settings/"]
    for path in [*pages, explained, "/explain/?hand=8z", "/accounts/signup/", "/accounts/login/", "/nowhere/"]:
        page.goto(path)
        assert_sound(page)
    page.goto("/sprint/")
    page.click("[value=hands]")
    page.wait_for_selector(".clock")
    assert_sound(page)


def test_back_after_signing_out_does_not_show_the_last_users_page(laptop):
    laptop.goto("/accounts/signup/?next=/progress/")
    laptop.get_by_label("Username").fill("leaver")
    laptop.get_by_label("Password").fill(PASSWORD)
    laptop.click("main button.primary")
    laptop.click(".menu summary")
    laptop.click("text=Sign out")
    laptop.wait_for_selector("text=Learn to count dora")
    laptop.go_back()
    expect(laptop.locator(".menu summary")).to_have_text("Guest")
