import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from quizzes.mahjong.dora import count
from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS, house_rules, read_rules
from quizzes.mahjong.shapes import winning_groups
from quizzes.mahjong.tiles import EAST, NORTH, SOUTH, WEST, tile
from quizzes.mahjong.yaku import Win, score
from quizzes.puzzles.dealer.dealing import deal_count
from quizzes.puzzles.dealer.setting import Scope
from quizzes.puzzles.dealer.winning import HandSpec, Shape, _may_be_yakuman, winning_shape
from quizzes.puzzles.kinds import store
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.skills import MIXED, SKILLS, counting_skills
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.tutor import another_like, choose, deal
from scripts.simulation.trials import NOW

COUNTING = [skill.id for skill in SKILLS.values() if skill.counting]
DRILLS = [(skill, rules) for rules in ("online", "online-sanma") for skill in COUNTING]
DRILLS += [("double-dora", "ema-2025"), ("house-rules", "jpml-a")]
MIXES = [(MIXED, rules) for rules in ("online", "online-sanma", "ema-2025", "jpml-a")]


@cache
def dealt(skill, rules="online"):
    rng = Random(skill + rules)
    return [deal(skill, read_rules(rules), rng) for _ in range(800 if skill == MIXED else 300)]


def any_house_rules(rng):
    start = rng.choice(list(RULE_SETS.values()))
    options = {name: rng.random() < 0.5 for name in ("kan_dora", "ura", "kan_ura", "dice_doubles", "flowers")}
    options["dotted_white"] = True
    options["reds"] = rng.choice([(0, 0, 0), (1, 1, 1), (1, 2, 1), tuple(rng.choices(range(5), k=3))])
    options["permanent"] = tuple(sorted(rng.sample(start.kinds, rng.randint(1, 4))))
    return house_rules(start, **{name: value for name, value in options.items() if rng.random() < 0.5})


def assert_legal(puzzle):
    table = puzzle.table
    rules, hand, stacks = table.rules, table.hand, len(table.indicators)
    table.check()
    assert winning_groups(hand)
    assert hand.concealed == tuple(sorted(hand.concealed))
    assert all(sum(each.marked for each in meld.tiles) <= 2 for meld in hand.melds if meld.closed)
    assert stacks >= 1 + hand.kans * rules.kan_dora
    assert len(table.ura) in ({stacks} if table.riichi and rules.ura else {0, stacks})
    if rules == RULE_SETS["jpml-a"]:
        assert (stacks, table.ura) == (1, ())
    assert not (puzzle.doubles and table.ura and not rules.kan_ura)
    assert set(puzzle.built_around) <= set(puzzle.predictions)


def assert_wins_however_it_is_won(table):
    """A ron is the hard case for having a yaku, and a self-draw for being a yakuman."""
    winds = [wind for wind in (EAST, SOUTH, WEST) if wind not in table.hand.tiles] or [EAST]
    for kind in dict.fromkeys(each.kind for each in table.hand.concealed):
        for tsumo in (False, True):
            found = score(table, Win(kind, tsumo, seat=winds[0], round=winds[0]))
            assert any("wind" not in each.name.lower() for each in found.yaku), (table, kind)
            assert not found.yakuman, (table, kind)


@pytest.mark.parametrize(("skill", "rules"), DRILLS + MIXES)
def test_every_puzzle_could_lie_on_a_real_table(skill, rules):
    for puzzle in dealt(skill, rules):
        assert_legal(puzzle)


@pytest.mark.parametrize(("skill", "rules"), DRILLS)
def test_every_hand_has_a_yaku_and_is_no_yakuman_however_it_is_won(skill, rules):
    for puzzle in dealt(skill, rules)[:15]:
        assert_wins_however_it_is_won(puzzle.table)


def test_puzzles_are_legal_under_any_house_rules_and_keep_them():
    rng = Random(5)
    for _ in range(80):
        rules = any_house_rules(rng)
        for skill in COUNTING:
            puzzle = deal(skill, rules, rng)
            assert_legal(puzzle)
            assert SKILLS[skill].allowed(puzzle.rules)
            assert puzzle.rules == rules or not SKILLS[skill].allowed(rules)


@pytest.mark.parametrize(
    ("held", "closed"),
    [
        ({"1m": 3, "2m": 3, "3m": 3, "5p": 3, "9s": 2}, True),
        ({"1m": 3, "2m": 2, "9m": 3} | {f"{rank}m": 1 for rank in range(3, 9)}, True),
        ({"5z": 3, "6z": 3, "7z": 4, "2m": 3, "3p": 2}, False),
        ({"1z": 3, "2z": 3, "3z": 3, "4z": 2, "1m": 1, "2m": 1, "3m": 1}, False),
        ({f"{rank}z": 2 for rank in range(1, 8)}, True),
        ({"1m": 3, "9m": 3, "1p": 3, "9p": 3, "1s": 2}, False),
        ({"2s": 2, "3s": 2, "4s": 2, "6s": 3, "6z": 3, "8s": 2}, False),
    ],
)
def test_each_yakuman_that_a_draw_could_reach_is_caught(held, closed):
    called = [] if closed else [(tile(next(iter(held))),) * 3]
    assert _may_be_yakuman(Shape([], called, [], {tile(code): copies for code, copies in held.items()}))


def test_a_spec_that_no_hand_meets_gives_none():
    spec = HandSpec(4, [tile(f"{rank}z") for rank in range(1, 8)], calls=1)
    assert not any(winning_shape(spec, Random(seed)) for seed in range(50))


@pytest.mark.parametrize(("skill", "rules"), DRILLS + MIXES)
def test_no_number_is_a_good_guess_and_zero_occurs(skill, rules):
    answers = Counter(puzzle.answer for puzzle in dealt(skill, rules))
    assert max(answers.values()) <= (0.3 if skill == MIXED else 0.4) * answers.total()
    assert answers["0"]


@pytest.mark.parametrize(("skill", "rules"), [drill for drill in DRILLS if drill[0] != "house-rules"])
def test_each_mistake_changes_the_answer_in_a_quarter_of_its_drill(skill, rules):
    puzzles = dealt(skill, rules)
    own = [mistake.id for mistake in mistakes_under(puzzles[0].rules) if skill in mistake.skills]
    assert min(sum(mistake in puzzle.predictions for puzzle in puzzles) for mistake in own) >= len(puzzles) / 4


@pytest.mark.parametrize(
    ("skill", "permanent"), [("dragons", "5z"), ("dragons", "1z"), ("winds", "1z"), ("winds", "1234z")]
)
def test_a_permanent_honour_does_not_make_a_number_a_good_guess(skill, permanent):
    rules, rng = read_rules(f"online.permanent-{permanent}"), Random(1)
    answers = Counter(SKILLS[skill].make(rules, rng).answer for _ in range(300))
    assert max(answers.values()) <= 0.4 * answers.total()


def topics(puzzle):
    table, pointers = puzzle.table, puzzle.count.pointers
    turned = [each.indicator.kind for each in pointers]
    shown = {
        "wraparound": any(each.wrapped for each in pointers),
        "winds": any(each.is_honour and each.rank <= 4 for each in turned),
        "dragons": any(each.is_honour and each.rank > 4 for each in turned),
        "melds": table.hand.melds,
        "red-fives": any(each.marked for each in table.tiles),
        "kan-dora": table.hand.kans or len(table.indicators) > 1,
        "ura-dora": table.riichi or table.ura,
        "double-dora": len(set(turned)) < len(turned) or any(each.worth.total > 1 for each in puzzle.count.holdings),
        "three-player": table.hand.aside or (table.rules.players == 3 and tile("1m") in turned),
    }
    return {topic for topic, found in shown.items() if found}


@pytest.mark.parametrize(("skill", "rules"), [drill for drill in DRILLS if drill[1].startswith("online")])
def test_a_drill_shows_nothing_from_later_in_the_course(skill, rules):
    shown = set().union(*map(topics, dealt(skill, rules)))
    assert shown <= {*COUNTING[: COUNTING.index(skill) + 1], *SKILLS[skill].previews}
    assert skill in shown or skill in ("basics", "house-rules")


def test_a_mistake_from_later_in_the_course_is_not_dealt_early():
    rng = Random(1)
    for mistake in ("ura-missed", "red-missed", "no-such-mistake"):
        assert not topics(SKILLS["basics"].make(DEFAULT_RULES, rng, (mistake,)))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_puzzle_can_be_built_around_any_mistake(rules):
    rng = Random(2)
    for mistake in MISTAKES.values():
        for skill in mistake.skills:
            puzzle = SKILLS[skill].make(rules, rng, (mistake.id,))
            assert puzzle.built_around == (mistake.id,) or not mistake.allowed(puzzle.rules)


@pytest.mark.parametrize(("skill", "rules"), MIXES)
def test_mixed_keeps_the_rules_and_draws_on_every_skill_that_they_have(skill, rules):
    assert {puzzle.rules for puzzle in dealt(skill, rules)} == {RULE_SETS[rules]}
    assert {puzzle.skill for puzzle in dealt(skill, rules)} == set(counting_skills(RULE_SETS[rules]))


def test_hands_have_the_variety_of_real_ones():
    hands = [puzzle.table.hand for puzzle in dealt(MIXED)]
    groups = [winning_groups(hand) for hand in hands]
    sets = [group for each in groups for group in each if len(group) == 3]
    assert 0.65 < sum(group[0].kind != group[1].kind for group in sets) / len(sets) < 0.9
    assert 0.2 < sum(hand.is_open for hand in hands) / len(hands) < 0.6
    assert len({str(hand) for hand in hands}) > 0.98 * len(hands)


def options_that_matter(puzzle):
    """The house rules without which this table would count differently, or could not be dealt at all."""
    table, rules = puzzle.table, puzzle.rules
    base, worth = RULE_SETS[rules.base], puzzle.count.by_kind
    faces = Counter(table.hand.tiles)
    evident = {
        "reds": any(face.is_red and copies > base.tile_set.get(face, 0) for face, copies in faces.items()),
        "flowers": any(each.is_flower for each in table.hand.aside),
        "dotted_white": worth.dotted,
        "dice_doubles": puzzle.doubles and puzzle.count.pointers[len(table.indicators) - 1].held,
    }
    return {
        option
        for option in rules.changes
        if evident.get(option)
        or count(replace(table, rules=replace(rules, **{option: getattr(base, option)}))).total != worth.total
    }


@pytest.mark.parametrize("rules", ["online", "online-sanma"])
def test_a_house_rule_dealt_at_random_changes_the_answer_and_each_comes_up(rules):
    mattered = [options_that_matter(puzzle) for puzzle in dealt("house-rules", rules)]
    assert all(mattered)
    every = {"reds", "kan_dora", "ura", "kan_ura", "dice_doubles", "permanent", "flowers", "dotted_white"}
    assert set().union(*mattered) == every
    assert {len(puzzle.rules.changes) for puzzle in dealt("house-rules", rules)} == {1, 2}


def test_a_learners_own_house_rule_is_the_one_that_is_practised():
    puzzles = dealt("house-rules", "m-league.flowers-on")
    assert {puzzle.rules.code for puzzle in puzzles} == {"m-league.flowers-on"}
    assert sum(bool(options_that_matter(puzzle)) for puzzle in puzzles) > 0.8 * len(puzzles)
    assert "0" in {puzzle.answer for puzzle in puzzles}


@pytest.mark.parametrize(
    ("skill", "own", "practised"),
    [
        ("basics", "jpml-a", "jpml-a"),
        ("red-fives", "ema-2025", "online"),
        ("red-fives", "online-sanma.reds-000.flowers-on", "online-sanma.flowers-on"),
        ("ura-dora", "jpml-a.dotted-on", "online.dotted-on"),
        ("three-player", "m-league.reds-121.permanent-3m7p", "online-sanma.reds-021.permanent-7p"),
    ],
)
def test_a_skill_that_the_rules_lack_is_practised_under_the_nearest_that_have_it(skill, own, practised):
    assert SKILLS[skill].rules_for(read_rules(own)).code == practised
    assert deal(skill, read_rules(own), Random(1)).rules.code == practised


def test_norths_are_set_aside_only_with_three_players():
    assert any(NORTH in puzzle.table.hand.aside for puzzle in dealt(MIXED, "online-sanma"))
    assert not any(puzzle.table.hand.aside for puzzle in dealt(MIXED))


def test_a_deal_that_runs_out_of_tries_still_gives_a_legal_winning_hand(monkeypatch):
    monkeypatch.setattr("quizzes.puzzles.dealer.dealing.TRIES", 0)
    rng = Random(3)
    for _ in range(20):
        puzzle = deal_count(Scope(any_house_rules(rng), "basics", frozenset({"basics"})), rng, ())
        assert_legal(puzzle)
    assert_wins_however_it_is_won(puzzle.table)


def test_a_seed_gives_the_same_puzzles_in_every_process():
    program = (
        "import json, random; from quizzes.mahjong.rules import RULE_SETS; from quizzes.puzzles.kinds import store;"
        "from quizzes.puzzles.skills import SKILLS; from quizzes.tutor.tutor import deal; rng = random.Random(7);"
        "print(json.dumps([store(deal(s, r, rng)) for r in RULE_SETS.values() for s in [*SKILLS, 'mixed'] * 2]))"
    )
    rng = Random(7)
    here = [store(deal(skill, rules, rng)) for rules in RULE_SETS.values() for skill in [*SKILLS, MIXED] * 2]
    for hashing in ("1", "2"):
        environment, root = os.environ | {"PYTHONHASHSEED": hashing}, Path(__file__).resolve().parents[3]
        assert json.loads(subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=root)) == here


def test_practice_and_lessons_deal_four_groups_and_a_pair_and_never_seven_pairs():
    def only_seven_pairs(puzzle):
        return len(winning_groups(puzzle.table.hand)) == 7

    rules, rng = RULE_SETS["online"], Random(1)
    for _ in range(100):
        lesson = deal("wraparound", rules, rng)
        drill = choose(Estimates(), "wraparound", rules, rng, NOW).puzzle
        assert not any(map(only_seven_pairs, [lesson, drill, another_like(lesson, [], rng)]))
