import os
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dorasite.middleware import LARGEST_REQUEST
from scripts.load.browser import Browser
from scripts.load.servers import Site


def one_line_refusal(done):
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def test_the_secret_key_and_the_answers_outlive_a_restart(data):
    with Site(data) as site:
        browser = Browser(site.port)
        browser.sign_up("learner")
        browser.play(2)
        ticket = browser.ask().ticket
        assert f"running at http://127.0.0.1:{site.port}/" in site.log.read_text()
        assert "DEBUG" not in browser.fetch("/no-such-page").text
    browser.connection.close()
    with site:
        assert browser.answer(ticket).status == 200
        assert browser.stored() == 3
    assert (data / "secret-key").stat().st_mode & 0o077 == 0


def test_a_busy_port_gets_one_clear_line(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Site(data).manage("serve", "--port", taken.getsockname()[1], check=False)
    assert "already in use" in one_line_refusal(done)


def test_a_second_site_cannot_share_the_port_of_the_first(data, tmp_path):
    with Site(data) as site:
        done = Site(tmp_path / "other").manage("serve", "--port", site.port, check=False)
    assert "already in use" in one_line_refusal(done)


EITHER_SERVER = pytest.mark.parametrize("proxies", ["", "127.0.0.1"], ids=["waitress", "gunicorn"])


@EITHER_SERVER
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_goes_on_serving_once_the_first_process_has_ended(data, proxies, stop):
    under = ["env", "--default-signal=INT"] if sys.platform == "linux" else []
    with Site(data, {"DORASITE_PROXIES": proxies}, under=under) as site:
        phones = [Browser(site.port) for _ in range(20)]
        tiles = {tuple(phone.ask().values("data-tile")) for phone in phones}
        assert len(tiles) == len(phones)
        site.process.send_signal(stop)
        site.process.wait(30)
        assert {phone.connection.sock.recv(1) for phone in phones} == {b""}
        assert "Traceback" not in site.log.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_behind_a_proxy_there_is_a_worker_for_each_core_and_a_killed_one_is_replaced(either_site):
    def workers_without(gone):
        deadline = time.monotonic() + 30
        while len(workers := set(site.pids[1:]) - gone) != len(os.sched_getaffinity(0)):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return workers

    with Site(either_site.data, {**either_site.settings, "DORASITE_PROXIES": "127.0.0.1"}) as site:
        for worker in (first := workers_without(set())):
            os.kill(worker, signal.SIGKILL)
        workers_without(first)
        (browser := Browser(site.port)).play(2)
        assert browser.stored() == 2


@EITHER_SERVER
def test_an_upload_over_the_limit_is_refused_in_the_visitors_language(data, proxies):
    headers = {"Content-Type": "multipart/form-data; boundary=b", "Accept-Language": "ja"}
    with Site(data, {"DORASITE_PROXIES": proxies}) as site:
        reply = Browser(site.port).send("/games/", b"x" * (LARGEST_REQUEST + 1), headers)
    assert (reply.status, "大きすぎる" in reply.text) == (413, True)


def test_importing_the_application_starts_no_thread(data):
    count = "import threading, dorasite.wsgi; print(threading.active_count())"
    assert Site(data).manage("shell", "-v0", "-c", count).stdout == "1\n"


def test_an_unwritable_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    done = Site(tmp_path).manage("serve", "--data", tmp_path / "file" / "data", check=False)
    assert "Cannot write to the data folder" in one_line_refusal(done)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DORASITE_DEBUG", "perhaps"),
        ("DORASITE_URL", "dora.example.org"),
        ("DORASITE_URL", "http://[x"),
        ("DORASITE_MAIL", "smtp://[x"),
        ("DORASITE_PROXIES", "nginx"),
        ("DORASITE_MAIL", "mail.example.org"),
        ("DATABASE_URL", "mysql://localhost/dora"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, name, value):
    assert name in one_line_refusal(Site(tmp_path, {name: value}).manage("check", check=False))


def test_a_command_says_in_one_line_that_there_is_no_database_yet(tmp_path):
    site = Site(tmp_path / "new", {"DORASITE_SECRET_KEY": "given"})
    assert "Run `migrate` first" in one_line_refusal(site.manage("rebuild", check=False))
    assert "no database" in one_line_refusal(site.manage("backup", check=False))


def change(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def test_a_database_from_a_newer_release_is_refused(data):
    change(data / "dorasite.sqlite3", "INSERT INTO django_migrations VALUES (999, 'quizzes', '9999_later', '2030')")
    assert "newer release" in one_line_refusal(Site(data).manage("serve", "--port", 0, check=False))


def test_a_damaged_database_gets_one_clear_line(tmp_path):
    (tmp_path / "dorasite.sqlite3").write_text("not a database" * 100)
    assert "Cannot use the database" in one_line_refusal(Site(tmp_path).manage("serve", "--port", 0, check=False))


def test_the_database_is_backed_up_before_it_is_migrated(data):
    Site(data).manage("migrate", "admin", "zero")
    with Site(data) as site:
        assert Browser(site.port).sign_up("learner").status == 302
    (copy,) = (data / "backups").iterdir()
    assert change(copy, "SELECT name FROM sqlite_master WHERE name = 'django_admin_log'") == []
    with Site(data):
        assert len(list((data / "backups").iterdir())) == 1


def test_backup_and_restore_work_while_the_site_runs(data, tmp_path):
    with Site(data) as site:
        browser = Browser(site.port)
        browser.play(3)
        site.manage("backup", tmp_path / "copy")
        assert "already exists" in one_line_refusal(site.manage("backup", tmp_path / "copy", check=False))
        browser.play(2)
        assert site.manage("backup", f"{tmp_path}/nightly/").stdout.startswith(f"{tmp_path}/nightly/2")
        site.manage("restore", tmp_path / "copy")
        assert browser.stored() == 3
        browser.play(1)
        assert browser.stored() == 4
        (replaced,) = (data / "backups").iterdir()
        assert change(replaced, "SELECT count(*) FROM quizzes_attempt") == [(5,)]

        (tmp_path / "cut").write_bytes((tmp_path / "copy").read_bytes()[:30_000])
        assert "damaged" in one_line_refusal(site.manage("restore", tmp_path / "cut", check=False))
        assert browser.stored() == 4


def test_every_answer_taken_during_a_restore_is_in_one_database_or_the_other(data, tmp_path):
    with Site(data) as site, ThreadPoolExecutor(1) as pool:
        browser, taken = Browser(site.port), 0
        site.manage("backup", tmp_path / "copy")
        restoring = pool.submit(site.manage, "restore", tmp_path / "copy")
        while not restoring.done():
            taken += browser.answer(browser.ask().ticket).status == 200
        restoring.result()
    databases = [data / "dorasite.sqlite3", *data.glob("backups/*")]
    assert sum(change(each, "SELECT count(*) FROM quizzes_attempt")[0][0] for each in databases) == taken > 0


def test_a_backup_restores_over_a_ruined_database(data, tmp_path):
    with Site(data) as site:
        (browser := Browser(site.port)).play(2)
        site.manage("backup", tmp_path / "copy")
    for part in data.glob("dorasite.sqlite3*"):
        part.write_text("ruined" * 1000)
    site.manage("restore", tmp_path / "copy")
    browser.connection.close()
    with site:
        assert browser.stored() == 2
