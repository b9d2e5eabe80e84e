"""Trials in Chromium, as a phone."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Page, sync_playwright

from .browser import PRACTICE
from .servers import Site

LATENCY = 300  # milliseconds
READING = 1000  # how long the learner looks at a puzzle or at its feedback

# From the click to the frame after the one that has the new puzzle.
_TIME_NEXT = """() => {
    window.taken = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => {
        const look = () => requestAnimationFrame(
            document.querySelector("#feedback") ? look : () => resolve(performance.now() - timeStamp));
        look();
    }, { once: true, capture: true }));
}"""


@contextmanager
def _phone() -> Iterator[Page]:
    with sync_playwright() as playwright:
        path = os.environ.get("DORASITE_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser.new_page(viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True)


def next_puzzle(site: Site) -> str:
    """Nine puzzles: the tenth leads to the round's summary."""
    with site, _phone() as page:
        page.goto(f"http://127.0.0.1:{site.port}{PRACTICE}")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        conditions = {"offline": False, "latency": LATENCY, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", conditions)
        times = []
        for _ in range(9):
            page.wait_for_timeout(READING)
            page.click('#pad [value="1"]')
            page.wait_for_selector("#feedback")
            page.wait_for_timeout(READING)
            page.evaluate(_TIME_NEXT)
            page.click("#next")
            times.append(page.evaluate("window.taken"))
    return f"Next, with {LATENCY} ms of latency: {median(times):.0f} ms at the median, {max(times):.0f} ms at worst"


def first_visit(page: Page, url: str) -> dict[str, int]:
    """The bytes of each response's body, as sent."""
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    # A headless browser asks for neither the icon nor the manifest.
    linked = page.eval_on_selector_all("[rel=icon], [rel=manifest]", "links => links.map(link => link.href)")
    sizes = {link: len(page.request.get(link).body()) for link in linked}
    return sizes | {request.url: request.sizes()["responseBodySize"] for request in requests}


def weight(site: Site) -> str:
    with site, _phone() as page:
        sizes = first_visit(page, f"http://127.0.0.1:{site.port}/practice/")
    return f"first visit to the practice page: {sum(sizes.values()) / 1000:.1f} kB in {len(sizes)} requests"
