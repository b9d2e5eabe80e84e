"""Trials of practice, signing in and starting."""

import socket
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from statistics import median

from .browser import PASSWORD, PRACTICE, Browser
from .crowd import milliseconds, practise, seed, signed_in
from .kills import kill_under_load
from .servers import ROOT, Site, free_port, nginx

ROOMS = (300, 450, 600)
P99_TARGET = 150


def answers(site: Site) -> Iterator[str]:
    """One learner, one request at a time, taking turns with the floor so that both meet the same machine."""
    floor = replace(site, port=free_port(), settings={**site.settings, "DJANGO_SETTINGS_MODULE": "scripts.load.floor"})
    with site, floor:
        (person,), (other,) = seed(site, "learners(1)"), seed(floor, "learners(1)")
        browser, bare = signed_in(site.port, person), signed_in(floor.port, other)
        browser.play(100)
        bare.cookies["csrftoken"] = browser.cookies["csrftoken"]
        times: dict[str, list[float]] = {"floor": [], "answer": [], "next puzzle": [], "whole practice page": []}
        for turn in range(1000):
            times["floor"].append(milliseconds(bare.fetch("/floor/", {"answer": "1", "learner": other["learner"]})))
            times["next puzzle"].append(milliseconds(question := browser.ask()))
            times["answer"].append(milliseconds(browser.answer(question.ticket, str(turn % 4))))
            times["whole practice page"].append(milliseconds(browser.fetch(PRACTICE)))
    for name, taken in times.items():
        yield f"{name}: {median(taken):.2f} ms at the median, {median(taken) / median(times['floor']):.2f} x the floor"


def room(site: Site) -> Iterator[str]:
    """A minute of practice at each size, beside 20 connections that stop half way through a request."""
    with site.built():
        people = seed(site, f"learners({max(ROOMS)}, answers=20)")
        for size in ROOMS:
            yield _room(site, people[:size])


def _room(site: Site, people: list[dict[str, str]]) -> str:
    with ExitStack() as stalled:
        for number in range(20):
            connection = stalled.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            connection.sendall(b"POST /practice/ HTTP/1.1\r\n")
            if number % 2:
                connection.sendall(b"Content-Length: 900\r\n\r\nticket=")
        before = site.cpu_seconds()
        load = practise([signed_in(site.port, person) for person in people], lambda seconds: seconds < 50)
        cpu = (site.cpu_seconds() - before) * 1000 / (len(load.times) + len(people))
        return f"{len(people)} learners: {load}; {cpu:.1f} ms of CPU a request, at most {site.megabytes():.0f} MB"


def capacity(site: Site) -> Iterator[str]:
    """More and more learners, over HTTPS through nginx, until p99 passes its target."""
    port = free_port()
    public = {"DORASITE_URL": f"https://localhost:{port}", "DORASITE_PROXIES": "127.0.0.1"}
    served = Site(site.data, {**site.settings, **public})
    with served, nginx(site.data, port, served) as certificate:
        people = seed(served, "learners(1800)")
        for number in range(300, len(people) + 1, 150):
            browsers = [signed_in(port, person, certificate) for person in people[:number]]
            load = practise(browsers, lambda seconds: seconds < 25)
            yield f"{number} learners: {load}"
            if load.errors or load.p99 > P99_TARGET:
                break


def sign_ins(site: Site) -> Iterator[str]:
    def sign_in(browser: Browser, person: dict[str, str]) -> int:
        return browser.fetch("/accounts/login/", {"username": person["username"], "password": PASSWORD}).status

    with site, ThreadPoolExecutor(30) as pool:
        people, runs = seed(site, "learners(30)"), []
        for _ in range(5):
            browsers = [Browser(site.port) for _ in people]
            for browser in browsers:
                browser.fetch("/accounts/login/")
            started = time.perf_counter()
            assert set(pool.map(sign_in, browsers, people)) == {302}
            runs.append(time.perf_counter() - started)
    yield f"30 sign-ins at once: {median(runs):.2f} s at the median of five, {max(runs):.2f} s at worst"


def start(site: Site) -> Iterator[str]:
    def first_page() -> float:
        started = time.perf_counter()
        command = [str(ROOT / "scripts" / "start"), "--port", str(site.port)]
        with subprocess.Popen(command, env=site.environment, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                server.stdout.readline()
                milliseconds(Browser(site.port).fetch("/"))
                return time.perf_counter() - started
            finally:
                server.terminate()

    yield f"first page from a new data folder: {first_page():.1f} s"
    yield f"first page after that: {median(first_page() for _ in range(5)):.1f} s at the median of five"


def kills(site: Site) -> Iterator[str]:
    outcome = kill_under_load(site, kills=100)
    counts = f"{len(outcome.acknowledged)} acknowledged ({outcome.resent} sent again), {len(outcome.stored)} stored"
    counts += f" ({', '.join(f'{number} {mode}' for mode, number in outcome.modes.items())})"
    yield f"100 kills: {counts}; {'each exactly once' if outcome.sound else 'FAILED'}. {outcome.rebuild}"
