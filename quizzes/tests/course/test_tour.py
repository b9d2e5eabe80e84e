from quizzes.course.tour import STOPS
from quizzes.models import Learner
from quizzes.tests.person import values


def test_the_tour_shows_one_new_thing_at_a_time_and_names_no_rule_set(guest):
    pages = [guest.get(f"/learn/real-table/?step={number + 1}").text for number in range(len(STOPS))]
    things = ('data-zone="meld"', 'data-zone="closed-kan"', 'data-zone="ura"', 'class="call"')
    assert [[thing for thing in things if thing in page] for page in pages] == [[], *([thing] for thing in things)]
    assert not any("Tenhou" in page for page in pages)
    assert [stop.display.puzzle.answer for stop in STOPS] == ["1", "3", "4", "3", "1"]


def test_the_tour_ends_at_the_real_table(guest):
    assert "/practice/real-table/" in values(guest.get(f"/learn/real-table/?step={len(STOPS)}"), "action")
    guest.post("/practice/real-table/")
    assert Learner.objects.get().view == "table"
