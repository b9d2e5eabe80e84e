"""Which tile is this?"""

import re
from random import Random

import pytest
from django.utils.html import strip_tags

from quizzes.display.reading import ReadingDisplay
from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS
from quizzes.mahjong.tiles import tile
from quizzes.puzzles.questions.reading import ReadingPuzzle, make_reading


def shown(code):
    return ReadingDisplay(ReadingPuzzle(face=tile(code), rules=DEFAULT_RULES, skill="tiles"))


def dealt(rules):
    rng = Random(1)
    return {make_reading(rules, rng).face for _ in range(600)}


def test_every_character_every_honour_and_the_bird_are_asked():
    assert dealt(DEFAULT_RULES) >= set(read_tiles("123456789m1234567z1s"))


def test_three_players_are_not_asked_a_tile_that_they_lack():
    assert {face for face in dealt(RULE_SETS["online-sanma"]) if face.suit == "m"} == set(read_tiles("19m"))


@pytest.mark.parametrize(("one", "other"), [("1m", "7m"), ("1z", "6z"), ("1s", "8s")])
def test_only_the_face_tells_two_of_a_family_apart(one, other):
    def words(display):
        return strip_tags(display.scene()), display.question, display.pad(), display.hint()

    assert words(shown(one)) == words(shown(other))
    assert not strip_tags(shown(one).scene())
    assert "<svg" not in shown(one).pad()


def test_a_miss_names_both_tiles_and_shows_them_side_by_side():
    display = shown("7m")
    assert display.correction("9m") == "The answer is “7 of characters”, not “9 of characters”."
    assert re.findall('data-tile="(..)"', display.revealed("9m")) == ["7m", "9m"]
    assert "upside down" in display.summary()
