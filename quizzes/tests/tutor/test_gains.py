from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.gains import gained
from quizzes.tutor.mastery import Standing
from quizzes.tutor.stats import Gain, Stats


def test_gains_come_in_the_order_of_the_course_however_the_database_orders_its_keys():
    estimates = Estimates()
    before = Estimates()
    estimates.standings = dict.fromkeys(["winds", "melds", "basics"], Standing(answers=3, score=330))
    assert [gain.subject for gain in gained(before, estimates, DEFAULT_RULES, 1)] == ["basics", "winds", "melds"]


def test_a_level_that_is_lost_and_won_back_is_gained_once():
    stats = Stats()
    for attempt in (3, 7):
        stats.gain([Gain(attempt, "practised", "winds")])
    stats.gain([Gain(9, "mastered", "winds"), Gain(9, "practised", "melds")])
    assert [gain.attempt for gain in stats.gains] == [3, 9, 9]
