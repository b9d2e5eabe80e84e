import json
from datetime import date, timedelta

from quizzes.tutor.tally import DAYS_KEPT, Tally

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
