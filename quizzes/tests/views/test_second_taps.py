"""A form that is sent twice is done once, and its second reply is the first one again."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from quizzes.models import Attempt, Classroom, User
from quizzes.models.accounts import Submission
from quizzes.people import accounts
from quizzes.tests.games.bringing import XML
from quizzes.tests.person import PASSWORD, Person
from quizzes.tests.school import HAND, Room, signed_in
from quizzes.tests.views.routes import SURE
from quizzes.tests.views.test_access import ROUTES, stored, world  # noqa: F401
from quizzes.visiting import submissions

NEW_PASSWORD = "thirteen orphans wait"
OWN_PASSWORD = {"old_password": PASSWORD}


def twin(person):
    """The same browser, with the cookies that it has now."""
    copy = Person(enforce_csrf_checks=True)
    copy.cookies.load({name: cookie.value for name, cookie in person.cookies.items() if name != "messages"})
    return copy


def token(person):
    return {"csrfmiddlewaretoken": re.search('"csrfmiddlewaretoken" value="([^"]+)"', person.get("/settings/").text)[1]}


def outcome(person, reply):
    """Where the reply leads, what that page says, and who is then signed in."""
    page = person.get(reply["Location"], follow=True) if reply.status_code == 302 else reply
    said = re.findall('class="message (success|warning|error)"[^>]*>([^<]*)', page.text)
    return reply.status_code, reply.get("Location"), page.status_code, said, person.get("/").wsgi_request.user.pk


def faults(person, url, form, first_arrives):
    """A browser drops the first reply and its cookies, unless that came before the second tap."""
    with transaction.atomic():
        first = twin(person)
        form = form | token(first)
        before = twin(first)
        reply = first.post(url, form)
        second, after = twin(first) if first_arrives else before, stored()
        again = second.post(url, form)
        done_twice = stored() != after
        outcomes = outcome(first, reply), outcome(second, again)
        transaction.set_rollback(True)
    if done_twice:
        yield f"{url} {form}: done twice"
    if outcomes[0] != outcomes[1] or reply.content != again.content:
        yield f"{url} {form}: {outcomes}"
    if outcomes[1][2] != 200 or "error" in dict(outcomes[1][3]):
        yield f"{url} {form}: refused, {outcomes[1]}"


def forms_of_the_routes(world):  # noqa: F811
    for name, route in ROUTES.items():
        if route.form or route.post_only:
            role = next((role for role in ("invited", "learner", "teacher") if role in route.who), min(route.who))
            url = reverse(name, args=[getattr(world, arg) for arg in route.args]) + f"?{route.query}"
            yield world.people[role], url, route.form(world) if callable(route.form) else route.form


def further_forms(world):  # noqa: F811
    """Those that anybody may send, and the other actions of a page that has several."""
    room, people = world.room, world.people
    guest, returning, target = Person(), Person(), Room(room.teacher, "Advanced")
    for player in (guest, returning):
        player.play(1)
    returning.sign_in("invited")
    new_account = {"username": "newcomer", "password": PASSWORD}
    yield guest, "/accounts/signup/", new_account
    yield guest, "/accounts/login/", {"username": "teacher", "password": PASSWORD}
    yield guest, room.join_url, new_account | {"name": "New Comer"}
    yield guest, f"/card/{world.card}/", {"password": NEW_PASSWORD}
    yield guest, reverse("reset-password", args=[world.forgetful, world.reset_token]), {"password": NEW_PASSWORD}
    yield guest, "/accounts/delete/", SURE
    yield guest, "/games/", {"text": XML.decode()}
    yield guest, "/sprint/", {"course": "hands"}
    for choice in ("add", "discard", "leave"):
        yield returning, "/accounts/guest-answers/", {choice: 1}
    yield people["learner"], "/accounts/password/", OWN_PASSWORD | {"password": NEW_PASSWORD}
    yield people["learner"], "/accounts/email/", OWN_PASSWORD | {"email": "new@example.org"}
    yield people["learner"], "/accounts/delete/", OWN_PASSWORD
    yield people["learner"], "/settings/", {"view": "table"}
    yield people["invited"], f"{room.url}invitation/", {"decline": 1}
    yield people["co-teacher"], f"{room.url}settings/", {"remove": people["co-teacher"].user.teachings.get().pk}
    yield room.teacher, f"/sets/save/?{HAND}", {"new_set": "Twice"}
    yield room.teacher, f"{room.url}settings/", {"action": "invite", "username": "forgetful"}
    both = {"user": [world.learner_user, people["classmate"].user.pk], "keep": world.learner_user, "target": target.pk}
    for action in ("unlock", "release", "remove", "move", "merge"):
        yield room.teacher, f"{room.url}learners/", both | SURE | {"action": action}


@pytest.mark.parametrize("first_arrives", [False, True])
def test_every_form_sent_twice_has_the_same_truthful_outcome(world, first_arrives):  # noqa: F811
    forms = [*forms_of_the_routes(world), *further_forms(world)]
    assert [fault for form in forms for fault in faults(*form, first_arrives)] == []


def test_a_second_tap_waits_for_a_first_that_is_still_running(transactional_db, monkeypatch):
    guest = Person()
    guest.play(2)
    form = {"username": "twice", "password": PASSWORD} | token(guest)
    running, waiting, sign_up = threading.Event(), threading.Event(), accounts.sign_up

    def slow_sign_up(*args):
        running.set()
        assert waiting.wait(10)
        return sign_up(*args)

    def tap(person):
        try:
            return person.post("/accounts/signup/", form)
        finally:
            connection.close()

    monkeypatch.setattr(accounts, "sign_up", slow_sign_up)
    with ThreadPoolExecutor(1) as pool:
        first, second = pool.submit(tap, twin(guest)), twin(guest)
        assert running.wait(10)
        monkeypatch.setattr(submissions, "sleep", lambda _: (waiting.set(), first.result(10)))
        assert second.post("/accounts/signup/", form)["Location"] == "/"
    assert (waiting.is_set(), signed_in(second), second.stored(), Attempt.objects.count()) == (True, True, 2, 2)


def test_a_form_that_was_refused_or_changed_is_judged_afresh(member):
    form = token(member)
    assert member.post("/classes/new/", form | {"name": ""}).status_code == 200
    for name in ("One", "Two"):
        member.post("/classes/new/", form | {"name": name})
    assert Classroom.objects.count() == 2


def test_a_reply_is_given_again_only_to_its_own_browser_and_while_its_sign_in_lasts(member):
    guest, stranger = Person(), Person(enforce_csrf_checks=True)
    form = {"username": "member", "password": PASSWORD} | token(guest)
    before = twin(guest)
    guest.post("/accounts/login/", form)
    session = guest.cookies["sessionid"].value
    guest.post("/accounts/logout/")
    before.post("/accounts/login/", form)
    assert before.cookies["sessionid"].value not in ("", session)
    token(stranger)
    assert (stranger.post("/accounts/login/", form).status_code, signed_in(stranger)) == (403, False)


def test_a_request_that_died_with_its_server_holds_nobody_up(guest):
    form = {"username": "patient", "password": PASSWORD} | token(guest)
    before = twin(guest)
    guest.post("/accounts/signup/", form)
    User.objects.all().delete()
    Submission.objects.update(reply=None, sent=timezone.now() - submissions.PATIENCE - timedelta(seconds=1))
    assert (before.post("/accounts/signup/", form).status_code, signed_in(before)) == (302, True)
