import re
from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Attempt
from quizzes.puzzles.skills import SKILLS, core_skills
from quizzes.tests.person import HTMX, Person, Question, values

from .test_practice import next_link

PATH = "/practice/"


def link_to(page, text):
    return re.search(rf'href="([^"]*)">\s*{text}', page.text)[1].replace("&amp;", "&")


def take_check(person, misses=0, number=1):
    for place in range(20):
        question = person.ask(f"/practice/check/{number}/")
        assert "hinted" not in question.response.text
        reply = question.get_wrong() if place < misses else question.get_right()
    return reply


def test_the_first_puzzle_has_no_introduction_and_each_later_skill_has_one(guest):
    assert link_to(guest.get("/"), "Start counting") == PATH
    introduced = []
    for number in range(70):
        question = guest.ask(PATH)
        intro = values(question.response, "data-intro")
        assert question.response.text.count('id="puzzle"') == 1
        assert not (number == 0 and intro)
        introduced += intro
        assert number == 0 or question.puzzle.skill in ["basics", *introduced]
        question.get_right()
    assert len(introduced) == len(set(introduced))
    assert {"dragons", "melds", "dead-wall"} <= set(introduced)


def test_a_player_who_needs_only_ura_gets_there_within_ten_puzzles(guest):
    while (intro := values(page := guest.get(PATH), "data-intro")) != ["ura-dora"]:
        url = link_to(page, "I know this") if intro else PATH
        while (url := next_link(guest.ask(url).get_right())) != PATH:
            assert guest.stored() <= 10
        assert guest.stored() <= 10


def test_a_miss_ends_a_proof(guest):
    assert next_link(guest.ask("/practice/prove/winds/").get_wrong()) == PATH
    assert guest.get("/practice/prove/nonsense/").status_code == 404


def test_hinted_answers_are_stored_as_such_and_raise_no_level(guest):
    for _ in range(8):
        guest.ask("/practice/?skill=winds").get_right(hinted="1")
    assert Attempt.objects.filter(hinted=True).count() == 8
    assert guest.learner.estimates.level("winds") == "learning"
    assert "Only with hints so far" in guest.get("/progress/").text


def test_somebody_who_is_stuck_is_offered_the_lesson(guest):
    url = "/practice/?skill=wraparound"
    for _ in range(3):
        question = guest.ask(url)
        assert not values(question.response, "data-stuck")
        question.get_wrong()
    assert link_to(guest.get(url), "Lesson: Wraparound") == "/learn/wraparound/"


def test_gains_are_told_when_they_happen_and_the_last_of_all_too(guest):
    told = ""
    while "You have mastered every skill!" not in told:
        assert Attempt.objects.count() < 400
        told += guest.ask(PATH).get_right().text
    assert all(news in told for news in ("Practised: ", "Mastered: ", "You have mastered the whole core!"))
    assert told.count("You have mastered every skill!") == 1
    assert "You have mastered every skill!" in guest.get("/").text


def test_a_round_says_what_it_gained(guest):
    summary = guest.get(next_link(guest.play(10, "/practice/?skill=winds")))
    assert "Practised: Winds" in summary.text


def test_the_summary_survives_a_reload_and_back_at_the_tenth_answer(guest):
    guest.play(9)
    tenth = guest.ask()
    summary = next_link(reply := tenth.get_wrong())
    assert next_link(guest.get(values(reply, "data-return")[0])) == summary
    assert next_link(tenth.get_wrong(htmx=False)) == summary
    assert link_to(guest.get("/practice/?skill=mixed"), "Last round") == summary
    guest.play(2)
    assert "Retry my misses" in guest.get(summary).text


def test_the_home_page_leads_with_the_one_thing_to_do(guest, clock):
    def step():
        return values(guest.get("/"), "data-step")

    assert step() == []
    guest.play(6, PATH)
    assert step() in (["new-skill"], ["practise"])
    guest.play(25, "/practice/?skill=red-fives", habit="red-missed")
    assert step() == ["habit"]
    clock(timezone.now() + timedelta(days=5))
    assert step() == ["review"]


def test_a_newcomer_has_three_ways_in(guest):
    ways = re.findall('href="([^"]*)"><strong>I ', guest.get("/").text)
    assert [guest.get(way).text.count('id="puzzle"') for way in ways[:2]] == [1, 1]
    assert ways[2] == "/learn/real-table/"


def test_a_lapsed_streak_is_met_with_a_welcome_and_a_short_review(guest, clock):
    guest.play(6, PATH)
    met = set(Attempt.objects.values_list("skill", flat=True))
    clock(timezone.now() + timedelta(days=1))
    assert "Welcome back" not in guest.get("/").text
    clock(timezone.now() + timedelta(days=1))
    home = guest.get("/")
    assert "Welcome back" in home.text
    url = link_to(home, "Continue")
    for _ in range(3):
        question = guest.ask(url)
        assert question.puzzle.skill in met | {"basics"}
        url = next_link(question.get_right())
    assert (url, "Welcome back" in guest.get("/").text) == ("/", False)


def test_somebody_who_plays_only_mixed_is_led_to_the_check_too(guest):
    while values(guest.get("/"), "data-step") != ["check"]:
        assert Attempt.objects.count() < 80
        guest.play(5)


def test_a_teachers_home_page_leads_with_their_classes(room):
    page = room.teacher.get("/").text
    assert page.index(room.url) < page.index("Start counting")


def test_the_core_ends_in_a_check_that_finishes_the_course_for_the_teacher_too(room):
    pupil = room.join("Ann")
    while values(pupil.get("/"), "data-step") != ["check"]:
        assert Attempt.objects.count() < 80
        pupil.play(1, PATH)
    result = pupil.get(next_link(take_check(pupil, misses=4)))
    assert ("16 / 20" in result.text, values(result, "data-finished")) == (True, [])
    missed = {f"{PATH}?skill={attempt.skill}" for attempt in Attempt.objects.filter(mode="check", right=False)}
    assert link_to(result, "Practise: ") in missed
    while values(home := pupil.get("/"), "data-step") == ["missed"]:
        missed.remove(url := link_to(home, "Continue"))
        pupil.play(3, url)
    assert (missed, values(home, "data-step")) == (set(), ["check"])
    assert pupil.get("/practice/check/1/").url == "/practice/check/"
    assert "You have finished the course!" in take_check(pupil, misses=3, number=2).text
    pages = [pupil.get("/"), pupil.get("/progress/"), room.get(), room.teacher.get(room.member_url(pupil))]
    assert all("data-finished" in page.text for page in pages)
    assert room.sheet("grid.csv")[0]["Finished the course"] == pupil.learner.stats.finished
    checked = {attempt.skill for attempt in Attempt.objects.filter(mode="check")}
    assert {skill for skill in core_skills(DEFAULT_RULES) if SKILLS[skill].counting} == checked


def test_a_check_goes_on_from_another_device_and_a_reload_keeps_its_puzzle(member):
    url, other = "/practice/check/1/", Person()
    member.play(7, url)
    other.sign_in("member")
    first, second = member.ask(url), other.ask(url)
    assert (first.puzzle, "8 / 20" in second.response.text) == (second.puzzle, True)
    first.get_right()
    second.get_wrong()
    assert list(member.learner.stats.open_checks.values()) == ["1" * 8]


@pytest.mark.parametrize("url", ["/practice/?view=table", "/practice/?skill=melds&view=table"])
def test_a_link_asks_for_the_real_table_and_the_round_hands_it_on(guest, url):
    assert values(guest.get(url), "data-view") == ["table"]
    guest.ask(url).get_wrong()
    summary = guest.get(next_link(guest.play(9, url)))
    for onwards in (next_link(summary), link_to(summary, "Retry my misses")):
        assert values(guest.get(onwards), "data-view") == ["table"]
    assert values(guest.get("/progress/"), "data-table-seconds")
    assert not values(guest.get("/practice/?skill=melds"), "data-view")


def test_one_choice_gets_ready_for_a_real_table(guest):
    url = guest.post("/practice/real-table/").url
    page = guest.get(url)
    assert (url, values(page, "data-view")) == (f"{PATH}?skill=mixed", ["table"])
    for elsewhere in ("/daily/", "/practice/prove/winds/", "/practice/check/1/"):
        assert values(guest.get(elsewhere), "data-view") == ["table"]
    Question(guest, url, page).get_right()
    assert link_to(guest.get("/"), "Continue") == url


def test_a_sprint_can_be_at_a_real_table(guest):
    assert values(guest.post("/sprint/", {"course": "table"}, follow=True), "data-view") == ["table"]


def test_a_rule_that_is_only_unconfirmed_is_not_called_lacking(guest):
    assert "could not confirm" in guest.get("/practice/?skill=kan-timing&rules=wrc-2025").text
    assert "lack this skill" in guest.get("/practice/?skill=red-fives&rules=ema-2025").text


def test_reading_tiles_is_offered_and_never_forced_and_ends_with_an_offer_to_hide_the_labels(guest):
    assert "tiles" in values(guest.get(PATH), "data-offer")
    guest.play(12, PATH)
    assert "tiles" not in values(guest.get(PATH), "data-offer")
    assert not Attempt.objects.filter(skill="tiles")
    assert "hide-labels" in values(guest.play(15, "/practice/?skill=tiles"), "data-offer")
    guest.post("/settings/", {"rules": "online"})
    assert not guest.learner.corners
    assert "hide-labels" not in values(guest.play(1, "/practice/?skill=tiles"), "data-offer")


def test_the_path_leads_to_the_check_first_and_after_a_failure_deals_what_it_missed(guest):
    while values(guest.get("/"), "data-step") != ["check"]:
        assert not values(guest.get(PATH), "data-step")
        guest.play(1, PATH)
    page = guest.get(PATH)
    assert (link_to(page, "Continue"), page.text.count('id="puzzle"')) == ("/practice/check/", 1)
    assert link_to(guest.get(PATH, headers=HTMX), "You are ready") == "/practice/check/"
    take_check(guest, misses=4)
    missed, dealt = set(Attempt.objects.filter(mode="check", right=False).values_list("skill", flat=True)), []
    for _ in range(7):
        dealt.append((question := guest.ask(PATH)).puzzle.skill)
        question.get_wrong()
    assert len(set(dealt)) == 2, "six of one skill, and then another"
    while values(guest.get("/"), "data-step") == ["missed"]:
        dealt.append((question := guest.ask(PATH)).puzzle.skill)
        question.get_right()
    assert set(dealt) == missed


def test_a_skill_is_not_praised_before_each_of_its_cases_has_been_answered(guest):
    told = ""
    while not Attempt.objects.exists() or not guest.learner.estimates.standing("wraparound").known:
        question = guest.ask("/practice/?skill=wraparound")
        if not any(tile.endswith("z") for tile in values(question.response, "data-tile")):
            told += question.get_right().text
    assert "Practised: Wraparound" not in told
    assert ("practised", "wraparound") in [gain[1:] for gain in guest.learner.stats.gains]


def test_a_summary_offers_no_second_way_to_the_same_round(guest):
    summary = guest.get(next_link(guest.play(10)))
    assert values(summary, "href").count(f"{PATH}?skill=mixed") == 1
