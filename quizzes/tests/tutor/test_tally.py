import json
from datetime import date, timedelta

import pytest

from quizzes.tutor.tally import CHECK, DAYS_KEPT, PASS_MARK, Tally

DAY = date(2031, 1, 1)


def add(tally, days=0, right=True, milliseconds=4000, mistake=""):
    day = DAY + timedelta(days=days)
    tally.add(
        attempt=1, skill="basics", right=right, mistake=mistake, day=day, milliseconds=milliseconds, in_round=True
    )


def test_a_streak_counts_days_in_a_row_and_stands_for_one_more():
    tally = Tally()
    for days in (0, 1, 1, 2, 4, 5):
        add(tally, days)
    assert (tally.streak(DAY + timedelta(days=6)), tally.streak(DAY + timedelta(days=7))) == (2, 0)


def test_travelling_west_does_not_break_a_streak():
    tally = Tally()
    for days in (0, 1, 0, 2):
        add(tally, days)
    assert tally.streak(DAY + timedelta(days=2)) == 3


def test_a_break_is_not_timed():
    tally = Tally()
    add(tally)
    add(tally, right=False, milliseconds=3_600_000)
    assert (tally.totals.percent, tally.totals.seconds) == (50, 4)


def test_it_stops_growing_and_survives_being_stored():
    tally = Tally()
    for days in range(200):
        add(tally, days, right=False, mistake="no-wrap")
    assert (len(tally.days), tally.totals.answers, tally.run, len(tally.round)) == (DAYS_KEPT, 200, 200, 10)
    assert Tally.load(json.loads(json.dumps(tally.stored()))) == tally


@pytest.mark.parametrize("length", [3, 100])
def test_an_answer_with_the_clock_a_year_ahead_leaves_the_streak_running(length):
    tally = Tally()
    for days in (*range(length), length + 365, length, length + 1):
        add(tally, days)
    assert [tally.streak(DAY + timedelta(days=length + later)) for later in (1, 2, 3)] == [length + 2, length + 2, 0]


def test_a_long_streak_that_the_first_release_stored_goes_on():
    days = {(DAY + timedelta(days=number)).isoformat(): [1, 1, 1, 900] for number in range(40, 100)}
    tally = Tally.load({"days": days, "run": 100})
    add(tally, 100)
    assert tally.streak(DAY + timedelta(days=100)) == 101


def test_the_course_is_finished_by_the_first_check_that_reaches_the_pass_mark_and_stays_so():
    tally, finished = Tally(), []
    for number, right in enumerate((PASS_MARK - 1, PASS_MARK, 0)):
        for place in range(CHECK):
            tally.add_to_check(attempt=1, right=place < right, day=DAY + timedelta(days=number))
        finished.append(tally.finished)
    assert (finished, tally.best_check) == (["", "2031-01-02", "2031-01-02"], PASS_MARK)
