import html
import json
import re

import pytest

from quizzes.learning import games
from quizzes.models import Attempt, Game, GameWin, User
from quizzes.tests.person import Person, values
from quizzes.tests.records.builders import Deal, Won, json_game, xml_game

from .bringing import DISPUTED, JSON, OTHER, TOTALS, game_of, win_url


def score(person, game):
    return values(person.get(f"/games/{game.pk}/"), "data-score")


def said(reply):
    """The notes of an answered win, without the markup that opens their terms."""
    return "\n".join(f"{note.title}\n{note.text}\n{note.sum}" for note in reply.context["card"].explanation.notes)


def answered(person, record, answer):
    return person.ask(win_url(game_of(person, record), 1)).answer(answer)


@pytest.mark.parametrize("htmx", [True, False])
def test_a_game_is_counted_from_its_first_win_to_its_score(guest, htmx):
    game = game_of(guest)
    url = win_url(game, 1)
    for total in TOTALS:
        reply = guest.ask(url).answer(total, htmx=htmx)
        assert (values(reply, "data-verdict"), "<html" in reply.text) == (["right"], not htmx)
        url = reply.context["card"].next_url
    assert (url, score(guest, game)) == (f"/games/{game.pk}/", ["5/5"])


def test_a_win_follows_the_choice_of_the_real_table_and_keeps_its_own_tiles(guest):
    game = game_of(guest)
    urls = [win_url(game, number + 1) for number in range(len(TOTALS))]
    usual = [sorted(set(values(guest.get(url), "data-tile")) - {"back"}) for url in urls]
    guest.post("/practice/real-table/")
    for url, total, tiles in zip(urls, TOTALS, usual, strict=True):
        assert sorted(set(values(guest.get(url), "data-tile")) - {"back"}) == tiles
        reply = guest.ask(url).answer(total)
        assert (values(reply, "data-view"), values(reply, "data-verdict")) == (["table"], ["right"])


def test_answers_are_no_attempts_and_change_no_progress(guest):
    question = guest.ask(win_url(game_of(guest), 1))
    question.get_right()
    assert guest.post("/practice/", {"ticket": question.signed, "answer": "4"}).status_code == 400
    assert (Attempt.objects.count(), guest.learner.stored_estimates, guest.stored()) == (0, {}, 0)


def test_a_win_is_answered_once(guest):
    game = game_of(guest)
    question = guest.ask(win_url(game, 1))
    first = question.answer("2")
    assert "You hold 4, not 2." in first.text
    assert values(first, "data-mistake")
    for again in (question.get_right(), guest.get(question.url)):
        assert values(again, "data-verdict") == ["wrong"]
        assert values(again, "data-mistake") == values(first, "data-mistake")
    assert score(guest, game) == ["0/1"]


def test_show_me_is_a_miss_that_suggests_no_mistake(guest):
    game = game_of(guest)
    reply = guest.ask(win_url(game, 1)).answer("", show="1")
    assert ("You hold 4." in reply.text, values(reply, "data-mistake"), score(guest, game)) == (True, [], ["0/1"])


def test_what_is_no_answer_leaves_the_win_open(guest):
    question = guest.ask(win_url(game_of(guest), 1))
    assert question.answer("many", htmx=False).status_code == 400
    assert values(question.get_right(), "data-verdict") == ["right"]


def test_a_ticket_answers_only_its_own_win(guest):
    game = game_of(guest)
    signed = guest.ask(win_url(game, 1)).signed
    assert guest.post(win_url(game, 2), {"ticket": signed, "answer": "3"}).status_code == 400


def test_next_and_continue_come_back_to_a_skipped_win(guest):
    game = game_of(guest)
    guest.ask(win_url(game, 1)).get_right()
    assert guest.ask(win_url(game, 5)).get_right().context["card"].next_url == win_url(game, 2)
    assert f'id="continue" class="button primary" href="{win_url(game, 2)}"' in guest.get(f"/games/{game.pk}/").text


def test_before_the_answer_no_page_depends_on_the_servers_count(guest):
    game = game_of(guest, OTHER)

    def pages():
        text = "".join(guest.get(url).text for url in ("/games/", f"/games/{game.pk}/", win_url(game, 1)))
        return re.sub(r'name="(ticket|csrfmiddlewaretoken)" value="[^"]*"', "", text)

    before = pages()
    GameWin.objects.update(recorded=77, yaku_han=55)
    assert pages() == before
    assert [sign for sign in ("data-answer", 'class="scores"', "/explain/?", "1 red five") if sign in before] == []


def test_the_servers_count_and_the_yaku_follow_the_answer(guest):
    reply = guest.ask(win_url(game_of(guest), 1)).get_right()
    text = said(reply)
    assert "server counted 4 dora." in text
    assert "3 han of yaku + 4 dora = 7 han: Haneman" in text
    assert "Riichi: 1 han" in text
    assert (
        guest.get(html.unescape(re.search(r'href="(/explain/\?[^"]*win=4s[^"]*)"', reply.text)[1])).status_code == 200
    )


@pytest.mark.parametrize("game", [xml_game, json_game])
def test_a_win_shows_its_fu_its_payment_and_the_same_hand_without_dora(guest, game):
    ippatsu = Won(riichi=True, yaku=((1, 1), (2, 1), (7, 1), (8, 1), (52, 1), (54, 1)))
    text = said(answered(guest, game(Deal((ippatsu,), ura="1z")), 2))
    assert "A non-dealer wins 12,000" in text
    assert "Without its dora: 7,700" in text
    assert "4 han 30 fu" in text


@pytest.mark.parametrize("yaku", [(24, 2), (4, 2)], ids=["not-in-the-tiles", "impossible-luck"])
def test_no_yaku_or_payment_is_named_where_our_scoring_is_not_the_servers(guest, yaku):
    reply = answered(guest, xml_game(Deal((Won(yaku=(yaku, (7, 1), (8, 1), (52, 1), (54, 1))),))), 2)
    assert "4 han of yaku + 2 dora = 6 han" in reply.text
    assert not {"yaku", "points"} & set(values(reply, "data-note"))
    assert "win=" not in reply.context["card"].display.link()


@pytest.mark.parametrize(("listed", "paid"), [(b"39,42", True), (b"38,39,42", False)])
def test_several_yakuman_are_named_and_paid_only_if_we_find_them_all(guest, listed, paid):
    record = xml_game(Deal((Won("11122z (555z) (666z) (777z)", "1z", yakuman=39),)))
    text = answered(guest, record.replace(b'yakuman="39', b'yakuman="' + listed), 0).text
    assert f"{listed.count(b',') + 1} yakuman in one hand" in text
    assert ("wins 64,000" in text) == paid


def test_a_red_five_that_the_rules_deny_is_not_graded(guest):
    reply = answered(guest, json_game(Deal((Won(yaku=()),)), reds=False), 2)
    assert "It holds 1 dora if the rules are right, and 2 if the tiles are." in reply.text
    assert (values(reply, "data-verdict"), GameWin.objects.get().right) == ([], None)


def test_a_game_that_is_deleted_while_its_page_is_drawn_gives_no_error(guest):
    game = game_of(guest)
    game.wins.all().delete()
    assert values(guest.get("/games/"), "data-game") == []
    assert guest.get(f"/games/{game.pk}/").status_code == 404


def test_a_yakuman_is_graded_on_what_it_holds_and_says_that_they_add_nothing(guest):
    reply = guest.ask(win_url(game_of(guest), 5)).answer("2")
    assert values(reply, "data-verdict") == ["right"]
    assert "its dora add nothing" in reply.text
    assert "server" not in values(reply, "data-note")


def test_a_result_with_no_yaku_is_graded_on_our_count(guest):
    reply = answered(guest, json_game(Deal((Won(yaku=()),))), 2)
    assert (values(reply, "data-verdict"), "The record does not say" in reply.text) == (["right"], True)


@pytest.mark.parametrize("answer", ["2", "6", "0"])
def test_where_the_counts_differ_both_are_shown_and_nothing_is_graded(guest, answer):
    game = game_of(guest, DISPUTED)
    reply = guest.ask(win_url(game, 1)).answer(answer)
    assert "We count 2, but the record says 6." in reply.text
    assert values(reply, "data-verdict") == values(reply, "data-mistake") == []
    guest.ask(win_url(game, 2)).get_right()
    assert score(guest, game) == ["1/1"]


def test_twelve_dora_from_fewer_indicators_than_kans(guest):
    won = Won("234m88s [1111p] [2222p] [3333p]", "4m", riichi=True, yaku=((1, 1), (52, 8), (53, 4)))
    reply = answered(guest, xml_game(Deal((won,), indicators="9p9p", ura="9p1z")), 12)
    assert "13 han: Counted yakuman" in reply.text
    assert values(reply, "data-verdict") == ["right"]


def test_nobody_else_can_see_answer_or_delete_a_game(guest, member):
    game = game_of(member)
    question = member.ask(win_url(game, 1))
    for stranger in (guest, Person().sign_up("stranger")):
        stranger.play(1)
        assert [stranger.get(url).status_code for url in (f"/games/{game.pk}/", question.url)] == [404, 404]
        assert stranger.post(question.url, {"ticket": question.signed, "answer": "4"}).status_code == 400
        assert values(stranger.get("/games/"), "data-game") == []
        stranger.post(f"/games/{game.pk}/delete/")
        stranger.post("/games/delete/")
    assert GameWin.objects.filter(answered=None).count() == 5


def test_huge_numbers_are_not_found(member):
    game, huge = game_of(member), 10**30
    urls = (f"/games/{huge}/", f"/games/{huge}/wins/1/", win_url(game, huge))
    assert [member.get(url).status_code for url in urls] == [404] * 3
    assert member.post(f"/games/{huge}/delete/").status_code == 302


def test_one_game_is_deleted_or_all(member):
    game, _ = game_of(member), game_of(member, OTHER)
    question = member.ask(win_url(game, 1))
    assert member.get(f"/games/{game.pk}/delete/").status_code == 405
    for _ in range(2):
        assert member.post(f"/games/{game.pk}/delete/").url == "/games/"
    assert (GameWin.objects.count(), question.get_right().status_code) == (1, 404)
    member.post("/games/delete/")
    assert not Game.objects.exists()


def test_games_go_with_their_owner(member):
    game_of(member)
    User.objects.all().delete()
    assert not GameWin.objects.exists()


def test_signing_up_keeps_a_guests_games(guest):
    game_of(guest)
    assert values(guest.sign_up("new").get("/games/"), "data-game") == ["1"]


def test_signing_in_adds_a_guests_games_and_answers_without_duplicates(guest, member):
    member.ask(win_url(game_of(member), 1)).answer("9")
    twin = game_of(guest, JSON)
    for number in (1, 2):
        guest.ask(win_url(twin, number)).get_right()
    guest.ask(win_url(game_of(guest, OTHER), 1)).get_right()
    url = guest.sign_in("member").url
    assert "0 answers" not in guest.get(url).text
    guest.post(url, {"add": "1"})
    kept = {game["number"]: [win["answer"] for win in game["wins"]] for game in games.export(member.learner)}
    assert (kept, Game.objects.count()) == ({1: ["9", "3", None, None, None], 2: ["2"]}, 2)


def test_the_games_of_a_guest_who_was_somebody_else_are_deleted(guest, member):
    game_of(guest)
    guest.post(guest.sign_in("member").url, {"discard": "1"})
    assert not Game.objects.exists()


def test_the_export_is_json_with_each_hand_and_answer(guest):
    assert games.export(guest.get("/games/").wsgi_request.visitor.learner) == []
    guest.ask(win_url(game_of(guest), 1)).answer("3")
    (game,) = json.loads(json.dumps(games.export(guest.learner)))
    first = game["wins"][0]
    assert [win["total"] for win in game["wins"]] == TOTALS
    assert (first["table"]["indicators"], first["recorded"], first["answer"], first["right"]) == ("4p", 4, "3", False)
