"""A form that is sent twice is done once, and its second sending lands on a page that tells the truth."""

import html
import re

import pytest
from django.db import transaction
from django.urls import reverse

from quizzes.models import Classroom, LiveRound, User
from quizzes.tests.games.bringing import XML
from quizzes.tests.person import PASSWORD, Person
from quizzes.tests.school import HAND, Room, signed_in
from quizzes.tests.views.routes import SURE
from quizzes.tests.views.test_access import ROUTES, stored, world  # noqa: F401

NEW_PASSWORD = "thirteen orphans wait"
OWN_PASSWORD = {"old_password": PASSWORD}
ONCE = {"once": "1f" * 16}  # the random key that a page puts in a form which makes something

# What the second page may say in place of the first's words. Each is true of a form that was carried out before.
DONE_ALREADY = re.compile("already|no longer")


def twin(person):
    """The same browser, with the cookies that it has now."""
    copy = Person(enforce_csrf_checks=True)
    copy.cookies.load({name: cookie.value for name, cookie in person.cookies.items() if name != "messages"})
    return copy


def token(person):
    return {"csrfmiddlewaretoken": re.search('"csrfmiddlewaretoken" value="([^"]+)"', person.get("/settings/").text)[1]}


def outcome(person, reply):
    """The page that the reply leads to, and who is then signed in."""
    page = person.get(reply["Location"], follow=True) if reply.status_code == 302 else reply
    said = re.findall(
        r'class="message (?:success|warning|error)"[^>]*>([^<]*)|<p>((?:Added|You already)[^<]*)', page.text
    )
    return {
        "status": page.status_code,
        "path": page.wsgi_request.path,
        "said": html.unescape(" ".join(map("".join, said))),
        "field errors": "errorlist" in page.text or "aria-invalid" in page.text,
        "user": person.get("/").wsgi_request.user.pk,
    }


def lasting():
    """What is stored, but for the times of last use, and a class list's draft, which its next upload replaces."""
    passing = {"last_login", "last_visit", "revision", "expires"}
    rows = [row for table in stored() for row in table if "pasted" not in row]
    return [{name: value for name, value in row.items() if name not in passing} for row in rows]


def faults(person, url, form, first_arrives):
    """A browser drops the first reply and its cookies, unless that came before the second tap."""
    with transaction.atomic():
        browser = twin(person)
        form = ONCE | form | token(browser)
        before = twin(browser)
        reply = browser.post(url, form)
        second, after = twin(browser) if first_arrives else before, lasting()
        with transaction.atomic():
            first = outcome(browser, reply)
            transaction.set_rollback(True)
        reply = second.post(url, form)
        now = lasting()
        done_twice = [row for row in now if row not in after] + [row for row in after if row not in now]
        again = outcome(second, reply)
        transaction.set_rollback(True)
    if done_twice:
        yield f"{url} {form}: done twice, {done_twice}"
    if "Added" in again["said"]:
        yield f"{url} {form}: added nothing, and says {again['said']}"
    if DONE_ALREADY.search(again["said"]):
        again |= {"said": first["said"], "path": first["path"]}
    same = {name: again[name] == first[name] for name in again} | {"said": again["said"] in ("", first["said"])}
    if "/sprint/" in url or url.endswith("/import/?"):  # each start and each draft has an address of its own
        del same["path"]
    if again["status"] != 200 or again["field errors"] or not all(same.values()):
        yield f"{url} {form}: {first}, and then {again}"


def forms_of_the_routes(world):  # noqa: F811
    for name, route in ROUTES.items():
        if route.form or route.post_only:
            role = next((role for role in ("invited", "learner", "teacher") if role in route.who), min(route.who))
            url = reverse(name, args=[getattr(world, arg) for arg in route.args]) + f"?{route.query}"
            form = route.form(world) if callable(route.form) else route.form
            yield world.people[role], url, form | ({"old_code": world.join_code} if name == "projector" else {})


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
    yield guest, room.join_url, {"name": "Walk In"}
    yield guest, room.join_url, {"name": "Card Holder"}
    yield guest, room.join_url, {"name": "Card Holder", "somebody_else": 1}
    yield guest, f"/join/{LiveRound.objects.get(pk=world.quiz).join_code}/", {"name": "Twice"}
    yield guest, f"/card/{world.card}/", {}
    named = room.walk_in("Only A Name")
    yield named, "/accounts/password/", new_account
    yield named, "/accounts/recovery-code/", {}
    yield named, "/accounts/logout/", SURE
    yield named, f"{room.url}leave/", {}
    yield named, "/accounts/delete/", SURE | {"username": named.user.username}
    yield room.teacher, f"{room.url}requests/", {"refuse": world.admit.split("-")[0]}
    yield room.teacher, f"{room.url}requests/", {"all": 1, "listed": world.admit}
    chosen, own = {"password": NEW_PASSWORD}, OWN_PASSWORD | {"username": people["learner"].user.username}
    yield guest, f"/card/{world.card}/", chosen | {"username": User.objects.get(managed_name="Card Holder").username}
    reset_url = reverse("reset-password", args=[world.forgetful, world.reset_token])
    yield guest, reset_url, chosen | {"username": "forgetful"}
    yield guest, "/accounts/delete/", SURE
    yield guest, "/games/", {"text": XML.decode()}
    yield guest, "/sprint/", {"course": "hands"}
    for choice in ("add", "discard", "leave"):
        yield returning, "/accounts/guest-answers/", {choice: 1}
    yield people["learner"], "/accounts/password/", own | chosen
    yield people["learner"], "/accounts/email/", OWN_PASSWORD | {"email": "new@example.org"}
    yield people["learner"], "/accounts/delete/", own
    yield people["learner"], "/settings/", {"view": "table"}
    yield people["invited"], f"{room.url}invitation/", {"decline": 1}
    yield people["co-teacher"], f"{room.url}settings/", {"remove": people["co-teacher"].user.teachings.get().pk}
    yield room.teacher, f"{room.url}settings/", {"remove": people["co-teacher"].user.teachings.get().pk}
    yield room.teacher, f"/sets/save/?{HAND}", {"new_set": "Twice"}
    yield room.teacher, f"{room.url}settings/", {"action": "invite", "username": "forgetful"}
    both = {"user": [world.learner_user, people["classmate"].user.pk], "keep": world.learner_user, "target": target.pk}
    for action in ("unlock", "release", "remove", "move", "merge"):
        yield room.teacher, f"{room.url}learners/", both | SURE | {"action": action}


@pytest.mark.parametrize("first_arrives", [False, True])
def test_every_form_sent_twice_is_done_once_and_tells_the_truth(world, first_arrives):  # noqa: F811
    forms = [*forms_of_the_routes(world), *further_forms(world)]
    found = [fault for form in forms for fault in faults(*form, first_arrives)]
    assert not found, "\n".join(found)


def test_a_form_that_was_refused_is_judged_afresh(member):
    assert member.post("/classes/new/", ONCE | {"name": ""}).status_code == 200
    member.post("/classes/new/", ONCE | {"name": "One"})
    assert Classroom.objects.get().name == "One"


def test_back_and_reload_after_signing_out_show_nothing_of_the_last_person(member):
    form = {"old_password": PASSWORD} | token(member)
    member.post("/accounts/recovery-code/", form)
    code = member.user.setup_code
    member.post("/accounts/logout/")
    page = twin(member).post("/accounts/recovery-code/", form, follow=True)
    assert (page.wsgi_request.path, "member" in page.text) == ("/accounts/login/", False)
    assert User.objects.get().setup_code == code


def test_only_the_browser_that_signed_up_is_let_in_by_signing_up_again(guest):
    form = {"username": "member", "password": PASSWORD} | token(guest)
    same, stranger = twin(guest), Person()
    guest.post("/accounts/signup/", form)
    for person, password in ((stranger, PASSWORD), (same, NEW_PASSWORD)):
        page = person.post("/accounts/signup/", form | {"password": password})
        assert ("already has that username" in page.text, signed_in(person)) == (True, False)


def test_an_account_that_was_only_signed_out_is_not_called_deleted(member):
    member.post("/accounts/logout/")
    page = member.post("/accounts/delete/", OWN_PASSWORD | {"username": "member"}, follow=True)
    assert (page.wsgi_request.path, "is deleted" in page.text) == ("/accounts/login/", False)
