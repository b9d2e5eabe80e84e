import json
from collections import Counter
from random import Random

import pytest

from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS
from quizzes.mahjong.table import read_table
from quizzes.mahjong.tiles import tile
from quizzes.puzzles.kinds import load, store
from quizzes.puzzles.puzzle import BadAnswer
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.puzzles.questions.next_tile import make_next_tile
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.tutor import deal


def puzzle(hand="234678m345p23488s", indicators="1m", **rest):
    return puzzle_for(read_table({"hand": hand, "indicators": indicators} | rest))


@pytest.mark.parametrize(
    ("typed", "read"), [("0", "0"), (" 7\n", "7"), ("\u3000１２ ", "12"), ("007", "7"), ("99", "99")]
)
def test_a_number_is_read_however_it_is_typed(typed, read):
    assert puzzle().read_answer(typed) == read


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((text, "empty") for text in ("", " \u3000")),
        *((text, "not-a-number") for text in ("two", "2.5", "1e1", "1_0", "1 2", "²", "③", "-", "\x00")),
        *((text, "out-of-range") for text in ("-1", "－３", "100", "9" * 5000)),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_is_not_a_count_is_refused_with_the_cause(typed, code):
    with pytest.raises(BadAnswer) as refusal:
        puzzle().read_answer(typed)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("skill", "given"),
    [
        ("basics", {}),
        ("basics", {"hand": "23m"}),
        ("wraparound", {"indicators": "9m"}),
        ("winds", {"indicators": "4z"}),
        ("dragons", {"indicators": "5z"}),
        ("melds", {"hand": "234678m345p88s (234s)", "indicators": "5z"}),
        ("red-fives", {"indicators": "0m"}),
        ("kan-dora", {"indicators": "1m9p"}),
        ("ura-dora", {"ura": "1z", "riichi": "1"}),
        ("double-dora", {"ura": "1m", "riichi": "1"}),
        ("three-player", {"hand": "99m234678p234678s", "rules": "online-sanma"}),
        ("house-rules", {"aside": "1f", "rules": "online.flowers-on"}),
        ("house-rules", {"indicators": "1z7s", "rules": "online.kandora-off"}),
        ("house-rules", {"indicators": "1z7s", "rules": "jpml-a.dice-on"}),
    ],
)
def test_any_hand_is_filed_under_its_most_advanced_skill(skill, given):
    assert puzzle(**given).skill == skill


def test_one_puzzle_is_evidence_for_each_skill_that_it_tests():
    assert puzzle("234678m340p234s11z", "4z").skills == {"basics", "wraparound", "winds", "red-fives"}


def test_doubled_dice_explain_only_an_indicator_that_the_hands_kans_do_not():
    kan = "234678m34588s [2222p]"
    assert puzzle(indicators="1m1z", rules="online.dice-on").doubles
    assert puzzle(kan, "1m1z2z", rules="online.dice-on").doubles
    assert not puzzle(kan, "1m1z", rules="online.dice-on").doubles
    assert not puzzle(indicators="1m1z").doubles


@pytest.mark.parametrize("skill", SKILLS)
def test_a_stored_puzzle_reopens_as_it_was_shown(skill):
    rng = Random(skill)
    for rules in [*RULE_SETS.values()] * 3:
        dealt = deal(skill, rules, rng)
        assert load(json.loads(json.dumps(store(dealt)))) == dealt


def test_the_first_stored_variant_stays_readable():
    count = {"v": 1, "kind": "count", "skill": "basics", "around": ["backwards"], "rules": "online"}
    assert load(count | {"hand": "234678m345p23488s", "indicators": "7s"}).answer == "2"
    next_tile = {"v": 1, "kind": "next-tile", "skill": "next-tile", "around": [], "rules": "online"}
    assert load(next_tile | {"indicator": "7z", "choices": ["1z", "2z", "3z", "5z", "6z", "7z"]}).answer == "5z"


@pytest.mark.parametrize("change", [{"v": 2}, {"kind": "riddle"}])
def test_a_puzzle_from_a_later_release_is_refused(change):
    with pytest.raises(ValueError, match="cannot read a puzzle"):
        load(store(puzzle()) | change)


@pytest.mark.parametrize("rules", ["online", "online-sanma"])
def test_next_tile_offers_six_tiles_with_the_dora_and_every_mistake(rules):
    rng = Random(rules)
    puzzles = [make_next_tile(RULE_SETS[rules], rng) for _ in range(1500)]
    for each in puzzles:
        assert len(set(each.choices)) == len(each.choices) == 6
        assert {each.answer, *each.predictions.values()} <= set(each.choices)
        assert each.answer not in each.predictions.values()
    assert {each.indicator for each in puzzles} == set(RULE_SETS[rules].kinds)
    for order in (list, sorted):
        places = Counter(order(each.choices).index(each.answer) for each in puzzles)
        assert max(places.values()) < 0.27 * len(puzzles)


def test_next_tile_can_be_built_around_a_mistake():
    asked = make_next_tile(RULE_SETS["online-sanma"], Random(1), ("sanma-1m",))
    assert (asked.indicator, asked.answer, asked.predictions["sanma-1m"]) == (tile("1m"), "9m", "2m")
    assert asked.built_around == ("sanma-1m",)


def test_a_tile_that_was_not_offered_is_no_answer():
    with pytest.raises(BadAnswer, match="not-a-choice"):
        make_next_tile(DEFAULT_RULES, Random(1), ("dragon-order",)).read_answer("5p")
