from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from quizzes.learning import practice
from quizzes.models import Attempt, Learner, Mode
from quizzes.tests.person import Person, values
from quizzes.visiting.tickets import Ticket


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = datetime(2031, 3, 1, 14, 30, tzinfo=UTC)

    monkeypatch.setattr(timezone, "now", lambda: Clock.now)
    return Clock


def attempts_on(page):
    return [int(href.split("/")[-2]) for href in values(page, "href") if href.startswith("/progress/attempts/")]


def test_the_history_pages_through_every_attempt_and_back(guest):
    guest.play(45)
    pages = [guest.get("/progress/history/")]
    for _ in range(2):
        pages.append(guest.get("/progress/history/" + values(pages[-1], 'rel="next" href')[0]))
    assert [pk for page in pages for pk in attempts_on(page)] == sorted(Attempt.objects.values_list("pk", flat=True))[
        ::-1
    ]
    back = guest.get("/progress/history/" + values(pages[2], 'rel="prev" href')[0])
    assert attempts_on(back) == attempts_on(pages[1])
    assert guest.get("/progress/history/?page=" + "9" * 40).status_code == 200


@pytest.mark.parametrize("asked", ["https://example.org/", "//example.org/", "javascript:alert(1)"])
def test_an_attempts_next_button_stays_on_the_site(guest, asked):
    guest.play(1)
    page = guest.get(f"/progress/attempts/{Attempt.objects.get().pk}/", {"next": asked})
    assert values(page, 'id="next" class="button primary" href') == ["/"]


def test_an_attempt_is_for_its_learner_alone(guest):
    guest.play(1)
    assert Person().get(f"/progress/attempts/{Attempt.objects.get().pk}/").status_code == 404
    assert guest.get(f"/progress/attempts/{10**30}/").status_code == 404


def test_a_habit_is_named_with_its_evidence_and_fades_once_mended(guest):
    guest.play(40, "/practice/?skill=wraparound", habit="no-wrap")
    page = guest.get("/progress/")
    assert values(page, "data-habit") == ["no-wrap"]
    evidence = Attempt.objects.get(pk=attempts_on(page)[0])
    assert evidence.answer == evidence.puzzle.predictions["no-wrap"]
    guest.play(40, "/practice/?skill=wraparound")
    assert values(guest.get("/progress/"), "data-habit") == []


def test_a_drill_alone_masters_nothing(guest):
    guest.play(30, "/practice/?skill=basics")
    assert guest.learner.estimates.level("basics") == "practised"
    guest.play(30)
    assert guest.learner.estimates.level("basics") == "mastered"


def test_the_streak_follows_the_learners_own_midnight(guest, clock):
    guest.ask().get_right(zone="Asia/Tokyo")  # 23:30 there
    clock.now += timedelta(hours=1)
    guest.ask().get_right()
    assert "Your streak: 2 days" in guest.get("/").text
    clock.now += timedelta(days=2)
    assert "Your streak" not in guest.get("/").text


def test_a_made_up_time_zone_is_ignored(guest):
    assert guest.ask().get_right(zone="../../etc").status_code == 200
    assert guest.learner.time_zone == ""


def rebuild(*flags):
    call_command("rebuild", *flags, stdout=(out := StringIO()))
    return out.getvalue()


def test_a_rebuild_gives_exactly_what_was_derived_live(guest):
    guest.play(30, "/practice/", habit="backwards")
    guest.ask().answer("", show="1")
    live = Learner.objects.values().get()
    assert "0 verdicts and the progress of 0 learners" in rebuild("--dry-run")
    Learner.objects.update(stored_estimates={}, stored_stats={}, last_answered=None)
    rebuild()
    assert Learner.objects.values().get() == live | {"revision": live["revision"] + 1}


def test_a_rebuild_regrades_and_its_dry_run_does_not(guest):
    guest.play(3)
    Attempt.objects.update(right=False)
    assert "3 verdicts" in rebuild("--dry-run")
    assert not Attempt.objects.filter(right=True).exists()
    rebuild()
    assert Attempt.objects.filter(right=True).count() == 3


@pytest.mark.parametrize("course", ["indicators", "hands"])
def test_a_sprint_is_timed_by_the_server_and_keeps_a_best(guest, clock, course):
    url = guest.post("/sprint/", {"course": course}).url
    assert guest.ask(url).puzzle == guest.ask(url).puzzle
    guest.play(3, url)
    missed = guest.ask(url)
    missed.get_wrong()
    missed.get_right()
    late = guest.ask(url)
    clock.now += timedelta(seconds=60)
    assert late.get_right()["HX-Redirect"] == url
    summary = guest.get(url).text
    assert "3 right, 1 wrong." in summary
    assert "A new personal best" in summary
    assert "Your best: 2" in guest.get("/sprint/").text
    assert Person().get(url).status_code == 404


def test_healthz_stores_nothing(guest):
    assert guest.get("/healthz").text == "ok\n"
    assert not Session.objects.exists()


def test_a_sprint_shows_a_score_below_nothing(guest):
    url = guest.post("/sprint/", {"course": "hands"}).url
    guest.ask(url).get_wrong()
    assert "Score: -2" in guest.ask(url).get_wrong().text
    assert "Score: -1" in guest.ask(url).get_right().text


def test_the_zone_follows_the_browser_until_one_is_chosen(guest):
    for zone in ("Asia/Tokyo", "Europe/Paris"):
        guest.ask().get_right(zone=zone)
        assert guest.learner.time_zone == zone
    Learner.objects.update(follows_browser=False)
    guest.ask().get_right(zone="Asia/Tokyo")
    assert guest.learner.time_zone == "Europe/Paris"


def test_a_withheld_answer_reaches_progress_once_on_its_release_and_a_rebuild_agrees(guest):
    guest.play(1)
    visitor, now = guest.get("/").wsgi_request.visitor, timezone.now()
    ticket = Ticket(guest.ask().puzzle, Mode.TEST, now)
    withheld = practice.record_answer(visitor, ticket, "77", now)
    guest.play(2)
    assert (Learner.objects.get().stats.recent, guest.get(f"/progress/attempts/{withheld.pk}/").status_code) == (
        "111",
        404,
    )
    assert "0 verdicts and the progress of 0 learners" in rebuild("--dry-run")
    for _ in range(2):
        practice.release(Attempt.objects.all(), now)
    assert (guest.stored(), guest.learner.stats.recent) == (4, "1110")
    assert practice.record_answer(visitor, ticket, "1", now).answer == "77"
    assert "0 verdicts and the progress of 0 learners" in rebuild("--dry-run")


def test_the_time_that_a_puzzle_waited_unseen_is_not_the_learners(guest, clock):
    for waited in ("7000", "99999", "-5", "x"):
        question = guest.ask()
        clock.now += timedelta(seconds=10)
        question.get_right(waited=waited)
    assert [attempt.milliseconds for attempt in Attempt.objects.order_by("pk")] == [3000, 0, 10_000, 10_000]


def test_a_skill_whose_only_miss_belongs_to_another_says_so(guest):
    guest.play(20, "/practice/?skill=wraparound", habit="indicator-as-dora")
    guest.play(1, "/practice/?skill=melds", habit="indicator-as-dora")
    page = guest.get("/progress/").text
    assert ("by a mistake in another skill" in page, "<small></small>" in page) == (True, False)
