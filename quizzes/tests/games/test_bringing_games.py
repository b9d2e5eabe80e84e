import gzip
import json
import re
from pathlib import Path
from urllib.parse import quote

import pytest
from django.core import serializers
from django.test import Client

from quizzes import records
from quizzes.learning import games
from quizzes.mahjong.errors import Illegal
from quizzes.mahjong.tiles import EAST
from quizzes.models import Game, GameWin, Learner
from quizzes.records import RecordError, Round
from quizzes.records.errors import MOST_BYTES
from quizzes.records.wins import Problem
from quizzes.tests.person import values
from quizzes.tests.records.builders import Deal, xml_game
from quizzes.tests.shared import DATA, needs_shared
from quizzes.visiting import throttling
from quizzes.words.records import BAD_FIELDS, explain_problem, explain_refusal

from .bringing import BROKEN_ROUND, JSON, OTHER, REAL, TOTALS, XML, bring, win_url


def outcomes(response):
    return values(response, "data-outcome")


def test_looking_at_the_page_stores_nothing(guest):
    assert guest.get("/games/").status_code == 200
    assert not Learner.objects.exists()


@pytest.mark.parametrize("record", [XML, JSON, gzip.compress(XML), XML.decode().encode("utf-16")], ids=range(4))
def test_a_guest_brings_a_game_in_any_form(guest, record):
    assert "Added as game 1, with 5 wins." in bring(guest, record).text
    assert [win.puzzle.count.total for win in games.wins_of(guest.learner)] == TOTALS


@pytest.mark.parametrize("text", [XML.decode(), "https://tenhou.net/6/#json=" + quote(JSON)], ids=["xml", "link"])
def test_pasted_text_loads_and_leaves_the_box_empty(guest, text):
    response = bring(guest, text=text)
    assert outcomes(response) == ["added"]
    assert not response.context["form"]["text"].value()


def test_the_same_game_adds_nothing_in_another_format_or_in_part(guest):
    one_round = json.loads(JSON)
    del one_round["log"][0], one_round["log"][1:]
    assert outcomes(bring(guest, XML, XML, JSON, text=json.dumps(one_round))) == ["added", "known", "known", "known"]
    assert (Game.objects.count(), GameWin.objects.count()) == (1, 5)


def test_a_game_that_a_file_repeats_is_kept_once(guest):
    assert "with 5 wins" in bring(guest, XML + XML).text


def test_two_people_each_keep_their_own_copy(guest, member):
    assert outcomes(bring(guest, XML)) == outcomes(bring(member, XML)) == ["added"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"", "It is empty."),
        (XML[:600], "cut off"),
        (b"\x89PNG\r\n", "picture"),
        (b"name,score\n", "no format that we read"),
        (xml_game(Deal(wins=())), "Nobody won"),
        (gzip.compress(b" " * (MOST_BYTES + 1)), "over 5 MB"),
        (XML + b" " * MOST_BYTES, "over 5 MB"),
        (b"[" * 5000, "nested more than 20"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]>' + XML, "DOCTYPE"),
    ],
    ids=range(9),
)
def test_a_bad_file_names_its_cause_and_the_others_load(guest, bad, cause):
    response = bring(guest, XML, bad, OTHER)
    assert (response.status_code, outcomes(response)) == (200, ["added", "refused", "added"])
    assert cause in response.context["outcomes"][1].refusal


def test_a_broken_round_is_reported_and_the_rest_load(guest):
    response = bring(guest, BROKEN_ROUND)
    assert "with 4 wins" in response.text
    assert "East 2 was left out. The winning tile is missing" in response.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://tenhou.net/0/?log=2020010100gm-00a9-0000-0123abcd", "only points to a replay on Tenhou"),
        ("https://game.mahjongsoul.com/?paipu=200101-01234567-89ab-cdef-0123-456789abcdef", "on Mahjong Soul, and"),
        ("</textarea><b>\0", "It is"),
    ],
)
def test_refused_text_stays_in_its_box_and_makes_no_learner(guest, text, cause):
    response = bring(guest, text=text)
    assert (response.status_code, response.context["form"]["text"].value()) == (400, text)
    assert cause in response.context["outcomes"][0].refusal
    assert "<b>" not in response.text
    assert not Learner.objects.exists()


def test_an_upload_of_nothing_says_so(guest):
    assert "Choose a file or paste a record first." in bring(guest, text=" \n").text


def test_fifty_files_are_read(guest):
    assert len(outcomes(bring(guest, *[OTHER] * 50))) == 50


@pytest.mark.parametrize("number", [51, 300])
def test_more_files_are_refused_unread(guest, number):
    response = bring(guest, *[OTHER] * number)
    assert (response.status_code, Game.objects.count()) == (400, 0)
    assert "more than 50 files" in response.text


def test_too_many_files_do_not_lose_the_pasted_text(guest):
    assert ">\nkeep me</textarea>" in bring(guest, *[OTHER] * 51, text="keep me").text


def test_a_paste_may_be_as_large_as_a_file(guest):
    assert outcomes(bring(guest, text=XML.decode().ljust(MOST_BYTES))) == ["added"]


@pytest.mark.parametrize("size", [MOST_BYTES + 1, 2 * MOST_BYTES])
def test_a_larger_paste_is_refused_with_the_limit(guest, size):
    response = bring(guest, text=XML.decode().ljust(size))
    assert (response.status_code, "is over 5 MB" in response.text) == (400, True)


def test_an_upload_needs_the_csrf_token(db):
    browser = Client(enforce_csrf_checks=True)
    token = browser.get("/games/").context["csrf_token"]
    assert bring(browser, XML).status_code == 403
    assert not Game.objects.exists()
    assert outcomes(browser.post("/games/", {"csrfmiddlewaretoken": str(token), "text": XML.decode()})) == ["added"]


def test_each_file_is_counted_against_the_address(guest, monkeypatch):
    monkeypatch.setattr(throttling, "UPLOADS", throttling.Limit("uploads", 1, 60))
    assert outcomes(bring(guest, XML, OTHER)) == ["added", "refused"]
    response = bring(guest, text="keep me")
    assert (response.status_code, "Wait 60 minutes" in response.text, "keep me" in response.text) == (429, True, True)


def test_a_learner_keeps_only_so_many_wins(guest, monkeypatch):
    monkeypatch.setattr(games, "MOST_WINS", 5)
    response = bring(guest, XML, OTHER, JSON)
    assert outcomes(response) == ["added", "refused", "known"]
    assert "Delete some games first." in response.text


def test_no_name_is_kept_and_a_files_name_is_shown_once_as_text(guest):
    response = bring(guest, XML, name="<i>2020010100gm-00a9.mjlog")
    assert "&lt;i&gt;2020010100gm-00a9.mjlog" in response.text
    kept = serializers.serialize("json", [*Game.objects.all(), *GameWin.objects.all(), *Learner.objects.all()])
    kept += guest.get("/games/").text + str(guest.cookies)
    assert [word for word in ("gm-00a9", "Second", "Fourth") if word in kept] == []


def test_long_lists_have_pages(guest):
    bring(guest, *(xml_game(Deal(honba=each)) for each in range(21)), xml_game(*(Deal(honba=n) for n in range(51))))
    assert values(guest.get("/games/?page=2"), "data-game") == ["2", "1"]
    game = Game.objects.get(number=22)
    links = values(guest.get(f"/games/{game.pk}/?page=2"), "href")
    assert (win_url(game, 51) in links, win_url(game, 50) in links) == (True, False)


def test_every_code_of_the_readers_has_words():
    known = {"megabytes": 5, "most": 7, "site": "tenhou", "line": 3, "number": 2, "tile": EAST, "field": "ura"}
    special = {"impossible-table": {"error": Illegal("no-indicator")}}
    source = "".join(path.read_text("utf-8") for path in Path(records.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'RecordError\("([a-z-]+)"', source)) - {"bad-field"} | {"archive", "image", "document"}
    said = [explain_refusal(RecordError(code, **known | special.get(code, {}))) for code in codes]
    said += [explain_problem(Problem(5, None, "bad-field", {"field": field})) for field in BAD_FIELDS]
    assert len(set(said)) == len(said)
    assert explain_problem(Problem(1, Round(EAST, 2, 1), "not-a-win", {})).startswith("East 2, 1 honba was left out.")


@needs_shared
@pytest.mark.parametrize("name", REAL)
def test_every_win_of_a_real_record_is_asked_and_graded_as_its_server_counted(guest, name):
    (outcome,) = bring(guest, (DATA / "logs" / name).read_bytes()).context["outcomes"]
    assert (outcome.brought.new_wins, outcome.problems) == (len(REAL[name]), ())
    for number, total in enumerate(REAL[name], 1):
        question = guest.ask(win_url(outcome.brought.game, number))
        reply = question.get_right() if total is None else question.answer(total)
        assert values(reply, "data-verdict") == ["right"]
        assert ("its dora add nothing" if total is None else f"server counted {total} dora") in reply.text
