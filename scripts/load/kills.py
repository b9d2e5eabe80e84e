"""Kills a server again and again while learners answer and retry, then checks that nothing was lost or doubled."""

import base64
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice

from .browser import LOST, PASSWORD, PRACTICE, Browser, Reply
from .crowd import seed, signed_in
from .servers import Site

_LIST = (
    "import json; from quizzes.models import Attempt;"
    "print(json.dumps(list(Attempt.objects.values_list('key', 'answer', 'mode', 'withheld'))))"
)
_PAUSE = 0.2  # seconds between two looks at a test or a round, which have only so many hands


@dataclass
class Outcome:
    acknowledged: list[tuple[str, str]] = field(default_factory=list)  # each ticket's key, and its answer
    stored: list[tuple[str, str]] = field(default_factory=list)
    modes: Counter[str] = field(default_factory=Counter)
    withheld: int = 0  # answers whose verdicts were still held back when all was over
    resent: int = 0  # answers that had to be sent more than once
    rebuild: str = ""

    @property
    def sound(self) -> bool:
        whole = bool(self.acknowledged) and sorted(self.acknowledged) == sorted(self.stored)
        return whole and not self.withheld and "0 verdicts and the progress of 0 learners" in self.rebuild


@dataclass
class _Lesson:
    """A class with a test open and a live round running, and guests who practise beside it."""

    site: Site
    outcome: Outcome = field(default_factory=Outcome)
    over: threading.Event = field(default_factory=threading.Event)
    answered: set[str] = field(default_factory=set)  # the places that have acknowledged an answer

    def open(self) -> None:
        room = seed(self.site, "classroom(1, 0)")
        self.teacher = signed_in(self.site.port, room["teacher"])
        self.class_url = room["url"]
        self.code = self.teacher.fetch(room["url"]).values("data-join-code")[0]
        due = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
        test = self.teacher.submit(f"{room['url']}homework/new/", kind="test", skills="mixed", number="100", due=due)
        self.report = test.headers["Location"]
        self.projector = self.teacher.submit(f"{room['url']}live/new/", skills="mixed").headers["Location"]

    def learners(self, number: int) -> list[tuple[Browser, str]]:
        """By turns they practise, sit the test and play the round."""
        places = islice(cycle([PRACTICE, f"/homework/{self.report.split('/')[-2]}/", "/live/"]), number)
        learners = [(Browser(self.site.port), place) for place in places]
        for index, (browser, place) in enumerate(learners):
            if place != PRACTICE:
                browser.submit(f"/join/{self.code}/", name=f"Pupil {index}", username=f"p{index}", password=PASSWORD)
        return learners

    def answer(self, browser: Browser, place: str) -> None:
        rng = random.Random(place)
        while not self.over.wait(0 if place == PRACTICE else _PAUSE):
            page, _ = _insist(partial(browser.fetch, place))
            if 'name="ticket"' not in page.text:
                continue
            answer = str(rng.randrange(4))
            reply, tries = _insist(partial(browser.answer, page.ticket, answer, place))
            if "data-late" not in reply.text:
                self.outcome.acknowledged.append((_key(page.ticket), answer))
                self.outcome.resent += tries > 1
                self.answered.add(place)

    def teach(self) -> None:
        for step in cycle(["ask", "reveal"]):
            _insist(partial(self.teacher.fetch, self.projector, {"step": step}, {"HX-Request": "true"}))
            if self.over.wait(3 * _PAUSE if step == "ask" else _PAUSE):
                return

    def close(self) -> None:
        self.teacher.connection.close()
        ended = self.teacher.fetch(self.projector, {"step": "end"})
        released = self.teacher.submit(f"{self.report}release/")
        assert ended.status == released.status == 302, (ended.status, released.status)
        self.teacher.fetch(f"{self.class_url}attempts.csv")  # verdicts that are due are let in when progress is read


def kill_under_load(site: Site, kills: int, learners: int = 9) -> Outcome:
    lesson, rng = _Lesson(site), random.Random(1)
    with site, ThreadPoolExecutor(learners + 1) as pool:
        lesson.open()
        running = [pool.submit(lesson.answer, *learner) for learner in lesson.learners(learners)]
        running.append(pool.submit(lesson.teach))
        try:
            deadline = time.monotonic() + 60
            while len(lesson.answered) < 3 and time.monotonic() < deadline:  # so that the kills meet all three at work
                time.sleep(0.1)
            for _ in range(kills):
                time.sleep(rng.uniform(0.6, 1.4))
                site.kill()
                site.start()
        finally:
            lesson.over.set()
        for person in running:
            person.result()
        lesson.close()
    outcome, rows = lesson.outcome, json.loads(site.manage("shell", "-v0", "-c", _LIST).stdout)
    outcome.stored = [(key, answer) for key, answer, _, _ in rows]
    outcome.modes = Counter(mode for _, _, mode, _ in rows)
    outcome.withheld = sum(withheld for *_, withheld in rows)
    outcome.rebuild = site.manage("rebuild", "--dry-run").stdout.strip()
    return outcome


def _insist(request: Callable[[], Reply]) -> tuple[Reply, int]:
    for tries in range(1, 1200):
        try:
            reply = request()
        except LOST:
            time.sleep(0.1)
            continue
        if reply.status != 503:
            assert reply.status == 200, reply.text
            return reply, tries
    raise TimeoutError("The server did not come back.")


def _key(ticket: str) -> str:
    return str(json.loads(base64.urlsafe_b64decode(ticket.partition(":")[0] + "=="))[4])
