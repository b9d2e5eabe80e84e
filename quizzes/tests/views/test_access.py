"""Every route of the site, tried by every kind of visitor. A new route must be listed in `routes/`."""

import re
from datetime import timedelta
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from quizzes.models import Attempt, Learner, User
from quizzes.tests.games.bringing import game_of
from quizzes.tests.person import HTMX, Person
from quizzes.tests.school import HAND, Room, body
from quizzes.tests.views import routes
from quizzes.tests.views.routes import PUPILS, SURE, TEACHERS

AREAS = [import_module(f"{routes.__name__}.{area.name}") for area in iter_modules(routes.__path__)]
ROUTES = {name: route for area in AREAS for name, route in area.ROUTES.items()}

# Who may see each of these, on any page.
SECRETS = {
    "Secret Learner": TEACHERS | {"learner"},
    "Secret homework": TEACHERS | PUPILS,
    "Secret note": TEACHERS | {"learner"},  # the classmate has not answered that hand
    "Secret set": {"teacher"},
    "Secret Draft": {"teacher"},
    "secret@example.org": {"learner"},
    "Foreign": {"other-teacher"},
} | {text: roles for area in AREAS for text, roles in getattr(area, "SECRETS", {}).items()}
PASSING = {"ThrottleCount"}  # the counts behind the limits
# These send on somebody who has nothing left to do there.
ONWARDS = {"sign-up", "join", "guest-answers", "waiting"}


def route_names(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each.name or str(each.pattern)
        elif each.app_name != "admin":
            yield from route_names(each.url_patterns)


def test_every_route_is_listed():
    assert set(route_names(get_resolver().url_patterns)) - {"admin/login/", "too-large/"} == set(ROUTES)


@pytest.fixture
def world(db, monkeypatch):
    monkeypatch.setattr("quizzes.learning.sprints.LENGTH", timedelta(days=1))
    room, other = Room(), Room("other-teacher", "Foreign class")
    learner, foreigner = room.join("Secret Learner"), other.join("Foreign Learner")
    people = {
        "guest": Person(),
        "learner": learner,
        "classmate": room.join("Classmate"),
        "teacher": room.teacher,
        "co-teacher": room.add_teacher("co-teacher"),
        "ex-teacher": room.add_teacher("ex-teacher"),
        "invited": Person().sign_up("invited"),
        "other-teacher": other.teacher,
    }
    room.post("settings/", {"remove": people["ex-teacher"].user.teachings.get().pk})
    room.post("settings/", {"action": "invite", "username": "invited"})
    User.objects.filter(pk=learner.user.pk).update(email="secret@example.org")
    hand_set = room.save_hand(name="Secret set", note="Secret note")
    homework = room.set_homework(hand_set=hand_set.pk, title="Secret homework")
    learner.play(1, f"/homework/{homework.pk}/")
    learner.ask().get_wrong()
    forgetful = Person().sign_up("forgetful").user
    world = SimpleNamespace(
        room=room,
        other=other,
        people=people,
        classroom=room.pk,
        join_code=room.classroom.join_code,
        card=room.import_names("Card Holder")[0],
        draft=room.post("import/", {"names": "Secret Draft"}).url.split("/")[-2],
        member=room.member_url(learner).split("/")[-2],
        learner_user=learner.user.pk,
        foreign_user=foreigner.user.pk,
        attempt=Attempt.objects.latest("pk").pk,
        homework=homework.pk,
        due=f"{homework.due:%Y-%m-%dT%H:%M}",
        set=hand_set.pk,
        hand=hand_set.hands.get().pk,
        game=game_of(learner).pk,
        sprint=learner.post("/sprint/", {"course": "hands"}).url.split("/")[-2],
        forgetful=forgetful.pk,
        reset_token=default_token_generator.make_token(forgetful),
        skill="basics",
        one=1,
    )
    for area in AREAS:
        if hasattr(area, "furnish"):
            area.furnish(world)
    world.stored = stored()
    return world


def stored():
    """All that the site keeps, but for what is `PASSING` and a learner's row made on the way."""
    models = [each for each in apps.get_app_config("quizzes").get_models() if each.__name__ not in PASSING]
    rows = {model: model.objects.order_by("pk") for model in models}
    return [list(each.values()) for each in (rows | {Learner: rows[Learner].exclude(last_answered=None)}).values()]


def visit(person, url, form, before):
    """The replies to a GET, to one by htmx and to a POST, and whether anything changed. All of it is then undone."""
    visitor = Person()
    visitor.cookies.load({name: each.value for name, each in person.cookies.items() if name != "messages"})
    with transaction.atomic():
        replies = []
        for send in (lambda: visitor.get(url), lambda: visitor.get(url, headers=HTMX), lambda: visitor.post(url, form)):
            reply = send()
            redirected = reply.has_header("HX-Redirect")
            replies.append(SimpleNamespace(status=302 if redirected else reply.status_code, text=body(reply)))
        changed = stored() != before
        transaction.set_rollback(True)
    return replies, changed


def faults(world, name, role, person, allowed, **ids):
    route = ROUTES[name]
    url = reverse(name, args=[ids.get(each) or getattr(world, each) for each in route.args]) + f"?{route.query}"
    replies, changed = visit(person, url, route.form(world) if callable(route.form) else route.form, world.stored)
    statuses = [reply.status for reply in replies]
    served = statuses[2] == 302 if route.post_only else statuses[0] == 200 or (name in ONWARDS and statuses[0] == 302)
    accepted_already = name == "invitation" and role in TEACHERS
    if allowed and (not served or (route.form and not changed and not accepted_already)):
        yield f"{role} cannot use {name}: {statuses}"
    elif not allowed and (changed or not set(statuses) <= {302, 400, 403, 404, 405}):
        yield f"{role} can use {name}: {statuses}"
    for reply in replies:
        yield from (
            f"{role} sees {each} in {name}" for each in SECRETS if each in reply.text and role not in SECRETS[each]
        )
        if role not in TEACHERS and re.search("data-learner|data-card|data-given", reply.text):
            yield f"{role} sees results in {name}"


def test_each_route_serves_those_it_is_for_and_nobody_else(world):
    found = [
        fault
        for name, route in ROUTES.items()
        for role, person in world.people.items()
        for fault in faults(world, name, role, person, role in route.who)
    ]
    assert found == []


def test_an_id_from_another_class_is_refused_inside_ones_own(world):
    names = [name for name, route in ROUTES.items() if route.args[:1] == ("classroom",) and len(route.args) > 1]
    teacher = world.other.teacher
    found = [
        each
        for name in names
        for each in faults(world, name, "other-teacher", teacher, False, classroom=world.other.pk)
    ]
    assert (len(names) > 5, found) == (True, [])


def test_an_id_too_large_for_the_database_finds_nothing(world):
    for name, route in ROUTES.items():
        for each in set(route.args) - {"one", "skill", "extra"}:
            role = min(route.who)
            assert list(faults(world, name, role, world.people[role], False, **{each: 10**30})) == []


def test_a_foreign_id_in_a_form_changes_nothing(world):
    room, other = world.room, world.other
    second, own_set = Room(other.teacher, "Foreign too"), other.save_hand(name="Foreign set")
    both = {"user": [world.foreign_user, world.learner_user], "target": second.pk} | SURE
    actions = ("reissue", "unlock", "release", "remove", "put-back", "move")
    forms = [(f"{other.url}learners/", both | {"action": action}) for action in actions] + [
        (f"{other.url}learners/", {"action": "move", "user": world.foreign_user, "target": room.pk}),
        (f"{other.url}learners/", {"action": "remove", "user": ["9" * 30, "\x00"]} | SURE),
        (f"{other.url}settings/", {"remove": room.classroom.teachings.last().pk}),
        (f"{other.url}homework/new/", {"hand_set": world.set, "due": world.due}),
        (f"/sets/save/?{HAND}", {"hand_set": world.set, "note": "Changed"}),
        (f"/sets/{own_set.pk}/hands/{world.hand}/", {"remove": 1}),
    ]
    before = stored()
    for url, form in forms:
        assert "Secret" not in other.teacher.post(url, form, follow=True).text
        assert stored() == before, (url, form)


def test_the_admin_is_closed_to_all_of_them(world):
    assert {person.get("/admin/quizzes/user/").status_code for person in world.people.values()} == {302}
