import json
import re
from dataclasses import replace
from random import Random

import pytest

from quizzes.display.card import Card
from quizzes.mahjong.rules import RULE_SETS
from quizzes.mahjong.tiles import tile
from quizzes.puzzles import kinds
from quizzes.puzzles.skills import SKILLS, counting_skills
from quizzes.puzzles.views import TABLE, Call, Layout, in_view
from quizzes.tutor.tutor import deal

from .cards import drawn, found, hand, said

PLAIN = "234678m345p11678s"


def laid(puzzle, *calls, announced=None):
    layout = Layout(tuple(range(len(puzzle.table.hand.concealed))), calls, announced)
    return replace(in_view(puzzle, TABLE, Random(1)), layout=layout.stored())


def scene(puzzle):
    return Card(puzzle).display.scene()


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_laid_table_is_legal_keeps_its_answer_and_reopens_as_shown(rules):
    rng = Random(1)
    for skill in counting_skills(rules) * 4:
        dealt = SKILLS[skill].make(rules, rng)
        puzzle = in_view(dealt, TABLE, rng)
        puzzle.table.check()
        assert (puzzle.answer, len(puzzle.table.ura)) == (dealt.answer, len(dealt.table.indicators))
        assert scene(kinds.load(json.loads(json.dumps(kinds.store(puzzle))))) == scene(puzzle)
        for meld, call in zip(puzzle.table.hand.melds, Layout.load(puzzle.layout).calls, strict=True):
            assert call.giver == "left" or not meld.is_run
            assert call.giver != "across" or rules.players == 4
            assert bool(call.giver) != meld.closed


def test_ura_that_are_added_to_a_riichi_hand_change_nothing():
    dealt = hand(PLAIN, "2m9s", riichi="1")
    assert {in_view(dealt, TABLE, Random(seed)).answer for seed in range(50)} == {dealt.answer}


@pytest.mark.parametrize("view", ["scene", "revealed"])
def test_each_indicator_is_drawn_once(view):
    tiles = found(getattr(Card(laid(hand(PLAIN, "1z", ura="6z", riichi="1"))).display, view)(), "data-tile")
    assert (tiles.count("1z"), tiles.count("6z")) == (1, 1)


@pytest.mark.parametrize("skill", ["needs-yaku", "limits", "points"])
@pytest.mark.parametrize("rules", ["online", "online-sanma", "jpml-a"])
def test_every_question_about_a_hand_is_laid_on_the_table_with_its_winning_tile_apart(skill, rules):
    rng = Random(1)
    for _ in range(8):
        dealt = deal(skill, RULE_SETS[rules], rng)
        puzzle = kinds.load(json.loads(json.dumps(kinds.store(in_view(dealt, TABLE, rng)))))
        puzzle.table.check()
        assert (puzzle.answer, puzzle.score.han) == (dealt.answer, dealt.score.han)
        assert tile(found(scene(puzzle).partition('class="won"')[2], "data-tile")[0]).kind == dealt.win.tile.kind
        assert 'class="real ours' in Card.showing(puzzle, next(iter(puzzle.predictions), "")).revealed


@pytest.mark.parametrize("url", ["/learn/winds/", "/learn/most-dora/", "/practice/check/1/"])
def test_a_question_outside_practice_follows_the_saved_view(guest, url):
    guest.post("/practice/real-table/")
    assert 'class="real ' in guest.get(url).text


def test_a_kind_with_no_hand_comes_back_unchanged():
    puzzle = SKILLS["next-tile"].make(RULE_SETS["online"], Random(1))
    assert in_view(puzzle, TABLE, Random(1)) is puzzle


def test_another_player_announces_the_true_count_or_a_mistakes():
    dealt = hand(PLAIN, "9s", ura="1z")
    announced = {in_view(dealt, TABLE, Random(seed)).layout["announced"] for seed in range(80)}
    assert announced == {None, 2, *map(int, dealt.predictions.values())}


@pytest.mark.parametrize(
    ("meld", "call", "lying"),
    [
        ("(123s)", Call("left", 1), "2s- 1s 3s"),
        ("(777z)", Call("left"), "7z- 7z 7z"),
        ("(777z)", Call("across"), "7z 7z- 7z"),
        ("(777z)", Call("right"), "7z 7z 7z-"),
        ("(7777z)", Call("across"), "7z 7z- 7z 7z"),
        ("(7777z)", Call("right"), "7z 7z 7z 7z-"),
        ("(7777z)", Call("across", added=True), "7z 7z- 7z= 7z"),
        ("[0555s]", Call(), "back 5s 0s back"),
    ],
)
def test_a_meld_shows_who_gave_it(meld, call, lying):
    markup = re.split('data-zone="(?:meld|closed-kan)"', scene(laid(hand("234678m345p11p" + meld, "1z"), call)))[1]
    tiles = re.findall(r'data-tile="(\w+)"( data-sideways| data-added)?', markup)
    assert " ".join(code + {" data-sideways": "-", " data-added": "=", "": ""}[how] for code, how in tiles) == lying


def test_only_the_stick_tells_whether_to_turn_the_ura():
    riichi, plain = (
        drawn(Card(laid(hand(PLAIN, "1z", ura="2m", riichi=switch)), ticket="signed", hints=True)) for switch in "10"
    )
    assert re.sub(r'<span class="stick".*?</span>', "", riichi).replace('riichi="true"', 'riichi="false"') == plain
    assert 'class="stick"' in riichi


def test_the_feedback_keeps_the_hand_as_it_lay_and_judges_the_announcement():
    puzzle = laid(hand("234678m345p11s(777z)", "9s"), Call("right"), announced=1)
    markup = drawn(Card(puzzle, answer="1"))
    assert (found(markup, "data-view"), markup.count("data-sideways")) == (["table"], 1)
    assert sorted(found(markup, "data-zone")) == ["hand", "indicators", "meld", "ura"]
    assert "They hold 2, not 1. Their count was wrong." in said(markup)
