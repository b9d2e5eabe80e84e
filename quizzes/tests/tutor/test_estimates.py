import json
from dataclasses import dataclass, replace
from random import Random

import pytest

from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS, Rules
from quizzes.mahjong.table import read_table
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor import observing
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.mastery import Level
from quizzes.tutor.tutor import choose, deal
from scripts.simulation.learners import Guesser, SimulatedLearner
from scripts.simulation.trials import NOW, Session


def session(seed=1, rules=DEFAULT_RULES):
    return Session(rules, Random(seed), tutored=True, number=0)


def observe(estimates, puzzle, answer, named=False):
    observing.observe(estimates, puzzle, answer, number=estimates.answers + 101, named=named, at=NOW)


def around(mistake, skill, rng):
    return SKILLS[skill].make(DEFAULT_RULES, rng, (mistake,))


def test_a_new_learner_has_no_habits_and_every_skill_is_new():
    estimates = Estimates.load({})
    assert estimates.habits() == []
    assert {estimates.level(skill) for skill in SKILLS} == {Level.NEW}


def test_a_habit_is_named_on_three_answers_or_more_and_shows_them():
    estimates, rng = Estimates(), Random(1)
    for number in range(1, 9):
        puzzle = around("ura-missed", "ura-dora", rng)
        observe(estimates, puzzle, puzzle.predictions["ura-missed"])
        assert number > 2 or not estimates.habits()
    [habit] = estimates.habits()
    assert (habit.mistake, habit.evidence) == ("ura-missed", (104, 105, 106, 107, 108))
    assert habit.probability > 0.95


def test_a_right_answer_counts_against_only_the_mistakes_that_it_tested():
    estimates, puzzle = Estimates(), around("no-wrap", "wraparound", Random(1))
    observe(estimates, puzzle, puzzle.answer)
    assert estimates.belief("no-wrap").probability < estimates.belief("red-missed").probability / 2
    assert estimates.belief("red-missed") == Estimates().belief("red-missed")


def test_show_me_is_a_miss_that_suggests_no_mistake():
    estimates, puzzle = Estimates(), around("no-wrap", "wraparound", Random(1))
    observe(estimates, puzzle, None)
    assert estimates.suggest(puzzle, None) == []
    assert estimates.beliefs == {}
    assert estimates.level("wraparound") is Level.LEARNING
    assert estimates.standing("wraparound").score < 0


def test_suggestions_give_exactly_the_answer_and_are_ranked():
    table = read_table({"hand": "234678m234p88s (111z)", "indicators": "4z"})
    puzzle = replace(puzzle_for(table), built_around=("honours-chain",))
    assert sum(predicted == "0" for predicted in puzzle.predictions.values()) == 5
    assert Estimates().suggest(puzzle, "0") == ["honours-chain", "indicator-as-dora", "backwards"]
    assert Estimates().suggest(puzzle, "1") == ["kinds-not-tiles"]
    assert Estimates().suggest(puzzle, "2") == Estimates().suggest(puzzle, "3") == []

    known = session()
    known.play(SimulatedLearner(known.rng, ["melds-ignored"], slips=0), 25)
    assert known.estimates.suggest(puzzle, "0")[:2] == ["melds-ignored", "honours-chain"]


def test_a_drill_alone_never_masters_its_skill():
    learner = session()
    knows = SimulatedLearner(learner.rng, slips=0)
    learner.play(knows, 40, "winds")
    assert learner.estimates.level("winds") is Level.PRACTISED
    learner.play(knows, 30, MIXED)
    assert learner.estimates.level("winds") is Level.MASTERED


def test_mastery_survives_a_slip_but_not_a_habit():
    learner = session()
    learner.play(SimulatedLearner(learner.rng, slips=0), 60)
    observe(learner.estimates, around("red-missed", "red-fives", learner.rng), "50")
    assert learner.estimates.level("red-fives") is Level.MASTERED
    learner.play(SimulatedLearner(learner.rng, ["red-missed"], slips=0), 30)
    assert learner.named() == {"red-missed"}
    assert learner.estimates.level("red-fives") is not Level.MASTERED
    assert learner.estimates.level("winds") is Level.MASTERED


def test_a_habit_that_the_rules_now_rule_out_does_not_hold_a_skill_back():
    learner = session()
    learner.play(SimulatedLearner(learner.rng, ["red-stack-once"], slips=0), 30)
    assert learner.named() == {"red-stack-once"}
    learner.rules = RULE_SETS["ema-2025"]
    learner.play(SimulatedLearner(learner.rng, slips=0), 60)
    assert learner.estimates.level("double-dora") is Level.MASTERED


def test_storing_after_every_answer_changes_nothing_and_stays_small():
    rules, rng = RULE_SETS["online-sanma"], Random(4)
    learner = SimulatedLearner(rng, ["backwards", "ura-missed", "north-once"], consistency=0.7, slips=0.3, wild=True)
    kept, stored = Estimates(), "{}"
    for number in range(500):
        puzzle = choose(kept, rng.choice([MIXED, None, *SKILLS]), rules, rng, NOW).puzzle
        answer = None if number % 17 == 0 else learner.answer(puzzle)
        reloaded = Estimates.load(json.loads(stored))
        for estimates in (kept, reloaded):
            observe(estimates, puzzle, answer, named=number % 3 == 0)
        stored = json.dumps(reloaded.stored(), sort_keys=True)  # a database may reorder the keys
        assert len(stored) < 4500
    assert Estimates.load(json.loads(stored)) == kept


def test_the_largest_answer_is_taken_in_like_any_other():
    estimates, rng = Estimates(), Random(1)
    for _ in range(60):
        observe(estimates, deal(MIXED, DEFAULT_RULES, rng), "99")
    assert estimates.habits() == []
    assert estimates.level("basics") is Level.LEARNING


@dataclass(frozen=True, kw_only=True)
class YesOrNo(Puzzle):
    kind = "yes-or-no"
    rules: Rules = DEFAULT_RULES
    choices = ("yes", "no")
    answer = "yes"

    def shown(self):
        return {}


@pytest.mark.parametrize(("right", "fewest", "most"), [(1, 40, 40), (0.5, 0, 0)])
def test_a_question_with_two_choices_is_mastered_by_knowing_and_not_by_luck(right, fewest, most):
    rng, mastered = Random(1), 0
    for _ in range(40):
        estimates, levels = Estimates(), set()
        for _ in range(300):
            observe(estimates, YesOrNo(skill="needs-yaku"), "yes" if rng.random() < right else "no")
            levels.add(estimates.level("needs-yaku"))
        mastered += Level.MASTERED in levels
    assert fewest <= mastered <= most


@pytest.mark.parametrize("numbers", [(0, 1, 2, 3), (0,), (2,)])
def test_guesses_that_happen_to_fit_a_mistake_are_not_taken_for_a_habit(numbers):
    for seed in range(4):
        learner = session(seed)
        learner.play(Guesser(learner.rng, numbers), 50)
        assert learner.named() == set()


def test_a_habit_that_gives_the_same_number_every_time_is_still_named():
    """In the drill, counting the indicator or going backwards gives 0 too."""
    learners = [session(seed) for seed in range(40)]
    for learner in learners:
        learner.play(SimulatedLearner(learner.rng, ["no-wrap"], slips=0), 30, "wraparound")
    assert sum(learner.named() == {"no-wrap"} for learner in learners) >= 38
