"""The daily five, and being done for today."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from quizzes.learning import daily
from quizzes.mahjong.rules import RULE_SETS
from quizzes.tests.person import Person, values

from .test_practice import next_link

URL = "/daily/"
NOON = datetime(2031, 3, 1, 12, tzinfo=UTC)


def days_done(person):
    return re.findall(r'data-day="([^"]*)" data-done', person.get("/").text)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_each_day_climbs_from_a_plain_count_through_a_wraparound_to_a_double_dora(rules):
    for day in (date(2031, 3, 1) + timedelta(days=later) for later in range(12)):
        hands = [daily.question(day, number, "", rules, "", NOON).puzzle for number in range(1, 6)]
        assert (hands[0].skill, len(hands[0].table.indicators)) == ("basics", 1)
        assert "no-wrap" in hands[1].predictions
        assert hands[4].predictions.keys() & {"double-once", "red-stack-once"}


def test_everybody_gets_the_same_hands_and_one_try_at_each(guest, member, clock):
    clock(NOON)
    for number in range(5):
        own, other = guest.ask(URL), member.ask(URL)
        assert own.puzzle == other.puzzle == guest.ask(URL).puzzle
        assert values(own.get_wrong() if number == 1 else own.get_right(), "data-verdict")
        own.get_right()
        other.get_right()
    result = guest.get(URL)
    assert (values(result, "data-right"), values(member.get(URL), "data-right")) == (["4"], ["5"])
    assert ">Dorasite 2031-03-01 ✓✗✓✓✓ 4/5 http://testserver/daily/<" in result.text
    assert guest.learner.estimates.answers == 5


def test_neither_other_rules_nor_signing_up_give_a_second_try(guest):
    guest.play(2, URL)
    guest.post("/settings/", {"rules": "ema-2025"})
    guest.sign_up("keen")
    assert "3 / 5" in guest.get(URL).text


def test_after_a_merge_the_first_answer_to_each_hand_stands(member, guest):
    member.ask(URL).get_wrong()
    guest.play(5, URL)
    guest.sign_in("member")
    guest.post("/accounts/guest-answers/", {"add": 1})
    assert values(member.get(URL), "data-right") == ["4"]


def test_tomorrows_hands_wait_for_tomorrow_somewhere(guest, clock):
    clock(NOON)
    for query in ("day=2031-03-02", "day=0001-01-01", "day=soon", "zone=Mars/Olympus"):
        assert values(guest.get(f"{URL}?{query}"), "data-today") == ["2031-03-01"]
    assert values(guest.get(f"{URL}?zone=Pacific/Kiritimati"), "data-today") == ["2031-03-02"]


def test_five_that_were_begun_before_midnight_can_be_finished(guest, clock):
    clock("2031-03-01T23:59Z")
    guest.play(4, URL)
    last = guest.ask(URL)
    clock("2031-03-02T00:01Z")
    assert values(guest.get(next_link(last.get_right())), "data-right") == ["5"]
    assert "1 / 5" in guest.get(URL).text


def test_the_five_or_a_round_is_done_for_today_and_marks_the_week(guest, clock):
    for later, url, answers, done in (
        (0, URL, 5, True),
        (1, "/practice/", 7, False),
        (2, "/practice/", 4, True),
        (3, URL, 4, False),
    ):
        clock(NOON + timedelta(days=later))
        guest.play(answers, url)
        assert ("Done for today" in guest.get("/").text) is done
    assert (days_done(guest), len(values(guest.get("/"), "data-day"))) == (["2031-03-01", "2031-03-03"], 7)
    clock(NOON + timedelta(days=7))
    assert days_done(guest) == ["2031-03-03"]


def test_a_teacher_sees_who_did_todays(room, clock):
    clock(now := timezone.now())
    room.join("Ann").play(5, URL)
    room.join("Bo").play(4, URL)
    Person().play(5, URL)
    assert (values(room.get(), "data-daily"), "done by 1 of 2" in room.get().text) == (["Ann"], True)
    clock(now + timedelta(days=1))
    assert "done by 0 of 2" in room.get().text
