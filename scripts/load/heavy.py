"""Trials of large classes and long histories, and of what their slow work does to a learner."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from urllib.parse import urljoin
from urllib.request import Request, urlopen

from .browser import Browser
from .crowd import bystander, milliseconds, seed, signed_in
from .servers import Site


def class_page(site: Site) -> Iterator[str]:
    """The whole page, and the refresh that it asks for while nobody answers."""
    with site:
        for size in (40, 1000):
            seeded = seed(site, f"classroom({size}, answers=30)")
            teacher = signed_in(site.port, seeded["teacher"])
            pages = [teacher.fetch(seeded["url"]) for _ in range(15)]
            taken = [milliseconds(page) for page in pages]
            yield f"class page of {size}: {median(taken):.0f} ms at the median, {taken[0]:.0f} ms the first time"
            url = urljoin(seeded["url"], pages[-1].values("hx-get")[0])
            refreshes = [teacher.ask(url) for _ in range(30)]
            typical, last = median(reply.seconds for reply in refreshes) * 1000, refreshes[-1]
            weight = len(last.headers.as_bytes()) + len(last.text.encode())
            yield f"its refresh: status {last.status}, {typical:.1f} ms at the median, {weight:,} bytes with headers"


def _export(site: Site, teacher: dict[str, str], class_url: str) -> int:
    """Returns the number of attempts."""
    url = f"http://127.0.0.1:{site.port}{class_url}attempts.csv"
    with urlopen(Request(url, headers={"Cookie": f"sessionid={teacher['session']}"}), timeout=600) as export:
        return sum(1 for _ in export) - 1


def export(site: Site) -> Iterator[str]:
    with site.built():
        seeded = seed(site, "classroom(40, answers=2500)")
        before, started = site.megabytes(), time.perf_counter()
        rows = _export(site, seeded["teacher"], seeded["url"])
        seconds = time.perf_counter() - started
        yield f"export of {rows:,} attempts: {seconds:.1f} s; at most {before:.0f}, then {site.megabytes():.0f} MB"


def six_exports(site: Site) -> Iterator[str]:
    with site, ThreadPoolExecutor(6) as pool:
        seeded = seed(site, "classroom(40, answers=500)")
        with bystander(site) as load:
            started = time.perf_counter()
            rows = sum(pool.map(lambda _: _export(site, seeded["teacher"], seeded["url"]), range(6)))
            seconds = time.perf_counter() - started
    yield f"six exports at once, {rows:,} attempts in {seconds:.0f} s. Meanwhile a learner: {load}"


def add_guest(site: Site) -> Iterator[str]:
    """A guest with 20 answers signs in to an account that has 10,000, and adds them."""
    with site:
        (account,) = seed(site, "learners(1, answers=10_000)")
        (guest := Browser(site.port)).play(20)
        page = guest.sign_in(account["username"]).headers["Location"]
        with bystander(site) as load:
            added = guest.fetch(page, {"add": "1"})
        assert guest.stored() == 10_020
    yield f"adding a guest's answers to 10,000: {added.seconds:.1f} s. Meanwhile a learner: {load}"


def history(site: Site) -> Iterator[str]:
    """The class page and a progress page at 100,000 attempts and at 1,000,000."""
    with site:
        seeded = seed(site, "classroom(40, answers=2500)")
        pages = {"class": (seeded["teacher"], seeded["url"]), "progress": (seeded["member"], "/progress/")}
        for times in (1, 10):
            attempts = seed(site, f"multiply({times})")
            for name, (person, url) in pages.items():
                browser = signed_in(site.port, person)
                taken = median(milliseconds(browser.fetch(url)) for _ in range(50))
                yield f"{name} page at {attempts:,} attempts: {taken:.1f} ms at the median"
