"""A trial of live rounds: how soon a room's phones have each question."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import quantiles

from .browser import LOST, Browser, Reply
from .crowd import seed, signed_in
from .servers import Site

PHONES = 100
HANDS = 4
POLL = 1  # seconds, as in templates/live/tally.html
THINKING = (2, 8)  # seconds
DISCUSSION = 4  # seconds after a reveal


@dataclass
class Lesson:
    stepped: dict[str, float] = field(default_factory=dict)  # when the teacher pressed the key for each turn
    delays: dict[str, list[float]] = field(default_factory=lambda: {"asking": [], "revealed": []})
    faults: list[str] = field(default_factory=list)
    over: threading.Event = field(default_factory=threading.Event)

    def nearly_all(self, phase: str) -> float:
        return quantiles(self.delays[phase], n=20, method="inclusive")[-1]

    def follow(self, browser: Browser, rng: random.Random) -> None:
        """A phone, which polls as its page does and answers after some thought."""
        time.sleep(rng.uniform(0, POLL))
        poll, ticket, due = _poll(browser.fetch("/live/")), "", 0.0
        while not self.over.wait(POLL):
            try:
                answering = ticket and time.monotonic() > due
                reply = browser.answer(ticket, str(rng.randrange(4)), "/live/") if answering else browser.ask(poll)
            except LOST as error:
                self.faults.append(repr(error))
                continue
            if reply.status != 200 or "data-late" in reply.text:
                self.faults.append(f"{reply.status} {reply.text[:100]}")
            poll = _poll(reply) or poll
            if answering:
                ticket = ""
            elif turn := "".join(reply.values("data-turn")):
                self.delays[turn.partition("-")[2]].append(time.monotonic() - self.stepped[turn])
                ticket, due = reply.ticket if "asking" in turn else "", time.monotonic() + rng.uniform(*THINKING)

    def teach(self, teacher: Browser, url: str) -> float:
        """Returns the longest that a step kept the teacher waiting."""
        waits = []
        for number in range(1, HANDS + 1):
            for step, phase, pause in (("ask", "asking", THINKING[1] + 4), ("reveal", "revealed", DISCUSSION)):
                self.stepped[f"{number}-{phase}"] = time.monotonic()
                reply = teacher.fetch(url, {"step": step}, {"HX-Request": "true"})
                waits.append(reply.seconds)
                poll = _poll(reply)
                for _ in range(pause):
                    time.sleep(POLL)
                    poll = _poll(teacher.ask(poll)) or poll
        return max(waits)


def _poll(reply: Reply) -> str:
    return next((url for url in reply.values("hx-get") if "at=" in url), "")


def live_round(site: Site) -> str:
    with site, ThreadPoolExecutor(PHONES) as pool:
        room, people = seed(site, "classroom(1, 0)"), seed(site, f"learners({PHONES}, answers=20)")
        teacher, browsers = signed_in(site.port, room["teacher"]), [signed_in(site.port, person) for person in people]
        code = teacher.fetch(room["url"]).values("data-join-code")[0]
        for browser, person in zip(browsers, people, strict=True):
            browser.submit(f"/join/{code}/", name=person["username"])
        url, lesson = teacher.submit(f"{room['url']}live/new/", skills="mixed").headers["Location"], Lesson()
        phones = pool.map(lesson.follow, browsers, map(random.Random, range(PHONES)))
        try:
            time.sleep(4 * POLL)  # they arrive
            longest = lesson.teach(teacher, url)
        finally:
            lesson.over.set()
        list(phones)
    asked, revealed = lesson.nearly_all("asking"), lesson.nearly_all("revealed")
    return (
        f"{PHONES} phones: 95% have a question in {asked:.2f} s and feedback in {revealed:.2f} s; "
        f"{len(lesson.faults)} faults; the teacher's slowest step {longest:.2f} s"
    )
