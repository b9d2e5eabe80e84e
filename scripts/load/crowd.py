"""What the trials share: seeded people, and learners who practise while something is measured."""

import json
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from .browser import LOST, Browser, Reply
from .servers import Site

EVERY = 10  # seconds between one learner's puzzles


def seed(site: Site, call: str) -> Any:
    """Makes a call to seed.py in the site's database."""
    return json.loads(site.manage("shell", "-v0", "-c", f"from scripts.load import seed; seed.{call}").stdout)


def signed_in(port: int, person: dict[str, str], certificate: Path | None = None) -> Browser:
    browser = Browser(port, certificate)
    browser.cookies["sessionid"] = person["session"]
    return browser


def milliseconds(reply: Reply) -> float:
    assert reply.status == 200, (reply.status, reply.text[:300])
    return reply.seconds * 1000


@dataclass
class Load:
    times: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def p99(self) -> float:
        return quantiles(self.times, n=100, method="inclusive")[-1]

    def __str__(self) -> str:
        counts = f"{len(self.times)} requests, {self.errors} errors"
        return f"{counts}, median {median(self.times):.0f} ms, p99 {self.p99:.0f} ms, worst {max(self.times):.0f} ms"

    def take_turn(self, browser: Browser, ticket: str, answer: int) -> str:
        """Answers, and fetches the next puzzle at once, as the page does. Returns the ticket to answer next."""
        try:
            self.times.append(milliseconds(browser.answer(ticket, str(answer))))
            self.times.append(milliseconds(question := browser.ask()))
            return question.ticket
        except (*LOST, AssertionError):
            self.errors += 1
            return ticket


def practise(browsers: list[Browser], seconds: float) -> Load:
    """Each learner takes a turn, then thinks. The first fetch, which connects, is not timed."""
    load, started = Load(), time.monotonic()

    def learner(number: int, browser: Browser) -> None:
        rng = random.Random(number)
        time.sleep(rng.uniform(0, EVERY))
        ticket, due = browser.ask().ticket, time.monotonic()
        while (due := due + EVERY * rng.uniform(0.5, 1.5)) < started + EVERY + seconds:
            time.sleep(max(0, due - time.monotonic()))
            ticket = load.take_turn(browser, ticket, rng.randrange(4))
        browser.connection.close()

    with ThreadPoolExecutor(len(browsers)) as pool:
        list(pool.map(learner, range(len(browsers)), browsers))
    return load


@contextmanager
def bystander(site: Site) -> Iterator[Load]:
    """One learner who takes ten turns a second for as long as the block lasts, so that no stall goes unseen."""
    browser, load, finished = signed_in(site.port, seed(site, "learners(1)")[0]), Load(), threading.Event()
    browser.play(5)

    def keep_playing(ticket: str) -> None:
        while not finished.is_set():
            ticket = load.take_turn(browser, ticket, 1)
            finished.wait(0.1)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(keep_playing, browser.ask().ticket)
        try:
            yield load
        finally:
            finished.set()
        playing.result()
