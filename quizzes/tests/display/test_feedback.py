import re
from dataclasses import replace
from random import Random

import pytest
from django.utils import translation

from quizzes.display.card import Card
from quizzes.mahjong.rules import RULE_SETS
from quizzes.models import Attempt
from quizzes.puzzles.counting_methods import CountingMethod
from quizzes.puzzles.mistake import Mistake
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import SKILLS
from quizzes.puzzles.views import VIEWS, in_view
from quizzes.tests.person import values
from quizzes.words.mistakes import MISTAKE_WORDS, MistakeWords

from .cards import drawn, found, hand, said

PLAIN = "234678m345p11678s"


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_marks_of_a_mistake_add_up_to_its_answer_and_it_is_said_with_the_tiles(mistake, view):
    rng, rules = Random(1), RULE_SETS["online" if MISTAKES[mistake].allowed(RULE_SETS["online"]) else "online-sanma"]
    dealt = (SKILLS[MISTAKES[mistake].skills[0]].make(rules, rng, (mistake,)) for _ in range(6))
    puzzles = [in_view(puzzle, view, rng) for puzzle in dealt if mistake in puzzle.predictions]
    assert puzzles
    for puzzle in puzzles:
        card = Card.showing(puzzle, mistake)
        feedback = drawn(card).partition('id="feedback"')[2]
        assert sum(map(int, found(feedback, "data-counted"))) == int(puzzle.predictions[mistake])
        assert card.explanation.told.removesuffix(str(MISTAKE_WORDS[mistake].rule))
        texts = [note.text for note in card.explanation.notes + card.explanation.folded]
        assert len(texts) == len(set(texts))


@pytest.mark.parametrize(
    ("puzzle", "mistake", "sentence", "picture"),
    [
        (
            hand(PLAIN, "9s"),
            "backwards",
            "The 9 of bamboo points at the 1 of bamboo, not the 8 of bamboo.",
            "wraparound",
        ),
        (hand(PLAIN, "3z9s", rules="online"), "no-wrap", "The 9 of bamboo points at the 1 of bamboo.", "wraparound"),
        (hand("234m345p11678s666z", "5z"), "backwards", "points at the green dragon, not the red dragon.", "loop"),
        (hand(PLAIN, "2m2m"), "double-once", "The 2 of characters counts too: it adds 1", "double-dora"),
        (hand("234678m340p11678s", "4p"), "red-stack-once", "the red 5 of circles is worth 2, not 1.", "double-dora"),
        (hand("234678m345p11s[2222s]", "1s"), "kan-as-three", "4 copies of the 2 of bamboo are worth 4, not 3.", None),
        (hand(PLAIN, "0m"), "red-indicator-scores", "The red 5 of characters is an indicator", None),
        (hand(PLAIN, "1z", ura="2m"), "ura-without-riichi", "The 2 of characters does not count here", None),
    ],
)
def test_a_mistake_is_put_right_with_this_puzzles_tiles(puzzle, mistake, sentence, picture):
    explanation = Card.showing(puzzle, mistake).explanation
    assert sentence in explanation.told
    assert next((note.topic for note in explanation.notes), None) == picture


def test_a_new_mistake_is_marked_and_said_with_no_line_in_the_display(monkeypatch):
    first_tile = Mistake("first-tile", ("basics",), CountingMethod(changes=lambda sheet: {0: 1}))
    monkeypatch.setitem(MISTAKES, "first-tile", first_tile)
    monkeypatch.setitem(MISTAKE_WORDS, "first-tile", MistakeWords("First", "You may have.", "It is plain."))
    markup = drawn(Card(hand(PLAIN, "1z"), answer="1", mistakes=("first-tile",)))
    assert found(markup, "data-counted") == ["1"]
    assert "Here the 2 of characters is worth 0, not 1. It is plain." in said(markup)


def test_only_the_likeliest_mistake_is_on_view_and_marked():
    markup = drawn(Card(hand(PLAIN, "9s"), answer="1", mistakes=("kinds-not-tiles", "backwards")))
    on_view, _, folded = markup.partition("<details")
    assert "You hold 2, not 1." in said(on_view)
    assert (found(on_view, "data-mistake"), found(folded, "data-mistake")) == (["kinds-not-tiles"], ["backwards"])
    assert 'data-tile="1s" data-counted="1"' in on_view


def signs(markup):
    """Each marked tile, with the sign that follows it."""
    tiles = re.findall(r'data-tile="(\w+)"((?:(?!data-tile).)*)', markup.partition('class="legend"')[0], re.DOTALL)
    return [(tile, sign[1]) for tile, after in tiles if (sign := re.search('class="sign ([a-z-]+)"', after))]


@pytest.mark.parametrize(
    ("puzzle", "mistake", "marked", "legend"),
    [
        (
            hand("234678m340p11678s", "9s"),
            "backwards",
            [("1s", "missed"), ("1s", "missed"), ("8s", "not-dora")],
            "missednot a dora",
        ),
        (hand(PLAIN, "2m2m"), "double-once", [("2m", "missed"), ("3m", "undercounted")], "missedmissed in part"),
        (
            hand("234678m340p11678s", "0m0s"),
            "red-indicator-scores",
            [("0m", "not-dora"), ("0s", "not-dora")],
            "not a dora",
        ),
        (hand(PLAIN, "2m", ura="2m"), "ura-without-riichi", [("3m", "overcounted")], "counted too high"),
    ],
)
def test_a_mistake_is_marked_only_where_it_differs_from_the_true_count(puzzle, mistake, marked, legend):
    felt = Card.showing(puzzle, mistake).revealed
    assert sorted(signs(felt)) == marked
    assert said(re.search('<p class="legend".*?</p>', felt)[0]) == legend
    assert sum(map(int, re.findall(r">\+(\d+)<", felt))) == int(puzzle.answer)


def test_one_picture_is_on_view_and_the_other_is_folded():
    on_view, _, folded = drawn(Card.showing(hand(PLAIN, "9s9s"), "no-wrap")).partition("<details")
    assert found(on_view, "data-note") == ["wraparound"]
    assert "double-dora" in found(folded, "data-note")


def test_a_miss_that_no_mistake_explains_has_its_working_on_view():
    on_view = drawn(Card(hand(PLAIN, "2m"), answer="9")).partition("<details")[0]
    assert "The 2 of characters points at the 3 of characters: 1 held." in said(on_view)


@pytest.mark.parametrize("answer", ["1", "9"])
def test_the_link_is_folded_away(answer):
    markup = drawn(Card(hand(PLAIN, "2m"), answer=answer))
    on_view, _, folded = markup.partition("<details>")
    words = "Link to this hand"
    assert (words in on_view, words in folded.partition("</details>")[0]) == (False, True)


def test_equal_notes_and_lines_are_said_once():
    text = said(drawn(Card.showing(hand(PLAIN, "9s9s9p"))))
    assert text.count("After 9 the suit starts again") == text.count("The 9 of bamboo points at") == 1


@pytest.mark.parametrize("skill", SKILLS)
def test_a_withheld_answer_shows_no_more_than_its_question(skill):
    puzzle = SKILLS[skill].make(RULE_SETS["online"], Random(1))
    card = Card(puzzle, answer=puzzle.answer, withheld=True, next_url="/next/")
    markup = drawn(card)
    assert card.display.scene() in markup
    for telling in ("feedback", "data-verdict", "data-answer", "data-note", "scores", "data-ahead", "Right"):
        assert telling not in markup


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_has_a_hint_which_is_drawn_only_where_hints_are_offered(skill, language):
    card = Card(SKILLS[skill].make(RULE_SETS["online"], Random(1)), ticket="signed")
    with translation.override(language):
        assert "hint" not in drawn(card)
        assert 'id="hint"' in drawn(replace(card, hints=True))


def test_a_second_answer_is_told_that_the_first_stands(guest):
    question = guest.ask()
    assert "first answer stands" not in question.get_right().text
    second = question.get_wrong()
    assert "Your first answer stands." in second.text
    assert (values(second, "data-verdict"), Attempt.objects.count()) == (["right"], 1)
