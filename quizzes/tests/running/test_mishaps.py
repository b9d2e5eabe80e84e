"""Things that happen to a site's files, and requests that no browser sends."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from scripts.load.browser import PRACTICE, Browser
from scripts.load.servers import Site

from .test_serve import change, one_line_refusal


def ruin(database):
    with database.open("r+b") as file:
        file.write(b"ruined" * 20_000)


def move(database):
    database.rename(database.with_name("elsewhere"))


@pytest.mark.parametrize("mishap", [ruin, move, os.unlink])
def test_a_ruined_or_missing_database_takes_no_answer_until_it_is_restored(data, tmp_path, mishap):
    with Site(data) as site:
        (browser := Browser(site.port)).play(2)
        ticket = browser.ask().ticket
        site.manage("backup", tmp_path / "copy")
        mishap(data / "dorasite.sqlite3")
        assert browser.answer(ticket).status == 503
        site.manage("restore", tmp_path / "copy")
        assert browser.answer(ticket).status == 200
    assert change(data / "dorasite.sqlite3", "SELECT count(*) FROM quizzes_attempt") == [(3,)]
    assert [kept.read_bytes()[:6] for kept in data.glob("backups/*")] == [b"ruined"] * (mishap is ruin)


def test_no_answer_is_acknowledged_while_the_database_is_moved_away(data):
    database, elsewhere = data / "dorasite.sqlite3", data / "elsewhere"
    with Site(data) as site:
        (browser := Browser(site.port)).play(5)
        ticket = browser.ask().ticket
        move(database)
        assert {browser.answer(ticket).status for _ in range(8)} == {503}
        assert browser.fetch("/healthz").status == 503
        assert change(shutil.copy(elsewhere, data / "copy"), "SELECT count(*) FROM quizzes_attempt") == [(5,)]
        elsewhere.replace(database)
        assert browser.answer(ticket).status == 200
        assert browser.stored() == 6


def test_a_database_with_a_write_ahead_log_keeps_what_is_in_it_and_gets_a_rollback_journal(data, tmp_path):
    with closing(sqlite3.connect(data / "dorasite.sqlite3")) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE late (id); INSERT INTO late VALUES (7)")
        killed = shutil.copytree(data, tmp_path / "killed")
    assert (killed / "dorasite.sqlite3-wal").stat().st_size
    with Site(killed) as site:
        Browser(site.port).play(1)
    assert [path.name for path in killed.glob("dorasite.sqlite3*")] == ["dorasite.sqlite3"]
    assert change(killed / "dorasite.sqlite3", "SELECT * FROM late, pragma_journal_mode") == [(7, "delete")]


def test_a_database_that_was_read_only_at_start_takes_answers_once_it_is_writable(data):
    (data / "dorasite.sqlite3").chmod(0o444)
    without_roots_rights = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Site(data, under=without_roots_rights) as site:
        ticket = (browser := Browser(site.port)).ask().ticket
        assert {browser.answer(ticket).status for _ in range(6)} == {503}
        assert browser.fetch("/healthz").text == "database full or unwritable\n"
        (data / "dorasite.sqlite3").chmod(0o644)
        assert browser.fetch("/healthz").text == "ok\n"
        browser.play(4)
        assert browser.stored() == 4


def test_the_database_is_private_in_a_folder_that_is_not(data):
    for path in [data, *data.glob("dorasite.sqlite3*")]:
        path.chmod(0o755)
    with Site(data) as site:
        Browser(site.port).play(1)
        site.manage("backup")
        private = [*data.glob("dorasite.sqlite3*"), *data.glob("backups/*")]
        assert [path.stat().st_mode & 0o077 for path in private] == [0] * 2


@pytest.mark.parametrize("lose", [os.unlink, lambda path: path.write_text("\n")], ids=["missing", "empty"])
def test_a_lost_secret_key_is_reported_at_start_and_can_be_put_back(data, lose):
    key = (data / "secret-key").read_text()
    with Site(data) as site:
        (learner := Browser(site.port)).sign_up("learner")
        learner.play(1)
        assert "secret key" not in site.log.read_text()
    lose(data / "secret-key")
    with site:
        assert "secret-key was missing or empty" in site.log.read_text()
        Browser(site.port).play(1)
    site.log.unlink()
    with site:
        assert "last used with another secret key" in site.log.read_text()
    (data / "secret-key").write_text(key)
    learner.connection.close()
    with site:
        assert learner.stored() == 1


def test_a_secret_key_that_cannot_be_read_gets_one_clear_line(data):
    (data / "secret-key").write_bytes(b"\xff\xfe")
    assert "Cannot read the secret key" in one_line_refusal(Site(data).manage("serve", "--port", 0, check=False))


def test_servers_that_start_together_on_a_new_folder_all_serve(either_site, tmp_path):
    sites = [Site(tmp_path / "new", either_site.settings) for _ in range(3)]
    with ExitStack() as running, ThreadPoolExecutor(3) as pool:
        list(pool.map(running.enter_context, sites))
        guest = Browser(sites[0].port)
        for site in sites:
            ticket, other = guest.ask().ticket, Browser(site.port)
            other.cookies = guest.cookies
            assert other.answer(ticket).status == 200
            assert "secret key" not in site.log.read_text()
        assert guest.stored() == 3


def test_text_that_cannot_be_read_or_stored_is_refused_and_harms_nothing(either_site):
    def multipart(header):
        return f"--b\r\nContent-Disposition: form-data; {header}\r\n\r\n+2AA-\r\n--b--\r\n".encode()

    with either_site as site:
        browser = Browser(site.port)
        browser.fetch(PRACTICE)
        token = {"X-CSRFToken": browser.cookies["csrftoken"]}
        for charset in ("=utf-7", "=hex", "=idna", "=unicode_escape", "=utf-16", "*=hex''%41", "*=utf-8''%00"):
            for kind in ("application/x-www-form-urlencoded", "multipart/form-data; boundary=b"):
                headers = token | {"Content-Type": f"{kind}; charset{charset}"}
                assert browser.send("/explain/?hand=%2B2AA-", None, headers).status >= 400, charset
                assert browser.send("/accounts/login/", multipart('name="username"'), headers).status >= 400, charset
        for path in ("/join/%00/", "/card/%00/", "/learn/%00/", "/accounts/reset/1/%00/", "/practice/?rules=%00"):
            assert browser.fetch(path).status < 500, path
        for name in ("sessionid", "guest", "messages", "csrftoken", "django_language"):
            assert browser.fetch("/progress/", headers={"Cookie": f'{name}="abcdefgh\\000ijkl"'}).status < 500, name
        browser.play(1)
        assert browser.stored() == 1
