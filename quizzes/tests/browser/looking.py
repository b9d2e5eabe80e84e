"""What the browser tests check on any page."""

from axe_playwright_python.sync_playwright import Axe
from django.core import signing

from quizzes.puzzles import kinds

_AXE = Axe().axe_script


def assert_sound(page):
    """axe finds nothing, there is one main heading, and nothing spills sideways."""
    page.evaluate(_AXE)
    violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)")
    assert [(each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in violations] == [], page.url
    assert page.locator("h1").count() == 1, page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def puzzle_on(page):
    signed = page.locator("#pad [name=ticket]").input_value()
    return kinds.load(signing.Signer(salt="quizzes.ticket").unsign_object(signed)[1])


def answer(page, given=None):
    """Taps an answer, the right one unless another is given, and waits for the verdict."""
    given = puzzle_on(page).answer if given is None else given
    if (button := page.locator(f'#pad [value="{given}"]')).count():
        button.click()
    else:
        page.click(".pad-more summary")
        page.fill(".pad-more [name=answer]", given)
        page.keyboard.press("Enter")
    page.wait_for_selector("#feedback")
