import re

import pytest

from quizzes.assignments import worksheets
from quizzes.assignments.sources import Source
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Classroom
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import SKILLS, counting_skills
from quizzes.tests.person import values
from quizzes.tests.school import OTHER_HAND, Room

LINK = "worksheet/?skills=winds&skills=red-fives&number=6&seed=7"


def tiles(room, link):
    return values(room.get(link), "data-tile")


def test_the_same_link_gives_the_same_sheet_and_another_seed_or_version_does_not(room):
    sheet = tiles(room, LINK)
    assert sheet == tiles(room, LINK) == tiles(room, f"{LINK}&version=a")
    assert sheet not in (tiles(room, f"{LINK}8"), tiles(room, f"{LINK}&version=B"))


def test_a_link_from_the_form_outlives_a_change_of_the_rules(room):
    assert re.search('name="rules" value="online"', room.get("worksheet/").text)
    sheet = tiles(room, f"{LINK}&rules=online")
    Classroom.objects.update(rules="online-sanma")
    assert sheet == tiles(room, f"{LINK}&rules=online") != tiles(room, LINK)


def test_the_sheet_has_no_answers_and_its_key_has_one_a_hand(room):
    sheet, key = room.get(LINK), room.get(f"{LINK}&key=1")
    assert (len(values(sheet, "data-question")), values(sheet, "data-answer")) == (6, [])
    dealt = worksheets.deal(room.classroom, Source(["winds", "red-fives"]), DEFAULT_RULES, 6, seed="7", version="A")
    assert values(key, "data-answer") == [item.puzzle.answer for item in dealt]


def test_the_seed_on_a_sheet_deals_other_hands_in_another_class(room):
    assert tiles(room, LINK) != tiles(Room("learner"), LINK)


@pytest.mark.parametrize("skill", [skill for skill in counting_skills(DEFAULT_RULES) if skill != "basics"])
def test_on_paper_every_hand_tests_its_topic(room, skill):
    for item in worksheets.deal(room.classroom, Source([skill]), DEFAULT_RULES, 60, seed="1", version="A"):
        assert any(skill in MISTAKES[mistake].skills for mistake in item.puzzle.predictions)


def test_the_key_says_which_mistake_gives_each_wrong_number(room):
    key = room.get(f"worksheet/?hand_set={room.save_hand(note='Mind the red five').pk}&key=1").text
    assert "red-missed" in re.search('data-wrong="2".*?</div>', key, re.DOTALL)[0]
    assert ('data-answer="3"' in key, 'data-wrong="3"' in key, "<i>Mind the red five</i></p>" in key) == (
        True,
        False,
        True,
    )


def test_version_b_of_a_set_has_each_hand_in_another_place(room):
    room.save_hand()
    link = f"worksheet/?hand_set={room.save_hand(OTHER_HAND).pk}"
    first, second = tiles(room, link), tiles(room, f"{link}&version=B")
    assert (sorted(first) == sorted(second), first == second) == (True, False)


def test_every_skill_prints_with_its_key(room):
    link = f"worksheet/?number={len(SKILLS)}" + "".join(f"&skills={skill}" for skill in SKILLS)
    assert "Dead wall, break on the" in room.get(link).text
    assert len(values(room.get(f"{link}&key=1"), "data-answer")) == len(SKILLS)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("seed=1", "Choose where"),
        ("skills=poker", "poker"),
        ("skills=winds&number=101", "100"),
        ("skills=winds&version=C", "A or B"),
        ("skills=winds&rules=poker", "rules that do not exist"),
    ],
)
def test_a_bad_link_is_told_its_fault(room, query, cause):
    reply = room.get(f"worksheet/?{query}")
    assert (reply.status_code, cause in reply.text) == (400, True)
