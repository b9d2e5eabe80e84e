import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from quizzes.display.points import PointsDisplay, draw_payments
from quizzes.mahjong.rules import read_rules
from quizzes.mahjong.yaku import score
from quizzes.puzzles.questions import points
from quizzes.puzzles.questions.points import PointsPuzzle, make_points
from quizzes.puzzles.questions.won import WonPuzzle

RULES = ["online", "online-sanma", "m-league", "ema-2025", "jpml-a", "online.han13-no-limit.flowers-on.permanent-7p"]


@cache
def dealt(rules):
    rng = Random(rules)
    return [make_points(read_rules(rules), rng) for _ in range(90)]


@pytest.mark.parametrize("rules", RULES)
def test_every_wrong_choice_is_what_a_known_mistake_would_pay(rules):
    for puzzle in dealt(rules):
        puzzle.table.check()
        assert puzzle.answer == str(score(puzzle.table, puzzle.win).payment(puzzle.win).total)
        assert sorted(puzzle.choices) == sorted({puzzle.answer, *puzzle.predictions.values()})
        assert len(puzzle.choices) == 3
        for mistake, paid in puzzle.predictions.items():
            assert paid == str(puzzle.payment(int(puzzle.counting.predictions[mistake])).total) != puzzle.answer


@pytest.mark.parametrize("rules", RULES)
def test_no_place_among_the_choices_is_a_good_guess(rules):
    places = Counter(puzzle.choices.index(puzzle.answer) for puzzle in dealt(rules))
    assert max(places.values()) < len(dealt(rules)) / 2


def test_it_asks_what_the_rule_sets_differ_on():
    assert any(puzzle.win.tsumo for puzzle in dealt("online-sanma"))
    near = [each for each in dealt("ema-2025") if (each.score.han, each.score.fu) == (4, 30)]
    assert near
    assert {puzzle.answer for puzzle in near} <= {"8000", "12000"}


def test_a_puzzle_stored_before_rounding_was_known_keeps_its_answer_and_its_mistakes():
    shown = {"hand": "234m345678p22s (666s)", "win": "2m", "indicators": "6s", "choices": ["1000", "3900", "8000"]}
    old, new = (
        PointsPuzzle(**PointsPuzzle.read_shown(shown | {"rules": rules}), skill="points")
        for rules in ("ema-2025.openkan-unknown", read_rules("ema-2025").full_code)
    )
    assert (old.answer, old.predictions) == (new.answer, {})
    assert new.predictions == {"indicator-as-dora": "8000"}


def test_it_asks_from_one_han_up_for_every_way_of_winning():
    assert {puzzle.score.han for puzzle in dealt("online")} >= set(range(1, 7))
    assert len({(puzzle.win.by_dealer, puzzle.win.tsumo) for puzzle in dealt("online")}) == 4


def test_it_can_be_built_around_a_mistake():
    rng = Random(1)
    assert all("red-missed" in make_points(read_rules("online"), rng, ("red-missed",)).predictions for _ in range(20))


@pytest.mark.parametrize("rules", RULES)
def test_when_no_hand_is_found_there_is_still_a_sound_puzzle(rules, monkeypatch):
    monkeypatch.setattr(points, "TRIES", 0)
    puzzle = make_points(read_rules(rules), Random(1))
    puzzle.table.check()
    assert puzzle.is_certain(puzzle.score.dora)
    assert set(puzzle.choices) > {puzzle.answer}


def test_a_stored_puzzle_keeps_its_choices():
    puzzle = dealt("online")[0]
    again = PointsPuzzle(**PointsPuzzle.read_shown(puzzle.shown()), skill="points", built_around=puzzle.built_around)
    assert (again.choices, again.answer, again.predictions) == (puzzle.choices, puzzle.answer, puzzle.predictions)


@pytest.mark.parametrize(
    ("how", "said"), [({}, "3,900"), ({"tsumo": "1"}, "1,000 / 2,000"), ({"tsumo": "1", "seat": "E"}, "2,000 all")]
)
def test_a_choice_reads_as_it_is_announced(how, said):
    won = WonPuzzle.read_shown({"hand": "234m345678p22s (666s)", "win": "2m", "indicators": "1s"} | how)
    puzzle = PointsPuzzle(**won, skill="points")
    assert PointsDisplay(puzzle).name(puzzle.answer) == said


def test_the_table_of_payments_says_where_rules_may_round_up():
    table = draw_payments([30], dealer=False, tsumo=False)
    assert "<td>7,700*</td>" in table
    assert re.search("8,000.*M.League.*WRC 2025.*EMA 2025", table.split("</table>")[1])
