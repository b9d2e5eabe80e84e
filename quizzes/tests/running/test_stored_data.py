"""What a release stored opens whole: after an upgrade, after a move to PostgreSQL, and after a restore there."""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from scripts.keep_release import FOLDER, SETTINGS
from scripts.load.browser import Browser
from scripts.load.crowd import signed_in
from scripts.load.servers import Site, find_program

from .test_serve import change

RELEASES = sorted(path.stem for path in FOLDER.glob("*.json"))
EVERY_ROW = (
    "from django.apps import apps\n"
    "for model in apps.get_models(include_auto_created=True):\n"
    "    for row in model._base_manager.order_by('pk').values(): print(json.dumps(row, default=str, sort_keys=True))"
)


def unpack_database(release, data):
    for part in data.glob("dorasite.sqlite3*"):
        part.unlink()
    (data / "dorasite.sqlite3").write_bytes(gzip.decompress((FOLDER / f"{release}.sqlite3.gz").read_bytes()))


def unpack(release, data):
    unpack_database(release, data)
    return json.loads((FOLDER / f"{release}.json").read_text())


def assert_whole(site, facts):
    people = {name: Browser(site.port) for name in ("learner", "teacher")}
    for name, browser in people.items():
        assert browser.sign_in(name, facts["password"]).status == 302
        for url, text in facts["pages"][name].items():
            assert text in browser.fetch(url).text, url
    learner = people["learner"]
    for pk, (answer, right) in facts["attempts"].items():
        page = learner.fetch(f"/progress/attempts/{pk}/")
        assert page.values("data-answer") + page.values("data-verdict") == [answer, "right" if right else "wrong"]
    assert learner.stored() == len(facts["attempts"])
    assert learner.fetch("/progress/").values("data-habit") == facts["habits"] != []
    assert sorted(people["teacher"].fetch(facts["class"]["url"]).values("data-learner")) == facts["class"]["learners"]
    (guest := Browser(site.port)).cookies["guest"] = facts["guest"]["cookie"]
    guest.play(1)
    assert guest.stored() == facts["guest"]["attempts"] + 1
    assert "0 verdicts" in site.manage("rebuild", "--dry-run").stdout


def attempts_in(data):
    with closing(sqlite3.connect(data / "dorasite.sqlite3")) as database:
        return database.execute("SELECT id, key, shown, answer, at FROM quizzes_attempt ORDER BY id").fetchall()


def earned_in(data):
    """For each account: the score, answers and mastery of each skill, which give its level."""
    with closing(sqlite3.connect(data / "dorasite.sqlite3")) as database:
        rows = database.execute("SELECT id, stored_estimates FROM quizzes_learner WHERE guest IS NULL").fetchall()
    return {(pk, skill): row[:4] for pk, stored in rows for skill, row in json.loads(stored).get("skills", {}).items()}


@pytest.mark.parametrize("release", RELEASES)
def test_no_level_changes_through_an_upgrade_or_a_rebuild_after_it(release, data):
    unpack(release, data)
    before, site = earned_in(data), Site(data, SETTINGS)
    for command in ("migrate", "rebuild"):
        assert site.manage(command).returncode == 0
        assert earned_in(data) == before != {}


@pytest.mark.parametrize("release", RELEASES)
def test_every_releases_database_opens_whole(release, data):
    facts, before = unpack(release, data), attempts_in(data)
    with Site(data, SETTINGS) as site:
        assert_whole(site, facts)
    assert attempts_in(data)[:-1] == before


@pytest.mark.parametrize("release", RELEASES)
def test_everybody_stays_signed_in_through_an_upgrade(release, data):
    unpack(release, data)
    keys = change(
        data / "dorasite.sqlite3", "UPDATE django_session SET expire_date = '2999-01-01' RETURNING session_key"
    )
    with Site(data, SETTINGS) as site:
        pages = [signed_in(site.port, {"session": key}).fetch("/sets/") for (key,) in keys]
    assert [page.status for page in pages] == [200] * max(2, len(keys))


def test_an_upgrade_leaves_no_stored_reply_in_the_database_or_in_its_backup(data):
    unpack("1.1.0", data)
    with closing(sqlite3.connect(data / "dorasite.sqlite3", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        for page in ("kept", "expired"):
            database.execute(
                "INSERT INTO quizzes_submission (page, forms, reply, sent) VALUES (?, '[]', ?, '2026-01-01')",
                (page, json.dumps({"text": "a recovery code " * 1000})),
            )
        database.execute("DELETE FROM quizzes_submission WHERE page = 'expired'")
    before = attempts_in(data)
    with Site(data, SETTINGS):
        (backup,) = data.glob("backups/*")
    for file in (backup, data / "dorasite.sqlite3"):
        assert file.read_bytes().count(b"a recovery code") == 0, file.name
    assert change(backup, "SELECT count(*) FROM quizzes_submission") == [(0,)]  # 1.1.0 needs the table, to go back
    assert change(backup, "SELECT id, key, shown, answer, at FROM quizzes_attempt ORDER BY id") == before


def rows(site):
    return site.manage("shell", "-v0", "-c", f"import json\n{EVERY_ROW}").stdout.splitlines()


def test_a_site_moves_to_postgresql_and_is_backed_up_and_restored_there(data, postgres, tmp_path):
    facts, old = unpack(RELEASES[-1], data), Site(data, SETTINGS)
    old.manage("migrate")
    homework = "from quizzes.models import Assignment; last = Assignment.objects.earliest('pk');"
    copy = homework + "last.pk, last.key = None, 'copy'; last.save(); print(last.pk); last.delete()"
    deleted = int(old.manage("shell", "-v0", "-c", copy).stdout)
    url = postgres.new_database()
    new = Site(data, SETTINGS | {"DATABASE_URL": url})
    new.manage("copy_from_sqlite", data / "dorasite.sqlite3")
    assert sorted(rows(new)) == sorted(rows(old))
    assert int(new.manage("shell", "-v0", "-c", copy).stdout) > deleted  # or an old link would lead to it
    assert "already has users" in new.manage("copy_from_sqlite", data / "dorasite.sqlite3", check=False).stderr
    dump = tmp_path / "dorasite.dump"
    with new:
        subprocess.run([find_program("pg_dump"), "--format=custom", f"--file={dump}", url], check=True)
        assert_whole(new, facts)
        restore = [find_program("pg_restore"), "--clean", "--if-exists", "--single-transaction", f"--dbname={url}"]
        subprocess.run([*restore, dump], check=True)
        assert_whole(new, facts)
