"""Class work comes through an upgrade whole, on SQLite and on PostgreSQL.

`releases/mid_lesson` is a database that 1.1.0 made through its own pages, with Ann (pupil2) and Bo (pupil3) in class 1:

- Ann has three answers for a class that was deleted, one of them withheld, and one to homework that was deleted.
- Homework 4 is a set of two. The clock stepped back between Ann's answers, and Bo's second account was merged.
- Homework 5 is for Ann alone, who did it late. She has answered two of the four hands of timed test 6.
- A live round is asking its second hand, which Ann has answered.
- Bo has passed a final check, begun another, and run a sprint.
"""

import csv
import re
import sqlite3
from contextlib import closing

import pytest

from scripts.keep_release import SETTINGS
from scripts.load.browser import Browser
from scripts.load.servers import Site

from .test_serve import change
from .test_stored_data import assert_whole, unpack, unpack_database

LAST_MIGRATIONS = {"1.0.0": "0001", "1.1.0": "0002"}

# All that is derived, but for the answer at which "ready for the check" is told: that is earlier than in 1.1.0.
PROGRESS = """import json
for each in Learner.objects.order_by("pk"):
    gains = [gain for gain in each.stats.gains if gain.code != "ready"]
    print(json.dumps([each.stored_estimates, each.stats.stored() | {"gains": gains}], sort_keys=True))
"""


@pytest.fixture(params=["sqlite", "postgres"])
def site_on(request, data):
    """Makes a site whose database has what the SQLite file has, in the tables of that release."""

    def make(release):
        if request.param == "sqlite":
            return Site(data, SETTINGS)
        url = request.getfixturevalue("postgres").new_database()
        site = Site(data, SETTINGS | {"DATABASE_URL": url})
        site.manage("migrate", "quizzes", LAST_MIGRATIONS[release])
        copy_rows(data / "dorasite.sqlite3", url)
        return site

    return make


def copy_rows(file, url):
    import psycopg

    with closing(sqlite3.connect(file)) as source, psycopg.connect(url, options="-c timezone=UTC") as target:
        for table, last_id in source.execute("SELECT name, seq FROM sqlite_sequence WHERE name LIKE 'quizzes%'"):
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            for row in rows:
                texts = [str(value) if isinstance(value, int) else value for value in row]
                target.execute(f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(row))})", texts)
            target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, max(last_id, 1)])


@pytest.mark.parametrize("site_on", ["postgres"], indirect=True)
@pytest.mark.parametrize("release", LAST_MIGRATIONS)
def test_a_releases_database_on_postgresql_opens_whole(release, data, site_on):
    facts = unpack(release, data)
    with site_on(release) as site:
        assert_whole(site, facts)


def test_a_lesson_goes_on_through_an_upgrade(data, site_on):
    unpack_database("mid_lesson/1.1.0", data)
    change(data / "dorasite.sqlite3", "UPDATE quizzes_liveround SET stepped = datetime('now')")
    change(data / "dorasite.sqlite3", "UPDATE quizzes_sitting SET started = datetime('now', '-10 minutes')")
    with site_on("1.1.0") as site:
        teacher, ann, bo = people = [Browser(site.port) for _ in range(3)]
        for browser, name in zip(people, ("teacher", "pupil2", "pupil3"), strict=True):
            browser.sign_in(name)

        book = csv.reader(teacher.fetch("/classes/1/gradebook.csv").text.splitlines()[1:])
        assert [[row[0], *row[3:]] for row in book] == [
            ["Ann", "75", "2", "1", "Started", "2", "Done late", "Done", "2 of 4 answered"],
            ["Bo", "50", "Not set", "1", "Not started", "1", "Not set", "Done", "Not started"],
        ]
        by_hand = teacher.fetch("/classes/1/homework/4/").text.split("data-hand=")[1:]
        assert [re.findall(r'"mark (right|wrong)".*?<small>(\w+)', hand, re.S) for hand in by_hand] == [
            [("right", "Ann"), ("wrong", "Bo")],
            [("right", "Bo"), ("wrong", "Ann")],
        ]
        seen = [teacher.fetch(f"/classes/1/attempts/{pk}/").status for pk in (1, 2, 3, 4, 8)]
        assert seen == [404, 404, 404, 200, 200]
        assert ann.stored() == 9  # with the deleted class's test, and without her own or the open hand

        assert 15 * 60_000 < int(ann.fetch("/homework/6/").values("data-time-left")[0]) <= 20 * 60_000
        for _ in range(2):
            ann.answer(ann.ask("/homework/6/").ticket, "77", "/homework/6/")
        teacher.submit("/classes/1/homework/6/release/")
        assert "1/4" in ann.fetch("/homework/6/").text

        assert "data-withheld" in ann.fetch("/live/").text
        bo.answer(bo.ask("/live/").ticket, "77", "/live/")
        assert teacher.fetch("/classes/1/live/1/").values("data-answered") == ["2"]
        teacher.submit("/classes/1/live/1/", step="end")
        assert [each.fetch("/live/").values("data-score") for each in (ann, bo)] == [["2"], ["0"]]

        check = bo.fetch("/practice/check/")
        assert (len(check.values("data-finished")), "(7 / 20)" in check.text) == (1, True)
        bo.answer(bo.ask("/practice/check/2/").ticket, "77", "/practice/check/2/")
        assert "(8 / 20)" in bo.fetch("/practice/check/").text
        bests = "from quizzes.learning import sprints; print(sprints.personal_bests(Learner.objects.get(pk=4)))"
        assert site.manage("shell", "-v0", "-c", bests).stdout.strip() == "{'indicators': 3}"
        before = site.manage("shell", "-v0", "-c", PROGRESS).stdout
        assert ": 0 verdicts" in site.manage("rebuild").stdout
        assert site.manage("shell", "-v0", "-c", PROGRESS).stdout == before != ""
