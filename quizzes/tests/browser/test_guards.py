"""What every page guards against: a tap that comes late, Back, and a phone that sleeps."""

import time

import pytest
from playwright.sync_api import expect

from quizzes.models import Attempt
from quizzes.tests.person import PASSWORD

from .looking import answer, puzzle_on


def click_at(page, selector, made):
    """A real click that was made at this time, and is delivered only now."""
    target = page.locator(selector)
    target.click(trial=True)
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    place = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1, "timestamp": made}
    for kind in ("mousePressed", "mouseReleased"):
        session.send("Input.dispatchMouseEvent", {"type": kind} | place)


def miss(page):
    answer(page, min(puzzle_on(page).predictions.values()))
    return page.locator("[data-mistake]").first.inner_text()


def test_a_tap_that_is_delivered_late_does_not_answer_the_next_puzzle(laptop):
    laptop.goto("/practice/?skill=basics")
    answer(laptop)
    laptop.locator("#next").click(trial=True)
    before_next = time.time()
    laptop.click("#next")
    click_at(laptop, '#pad [value="7"]', before_next)
    expect(laptop.locator(".htmx-request, #feedback")).to_have_count(0)
    click_at(laptop, '#pad [value="8"]', time.time())
    laptop.wait_for_selector("#feedback")
    assert [attempt.answer for attempt in Attempt.objects.order_by("pk")][1:] == ["8"]


@pytest.mark.parametrize("url", ["/learn/winds/", "/practice/?skill=winds"])
@pytest.mark.parametrize("script", [True, False])
def test_a_reload_or_back_after_a_miss_keeps_its_explanation(device, url, script):
    page = device(java_script_enabled=script)
    page.goto(url)
    told, mistake = miss(page), page.locator("[data-mistake]").first
    page.click("#next")
    page.wait_for_selector("#pad")
    page.go_back()
    expect(mistake).to_have_text(told)
    page.click("#next")
    told = miss(page)
    page.reload()
    expect(mistake).to_have_text(told)
    page.click("header >> text=Progress")
    page.go_back()
    expect(mistake).to_have_text(told)
    assert Attempt.objects.count() == 2


def test_a_page_that_the_browser_kept_is_loaded_afresh_after_signing_out(laptop):
    laptop.goto("/accounts/signup/?next=/progress/")
    laptop.fill("[name=username]", "leaving")
    laptop.fill("[name=password]", PASSWORD)
    laptop.keyboard.press("Enter")
    expect(laptop.locator(".menu summary")).to_have_text("leaving")
    laptop.context.clear_cookies()
    laptop.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    expect(laptop.locator("main")).to_be_hidden()
    laptop.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(laptop.locator(".menu summary")).to_have_text("Guest")


def test_a_clock_counts_the_time_for_which_the_phone_slept(phone):
    phone.goto("/sprint/")
    phone.click("[value=hands]")
    expect(phone.locator(".clock")).to_have_text("59")
    phone.evaluate("() => { const now = Date.now; Date.now = () => now() + 40000; }")
    phone.wait_for_timeout(300)
    assert int(phone.inner_text(".clock")) < 20
