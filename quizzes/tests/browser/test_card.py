"""The card under real fingers and keys: what is on screen, second taps, two digits, hints, and the next puzzle."""

from random import Random

import pytest
from playwright.sync_api import expect

from quizzes.mahjong.rules import RULE_SETS
from quizzes.models import Attempt
from quizzes.puzzles.skills import SKILLS
from quizzes.puzzles.views import TABLE, in_view
from quizzes.tests.display.cards import hand
from quizzes.tutor import tutor

from .looking import answer, assert_sound, puzzle_on

ONLINE = RULE_SETS["online"]
TWELVE = hand("234m11p678s[2222z](999m)", "1z1z1z")
IN_VIEW = """selector => [...document.querySelectorAll(selector)].every(node => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1 && left >= 0 && right <= innerWidth;
})"""
# Whether a finger on the middle of this control would reach it, so many milliseconds after the puzzle appeared.
REACHED = """([selector, age]) => {
    const shields = document.getAnimations();
    for (const shield of shields) shield.currentTime = age;
    const control = document.querySelector(selector), box = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


@pytest.fixture
def deal(monkeypatch):
    """Opens the practice page on a chosen puzzle."""
    choose = tutor.choose

    def open_on(page, puzzle):
        monkeypatch.setattr(tutor, "choose", lambda *arguments: choose(*arguments)._replace(puzzle=puzzle))
        page.goto("/practice/?skill=mixed")

    return open_on


def press(page, selector):
    """A click that does not wait for a fresh puzzle to take taps."""
    page.locator(selector).dispatch_event("click")


def freeze_animations(page):
    session = page.context.new_cdp_session(page)
    session.send("Animation.enable")
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})


@pytest.mark.parametrize(("size", "view"), [((390, 664), ""), ((390, 664), TABLE), ((750, 342), TABLE)])
def test_after_a_miss_the_tiles_the_verdict_the_mistake_and_its_picture_are_on_screen(device, deal, size, view):
    page, rng = device(viewport=dict(zip(("width", "height"), size, strict=True))), Random(1)
    dealt = [in_view(SKILLS[skill].make(ONLINE, rng), view, rng) for skill in ["double-dora", "ura-dora"] * 3]
    for puzzle in [puzzle for puzzle in dealt if puzzle.predictions]:
        deal(page, puzzle)
        answer(page, min(puzzle.predictions.values(), key=int))
        expect(page.locator("#feedback > .lesson-box")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(IN_VIEW, "[data-zone] .tile, .verdict")


def test_a_missed_payment_folds_away_its_yaku_and_its_lesson_is_on_screen(phone, deal):
    rng = Random(2)
    for puzzle in [SKILLS["points"].make(ONLINE, rng) for _ in range(3)]:
        deal(phone, puzzle)
        answer(phone, min(puzzle.predictions.values()))
        expect(phone.locator("#feedback > .lesson-box")).to_be_in_viewport(ratio=0.99)
        expect(phone.locator(".given")).to_have_count(0)
        expect(phone.locator(".folds [data-note=yaku]")).to_contain_text(f"{puzzle.score.fu} fu")


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (750, 342)])
def test_a_real_table_and_its_pad_fit_a_phone_both_ways_up(device, deal, size):
    page = device(viewport=dict(zip(("width", "height"), size, strict=True)))
    sanma = hand("111m234p88s[7777z](999p)", "3z9m", aside="44z", rules="online-sanma")
    for seed, puzzle in enumerate((hand("234678m067p23488s", "9p", riichi="1"), TWELVE, sanma)):
        deal(page, in_view(puzzle, TABLE, Random(seed)))
        expect(page.locator("[data-zone=ura]")).to_be_hidden()
        assert page.evaluate(IN_VIEW, ".laid .tile, [data-zone=indicators], #pad")
        tops = "tiles => tiles.map(tile => Math.round(tile.getBoundingClientRect().top))"
        assert len(set(page.eval_on_selector_all("[data-zone=hand] .tile", tops))) == 1
    assert_sound(page)
    answer(page, min(sanma.predictions.values()))
    assert_sound(page)


def test_the_ura_are_turned_and_a_hint_is_taken_without_javascript(device, deal):
    page = device(java_script_enabled=False)
    for given in ("3", "12"):
        deal(page, in_view(TWELVE, TABLE, Random(1)))
        page.click("text=Turn the ura")
        expect(page.locator("[data-zone=ura]")).to_be_visible()
        expect(page.locator("#hint")).to_be_hidden()
        page.click("[for=hinted]")
        expect(page.locator("#hint .loop")).to_be_visible()
        if given == "12":
            page.click(".pad-more summary")
            page.fill(".pad-more [name=answer]", given)
        page.click(f'#pad [value="{given}"], .pad-more form button:visible')
        page.wait_for_selector("#feedback")
    assert list(Attempt.objects.order_by("pk").values_list("answer", "hinted")) == [("3", True), ("12", True)]


def test_only_the_answer_after_a_hint_is_hinted(phone):
    phone.goto("/practice/?skill=winds")
    phone.tap("[for=hinted]")
    expect(phone.locator("#hint")).to_be_in_viewport(ratio=0.98)
    assert_sound(phone)
    answer(phone, "12")
    phone.tap("#next")
    answer(phone)
    assert list(Attempt.objects.order_by("pk").values_list("hinted", flat=True)) == [True, False]


def test_a_second_tap_reaches_neither_next_nor_the_next_puzzle(phone):
    phone.goto("/practice/?skill=basics")
    freeze_animations(phone)
    for tapped, under_the_finger in (('#pad [value="4"]', "#next"), ("#next", '#pad [value="4"]')):
        press(phone, tapped)
        phone.wait_for_selector(under_the_finger)
        assert [phone.evaluate(REACHED, [under_the_finger, age]) for age in (0, 120, 300, 450)] == [0, 0, 0, 1]
    assert Attempt.objects.count() == 1


def test_in_a_sprint_two_clicks_or_two_presses_answer_one_question(laptop):
    laptop.goto("/sprint/")
    laptop.click("[value=hands]")
    key, held = laptop.locator('#pad [value="7"]'), []
    key.click(trial=True)
    freeze_animations(laptop)
    laptop.route("**/sprint/**", lambda route: held.append(route), times=1)
    x, y = key.bounding_box()["x"] + 9, key.bounding_box()["y"] + 9
    laptop.mouse.dblclick(x, y)  # both before the reply
    while not held:
        laptop.wait_for_timeout(20)
    held[0].continue_()
    laptop.wait_for_selector(".bar .mark")
    assert not laptop.evaluate(REACHED, ['#pad [value="7"]', 300])
    laptop.evaluate("""() => {
        const presses = [1, 2].map(() => new KeyboardEvent("keydown", { key: "7", bubbles: true }));
        document.body.dispatchEvent(presses[0]);
        return new Promise((done) => document.addEventListener("htmx:afterSettle", () => setTimeout(() => {
            document.body.dispatchEvent(presses[1]);
            done();
        }), { once: true }));
    }""")
    laptop.wait_for_load_state("networkidle")
    expect(laptop.locator(".htmx-request")).to_have_count(0)
    assert Attempt.objects.count() == 2


@pytest.mark.parametrize(
    ("keys", "stored"), [("1 2", "12"), ("1 2 Enter", "12"), ("1", "1"), ("1 Enter", "1"), ("1 Backspace 7", "7")]
)
def test_digits_typed_together_are_one_answer_and_the_feedback_stays(laptop, deal, keys, stored):
    laptop.clock.install(time=0)
    deal(laptop, TWELVE)
    laptop.clock.pause_at(3600)
    for key in keys.split():
        laptop.keyboard.press(key)
        laptop.clock.run_for(250)
    laptop.clock.run_for(1000)
    laptop.wait_for_selector("#feedback")
    assert [attempt.answer for attempt in Attempt.objects.all()] == [stored]


def test_the_next_puzzle_is_there_before_next_and_its_time_runs_from_then(phone):
    phone.goto("/practice/?skill=basics")
    with phone.expect_event("requestfinished", lambda request: request.method == "GET" and "practice" in request.url):
        answer(phone)
    expect(phone.locator("#puzzle")).to_have_count(1)
    phone.wait_for_timeout(1000)
    phone.context.set_offline(True)
    phone.tap("#next")
    expect(phone.locator("#question")).to_be_focused()
    phone.context.set_offline(False)
    with phone.expect_request(lambda request: request.method == "POST") as posted:
        answer(phone)
    assert int(posted.value.post_data_json["waited"]) >= 500


def test_next_asks_again_if_fetching_ahead_failed(phone):
    phone.goto("/practice/?skill=basics")
    phone.route("**/practice/**", lambda route: route.abort() if route.request.method == "GET" else route.continue_())
    with phone.expect_event("requestfailed"):
        answer(phone)
    phone.unroute("**/practice/**")
    expect(phone.locator("#notice")).to_be_hidden()
    phone.tap("#next")
    assert puzzle_on(phone).skill == "basics"


def test_honours_have_letters_only_for_readers_of_english(device, deal):
    for locale, lettered in (("en", True), ("ja", False), ("zh-TW", False)):
        deal(page := device(locale=locale), TWELVE)
        hidden = "tile => getComputedStyle(tile).getPropertyValue('--tile-corners') === 'transparent'"
        assert [page.eval_on_selector(f'[data-tile="{code}"]', hidden) for code in ("2z", "2m")] == [
            not lettered,
            False,
        ]


@pytest.mark.parametrize("text_size", ["100%", "150%", "200%"])
def test_the_header_and_the_card_take_large_text(device, deal, text_size):
    page = device(viewport={"width": 320, "height": 568})
    deal(page, TWELVE)
    page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
    page.click(".menu summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.click(".menu summary")
    answer(page, "4")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
