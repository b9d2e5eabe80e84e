"""The path's pace, and that a level is given only for what was shown."""

from itertools import groupby
from random import Random

import pytest

from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.puzzles.test_dealing import any_house_rules
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.mastery import Level, Standing
from quizzes.tutor.observing import observe
from scripts.simulation.learners import Guesser
from scripts.simulation.trials import NOW

from .test_tutor import play, rightly, with_habits


def answer_rightly(estimates, skill, around, times, named=False):
    rng = Random(1)
    for _ in range(times):
        puzzle = SKILLS[skill].make(DEFAULT_RULES, rng, around)
        observe(estimates, puzzle, puzzle.answer, number=estimates.answers + 1, named=named, at=NOW)


@pytest.mark.parametrize("rules", ["online", "online-sanma", "ema-2025"])
def test_somebody_who_never_errs_meets_wraparound_by_the_6th_puzzle_and_double_dora_by_the_15th(rules):
    for seed in range(8):
        puzzles = [choice.puzzle for choice in play(rightly, 15, rules=RULE_SETS[rules], seed=seed)]
        assert any("no-wrap" in puzzle.predictions for puzzle in puzzles[:6])
        assert any("double-once" in puzzle.predictions for puzzle in puzzles)


def test_after_a_miss_each_skill_is_practised_before_the_next_is_introduced():
    estimates = Estimates()
    play(lambda puzzle: None, 1, estimates=estimates)
    for _ in range(12):
        unpractised = {skill for skill, each in estimates.standings.items() if each.introduced and not each.known}
        [choice] = play(rightly, 1, estimates=estimates)
        assert not (choice.introduces and unpractised)
    assert estimates.level("next-tile") is not Level.LEARNING


@pytest.mark.parametrize(
    "answer",
    [lambda puzzle: None, Guesser(Random(1)).answer, with_habits("backwards"), with_habits("no-wrap"), rightly],
)
def test_the_path_never_deals_one_skill_more_than_six_times_running(answer):
    skills = [choice.puzzle.skill for choice in play(answer, 80)]
    assert max(len(list(run)) for _, run in groupby(skills)) <= 6


def test_wraparound_is_mastered_only_after_north_and_red_too():
    estimates = Estimates()
    answer_rightly(estimates, "wraparound", ("no-wrap:nine",), 15)
    answer_rightly(estimates, "wraparound", ("no-wrap:north",), 1)
    assert estimates.level("wraparound") is Level.PRACTISED
    answer_rightly(estimates, "wraparound", ("no-wrap:red",), 1)
    assert estimates.level("wraparound") is Level.MASTERED


def test_tiles_count_as_read_only_after_each_suit_a_wind_and_a_dragon():
    for seed in range(10):
        estimates, faces = Estimates(), []
        while not estimates.standing("tiles").known:
            faces += [
                choice.puzzle.face
                for choice in play(rightly, 1, "tiles", estimates=estimates, seed=len(faces) + 50 * seed)
            ]
        assert {face.suit for face in faces} == set("mpsz")
        assert {face.rank > 4 for face in faces if face.is_honour} == {True, False}
        assert len(faces) <= 10


@pytest.mark.parametrize(("skill", "mastered"), [("wraparound", 1), ("tiles", 0)])
def test_a_level_that_was_earned_without_every_case_stays(skill, mastered):
    estimates = Estimates(standings={skill: Standing(score=600, answers=6, mastered=mastered)})
    earned = estimates.level(skill)
    answer_rightly(estimates, skill, ("no-wrap:nine",), 1)
    assert (estimates.level(skill), bool(estimates.cases_left(skill, DEFAULT_RULES))) == (earned, True)


def test_every_case_can_be_dealt_under_any_rules_so_that_everything_can_be_mastered():
    rng = Random(3)
    for rules in [RULE_SETS["jpml-a"], RULE_SETS["online-sanma"], *(any_house_rules(rng) for _ in range(4))]:
        estimates = Estimates()
        play(rightly, 130, rules=rules, estimates=estimates)
        own = [skill.id for skill in SKILLS.values() if skill.allowed(rules) and not skill.optional]
        assert [skill for skill in own if estimates.level(skill) is not Level.MASTERED] == [], rules.code
