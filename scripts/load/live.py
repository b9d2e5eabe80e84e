"""A trial of live rounds: how soon a room's phones have each question, and what that costs other learners."""

import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import quantiles

from .browser import LOST, Browser, Reply
from .crowd import bystander, seed, signed_in
from .servers import Site
from .trials import P99_TARGET

ROOMS = (100, 150, 200, 300, 400)
HANDS = 4
TARGET = 1.5  # seconds until 95% have a new question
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
            if reply.status not in (200, 204) or "data-late" in reply.text:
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


def live_round(site: Site, rooms: tuple[int, ...] = ROOMS) -> Iterator[str]:
    """Larger and larger rounds, each beside a learner who practises, until one misses a target."""
    with site.built():
        room = seed(site, "classroom(1, 0)")
        teacher, browsers = signed_in(site.port, room["teacher"]), list[Browser]()
        code = teacher.fetch(room["url"]).values("data-join-code")[0]
        for size in rooms:
            for person in seed(site, f"learners({size - len(browsers)}, answers=20)"):
                browsers.append(signed_in(site.port, person))
                browsers[-1].submit(f"/join/{code}/", name=person["username"])
            for browser in (teacher, *browsers):
                browser.connection.close()  # the server has long closed an idle one
            url, lesson = teacher.submit(f"{room['url']}live/new/", skills="mixed").headers["Location"], Lesson()
            with ThreadPoolExecutor(size) as pool:
                phones = pool.map(lesson.follow, browsers, map(random.Random, range(size)))
                try:
                    time.sleep(POLL + size / 30)  # they arrive
                    with bystander(site) as others:
                        longest = lesson.teach(teacher, url)
                finally:
                    lesson.over.set()
                list(phones)
            teacher.fetch(url, {"step": "end"})
            asked, revealed = lesson.nearly_all("asking"), lesson.nearly_all("revealed")
            yield (
                f"{size} phones: 95% have a question in {asked:.2f} s and feedback in {revealed:.2f} s; "
                f"{len(lesson.faults)} faults; the slowest step {longest:.2f} s; another learner: {others}"
            )
            if lesson.faults or asked > TARGET or others.p99 > P99_TARGET:
                break
