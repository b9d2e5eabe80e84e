import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scripts.load.browser import PRACTICE, Browser
from scripts.load.kills import kill_under_load
from scripts.load.servers import Site


def test_every_acknowledged_answer_survives_sigkill_exactly_once(either_site):
    outcome = kill_under_load(either_site, kills=4, learners=6)
    assert sorted(outcome.stored) == sorted(outcome.acknowledged)
    assert outcome.modes.keys() == {"mixed", "test", "live"}
    assert outcome.sound, outcome.rebuild


def twin(browser, port):
    other = Browser(port)
    other.cookies = dict(browser.cookies)
    return other


def test_two_servers_on_one_database_behave_as_one(either_site):
    with either_site as first, Site(first.data, first.settings) as second:
        guest = Browser(first.port)
        tickets = [guest.ask().ticket for _ in range(6)]
        sends = [(twin(guest, site.port), t, str(n)) for t in tickets for n, site in enumerate([first, second] * 2)]
        with ThreadPoolExecutor(12) as pool:
            replies = list(pool.map(lambda send: send[0].answer(*send[1:]), sends))
        assert {reply.status for reply in replies} == {200}
        for start in range(0, len(replies), 4):
            assert len({reply.values("data-verdict")[0] for reply in replies[start : start + 4]}) == 1
        guest.sign_up("learner")
        assert twin(guest, second.port).stored() == 6
        assert "0 verdicts and the progress of 0 learners" in first.manage("rebuild", "--dry-run").stdout

        for site in [first, second] * 3:
            assert Browser(site.port).sign_in("learner", "wrong").status == 200
        assert Browser(first.port).sign_in("learner").status == 429


def assert_the_puzzle_is_kept(browser, ticket, health):
    reply = browser.fetch("/healthz")
    assert (reply.status, reply.text) == (503, f"database {health}\n")
    notice = browser.answer(ticket)
    assert (notice.status, "cannot reach its database" in notice.text) == (503, True)
    assert browser.fetch(PRACTICE, {"ticket": ticket, "answer": "1"}).ticket == ticket


def assert_it_recovers(browser, ticket):
    deadline = time.monotonic() + 60
    while browser.fetch("/healthz").status != 200:
        assert time.monotonic() < deadline
    assert browser.answer(ticket).values("data-verdict")
    assert browser.stored() == 2


def mid_puzzle(site):
    browser = Browser(site.port)
    browser.sign_up("learner")
    browser.play(1)
    return browser, browser.ask().ticket


def test_a_locked_database(data):
    with Site(data) as site, closing(sqlite3.connect(data / "dorasite.sqlite3")) as other:
        browser, ticket = mid_puzzle(site)
        other.execute("BEGIN IMMEDIATE")
        assert_the_puzzle_is_kept(browser, ticket, "locked")
        other.rollback()
        assert_it_recovers(browser, ticket)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size, which takes Linux")
def test_a_full_disk(data):
    import resource

    with Site(data) as site:
        browser, ticket = mid_puzzle(site)
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        for pid in site.pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (1000, usual[1]))
        assert_the_puzzle_is_kept(browser, ticket, "full or unwritable")
        for pid in site.pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
        assert_it_recovers(browser, ticket)


def test_a_database_that_is_down(data, postgres):
    with Site(data, {"DATABASE_URL": postgres.new_database()}) as site:
        browser, ticket = mid_puzzle(site)
        postgres.stop()
        try:
            assert_the_puzzle_is_kept(browser, ticket, "down")
        finally:
            postgres.start()
        assert_it_recovers(browser, ticket)
