"""Trials of practice: alone, in a crowd, beside exports, and on a server that keeps being killed."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from statistics import median
from urllib.request import Request, urlopen

from .crowd import bystander, milliseconds, practise, seed, signed_in
from .kills import kill_under_load
from .servers import Site, free_port, nginx

ANSWERS = 1000
ROOM, PUBLIC = 150, 450  # learners
STALLED = 20  # connections
SECONDS = 50  # for which a crowd is timed


def answers(site: Site) -> str:
    """One learner, one request at a time, taking turns with the floor so that both meet the same machine."""
    floor = replace(site, port=free_port(), settings={**site.settings, "DJANGO_SETTINGS_MODULE": "scripts.load.floor"})
    with site, floor:
        person, other = seed(site, "learners(2)")
        browser, bare = signed_in(site.port, person), signed_in(floor.port, other)
        browser.play(100)
        bare.cookies["csrftoken"] = browser.cookies["csrftoken"]
        floors, ours = [], []
        for turn in range(ANSWERS):
            floors.append(milliseconds(bare.fetch("/floor/", {"answer": "1", "learner": other["learner"]})))
            ours.append(milliseconds(browser.answer(browser.ask().ticket, str(turn % 4))))
    answer, least = median(ours), median(floors)
    return f"an answer takes {answer:.1f} ms at the median, {answer / least:.2f} x the floor of {least:.1f} ms"


def room(site: Site) -> str:
    """`serve` alone, beside connections that stop half way through a request."""
    with site, ExitStack() as stalled:
        people = seed(site, f"learners({ROOM}, answers=20)")
        for number in range(STALLED):
            connection = stalled.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            connection.sendall(b"POST /practice/ HTTP/1.1\r\n")
            if number % 2:
                connection.sendall(b"Content-Length: 900\r\n\r\nticket=")
        load = practise([signed_in(site.port, person) for person in people], SECONDS)
    return f"{ROOM} learners beside {STALLED} stalled connections: {load}"


def public(site: Site) -> str:
    """Over HTTPS through nginx, so that `serve` runs gunicorn."""
    port = free_port()
    site.settings = {**site.settings, "DORASITE_URL": f"https://localhost:{port}", "DORASITE_PROXIES": "127.0.0.1"}
    with site, nginx(site.data, port, site) as certificate:
        people = seed(site, f"learners({PUBLIC}, answers=20)")
        load = practise([signed_in(port, person, certificate) for person in people], SECONDS)
    return f"{PUBLIC} learners behind nginx: {load}"


def six_exports(site: Site) -> str:
    def export(_: int) -> int:
        url = f"http://127.0.0.1:{site.port}{seeded['url']}attempts.csv"
        cookie = f"sessionid={seeded['teacher']['session']}"
        with urlopen(Request(url, headers={"Cookie": cookie}), timeout=600) as file:
            return sum(1 for _ in file) - 1

    with site, ThreadPoolExecutor(6) as pool:
        seeded = seed(site, "classroom(40, answers=500)")
        with bystander(site) as load:
            started = time.perf_counter()
            rows = sum(pool.map(export, range(6)))
            seconds = time.perf_counter() - started
    return f"six exports at once, {rows:,} attempts in {seconds:.0f} s. Meanwhile a learner: {load}"


def kills(site: Site) -> str:
    outcome = kill_under_load(site, kills=100)
    counts = f"{len(outcome.acknowledged)} acknowledged ({outcome.resent} sent again), {len(outcome.stored)} stored"
    counts += f" ({', '.join(f'{number} {mode}' for mode, number in outcome.modes.items())})"
    return f"100 kills: {counts}; {'each exactly once' if outcome.sound else 'FAILED'}. {outcome.rebuild}"
