import re
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from quizzes.course.reference import PAGES
from quizzes.display.dead_wall import draw_plan
from quizzes.display.kinds import display
from quizzes.display.needs_yaku import NEAR_MISSES
from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS, read_rules
from quizzes.mahjong.tiles import tile
from quizzes.models import Attempt, Learner
from quizzes.puzzles.kinds import load
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.person import values
from quizzes.tutor.tutor import deal

from .test_terms import visible

KINDS = ["tiles", "dead-wall", "kan-timing", "needs-yaku", "limits"]


def asked(puzzle):
    shown = display(puzzle)
    return " ".join(visible(shown.scene() + shown.question + shown.pad()).split()).replace(" :", ":")


def test_the_contents_list_every_lesson_in_order_with_the_learners_level(guest):
    guest.ask("/learn/winds/").get_wrong()
    page = guest.get("/learn/")
    links = [link for link in values(page, "href") if re.fullmatch("/learn/.+", link)]
    assert links == [*(f"/learn/{name}/" for name in SKILLS), *map(reverse, PAGES)]
    levels = dict(zip(SKILLS, re.findall(r'class="level (\w+)"', page.text), strict=True))
    assert (levels["winds"], levels["limits"]) == ("learning", "new")


@pytest.mark.parametrize("skill", SKILLS)
def test_a_lesson_asks_its_own_skill_in_place_and_leads_to_its_drill(guest, skill):
    question = guest.ask(f"/learn/{skill}/")
    assert question.puzzle.skill == skill
    assert f"/practice/?skill={skill}" in values(question.response, "href")
    assert "autofocus" not in question.response.text
    assert not Learner.objects.exists()
    reply = question.get_right()
    assert values(reply, "data-verdict") == ["right"]
    assert "<h1" not in reply.text
    assert list(Attempt.objects.values_list("mode", "skill")) == [("lesson", skill)]


def test_lessons_link_to_their_neighbours_and_the_ends_have_one(guest):
    def neighbours(skill):
        return dict(re.findall(r'rel="(prev|next)" href="/learn/([\w-]+)/"', guest.get(f"/learn/{skill}/").text))

    first, second, *_, last_but_one, last = SKILLS
    assert neighbours(first) == {"next": second}
    assert neighbours("winds") == {"prev": "wraparound", "next": "dragons"}
    assert neighbours(last) == {"prev": last_but_one}


def test_an_answer_in_a_lesson_counts_once(guest):
    question = guest.ask("/learn/limits/")
    question.get_wrong(htmx=False)
    assert values(question.get_right(htmx=False), "data-verdict") == ["wrong"]
    assert guest.stored() == 1


def test_a_lesson_refuses_a_question_from_practice_and_what_is_no_answer(guest):
    question = guest.ask("/practice/?skill=dead-wall")
    question.url = "/learn/dead-wall/"
    assert question.get_right().status_code == 400
    assert guest.ask("/learn/dead-wall/").answer("8-top").status_code == 400
    assert guest.stored() == 0


def test_a_lesson_that_the_learners_rules_lack_says_which_rules_it_asks_under(guest):
    guest.play(1)
    Learner.objects.update(rules="wrc-2025")
    assert "Your rules lack" in guest.get("/learn/red-fives/").text
    assert "could not confirm" in guest.get("/learn/kan-timing/").text
    assert "Your rules lack" not in guest.get("/learn/limits/").text


@pytest.mark.parametrize("name", ["mixed", "nonsense"])
def test_there_is_no_lesson_without_a_skill(guest, name):
    assert guest.get(f"/learn/{name}/").status_code == 404


@pytest.mark.parametrize("name", PAGES)
def test_every_link_on_a_reference_page_leads_somewhere(guest, name):
    page = guest.get(reverse(name)).text
    links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', page[page.index("<main") :]))
    assert links
    assert {guest.get(link.replace("&amp;", "&")).status_code for link in links} == {200}


def test_the_comparison_says_what_is_unconfirmed_and_what_is_second_hand(guest):
    page = guest.get("/learn/rule-sets/").text
    assert (page.count(">Unconfirmed<"), page.count(">Second-hand<")) == (2, 4)


def test_one_of_the_largest_hands_can_be_counted_in_place(guest):
    assert values(guest.ask("/learn/most-dora/").get_right(), "data-verdict") == ["right"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_graded_stored_and_shown_again(guest, kind):
    url = f"/practice/?skill={kind}"
    replies = [guest.ask(url).get_right(), guest.ask(url).get_wrong(), guest.ask(url).answer("", show="1")]
    assert [values(reply, "data-verdict") for reply in replies] == [["right"], ["wrong"], ["wrong"]]
    for attempt in Attempt.objects.all():
        assert values(guest.get(f"/progress/attempts/{attempt.pk}/"), "data-answer") == [attempt.puzzle.answer]
    assert guest.stored() == 3


@pytest.mark.parametrize("kind", KINDS)
def test_every_wrong_answer_under_every_rule_set_can_be_explained(kind):
    rng = Random(kind)
    for rules in [*RULE_SETS.values(), read_rules("online.han13-no-limit")] * 15:
        shown = display(deal(kind, rules, rng))
        corrections = [shown.correction(each) for each in shown.puzzle.choices if each != shown.puzzle.answer]
        said = [*corrections, shown.solution(), shown.summary(), *(note.text for note in shown.notes())]
        assert shown.notes()
        assert all(text and "%(" not in text for text in said)
        assert shown.revealed() != shown.scene()


def test_a_hint_is_the_same_whatever_the_answer():
    for kind, varies_with in {
        "dead-wall": lambda puzzle: puzzle.sought,
        "kan-timing": lambda puzzle: None,
        "needs-yaku": lambda puzzle: puzzle.minimum,
        "limits": lambda puzzle: None,
    }.items():
        rng = Random(kind)
        puzzles = [deal(kind, DEFAULT_RULES, rng) for _ in range(30)]
        hints = {(varies_with(puzzle), display(puzzle).hint()) for puzzle in puzzles}
        assert len(hints) == len({varies_with(puzzle) for puzzle in puzzles})
        assert all(hint.text for _, hint in hints)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("1-bottom", "a replacement tile"),
        ("3-bottom", "the first ura"),
        ("5-top", "the indicator of kan number 2"),
        ("4-bottom", "the ura of kan number 1"),
    ],
)
def test_a_wrong_tile_of_the_wall_is_named_for_what_it_is(given, said):
    puzzle = replace(deal("dead-wall", DEFAULT_RULES, Random(1)), sought="first", kan=0, drawn=0, across=False)
    assert display(puzzle).correction(given) == f"You chose {said}."


def test_the_live_wall_is_named_only_where_the_picture_reaches_it():
    assert ["Live wall" in draw_plan(players) for players in (4, 3)] == [False, True]


def test_the_final_check_stands_between_the_core_and_the_extras(guest):
    page = guest.get("/learn/")
    links = re.findall(r'<a [^>]*href="(.*?)"', page.text)
    place = links.index(reverse("check"))
    assert links[place - 1 : place + 2 : 2] == ["/learn/double-dora/", "/learn/three-player/"]
    assert reverse("check") in values(guest.get("/learn/double-dora/"), "href")
    assert reverse("check") not in values(guest.get("/learn/ura-dora/"), "href")


def test_a_lesson_links_to_the_glossarys_entry_for_each_of_its_words(guest):
    links = [link for link in values(guest.get("/learn/melds/"), "href") if link.startswith("/learn/glossary/#")]
    entries = {link.partition("#")[2] for link in links}
    assert {"chi", "pon", "closed-hand"} <= entries <= set(values(guest.get("/learn/glossary/"), "id"))


def test_every_near_miss_has_its_words():
    rng = Random(1)
    found = {code for _ in range(200) for code in deal("needs-yaku", DEFAULT_RULES, rng).near_misses()}
    assert found == set(NEAR_MISSES)


def test_the_wall_looks_and_sounds_the_same_whichever_tile_is_sought():
    puzzle = replace(deal("dead-wall", DEFAULT_RULES, Random(1)), sought="ura", kan=0, face_up=(tile("1p"),), drawn=0)
    one, other = display(puzzle), display(replace(puzzle, sought="kan", kan=1, hidden=tile("0s")))
    assert one.scene() + one.pad() == other.scene() + other.pad()


def test_the_wall_marks_a_wrong_tile_and_no_other():
    shown = display(replace(deal("dead-wall", DEFAULT_RULES, Random(1)), drawn=0, across=False))
    for given in shown.puzzle.choices:
        before, mark, _after = shown.revealed(given).partition('class="tapped"')
        if given == shown.puzzle.answer:
            assert not mark
        else:
            column, level = given.split("-")
            assert before.count("data-tile=") == 2 * (int(column) - 1) + (level == "bottom")
    assert "tapped" not in shown.revealed("")


def test_a_kan_is_asked_alike_under_rules_that_answer_differently():
    late = replace(deal("kan-timing", DEFAULT_RULES, Random(1)), kan="open", ending="replacement")
    at_once = replace(late, rules=RULE_SETS["m-league"], indicator=tile("0s"))
    assert late.answer != at_once.answer
    assert asked(late).replace("Tenhou · Mahjong Soul", "M.League") == asked(at_once)


def won(kind, **shown):
    hand = {"hand": "12322m777p444789s", "indicators": "6p3s", "win": "8s", "seat": "3z", "rules": "online"}
    return load({"v": 1, "kind": kind, "skill": kind, "around": []} | hand | shown)


def test_a_hand_is_shown_with_all_that_its_yaku_depend_on():
    page = asked(won("needs-yaku", minimum=2))
    for fact in ("Ron: 8 of bamboo", "not in riichi", "Two-han minimum"):
        assert fact in page
    assert "Two-han" not in asked(won("needs-yaku", minimum=1))


def test_a_hand_is_shown_without_what_could_not_matter_to_it():
    winds = asked(won("needs-yaku", minimum=1, hand="123m777p789s33z (444s)"))
    assert "Seat wind: West" in winds
    assert "Round wind: East" in winds
    assert not re.search("riichi|furiten|ippatsu", winds)
    assert "wind" not in asked(won("needs-yaku", minimum=1))


def test_limits_give_the_yaku_and_afterwards_what_no_limit_scoring_would_pay():
    puzzle = won("limits", ura="6p3s", riichi="1", choices=["yakuman"])
    assert "Riichi: 1 han" in asked(puzzle)
    assert display(puzzle).summary() == "1 han of yaku + 12 dora = 13 han"
    assert any("5,242,900" in note.text for note in display(puzzle).notes())  # 40 fu × 2¹⁵ × 4, rounded up
