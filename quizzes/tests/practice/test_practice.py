import html
import re
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quizzes.mahjong.table import read_table
from quizzes.models import Attempt, Learner
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.person import HTMX, Person, values


@pytest.mark.parametrize("skill", ["", "mixed", *SKILLS])
def test_every_skill_is_asked_graded_stored_and_reopened(guest, skill):
    question = guest.ask(f"/practice/?skill={skill}")
    assert "data-answer" not in question.response.text
    assert "/explain/?" not in question.response.text
    assert values(question.get_right(), "data-verdict") == ["right"]
    second = guest.ask(f"/practice/?skill={skill}")
    reply = second.get_wrong()
    assert (values(reply, "data-verdict"), values(reply, "data-answer")) == (["wrong"], [second.puzzle.answer])
    attempt = Attempt.objects.latest("pk")
    assert attempt.puzzle == second.puzzle
    assert values(guest.get(f"/progress/attempts/{attempt.pk}/"), "data-tile") == values(reply, "data-tile")
    assert guest.stored() == 2


def test_htmx_gets_a_fragment_and_a_plain_form_gets_the_page(guest):
    fragment, page = guest.ask().get_right(), guest.ask().get_right(htmx=False)
    assert "<html" not in fragment.text
    assert "<html" in page.text
    assert values(page, "data-verdict") == ["right"]
    assert "HX-Request" in fragment["Vary"]
    assert page["Cache-Control"] == "no-store"


@pytest.mark.parametrize("url", ["/", "/practice/", "/progress/", "/settings/", "/sprint/", "/explain/"])
def test_a_get_writes_nothing(guest, member, url):
    for person in (guest, member):
        with CaptureQueriesContext(connection) as queries:
            assert person.get(url).status_code == 200
        assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_puzzle_counts_once_with_its_first_answer(guest):
    question = guest.ask()
    first, again = question.get_wrong(), question.get_right()
    assert values(again, "data-verdict") == values(first, "data-verdict") == ["wrong"]
    assert (guest.stored(), Learner.objects.count(), guest.learner.stats.round) == (1, 1, "0")


@pytest.mark.parametrize("answer", ["", " ", "-1", "100", "9" * 5000, "two", "1.5", "1e1", "\x00", "²"])
def test_what_is_no_answer_stores_nothing_and_keeps_the_puzzle(guest, answer):
    question = guest.ask()
    notice, page = question.answer(answer), question.answer(answer, htmx=False)
    assert (notice.status_code, page.status_code) == (400, 400)
    assert "nothing was stored" in notice.text.lower()
    assert values(page, "data-tile") == values(question.response, "data-tile")
    assert not Learner.objects.exists()
    assert values(question.get_right(), "data-verdict") == ["right"]


def test_a_tampered_or_borrowed_ticket_stores_nothing(guest):
    question = guest.ask()
    assert "changed on its way" in question.get_right(ticket="x" + question.signed).text
    assert "changed on its way" in question.get_right(ticket="").text
    question.person = Person()
    assert "somebody else" in question.get_right().text
    assert not Attempt.objects.exists()


def test_an_expired_sign_in_says_so_and_stores_nothing(member):
    question = member.ask()
    Session.objects.update(expire_date=datetime(2020, 1, 1, tzinfo=UTC))
    reply = question.get_right()
    assert (reply.status_code, reply["X-Notice"]) == (400, "sign-in")
    assert not Attempt.objects.exists()


def test_a_form_without_its_csrf_token_gets_a_clear_message(db):
    reply = Person(enforce_csrf_checks=True).ask().get_right(htmx=False)
    assert (reply.status_code, "Nothing was stored" in reply.text) == (403, True)


def test_a_wrong_number_names_only_the_mistakes_that_give_it(guest):
    question = next(q for q in iter(guest.ask, None) if q.puzzle.predictions)
    number = next(iter(question.puzzle.predictions.values()))
    named = values(question.answer(number), "data-mistake")
    assert 1 <= len(named) <= 3
    assert {question.puzzle.predictions[mistake] for mistake in named} == {number}
    assert values(guest.ask().answer("77"), "data-mistake") == []


def test_show_me_is_a_miss_that_suggests_nothing(guest):
    reply = guest.ask().answer("", show="1")
    assert (values(reply, "data-verdict"), values(reply, "data-mistake")) == (["wrong"], [])
    assert Attempt.objects.get().answer == ""


def test_the_permanent_link_opens_the_same_table(guest):
    question = guest.ask("/practice/?skill=ura-dora&rules=m-league.flowers-on")
    link = next(href for href in values(question.get_right(), "href") if href.startswith("/explain/?"))
    page = Person().get(link)
    assert values(page, "data-total") == [question.puzzle.answer]
    assert read_table(page.wsgi_request.GET.dict()) == question.puzzle.table


def test_a_links_rules_beat_the_saved_choice_and_never_change_it(guest):
    guest.post("/settings/", {"rules": "ema-2025"})
    assert guest.ask().puzzle.rules.code == "ema-2025"
    linked = guest.ask("/practice/?skill=mixed&rules=jpml-a")
    linked.get_right()
    assert (linked.puzzle.rules.code, guest.learner.rules) == ("jpml-a", "ema-2025")


def test_a_skill_that_the_rules_lack_says_under_which_it_is_asked(guest):
    page = guest.get("/practice/?skill=red-fives&rules=ema-2025").text
    assert "Your rules lack this skill" in page
    assert "Tenhou · Mahjong Soul" in page
    assert "Your rules lack" not in guest.get("/practice/?skill=red-fives").text


def test_an_unknown_skill_or_rule_set_is_named(guest):
    assert "no skill called “&lt;b&gt;”" in guest.get("/practice/?skill=<b>").text
    reply = guest.get("/practice/?rules=chess")
    assert (reply.status_code, "no rule set called “chess”" in reply.text) == (400, True)


def test_the_home_page_has_one_way_to_continue(guest):
    guest.play(1, "/practice/?skill=winds")
    page = guest.get("/").text
    assert (page.count("Continue"), page.count("button primary")) == (1, 1)


def next_link(response):
    return html.unescape(re.search(r'id="next"[^>]* href="([^"]*)"', response.text)[1])


def test_a_round_of_ten_ends_in_a_summary_and_its_misses_can_be_retried(guest):
    missed = guest.ask("/practice/?skill=winds")
    missed.get_wrong()
    assert next_link(guest.play(8, "/practice/?skill=basics")) == "/practice/?skill=basics"
    summary = guest.get(next_link(guest.play(1, "/practice/?skill=basics")))
    assert "9 / 10" in summary.text
    retry_url = next(href for href in values(summary, "href") if "/retry/" in href)
    retry = guest.ask(retry_url)
    assert retry.puzzle.skill == "winds"
    assert retry.puzzle != missed.puzzle
    assert next_link(retry.get_right()) == summary.wsgi_request.get_full_path()
    assert (next_link(summary), len(values(summary, "data-step"))) == ("/practice/?skill=basics", 1)
    assert "0 of 10 answered" in guest.get("/practice/").text
    assert Person().get(retry_url).status_code == 404


def test_a_redirect_to_sign_in_does_not_land_inside_a_fragment(guest):
    assert guest.get("/accounts/password/", headers=HTMX)["HX-Redirect"].startswith("/accounts/login/")
