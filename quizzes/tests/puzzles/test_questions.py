"""The dead wall, kan timing, yaku and limits."""

from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest

from quizzes.mahjong.hands import Hand
from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS, read_rules
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import NORTH
from quizzes.puzzles.kinds import load, store
from quizzes.puzzles.questions import limits, needs_yaku
from quizzes.puzzles.questions.kan_timing import SHARES
from quizzes.tutor.tutor import deal

from .test_dealing import any_house_rules

KINDS = ["dead-wall", "kan-timing", "needs-yaku", "limits"]


@cache
def dealt(kind, rules="online"):
    rng = Random(kind + rules)
    return [deal(kind, read_rules(rules), rng) for _ in range(600 if rules == "online" else 250)]


def commonest(puzzles):
    return max(Counter(each.answer for each in puzzles).values()) / len(puzzles)


def stored(kind, rules="online", **shown):
    return load({"v": 1, "kind": kind, "skill": kind, "around": [], "rules": rules} | shown)


def table_of(puzzle):
    """Every tile that the puzzle shows, as a table that can be checked against the set."""
    if puzzle.kind == "dead-wall":
        return Table(Hand((puzzle.hidden, *puzzle.face_up[1:])), puzzle.face_up[:1], rules=puzzle.rules)
    if puzzle.kind == "kan-timing":
        tiles = puzzle.quad + (puzzle.win,) * (puzzle.ending != "robbed")
        return Table(Hand(tiles), (puzzle.indicator,), rules=puzzle.rules)
    return puzzle.table


@pytest.mark.parametrize("kind", KINDS)
def test_under_any_rules_a_question_is_legal_has_its_answer_on_offer_and_reopens(kind):
    rng = Random(kind)
    for rules in [*RULE_SETS.values(), *(any_house_rules(rng) for _ in range(150))]:
        puzzle = deal(kind, rules, rng)
        if (table := table_of(puzzle)).indicators:
            table.check()
            assert len(table.indicators) > table.hand.kans
            assert len(table.ura) == len(table.indicators) * (table.riichi and puzzle.rules.ura)
            assert puzzle.rules.kan_dora or len(table.indicators) == 1
        assert puzzle.answer in puzzle.choices
        assert store(puzzle)["rules"] == puzzle.rules.full_code
        assert load(store(puzzle)) == puzzle


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_fixes_the_question(kind):
    assert [deal(kind, DEFAULT_RULES, Random(seed)) for seed in range(9)] == [
        deal(kind, DEFAULT_RULES, Random(seed)) for seed in range(9)
    ]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("kind", "most"), list(zip(KINDS, [0.48, 0.6, 0.6, 0.35], strict=True)))
def test_no_answer_is_a_good_guess(kind, most, rules):
    assert commonest(dealt(kind, rules)) <= most


@pytest.mark.parametrize(
    ("kind", "most", "cue"),
    [
        ("kan-timing", 0.6, lambda each: each.ending == "replacement"),
        ("kan-timing", 0.6, lambda each: each.quad[0].suit),
        ("needs-yaku", 0.6, lambda each: each.table.hand.is_open),
        ("needs-yaku", 0.6, lambda each: each.minimum),
        ("needs-yaku", 0.6, lambda each: min(each.score.dora, 5)),
        ("needs-yaku", 0.6, lambda each: (each.win.tsumo, each.table.riichi)),
        ("needs-yaku", 0.6, lambda each: any(tile.is_honour for tile in each.table.hand.tiles)),
        ("limits", 0.33, lambda each: (len(each.table.indicators), each.table.riichi)),
        ("limits", 0.4, lambda each: len(each.score.yaku)),
    ],
)
def test_no_glance_at_one_feature_is_a_good_guess(kind, most, cue):
    alike = defaultdict(list)
    for puzzle in dealt(kind):
        alike[cue(puzzle)].append(puzzle)
    assert sum(commonest(group) * len(group) for group in alike.values()) / len(dealt(kind)) <= most


@pytest.mark.parametrize(
    ("shown", "rules", "answer"),
    [
        ({"sought": "first"}, "online", "3-top"),
        ({"sought": "first", "across": True}, "online", "5-top"),
        ({"sought": "first"}, "online-sanma", "5-top"),
        ({"sought": "kan", "kan": 2, "face_up": ["1p", "2p"], "drawn": 1}, "online", "5-top"),
        ({"sought": "ura", "kan": 1, "face_up": ["1p", "2p"], "drawn": 1, "across": True}, "online-sanma", "4-bottom"),
        ({"sought": "replacement", "face_up": ["1p", "2p"], "drawn": 1}, "online", "1-bottom"),
    ],
)
def test_a_tile_of_the_wall_is_named_as_it_is_seen(shown, rules, answer):
    plain = {"kan": 0, "face_up": [], "drawn": 0, "across": False, "hidden": "1z"}
    assert stored("dead-wall", rules, **plain | shown).answer == answer


@pytest.mark.parametrize(("rules", "stacks"), [("online", 7), ("online-sanma", 9)])
def test_every_indicator_and_ura_is_asked_for_and_lies_face_down(rules, stacks):
    puzzles = dealt("dead-wall", rules)
    assert {each.place for each in puzzles} >= {
        (at, top) for at in range(stacks - 4, stacks + 1) for top in (True, False)
    }
    for each in puzzles:
        assert each.tiles[each.place] is None
        assert len(each.choices) == 2 * stacks - each.drawn


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ("jpml-a", {"first", "replacement"}),
        ("online.kandora-off", {"first", "replacement", "ura"}),
        ("online.ura-off", {"first", "replacement", "kan", "later"}),
    ],
)
def test_the_wall_is_asked_only_for_what_the_rules_use(rules, asked):
    puzzles = dealt("dead-wall", rules)
    assert {each.sought for each in puzzles} | {"later" for each in puzzles if each.kan} == asked


def test_without_kan_ura_only_the_first_ura_is_asked_for():
    assert {each.kan for each in dealt("dead-wall", "online.kanura-off") if each.sought == "ura"} == {0}


@pytest.mark.parametrize("rules", ["online", "m-league", "ema-2025"])
def test_every_case_of_kan_timing_is_asked(rules):
    assert {(each.kan, each.ending) for each in dealt("kan-timing", rules)} == set(SHARES)


@pytest.mark.parametrize(
    ("kind", "rules"),
    [("kan-timing", "wrc-2025"), ("kan-timing", "jpml-a"), ("limits", "jpml-a")],
)
def test_what_rests_on_an_unconfirmed_rule_is_asked_under_online_rules(kind, rules):
    assert {each.rules for each in dealt(kind, rules)} == {DEFAULT_RULES}


@pytest.mark.parametrize(
    ("hand", "how", "answer", "near_miss"),
    [
        ("123m678p456s99s (333z)", {}, "no", "guest-wind"),
        ("123m678p456s99s (333z)", {"seat": "3z"}, "yes", None),
        ("123m456s77z (678p) (999s)", {}, "no", "valued-pair"),
        ("123m678p456s88s (333p)", {}, "no", "not-all-simples"),
        ("234m678p456s88s (333p)", {}, "yes", None),
        ("123m678p456s99s (333p)", {"tsumo": "1"}, "no", "open-self-draw"),
        ("123m333678p456s99s", {}, "no", "closed-ron"),
        ("123m333678p456s99s", {"tsumo": "1"}, "yes", None),
        ("123m333678p456s99s", {"riichi": "1"}, "yes", None),
        ("112233m456s99s (678p)", {}, "no", "closed-only"),
        ("123m234678p456s99s", {"win": "5s"}, "no", "pinfu-wait"),
        ("123m234678p456s99s", {}, "yes", None),
        ("123m234678p456s88s", {"minimum": 2}, "no", "not-all-simples"),
        ("123m234678p456s99s", {"minimum": 2, "riichi": "1"}, "yes", None),
    ],
)
def test_only_yaku_let_a_hand_win_and_a_near_miss_is_named(hand, how, answer, near_miss):
    puzzle = stored("needs-yaku", **{"hand": hand, "indicators": "5s5s", "win": "6s", "minimum": 1} | how)
    assert puzzle.score.dora == 2
    assert puzzle.answer == answer
    assert answer == "yes" or near_miss in puzzle.near_misses()


def test_hands_that_cannot_win_have_dora_and_every_kind_of_near_miss():
    losing = [each for each in dealt("needs-yaku") if each.answer == "no"]
    assert min(each.score.dora for each in losing) >= 2
    assert max(each.score.dora for each in losing) >= 6
    found = Counter(code for each in losing for code in each.near_misses())
    assert len(found) == 7
    assert min(found.values()) >= 10


@pytest.mark.parametrize("rules", ["online", "online-sanma"])
def test_no_win_rests_on_something_that_tables_differ_on(rules):
    for each in dealt("needs-yaku", rules):
        assert not each.win.luck
        assert not (each.minimum == 2 and each.win.tsumo and not each.table.hand.is_open)
        assert each.rules.players == 4 or NORTH not in (*each.table.hand.tiles, each.win.seat)


@pytest.mark.parametrize(("rules", "top"), [("online", "yakuman"), ("m-league", "sanbaiman"), ("wrc-2025", "yakuman")])
def test_every_limit_is_asked_from_five_han_up_and_never_three_or_four(rules, top):
    counted = {(each.score.han, each.answer) for each in dealt("limits", rules) if not each.score.yakuman}
    ladder = ["mangan", *["haneman"] * 2, *["baiman"] * 3, *["sanbaiman"] * 2, *[top] * 3]
    assert counted == set(enumerate(ladder, 5))


def test_limits_reach_one_yaku_and_twelve_dora():
    assert max((each.score.dora, each.score.yaku_han) for each in dealt("limits") if each.score.yaku_han == 1) == (
        12,
        1,
    )


@pytest.mark.parametrize("rules", ["online", "m-league"])
def test_a_true_yakuman_holds_dora_and_adds_none(rules):
    true = [each for each in dealt("limits", rules) if each.score.yakuman]
    assert true
    for each in true:
        assert (each.answer, each.score.han, len(each.score.yaku)) == ("yakuman", 13, 1)
        assert each.unlimited.han >= 13 + each.score.dora > 13


def test_with_no_limits_the_question_is_the_han_and_dora_add_even_to_a_yakuman():
    puzzles = dealt("limits", "online.han13-no-limit")
    assert all(each.answer == str(each.score.yaku_han + each.score.dora) for each in puzzles)
    assert any(each.score.yakuman for each in puzzles)
    assert max(Counter(each.choices.index(each.answer) for each in puzzles).values()) < 0.3 * len(puzzles)


@pytest.mark.parametrize(("module", "kind"), [(needs_yaku, "needs-yaku"), (limits, "limits")])
def test_a_deal_that_runs_out_of_tries_still_gives_a_question(monkeypatch, module, kind):
    monkeypatch.setattr(module, "TRIES", 0)
    rng = Random(kind)
    for _ in range(60):
        puzzle = deal(kind, any_house_rules(rng), rng)
        puzzle.table.check()
        assert puzzle.answer in puzzle.choices


def test_the_first_stored_variants_stay_readable():
    timing = {"kan": "open", "ending": "replacement", "quad": "8888s", "win": "3p", "indicator": "1z"}
    assert [stored("kan-timing", rules, **timing).answer for rules in ("online", "m-league")] == ["no", "yes"]
    hand = {"hand": "12322m777p444789s", "indicators": "6p3s", "ura": "6p3s", "riichi": "1", "win": "8s"}
    answers = [stored("limits", rules, **hand, choices=[]).answer for rules in ("online", "ema-2025")]
    assert answers == ["yakuman", "sanbaiman"]
