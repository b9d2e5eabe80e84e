from collections import Counter
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS, read_rules
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tests.puzzles.test_dealing import any_house_rules, assert_legal
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.mastery import Level
from quizzes.tutor.observing import observe
from quizzes.tutor.tutor import choose
from scripts.simulation.learners import SimulatedLearner
from scripts.simulation.trials import NOW, TRIALS, measure


def play(answer, puzzles, skill=None, rules=DEFAULT_RULES, estimates=None, now=NOW, seed=1):
    """The tutor's choices for somebody who answers this way."""
    estimates, rng, choices = estimates or Estimates(), Random(seed), []
    for _ in range(puzzles):
        choice = choose(estimates, skill, rules, rng, now)
        named = skill not in (None, MIXED)
        observe(
            estimates,
            choice.puzzle,
            answer(choice.puzzle),
            number=estimates.answers + 1,
            named=named,
            at=now,
            on_path=skill is None,
        )
        choices.append(choice)
    return choices


def rightly(puzzle):
    return puzzle.answer


def with_habits(*habits):
    return SimulatedLearner(Random(2), list(habits), slips=0).answer


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_mixed_tests_every_mistake_early(rules):
    tested = {mistake for choice in play(rightly, 12, MIXED, rules) for mistake in choice.puzzle.predictions}
    assert tested == {mistake.id for mistake in mistakes_under(rules)}


def test_a_suspicion_is_followed_up_and_a_habit_is_trained():
    puzzles = [choice.puzzle for choice in play(with_habits("wind-order"), 40, MIXED)]
    tested = [number for number, puzzle in enumerate(puzzles) if "wind-order" in puzzle.predictions]
    gaps = [later - earlier for earlier, later in pairwise(tested)]
    assert gaps[0] <= 2
    assert max(gaps) <= 5
    assert len(tested) < len(puzzles) / 2


@pytest.mark.parametrize("rules", ["online", "jpml-a", "online-sanma.flowers-on"])
def test_the_course_takes_the_rules_own_skills_in_order_and_the_rest_once_they_are_mastered(rules):
    rules, estimates = read_rules(rules), Estimates()
    own = [skill.id for skill in SKILLS.values() if skill.allowed(rules) and not skill.optional]
    seen, mastered_own = [], False
    for _ in range(200):
        known = [skill for skill in SKILLS if estimates.standing(skill).known]
        [choice] = play(rightly, 1, None, rules, estimates)
        assert choice.introduces == (bool(seen) and choice.puzzle.skill not in seen[1:]) or choice.puzzle.skill in known
        assert mastered_own or (choice.puzzle.skill in own and choice.puzzle.rules == rules)
        seen.append(choice.puzzle.skill)
        mastered_own = all(estimates.level(skill) is Level.MASTERED for skill in own)
    assert seen[0] == "basics"
    assert list(dict.fromkeys(seen[1:]))[: len(own)] == own
    assert set(seen) == {skill.id for skill in SKILLS.values() if not skill.optional}


def test_a_beginner_is_not_asked_about_honours_or_nines_at_first():
    puzzles = [choice.puzzle for choice in play(lambda puzzle: None, 12)]
    indicators = [each.table.indicators[0] if each.kind == "count" else each.indicator for each in puzzles]
    assert not any(each.is_honour or each.rank == 9 for each in indicators)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_skills_own_drill_is_enough_to_name_each_of_its_habits(mistake):
    estimates = Estimates()
    play(with_habits(mistake), 40, MISTAKES[mistake].skills[0], estimates=estimates)
    assert [habit.mistake for habit in estimates.habits()] == [mistake]


def test_a_miss_comes_back_as_a_fresh_puzzle_of_the_same_kind():
    estimates = Estimates()
    play(rightly, 6, estimates=estimates)
    [missed] = play(lambda puzzle: None, 1, estimates=estimates)
    between, again = (choice.puzzle for choice in play(rightly, 2, estimates=estimates))
    assert missed.puzzle not in (between, again)
    assert (again.skill, again.built_around) == (missed.puzzle.skill, missed.puzzle.built_around[:1])


def test_a_run_of_misses_brings_a_puzzle_from_a_skill_that_is_going_well_every_fourth_turn():
    estimates, easier = Estimates(), []
    play(rightly, 12, estimates=estimates)
    for _ in range(8):
        known = [skill for skill in SKILLS if estimates.standing(skill).known]
        easier += [choice.puzzle.skill in known for choice in play(lambda puzzle: None, 1, estimates=estimates)]
    assert easier[3::4] == [True, True]
    assert not all(easier)


def test_old_skills_are_reviewed_after_days_away_and_then_less_often():
    estimates = Estimates()
    play(rightly, 34, estimates=estimates)

    def reviewed(days):
        return {
            choice.puzzle.skill for choice in play(rightly, 12, estimates=estimates, now=NOW + timedelta(days=days))
        }

    assert estimates.level("next-tile") is Level.MASTERED
    assert "next-tile" not in reviewed(0)
    assert "next-tile" in reviewed(4)
    assert "next-tile" not in reviewed(8)


def test_a_skill_that_will_not_come_does_not_bar_the_rest_of_the_course():
    assert "double-dora" in {choice.puzzle.skill for choice in play(with_habits("melds-ignored"), 250)}


@pytest.mark.parametrize(
    ("skill", "rules", "habit"),
    [
        (MIXED, "online", "kan-as-three"),
        (MIXED, "jpml-a", "kinds-not-tiles"),
        (MIXED, "online-sanma", "melds-ignored"),
        ("basics", "online", "kinds-not-tiles"),
        ("winds", "online", "wind-order"),
        ("melds", "online-sanma", "melds-ignored"),
    ],
)
def test_the_tutors_choices_cannot_be_guessed_whoever_is_answering(skill, rules, habit):
    turns = iter(range(1000))
    for answer in (with_habits(habit), lambda puzzle: str(int(puzzle.answer) + (next(turns) % 4 == 3))):
        answers = Counter(choice.puzzle.answer for choice in play(answer, 200, skill, RULE_SETS[rules]))
        assert max(answers.values()) <= (0.3 if skill == MIXED else 0.4) * 200
        assert answers["0"]


def test_choosing_changes_nothing_and_keeps_the_rules():
    rng = Random(6)
    for _ in range(20):
        rules, estimates = any_house_rules(rng), Estimates()
        learner = SimulatedLearner(rng, rng.sample(list(MISTAKES), 3), learns=0.2)
        for number in range(50):
            skill, before = rng.choice([None, None, MIXED]), estimates.stored()
            now = NOW + timedelta(days=number // 4)
            puzzle = choose(estimates, skill, rules, rng, now).puzzle
            assert estimates.stored() == before
            assert skill is None or (puzzle.kind, puzzle.rules) == ("count", rules)
            if puzzle.kind == "count":
                assert_legal(puzzle)
            observe(estimates, puzzle, learner.answer(puzzle), number=number + 1, named=False, at=now)


def test_a_drill_keeps_to_its_skill_and_introduces_nothing():
    choices = play(with_habits("backwards", "dragon-order"), 20, "dragons")
    assert {(choice.puzzle.skill, choice.introduces) for choice in choices} == {("dragons", False)}


@pytest.mark.parametrize(
    ("trial", "learners"),
    [
        ("one", 32),
        ("none", 12),
        ("two", 32),
        ("mends", 16),
        ("flagged", 32),
        ("guesses", 3),
        ("one-number", 4),
        ("knows", 8),
        ("knows-mixed", 4),
    ],
)
def test_the_tutor_meets_its_targets_on_a_few_simulated_learners(trial, learners):
    """So few can miss a target by chance, so two standard errors are allowed. The script measures it exactly."""
    least, most = TRIALS[trial].least, TRIALS[trial].most
    below, above = (2 * (share * (1 - share) / learners) ** 0.5 for share in (least, most))
    assert least - below <= measure(trial, DEFAULT_RULES, learners) <= most + above


def test_a_plain_deal_misses_the_target_that_the_tutor_meets():
    assert measure("one", DEFAULT_RULES, 32, tutored=False) < 0.7
