"""Which skill a miss goes against, which skills are flagged, and where a habit is mended."""

from dataclasses import replace
from random import Random

import pytest

from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS
from quizzes.mahjong.table import read_table
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.observing import observe
from quizzes.tutor.tutor import choose
from scripts.simulation.trials import NOW

from .test_tutor import play, rightly, with_habits

# Stopping at 9, counting the indicator and going backwards all give 0.
NINE = replace(puzzle_for(read_table({"hand": "234678m345p11234s", "indicators": "9s"})), built_around=("no-wrap",))


def scores_after(estimates, answer, **options):
    before = {skill: standing.score for skill, standing in estimates.standings.items()}
    observe(estimates, NINE, answer, number=estimates.answers + 1, named=True, at=NOW, **options)
    return {skill for skill, standing in estimates.standings.items() if standing.score != before.get(skill, 0)}


@pytest.mark.parametrize("answer", ["0", "7", None])
def test_a_miss_with_several_explanations_or_none_goes_against_the_puzzles_own_skill(answer):
    assert scores_after(Estimates(), answer) == {"wraparound"}


def test_an_answer_that_an_earlier_release_took_is_still_weighed_as_it_was_then():
    assert scores_after(Estimates(), "0", version=1) == {"wraparound", "basics"}


def test_somebody_who_counts_backwards_is_flagged_for_that_even_in_the_wraparound_drill():
    estimates = Estimates()
    play(with_habits("backwards"), 30, "wraparound", estimates=estimates)
    assert estimates.needs_help(SKILLS) == {"basics"}


@pytest.mark.parametrize(("skill", "puzzles"), [("wraparound", 15), (MIXED, 25), (None, 25)])
def test_somebody_whose_only_fault_is_wraparound_is_flagged_there_alone(skill, puzzles):
    for seed in range(6):
        estimates = Estimates()
        play(with_habits("no-wrap"), puzzles, skill, estimates=estimates, seed=seed)
        assert estimates.needs_help(SKILLS) == {"wraparound"}


def test_misses_that_an_earlier_release_spread_over_skills_never_opened_do_not_flag_them():
    estimates = Estimates()
    for _ in range(3):
        scores_after(estimates, "0", version=1)
    assert estimates.standing("basics").stuck
    assert estimates.needs_help(["wraparound"]) == {"wraparound"}


def test_a_flag_comes_with_three_misses_that_no_habit_explains_and_goes_with_right_answers():
    estimates = Estimates()
    play(lambda puzzle: None, 2, "ura-dora", estimates=estimates)
    assert not estimates.needs_help(SKILLS)
    play(lambda puzzle: None, 1, "ura-dora", estimates=estimates)
    assert estimates.needs_help(SKILLS) == {"ura-dora"}
    play(rightly, 3, "ura-dora", estimates=estimates)
    assert not estimates.needs_help(SKILLS)


@pytest.mark.parametrize(
    ("habit", "rules", "skill"),
    [
        ("honours-chain:red", "online", "dragons"),
        ("honours-chain:north", "online", "winds"),
        ("no-wrap:red", "online", "wraparound"),
        ("melds-ignored:closed-kan", "online", "melds"),
        ("kan-as-three:called", "jpml-a", "melds"),
    ],
)
def test_a_habit_belongs_to_the_skill_of_its_variant_whose_drill_tests_it_at_once(habit, rules, skill):
    (mistake, variant), rules, estimates = habit.split(":"), RULE_SETS[rules], Estimates()
    play(with_habits(habit), 50, MIXED, rules, estimates)
    assert [each.skill for each in estimates.habits() if each.mistake == mistake] == [skill]
    assert estimates.needs_help(SKILLS) == {skill}
    for seed in range(10):
        assert variant in choose(estimates, skill, rules, Random(seed), NOW, mistake).puzzle.variants(mistake)


@pytest.mark.parametrize("habit", ["nonsense", "north-once", "ura-missed"])
@pytest.mark.parametrize("skill", ["winds", "next-tile", "points", "tiles"])
def test_a_drill_passes_over_a_habit_that_it_cannot_test(skill, habit):
    assert choose(Estimates(), skill, DEFAULT_RULES, Random(1), NOW, habit).puzzle.skill == skill
