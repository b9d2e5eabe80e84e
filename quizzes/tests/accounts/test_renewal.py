"""Use renews a sign-in and a guest, and only what nobody can reach any more is cleared away."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from quizzes.models import Attempt, Learner
from quizzes.operations import upkeep
from quizzes.tests.person import Person

YEAR = 365 * 24 * 3600


@pytest.fixture
def on_day(monkeypatch):
    """Moves the clock to so many days after the test began, and clears away as a running site does."""
    start = timezone.now()

    def move(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        upkeep.clear_away(timezone.now())

    return move


@pytest.mark.parametrize("page", ["/", "/learn/basics/", "/explain/", "/games/"])
def test_any_visit_renews_a_guests_cookie_and_their_answers(guest, on_day, page):
    guest.play(1)
    on_day(364)
    assert guest.get(page).cookies["guest"]["max-age"] == YEAR
    on_day(364 + 365)
    assert Attempt.objects.count() == 1
    on_day(364 + 367)
    assert not Learner.objects.exists()


def test_an_account_outlives_its_sign_in(member, on_day):
    member.play(1)
    on_day(1000)
    assert (Session.objects.count(), Attempt.objects.count()) == (0, 1)


def test_a_guests_work_that_was_left_at_sign_in_is_renewed_with_the_sign_in(member, on_day):
    (shared := Person()).play(1)
    shared.sign_in("member")
    on_day(10)
    assert shared.get("/").cookies["guest"]["max-age"] == YEAR
    on_day(10 + 365)
    assert shared.stored() == 1


def test_a_sign_in_is_renewed_for_its_own_length(member, on_day):
    session = member.session
    session.set_expiry(100 * 24 * 3600)
    session.save()
    on_day(99)
    assert member.get("/").cookies["sessionid"]["max-age"] == 100 * 24 * 3600
    assert Session.objects.get().expire_date == timezone.now() + timedelta(days=100)


def test_a_page_is_shown_though_its_sign_in_cannot_be_renewed(member, on_day, monkeypatch):
    def refuse(self):
        raise UpdateError

    on_day(2)
    monkeypatch.setattr(SessionStore, "save", refuse)
    reply = member.get("/progress/")
    assert (reply.status_code, "sessionid" in reply.cookies) == (200, False)
