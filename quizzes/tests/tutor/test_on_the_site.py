"""What the tutor decides, as a learner and a teacher meet it."""

import re
from html import escape

from quizzes.tests.person import values
from quizzes.tests.practice.test_practice import next_link


def test_from_a_first_visit_right_answers_reach_wraparound_by_the_6th_and_double_dora_by_the_15th(guest):
    notes = [values(guest.ask("/practice/").get_right(), "data-note") for _ in range(15)]
    assert any("wraparound" in each for each in notes[:6])
    assert any("double-dora" in each for each in notes)


def test_somebody_who_only_stops_at_the_end_is_flagged_in_wraparound_alone(room):
    pupil = room.join("Ann")
    while "wraparound" not in [habit.skill for habit in pupil.learner.estimates.habits()]:
        assert pupil.stored() < 80
        pupil.play(10, "/practice/?skill=wraparound", habit="no-wrap")
    assert re.findall(r'data-skill="([^"]+)"[^>]*data-weak', room.get().text) == ["wraparound"]


def test_the_button_of_red_to_east_leads_to_a_red_indicator_at_once_and_then_to_the_plain_drill(guest):
    while not values(page := guest.get("/progress/"), "data-habit"):
        assert guest.stored() < 80
        guest.play(5, "/practice/?skill=dragons", habit="honours-chain")
    url = "/practice/?skill=dragons&habit=honours-chain"
    assert all(f'href="{escape(url)}"' in each.text for each in (page, guest.get("/")))
    assert all(guest.ask(url).puzzle.variants("honours-chain") == ("red",) for _ in range(5))
    assert next_link(guest.ask(url).get_right()) == "/practice/?skill=dragons"
