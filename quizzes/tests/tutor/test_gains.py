from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.gains import Before, gained
from quizzes.tutor.mastery import Standing


def test_gains_come_in_the_order_of_the_course_however_the_database_orders_its_keys():
    estimates = Estimates()
    before = Before.of(estimates)
    estimates.standings = dict.fromkeys(["winds", "melds", "basics"], Standing(answers=3, score=330))
    assert [gain.subject for gain in gained(before, estimates, DEFAULT_RULES, 1)] == ["basics", "winds", "melds"]
