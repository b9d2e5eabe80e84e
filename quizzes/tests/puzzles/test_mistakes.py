from random import Random

import pytest

from quizzes.mahjong.dora import count
from quizzes.mahjong.rules import RULE_SETS, read_rules
from quizzes.mahjong.table import load_table, read_table
from quizzes.mahjong.tiles import tile
from quizzes.puzzles.counting_methods import TableIndex
from quizzes.puzzles.mistakes import MISTAKES, marks, mistakes_under
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.puzzles.skills import MIXED
from quizzes.tests.shared import needs_shared, real_wins
from quizzes.tutor.tutor import deal
from scripts.simulation.learners import count_with

SANMA = {"rules": "online-sanma"}
EXAMPLES = [
    ("indicator-as-dora", "234678m345p23488s", "8s", {}, 0, 2),
    ("backwards", "234678m345p23499s", "1s", {}, 1, 2),
    ("kinds-not-tiles", "222678m345p23488s", "1m", {}, 3, 1),
    ("no-wrap", "123678m345p234s11z", "9m4z", {}, 3, 0),
    ("wind-order", "234678m345p22233z", "1z", {}, 3, 2),
    ("honours-chain", "234678m345p11155z", "4z", {}, 3, 2),
    ("dragon-order", "234678m345p66677z", "5z", {}, 3, 2),
    ("melds-ignored", "234678m678p88s (406p)", "5p", {}, 3, 1),
    ("kan-as-three", "234678m34588s [0555p]", "4p1z", {}, 5, 4),
    ("kan-indicator-missed", "234678m345p23488s", "1m7s", {"ura": "2m7s", "riichi": "1"}, 6, 2),
    ("red-missed", "234678m340p23488s", "1m", {}, 2, 1),
    ("red-indicator-scores", "234678m345p23488s", "0m", {}, 1, 2),
    ("ura-missed", "234678m345p23488s", "1m", {"ura": "7s", "riichi": "1"}, 3, 1),
    ("ura-without-riichi", "234678m345p23488s", "1m", {"ura": "7s"}, 1, 3),
    ("double-once", "234678m345s66p678s", "0p", {"ura": "5p", "riichi": "1"}, 4, 2),
    ("red-stack-once", "234067m340p23488s", "4p", {}, 3, 2),
    ("sanma-1m", "99m234678p234678s", "1m", SANMA, 2, 0),
    ("north-missed", "99m234678p234678s", "3z", SANMA | {"aside": "44z"}, 4, 0),
    ("north-once", "99m234678p234678s", "3z", SANMA | {"aside": "44z"}, 4, 2),
    ("north-in-hand", "234678p234678s44z", "1z", SANMA | {"aside": "4z"}, 1, 3),
]


@pytest.mark.parametrize(("mistake", "hand", "indicators", "rest", "right", "wrong"), EXAMPLES)
def test_each_mistake_gives_its_own_number(mistake, hand, indicators, rest, right, wrong):
    table = read_table({"hand": hand, "indicators": indicators} | rest)
    assert (count(table).total, int(puzzle_for(table).predictions[mistake])) == (right, wrong)


def test_every_mistake_has_an_example_in_order():
    assert [example[0] for example in EXAMPLES] == list(MISTAKES)


def test_a_mistake_that_the_rules_rule_out_is_not_in_force():
    def missing(rules):
        return set(MISTAKES) - {mistake.id for mistake in mistakes_under(RULE_SETS[rules])}

    three = {"sanma-1m", "north-missed", "north-once", "north-in-hand"}
    reds = {"red-missed", "red-indicator-scores", "red-stack-once"}
    assert missing("online-sanma") == set()
    assert missing("online") == three
    assert missing("ema-2025") == three | reds
    assert missing("jpml-a") == three | reds | {
        "kan-indicator-missed",
        "ura-missed",
        "ura-without-riichi",
        "double-once",
    }


@pytest.mark.parametrize("code", ["online", "online-sanma", "online-sanma.permanent-4z5p.flowers-on.dotted-on.dice-on"])
def test_predictions_agree_with_a_learner_who_counts_tile_by_tile(code):
    rules, rng = read_rules(code), Random(code)
    for _ in range(200):
        puzzle = deal(MIXED, rules, rng)
        table, predicted = puzzle.table, {mistake: int(total) for mistake, total in puzzle.predictions.items()}
        assert TableIndex(table).total == count_with(table, []) == puzzle.count.total
        for mistake in mistakes_under(rules):
            assert predicted.get(mistake.id, puzzle.count.total) == count_with(table, [mistake.id]), (mistake.id, table)
        for pair, total in puzzle.predict_pairs(predicted, [each.id for each in mistakes_under(rules)]).items():
            assert int(total) == count_with(table, pair), (pair, table)


@pytest.mark.parametrize("code", ["online", "jpml-a", "online-sanma.permanent-4z5p.flowers-on.dotted-on.dice-on"])
def test_the_marks_on_the_tiles_add_up_to_each_mistakes_number(code):
    rules, rng = read_rules(code), Random(code)
    for _ in range(150):
        puzzle = deal(MIXED, rules, rng)
        table, hand, true = puzzle.table, puzzle.table.hand, marks(puzzle.table)
        held = [puzzle.count.worth(face).total for face in hand.tiles]
        assert true.worths == held + [puzzle.count.worth(face, set_aside=True).total for face in hand.aside]
        for mistake in mistakes_under(rules):
            marked = marks(table, mistake.id)
            total = sum(marked.worths) + sum(reading.worth for reading in marked.readings)
            assert total == count_with(table, [mistake.id]), (mistake.id, table)
            assert min(marked.worths) >= 0
            assert bool(puzzle.variants(mistake.id)) == (bool(mistake.variants) and mistake.id in puzzle.predictions)


def test_a_mistake_marks_the_tiles_that_it_counted_and_says_where_it_looked():
    table = read_table({"hand": "123m88p [0555s] (111p) (777z)", "indicators": "9p4s0m", "ura": "7p"})
    assert marks(table).worths[5:] == [1, 1, 1, 2, 1, 1, 1, 0, 0, 0]
    assert marks(table, "kan-as-three").worths[5:9] == [1, 1, 0, 2]
    assert marks(table, "kinds-not-tiles").worths[5:12] == [1, 0, 0, 1, 1, 0, 0]
    assert marks(table, "backwards").worths[:5] == [0, 0, 0, 1, 1]
    assert marks(table, "backwards").readings[0] == (tile("9p"), True, tile("8p"), 0)
    assert marks(table, "no-wrap").readings[0] == (tile("9p"), True, None, 0)
    assert [reading.read for reading in marks(table, "kan-indicator-missed").readings[:3]] == [True, False, False]
    assert [reading.worth for reading in marks(table, "red-indicator-scores").readings[:3]] == [0, 0, 1]
    assert (marks(table).readings[3].read, marks(table, "ura-without-riichi").readings[3].dora) == (False, tile("8p"))


@pytest.mark.parametrize(
    ("mistake", "hand", "indicators", "ura", "variants"),
    [
        ("no-wrap", "123678m345p234s11z", "9m4z7z", "", ("nine", "north")),
        ("no-wrap", "123678m345p234s55z", "9p7z", "", ("red",)),
        ("no-wrap", "123678m345p234s55z", "9p", "", ()),
        ("honours-chain", "123678m345p234s55z", "4z", "", ("north",)),
        ("melds-ignored", "123m345p88s [2222s] (777z)", "1s1z", "", ("closed-kan",)),
        ("melds-ignored", "123m345p88s [2222s] (777z)", "6z1z", "", ("called",)),
        ("kan-as-three", "123m345p88s (2222s) (777z)", "1s1z", "", ("called",)),
        ("kan-indicator-missed", "123678m345p234s55z", "1z1m", "", ("others-kan",)),
        ("red-missed", "123678m234s55z (340p)", "1z", "", ("meld",)),
        ("red-stack-once", "123067m234s55z (340p)", "4m", "", ("concealed",)),
        ("ura-missed", "123678m345p234s55z", "1z1z", "2z1m", ("kan-ura",)),
        ("double-once", "123678m345p234s55z", "1m1z", "1z1m", ("across",)),
        ("double-once", "123678m345p234s55z", "1z2z", "1m1m", ("one-row",)),
    ],
)
def test_a_table_says_in_which_variants_a_mistake_shows(mistake, hand, indicators, ura, variants):
    table = read_table({"hand": hand, "indicators": indicators, "ura": ura, "riichi": "1" if ura else ""})
    assert puzzle_for(table).variants(mistake) == variants


@needs_shared
def test_the_index_gives_the_servers_count_in_real_wins():
    for win in real_wins()[:3000]:
        assert TableIndex(load_table(win["query"])).total == win["total"]
