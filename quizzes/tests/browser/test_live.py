"""A live round on a real server, with a projector and three phones."""

import pytest
from playwright.sync_api import expect

from quizzes.tests.browser.conftest import LAPTOP, PHONE
from quizzes.tests.browser.looking import assert_sound, puzzle_on
from quizzes.tests.person import PASSWORD
from quizzes.tests.school import HAND
from scripts.load.servers import Site

RIGHT, WRONG = "3", "2"
BOUNCE = 750  # milliseconds after a step in which a key is ignored
SLOW = {"timeout": 30_000}


@pytest.fixture
def site(data, settings):
    with Site(data, {"DORASITE_SECRET_KEY": settings.SECRET_KEY}) as running:
        yield running


@pytest.fixture
def screen(browser, site):
    contexts, errors = [], []

    def open_screen(path, kind=PHONE, **options):
        contexts.append(browser.new_context(base_url=f"http://127.0.0.1:{site.port}", **kind, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    yield open_screen
    for context in contexts:
        context.close()
    assert errors == []


def send(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def start_round(screen, **options):
    projector = screen("/accounts/signup/", LAPTOP, **options)
    send(projector, username="teacher", password=PASSWORD)
    projector.goto(f"/sets/save/?{HAND}")
    send(projector, new_set="Traps")
    projector.goto("/classes/new/")
    send(projector, name="Beginners")
    projector.goto(f"{projector.url}live/new/?set=1")
    projector.get_by_role("button", name="Start", exact=True).click()
    return projector, projector.get_attribute("[data-join-code]", "data-join-code")


def join(screen, code, name, **options):
    phone = screen(f"/join/{code}/", **options)
    send(phone, name=name)
    assert phone.url.endswith("/live/")
    return phone


def press(projector, key, turn):
    projector.wait_for_timeout(BOUNCE)
    projector.keyboard.press(key)
    projector.wait_for_selector(f'#stage[data-turn="{turn}"]')


def tap(phone, answer):
    phone.click(f'#pad [value="{answer}"]')
    phone.wait_for_selector("[data-withheld]")


def tiles(page):
    return page.locator("#puzzle .felt [data-tile]").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")


def test_a_round_carries_on_through_a_reload_and_a_restart(site, screen):
    projector, code = start_round(screen)
    ann, bo = join(screen, code, "Annika"), join(screen, code, "Boris")
    expect(projector.locator("[data-player]")).to_have_text(["Annika", "Boris"], **SLOW)
    assert_sound(projector), assert_sound(ann)

    press(projector, "PageDown", "1-asking")
    cy = join(screen, code, "Cyrus")
    tap(ann, RIGHT), tap(bo, WRONG)
    expect(projector.locator("#tally")).to_contain_text("2 of 3 answered", **SLOW)
    assert tiles(ann) == tiles(cy) == tiles(projector)
    assert_sound(projector)
    bo.reload(), projector.reload()
    assert (bo.locator("[data-withheld]").count(), bo.locator("#feedback").count()) == (1, 0)

    site.kill()
    expect(cy.locator("#offline")).to_be_visible(**SLOW)
    site.start()
    expect(cy.locator("#offline")).to_be_hidden(**SLOW)
    tap(cy, WRONG)
    projector.wait_for_selector('[data-answered="3"]')

    press(projector, "Space", "1-revealed")
    for phone, verdict in ((ann, "right"), (bo, "wrong"), (cy, "wrong")):
        phone.wait_for_selector(f'#feedback[data-verdict="{verdict}"]')
    projector.click(f'[data-given="{WRONG}"][data-count="2"]')
    projector.wait_for_selector(f'[data-given="{WRONG}"][aria-pressed="true"]')
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_sound(projector), assert_sound(bo)
    mistake = projector.get_attribute(f'[data-given="{WRONG}"] [data-mistake]', "data-mistake")

    projector.keyboard.press("a")
    assert mistake in puzzle_on(cy).predictions
    projector.wait_for_selector('[data-turn="2-asking"]')
    projector.click("[value=end]")
    ann.wait_for_selector('.waiting [data-score="1"]')
    assert_sound(projector), assert_sound(ann)


def test_a_new_phone_goes_from_a_quizs_qr_code_to_an_answer_with_one_typed_field(screen):
    projector = screen("/accounts/signup/", LAPTOP)
    send(projector, username="host", password=PASSWORD)
    projector.click(".menu summary")
    projector.locator(".menu").get_by_role("link", name="Quick quiz").click()
    projector.get_by_role("button", name="Start", exact=True).click()
    phone = screen(projector.get_attribute(".doorway a", "href"))
    assert phone.locator("main input:visible").count() == 1
    send(phone, name="Kit")
    projector.wait_for_selector('[data-player="Kit"]')
    assert_sound(projector), assert_sound(phone)

    for hand in range(1, 11):  # the server deals by chance, and a few hands catch no mistake
        press(projector, "PageDown", f"{hand}-asking")
        phone.wait_for_selector(f'[data-turn="{hand}-asking"] #pad')
        if (puzzle := puzzle_on(phone)).predictions:
            break
        press(projector, "PageDown", f"{hand}-revealed")
    wrong = min(puzzle.predictions.values(), key=int)
    if int(puzzle.answer) > 9:
        phone.click(".pad-more summary")
        phone.fill("input[name=answer]", puzzle.answer)
        phone.keyboard.press("Enter")
    else:
        tap(phone, puzzle.answer)
    projector.wait_for_selector('[data-answered="1"]')
    projector.click(".show-of-hands summary")
    projector.dblclick(f'[for="id_hands-{wrong}"]')
    press(projector, "PageDown", f"{hand}-revealed")
    assert projector.get_attribute(f'[data-given="{wrong}"]', "data-count") == "2"
    phone.wait_for_selector('[data-score="1"]')

    projector.click("[value=end]")
    projector.wait_for_selector('[data-podium] [data-player="Kit"]')
    press(projector, "PageDown", f"{hand}-ended-1")
    assert (projector.locator("[data-mistake]").count(), "Kit" in projector.content()) == (1, False)
    assert_sound(projector)


@pytest.mark.parametrize("scripts", [True, False])
def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_screen(screen, scripts):
    projector, _ = start_round(screen, java_script_enabled=scripts)
    projector.set_viewport_size(PHONE["viewport"])  # where one step's button lies just where the last one's did
    for turn in ("1-asking", "1-revealed"):
        projector.wait_for_timeout(BOUNCE)
        box = projector.locator("#steps .primary").bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        projector.mouse.click(*spot)
        projector.wait_for_selector(f'#stage[data-turn="{turn}"]')
        projector.mouse.click(*spot)
        projector.wait_for_timeout(BOUNCE)
        assert projector.get_attribute("#stage", "data-turn") == turn


def test_a_round_needs_no_javascript(screen):
    projector, code = start_round(screen, java_script_enabled=False)
    phone = join(screen, code, "Annika", java_script_enabled=False)
    projector.click("[value=ask]")
    tap(phone, RIGHT)
    projector.click("[value=reveal]")
    phone.wait_for_selector('#feedback[data-verdict="right"]')


def test_a_clicker_that_bounces_does_not_reveal_the_hand_that_it_asked(screen):
    projector, _ = start_round(screen)
    projector.wait_for_selector('#stage[data-turn="0-gathering"]')
    projector.wait_for_timeout(BOUNCE)
    projector.evaluate("""() => {
        const press = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "PageDown", bubbles: true}));
        addEventListener("htmx:beforeSend", ({detail}) => window.steps += detail.requestConfig.verb == "post");
        document.addEventListener("htmx:afterSettle", () => {
            if (window.bounced || document.querySelector("#stage").dataset.turn != "1-asking") return;
            window.bounced = true;
            setTimeout(press, 100); // once the new buttons work
        });
        window.steps = 0;
        press(), press();
    }""")
    projector.wait_for_selector('#stage[data-turn="1-asking"]')
    projector.wait_for_timeout(BOUNCE)
    assert projector.evaluate("[window.bounced, window.steps]") == [True, 1]
