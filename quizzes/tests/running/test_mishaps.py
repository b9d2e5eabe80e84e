"""Things that happen to a site's files, and requests that no browser sends."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from scripts.load.browser import PRACTICE, Browser
from scripts.load.servers import Site

from .test_serve import change, one_line_refusal


def ruin(database):
    for part in database.parent.glob(f"{database.name}*"):
        if not part.name.endswith("-shm"):
            with part.open("r+b") as file:
                file.write(b"ruined" * 20_000)


def delete_all(database):
    for part in database.parent.glob(f"{database.name}*"):
        part.unlink()


def move(database):
    database.rename(database.with_name("elsewhere"))


@pytest.mark.parametrize("mishap", [ruin, delete_all, move, os.unlink])
def test_a_ruined_or_missing_database_is_restored_only_once_the_site_is_stopped(data, tmp_path, mishap):
    with Site(data) as site:
        (browser := Browser(site.port)).play(2)
        site.manage("backup", tmp_path / "copy")
        mishap(data / "dorasite.sqlite3")
        assert "Stop the site" in one_line_refusal(site.manage("restore", tmp_path / "copy", check=False))
    site.manage("restore", tmp_path / "copy")
    browser.connection.close()
    with site:
        browser.play(1)
        assert browser.stored() == 3


def test_no_answer_is_acknowledged_while_the_database_is_moved_away(data):
    database, elsewhere = data / "dorasite.sqlite3", data / "elsewhere"
    with Site(data) as site:
        (browser := Browser(site.port)).play(5)
        ticket = browser.ask().ticket
        move(database)
        assert {browser.answer(ticket).status for _ in range(8)} == {503}
        assert browser.fetch("/healthz").status == 503
        assert "moved, deleted or replaced" in site.log.read_text()
        assert not database.exists()
        assert change(shutil.copy(elsewhere, data / "copy"), "SELECT count(*) FROM quizzes_attempt") == [(5,)]
        elsewhere.rename(database)
        assert browser.answer(ticket).status == 200
        assert browser.stored() == 6


def test_the_answers_in_a_deleted_log_are_saved_and_no_more_are_taken(data):
    with Site(data) as site:
        (browser := Browser(site.port)).play(5)
        ticket = browser.ask().ticket
        (data / "dorasite.sqlite3-wal").unlink()
        assert {browser.answer(ticket).status for _ in range(8)} == {503}
    browser.connection.close()
    with site:
        assert browser.stored() == 5


def test_a_database_that_was_read_only_at_start_takes_answers_once_it_is_writable(data):
    Site(data).manage("migrate")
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
        assert [path.stat().st_mode & 0o077 for path in private] == [0] * 4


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


def test_text_that_cannot_be_read_or_stored_is_never_a_server_error(either_site):
    def multipart(header):
        return f"--b\r\nContent-Disposition: form-data; {header}\r\n\r\n+2AA-\r\n--b--\r\n".encode()

    with either_site as site:
        browser = Browser(site.port)
        browser.fetch(PRACTICE)
        token = {"X-CSRFToken": browser.cookies["csrftoken"]}
        for charset in ("=utf-7", "=hex", "=idna", "=unicode_escape", "=utf-16", "*=hex''%41", "*=utf-8''%00"):
            for kind in ("application/x-www-form-urlencoded", "multipart/form-data; boundary=b"):
                headers = token | {"Content-Type": f"{kind}; charset{charset}"}
                assert browser.send("/explain/?hand=%2B2AA-", None, headers).status == 400, charset
                assert browser.send("/accounts/login/", multipart('name="username"'), headers).status == 400, charset
        headers = token | {"Content-Type": "multipart/form-data; boundary=b"}
        for header in ("name*=hex''%41", "name=a; filename*=nonsense''%41", "name=a; filename*=utf-7''%2B2AA-"):
            assert browser.send("/games/", multipart(header), headers).status < 500, header
        for path in ("/join/%00/", "/card/%00/", "/learn/%00/", "/accounts/reset/1/%00/", "/practice/?rules=%00"):
            assert browser.fetch(path).status < 500, path
        for name in ("sessionid", "guest", "messages", "csrftoken", "django_language"):
            assert browser.fetch("/progress/", headers={"Cookie": f'{name}="abcdefgh\\000ijkl"'}).status == 200, name
        assert "Traceback" not in site.log.read_text()
