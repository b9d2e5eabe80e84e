import pytest

from quizzes.mahjong.rules import RULE_SETS, read_rules
from quizzes.mahjong.wall import indicator_place, kan_indicator_counts, replacement_place, stacks

TOP, BOTTOM = True, False


def test_the_first_indicator_is_the_top_of_the_third_of_seven_stacks():
    assert (indicator_place(4), stacks(4)) == ((3, TOP), 7)


def test_with_three_players_it_is_the_top_of_the_fifth_of_nine():
    assert (indicator_place(3), stacks(3)) == ((5, TOP), 9)


@pytest.mark.parametrize(("players", "expected"), [(4, [4, 5, 6, 7]), (3, [6, 7, 8, 9])])
def test_each_kan_turns_the_next_stack_away_from_the_break(players, expected):
    assert [indicator_place(players, kan) for kan in (1, 2, 3, 4)] == [(stack, TOP) for stack in expected]


def test_there_are_four_kan_indicators_at_most():
    with pytest.raises(ValueError, match="kan number 5"):
        indicator_place(4, 5)


def test_each_ura_lies_under_its_indicator():
    assert [indicator_place(4, kan, ura=True) for kan in range(5)] == [(stack, BOTTOM) for stack in range(3, 8)]


def test_replacement_tiles_are_drawn_from_the_break_top_before_bottom():
    assert [replacement_place(drawn) for drawn in range(4)] == [(1, TOP), (1, BOTTOM), (2, TOP), (2, BOTTOM)]


@pytest.mark.parametrize(
    ("kan", "ending", "late", "at_once"),
    [
        ("closed", "replacement", True, True),
        ("open", "replacement", False, True),
        ("added", "replacement", False, True),
        ("open", "discard", True, True),
        ("added", "discard", True, True),
        ("added", "robbed", False, False),
    ],
)
def test_whether_a_kans_indicator_counts_when_turned_late_and_at_once(kan, ending, late, at_once):
    assert kan_indicator_counts(kan, ending, RULE_SETS["online"]) is late
    assert kan_indicator_counts(kan, ending, RULE_SETS["online-sanma"]) is late
    assert kan_indicator_counts(kan, ending, RULE_SETS["m-league"]) is at_once
    assert kan_indicator_counts(kan, ending, RULE_SETS["ema-2025"]) is at_once
    assert kan_indicator_counts(kan, ending, RULE_SETS["wrc-2025"]) is (late if late == at_once else None)


@pytest.mark.parametrize("rules", ["jpml-a", "m-league.kandora-off"])
def test_without_kan_dora_a_kans_indicator_never_counts(rules):
    assert kan_indicator_counts("closed", "replacement", read_rules(rules)) is False
    assert kan_indicator_counts("open", "discard", read_rules(rules)) is False


def test_only_an_added_kan_is_robbed():
    with pytest.raises(ValueError, match="added kan"):
        kan_indicator_counts("open", "robbed", RULE_SETS["online"])
