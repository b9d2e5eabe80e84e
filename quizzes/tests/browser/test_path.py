import pytest
from playwright.sync_api import expect

from quizzes.models import Attempt
from quizzes.tests.person import Person
from quizzes.tests.practice.test_path import take_check

from .looking import answer, assert_sound


def go_on(page):
    page.click("#next")
    expect(page.locator("#feedback")).to_have_count(0)


@pytest.mark.parametrize("script", [True, False])
def test_a_new_skill_opens_with_one_screen_that_one_tap_dismisses(device, script):
    page = device(java_script_enabled=script)
    page.goto("/")
    page.click("text=Start counting")
    answer(page)
    go_on(page)
    expect(page.locator(".intro .key")).to_be_in_viewport(ratio=1)
    expect(page.locator("#pad")).to_be_hidden()
    page.keyboard.press("1")
    page.click("text=Got it")
    expect(page.locator(".intro .key")).to_be_hidden()
    assert Attempt.objects.count() == 1
    answer(page)


def test_a_reload_or_back_at_the_tenth_answer_keeps_the_summary_and_its_retries(phone):
    phone.goto("/practice/?skill=basics")
    for _ in range(9):
        answer(phone)
        go_on(phone)
    answer(phone, "9")
    phone.wait_for_url("**/progress/attempts/**")
    for away in (phone.reload, phone.go_back):
        away()
        go_on(phone)
        expect(phone.get_by_text("Retry my misses")).to_be_visible()


@pytest.mark.parametrize("locale", ["en", "ja", "zh-CN", "zh-TW"])
def test_the_pages_of_the_path_are_sound(device, locale):
    learner, page = Person(), device(locale=locale)
    learner.play(1, "/practice/")
    page.goto("/")
    assert_sound(page)
    page.context.add_cookies([{"name": "guest", "value": learner.cookies["guest"].value, "url": page.url}])
    for url in ("/practice/", "/practice/check/"):
        page.goto(url)
        assert_sound(page)
    learner.play(9, "/practice/?view=table")
    summary = f"/practice/round/{Attempt.objects.latest('pk').pk}/"
    take_check(learner, misses=1)
    learner.play(5, "/daily/")
    for url, screens in {"/": 2, summary: 1.5, "/practice/check/": 2, "/progress/": 3, "/daily/": 1.5}.items():
        page.goto(url)
        assert_sound(page)
        assert page.evaluate("document.documentElement.scrollHeight / innerHeight") <= screens, url


def test_the_daily_five_follow_the_browsers_date_and_are_copied_without_a_clipboard(device, clock):
    clock("2031-03-01T20:00Z")
    page = device(timezone_id="Asia/Tokyo")
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.goto("/daily/")
    expect(page.locator("#stage")).to_have_attribute("data-today", "2031-03-02")
    for _ in range(5):
        answer(page)
        go_on(page)
    page.click("[data-copy]")
    expect(page.locator("[data-copy]")).to_have_text("Copied")
    expect(page.locator("[data-share]")).to_be_hidden()


def test_a_home_screen_app_offers_signing_in(phone):
    phone.goto("/")
    expect(phone.locator(".in-app")).to_be_hidden()
    phone.add_init_script("navigator.standalone = true")
    phone.reload()
    expect(phone.locator(".in-app a")).to_be_visible()


def test_progress_keeps_its_labels_whole_with_large_text(device):
    page = device(viewport={"width": 320, "height": 568})
    page.goto("/progress/")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    broken = """labels => labels.filter(label => {
        const words = document.createRange();
        words.selectNodeContents(label);
        return words.getClientRects().length > label.textContent.split(" ").length;
    }).map(label => label.textContent)"""
    assert page.eval_on_selector_all(".figures dt, .levels strong", broken) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
