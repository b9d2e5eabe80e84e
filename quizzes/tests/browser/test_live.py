"""A live round on a real server, with a projector and three phones."""

import pytest
from playwright.sync_api import expect

from quizzes.tests.browser.conftest import LAPTOP, PHONE
from quizzes.tests.browser.looking import assert_sound, puzzle_on
from quizzes.tests.person import PASSWORD
from scripts.load.servers import Site

SLOW = {"timeout": 30_000}


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "data") as running:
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
    projector.goto("/classes/new/")
    send(projector, name="Beginners")
    projector.get_by_role("link", name="Start a live round").click()
    projector.click("[name=ready][value=basics]")
    return projector, projector.get_attribute("[data-join-code]", "data-join-code")


def join(screen, code, name, **options):
    phone = screen(f"/join/{code}/", **options)
    send(phone, name=name, username=name.lower(), password=PASSWORD)
    assert phone.url.endswith("/live/")
    return phone


def press(projector, key, turn):
    """A key that comes at once after a step is taken for a bounce, so a test that hurries must press again."""
    for _ in range(20):
        with projector.expect_response(lambda response: "/live/" in response.url, **SLOW):
            projector.keyboard.press(key)
        projector.wait_for_timeout(100)
        if projector.locator(f'#stage[data-turn="{turn}"]').count():
            return
    raise AssertionError(turn)


def tap(phone, answer):
    phone.click(f'#pad [value="{answer}"]')
    phone.wait_for_selector("[data-withheld]")


def tiles(page):
    return page.locator("#puzzle .felt [data-tile]").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")


def test_a_round_carries_on_through_a_reload_and_a_restart(site, screen):
    projector, code = start_round(screen)
    ann, bo = join(screen, code, "Annika"), join(screen, code, "Boris")
    expect(projector.locator("#tally")).to_contain_text("2 learners are in", **SLOW)
    assert_sound(projector), assert_sound(ann)

    press(projector, "PageDown", "1-asking")
    cy = join(screen, code, "Cyrus")
    puzzle = puzzle_on(ann)
    wrong = puzzle.predictions[puzzle.built_around[0] if puzzle.built_around else next(iter(puzzle.predictions))]
    tap(ann, puzzle.answer), tap(bo, wrong)
    expect(projector.locator("#tally")).to_contain_text("2 of 3 answered", **SLOW)
    assert tiles(ann) == tiles(cy) == tiles(projector)
    assert_sound(projector)
    bo.reload(), projector.reload()
    assert (bo.locator("[data-withheld]").count(), bo.locator("#feedback").count()) == (1, 0)

    site.kill()
    expect(cy.locator("#offline")).to_be_visible(**SLOW)
    site.start()
    expect(cy.locator("#offline")).to_be_hidden(**SLOW)
    tap(cy, wrong)
    projector.wait_for_selector('[data-answered="3"]')

    press(projector, "Space", "1-revealed")
    for phone, verdict in ((ann, "right"), (bo, "wrong"), (cy, "wrong")):
        phone.wait_for_selector(f'#feedback[data-verdict="{verdict}"]')
    projector.click(f'[data-given="{wrong}"][data-count="2"]')
    projector.wait_for_selector(f'[data-given="{wrong}"][aria-pressed="true"]')
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_sound(projector), assert_sound(bo)
    mistake = projector.get_attribute(f'[data-given="{wrong}"] [data-mistake]', "data-mistake")

    projector.keyboard.press("a")
    assert mistake in puzzle_on(cy).predictions
    projector.wait_for_selector('[data-turn="2-asking"]')
    projector.click("[value=end]")
    ann.wait_for_selector('[data-score="1"]')
    assert_sound(projector), assert_sound(ann)


def test_a_round_needs_no_javascript(screen):
    projector, code = start_round(screen, java_script_enabled=False)
    phone = join(screen, code, "Annika", java_script_enabled=False)
    projector.click("[value=ask]")
    tap(phone, puzzle_on(phone).answer)
    projector.click("[value=reveal]")
    phone.wait_for_selector('#feedback[data-verdict="right"]')
