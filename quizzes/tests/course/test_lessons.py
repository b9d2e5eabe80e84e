from random import Random

import pytest

from quizzes.course import comparison, reference
from quizzes.course.figures import Worked
from quizzes.course.lesson import Point
from quizzes.course.lessons import LESSONS
from quizzes.mahjong.rules import RULE_SETS
from quizzes.mahjong.shapes import winning_groups
from quizzes.mahjong.table import read_table
from quizzes.mahjong.yaku import Win, score
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import SKILLS
from quizzes.words.glossary import GLOSSARY


def worked(points):
    return [point.figure.puzzle for point in points if isinstance(point.figure, Worked)]


def answers(skill):
    return [puzzle.answer for puzzle in worked(LESSONS[skill].points)]


def test_every_skill_has_a_lesson_with_a_picture_in_the_order_of_the_course():
    assert set(LESSONS) == set(SKILLS)
    assert all(any(point.figure for point in lesson.points) for lesson in LESSONS.values())


def test_every_example_is_a_whole_hand_that_could_lie_on_a_table():
    intros = [Point("", lesson.intro, lesson.intro_figure) for lesson in LESSONS.values()]
    points = [*(point for lesson in LESSONS.values() for point in lesson.points), *intros, *reference.MOST_DORA]
    for puzzle in [*worked(points), reference.SHEET["example"].puzzle]:
        if puzzle.kind != "kan-timing":
            puzzle.table.check()
            assert winning_groups(puzzle.table.hand), puzzle.table.hand
            assert len(puzzle.table.indicators) > puzzle.table.hand.kans


@pytest.mark.parametrize(
    ("mistake", "skill"), [(each.id, skill) for each in MISTAKES.values() for skill in each.skills]
)
def test_each_mistake_would_miscount_an_example_in_its_lesson(mistake, skill):
    assert any(mistake in puzzle.predictions for puzzle in worked(LESSONS[skill].points))


def test_each_house_rule_has_an_example():
    shown = {
        change
        for skill in ("house-rules", "limits")
        for each in worked(LESSONS[skill].points)
        for change in each.rules.changes
    }
    counting = {"reds", "kan_dora", "ura", "kan_ura", "dice_doubles", "permanent", "flowers", "dotted_white"}
    assert shown == counting | {"thirteen_han"}


def test_the_examples_come_out_as_their_text_says():
    assert answers("basics")[-1] == "0"
    assert answers("kan-timing") == ["yes", "no", "yes", "yes", "no"]
    assert answers("needs-yaku") == ["no", "yes", "yes", "yes", "yes", "no", "yes", "yes", "yes", "no"]
    assert answers("limits") == ["mangan", "haneman", "yakuman", "yakuman", "18"]
    assert "pinfu-wait" in worked(LESSONS["needs-yaku"].points)[5].near_misses()
    counted = worked(LESSONS["limits"].points)[2].score
    assert (counted.yaku_han, counted.dora) == (1, 12)


def test_the_wraparound_lesson_counts_a_hand_for_each_form():
    forms = [form for puzzle in worked(LESSONS["wraparound"].points) for form in puzzle.variants("no-wrap")]
    assert forms == [form.id for form in MISTAKES["no-wrap"].variants]


def test_each_yaku_example_has_the_one_yaku_that_it_is_about():
    found = [[yaku.name for yaku in puzzle.score.yaku] for puzzle in worked(LESSONS["needs-yaku"].points)]
    assert [" ".join(names) for names in found] == [
        *("", "Yakuhai (seat wind west)", "Tanyao", "Menzen Tsumo", "Pinfu", ""),
        *("Iipeiko", "Ittsu", "Sanshoku Doujun", "Riichi"),
    ]


def test_the_largest_hands_hold_40_43_and_46_and_none_is_a_true_yakuman():
    puzzles = worked(reference.MOST_DORA)
    assert [each.answer for each in puzzles] == ["40", "43", "46"]
    assert not any(score(each.table, Win(each.table.hand.concealed[0])).yakuman for each in puzzles)


def test_each_of_the_largest_hands_is_also_asked():
    puzzles = [reference.largest_hand(Random(seed)) for seed in range(20)]
    for each in puzzles:
        each.table.check()
    assert {each.answer for each in puzzles} == {"40", "43", "46"}


def test_the_comparison_reads_like_the_rule_sets_and_leaves_unconfirmed_cells_empty():
    assert {row.rules.base: (*list(row.cells.values())[:6], row.checked) for row in comparison.rows()} == {
        "online": ("3", "Yes", "Yes", "Yes", "Turned late", "Yakuman", True),
        "online-sanma": ("2", "Yes", "Yes", "Yes", "Turned late", "Yakuman", True),
        "m-league": ("3", "Yes", "Yes", "Yes", "Turned at once", "Sanbaiman", False),
        "wrc-2025": ("0", "Yes", "Yes", "Yes", "", "Yakuman", False),
        "ema-2025": ("0", "Yes", "Yes", "Yes", "Turned at once", "Sanbaiman", False),
        "jpml-a": ("0", "No", "No", "No", "Never turned", "", False),
    }
    assert [list(row.cells.values())[6:] for row in comparison.rows()[-2:]] == [
        ["Yes", "2 fu", "One paid", "Yes"],
        ["No", "2 fu", "Both paid", "No"],
    ]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_set_allows_open_tanyao_as_the_comparison_says(rules):
    table = read_table({"hand": "234678p456s88s (333s)", "indicators": "1z"}, rules)
    assert score(table, Win(table.hand.concealed[0])).can_win()


def test_the_glossary_has_each_term_once_and_traditional_chinese_in_its_own_characters():
    terms = [term for _, group in GLOSSARY for term in group]
    assert len({term.english for term in terms}) == len(terms)
    assert not set("里杠宝满髮") & set("".join(term.traditional for term in terms))
