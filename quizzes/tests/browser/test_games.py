import pytest
from playwright.sync_api import expect

from dorasite.middleware import LARGEST_REQUEST
from quizzes.tests.games.bringing import BROKEN_ROUND, DISPUTED, XML

from .looking import answer, assert_sound


def upload(page, **records):
    page.goto("/games/")
    files = [{"name": f"{name}.mjlog", "mimeType": "text/xml", "buffer": data} for name, data in records.items()]
    page.get_by_label("Record files").set_input_files(files)
    page.get_by_role("button", name="Find the wins").click()


def test_an_upload_over_the_sites_limit_is_never_sent(phone, tmp_path):
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(LARGEST_REQUEST + 1)
    phone.goto("/games/")
    phone.get_by_label("Record files").set_input_files(film.name)
    phone.get_by_role("button", name="Find the wins").click()
    phone.wait_for_url("**/too-large/")
    expect(phone.get_by_role("alert").first).to_contain_text("too large")


def test_from_an_upload_to_a_graded_answer_and_back_to_nothing(phone):
    upload(phone, game=XML, cut=XML[:600])
    expect(phone.locator("[data-outcome=refused]")).to_contain_text("cut off")
    assert_sound(phone)
    phone.get_by_role("link", name="Count", exact=True).click()
    expect(phone.get_by_role("button", name="Show me")).to_be_in_viewport(ratio=1)
    assert_sound(phone)
    answer(phone, "4")
    expect(phone.locator("#feedback")).to_have_attribute("data-verdict", "right")
    expect(phone.locator("[data-note=server]")).to_contain_text("counted 4 dora")
    assert_sound(phone)
    phone.click("#next")
    answer(phone, "12")
    expect(phone.locator(".verdict h2")).to_have_text("You hold 3, not 12.")
    phone.get_by_role("link", name="Game 1").click()
    expect(phone.locator("[data-score]")).to_have_text("1 of 2 right")
    phone.get_by_text("Delete this game").click()
    assert_sound(phone)
    phone.get_by_role("button", name="Yes, delete it").click()
    expect(phone.locator(".message")).to_have_text("1 game was deleted.")
    assert_sound(phone)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_broken_round_and_a_count_that_differs_are_shown_soundly(device, scheme):
    page = device(phone=False, color_scheme=scheme)
    upload(page, differs=DISPUTED, broken=BROKEN_ROUND)
    expect(page.locator(".problem")).to_contain_text("East 2 was left out")
    assert_sound(page)
    page.get_by_role("link", name="Count", exact=True).first.click()
    answer(page, "2")
    expect(page.locator(".verdict")).to_contain_text("We count 2, but the record says 6.")
    assert_sound(page)


def test_pasting_and_answering_need_no_javascript(device):
    page = device(java_script_enabled=False)
    page.goto("/games/")
    page.fill("[name=text]", XML.decode())
    page.get_by_role("button", name="Find the wins").click()
    page.get_by_role("link", name="Count", exact=True).click()
    answer(page, "4")
    assert page.get_attribute("#feedback", "data-verdict") == "right"
