import json
from datetime import date, timedelta

import pytest

from quizzes.tutor.stats import CHECK, DAYS_KEPT, PASS_MARK, Stats

DAY = date(2031, 1, 1)


def add(stats, days=0, right=True, milliseconds=4000, mistake=""):
    day = DAY + timedelta(days=days)
    stats.add(
        attempt=1, skill="basics", right=right, mistake=mistake, day=day, milliseconds=milliseconds, in_round=True
    )


def test_a_streak_counts_days_in_a_row_and_stands_for_one_more():
    stats = Stats()
    for days in (0, 1, 1, 2, 4, 5):
        add(stats, days)
    assert (stats.streak(DAY + timedelta(days=6)), stats.streak(DAY + timedelta(days=7))) == (2, 0)


def test_travelling_west_does_not_break_a_streak():
    stats = Stats()
    for days in (0, 1, 0, 2):
        add(stats, days)
    assert stats.streak(DAY + timedelta(days=2)) == 3


def test_a_break_is_not_timed():
    stats = Stats()
    add(stats)
    add(stats, right=False, milliseconds=3_600_000)
    assert (stats.totals.percent, stats.totals.seconds) == (50, 4)


def test_it_stops_growing_and_survives_being_stored():
    stats = Stats()
    for days in range(200):
        add(stats, days, right=False, mistake="no-wrap")
    assert (len(stats.days), stats.totals.answers, stats.streak(DAY + timedelta(days=199)), len(stats.round)) == (
        DAYS_KEPT,
        200,
        200,
        10,
    )
    assert Stats.load(json.loads(json.dumps(stats.stored()))) == stats


@pytest.mark.parametrize("length", [3, 100])
def test_an_answer_with_the_clock_a_year_ahead_leaves_the_streak_running(length):
    stats = Stats()
    for days in (*range(length), length + 365, length, length + 1):
        add(stats, days)
    assert [stats.streak(DAY + timedelta(days=length + later)) for later in (1, 2, 3)] == [length + 2, length + 2, 0]


def test_the_course_is_finished_by_the_first_check_that_reaches_the_pass_mark_and_stays_so():
    stats, finished = Stats(), []
    for number, right in enumerate((PASS_MARK - 1, PASS_MARK, 0)):
        for place in range(CHECK):
            stats.add_to_check(str(number), attempt=1, right=place < right, day=DAY + timedelta(days=number))
        finished.append(stats.finished)
    assert (finished, stats.best_check) == (["", "2031-01-02", "2031-01-02"], PASS_MARK)
