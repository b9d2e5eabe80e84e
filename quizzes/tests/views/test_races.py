"""A class or an account that is deleted while a request runs is a message, and never a server error."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Barrier

import pytest
from django.db import connection, transaction

from quizzes.classes import classes
from quizzes.models import Attempt, Learner, User
from quizzes.tests.person import PASSWORD, Person
from quizzes.tests.school import Room
from quizzes.tests.views.routes import SURE
from quizzes.tests.views.test_access import world  # noqa: F401
from quizzes.tests.views.test_second_taps import forms_of_the_routes


def interrupted(person, url, form, meanwhile, moment):
    """The reply, if `meanwhile` came before the request's query of that number among those outside a transaction."""
    browser = Person(raise_request_exception=False)
    browser.cookies.load({name: cookie.value for name, cookie in person.cookies.items()})
    with transaction.atomic():
        depth, queries, came = len(connection.atomic_blocks), count(), []

        def watch(execute, sql, *args):
            between = len(connection.atomic_blocks) == depth and not sql.startswith(("RELEASE", "ROLLBACK"))
            if not came and between and next(queries) == moment:
                came.append(True)
                meanwhile()
            return execute(sql, *args)

        with connection.execute_wrapper(watch):
            reply = browser.post(url, form)
        transaction.set_rollback(True)
    return reply if came else None


def failures(forms, meanwhile):
    for person, url, form in forms:
        for moment in count():
            if (reply := interrupted(person, url, form, meanwhile, moment)) is None:
                break
            if reply.status_code >= 500:
                yield url, moment, reply.status_code, reply.exc_info and repr(reply.exc_info[1])


def test_the_class_can_be_deleted_at_any_moment_of_any_form_about_it(world):  # noqa: F811
    classroom, homework = world.room.classroom, f"/homework/{world.homework}/"
    forms = [form for form in forms_of_the_routes(world) if form[1].startswith(world.room.url)]
    question = world.people["classmate"].ask(homework)
    forms += [
        (Person(), world.room.join_url, {"name": "Late", "username": "late", "password": PASSWORD}),
        (Person(), f"/card/{world.card}/", {"password": PASSWORD}),
        (question.person, homework, {"ticket": question.signed, "answer": "1"}),
    ]

    def delete_class():
        with suppress(classes.Denied):  # the form itself has just deleted it
            classes.delete_class(classroom)

    assert (len(forms) > 12, list(failures(forms, delete_class))) == (True, [])


def test_a_second_tap_that_comes_as_soon_as_the_class_is_gone_is_told_so(room, monkeypatch):
    second, delete, replies = Person(), classes.delete_class, []
    second.cookies.load({name: cookie.value for name, cookie in room.teacher.cookies.items()})

    def delete_and_tap(classroom):
        delete(classroom)
        replies.append(second.post(f"{room.url}delete/", SURE, follow=True))

    monkeypatch.setattr(classes, "delete_class", delete_and_tap)
    room.post("delete/", SURE)
    assert [(reply.status_code, "You no longer teach" in reply.text) for reply in replies] == [(200, True)]


def test_an_account_can_be_deleted_at_any_moment_of_any_form_of_its_own(world):  # noqa: F811
    learner, own = world.people["learner"], {"old_password": PASSWORD}
    forms = [form for form in forms_of_the_routes(world) if form[0] is learner]
    forms += [
        (learner, "/practice/", {"ticket": learner.ask().signed, "answer": "1"}),
        (learner, "/settings/", {"rules": "m-league"}),
        (learner, "/accounts/password/", own | {"password": "thirteen orphans wait"}),
        (learner, "/accounts/email/", own | {"email": "new@example.org"}),
        (learner, "/accounts/delete/", own),
    ]
    assert list(failures(forms, User.objects.filter(pk=learner.user.pk).delete)) == []


def at_once(*requests):
    start = Barrier(len(requests))

    def send(request):
        try:
            start.wait(10)
            return request().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return set(pool.map(send, requests))


@pytest.mark.parametrize("signed_in", [False, True])
def test_deleting_ones_data_while_answering_leaves_no_answer_without_its_learner(transactional_db, settings, signed_in):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # so that the two meet
    for number in range(5):
        person = Person().sign_up(f"leaving{number}") if signed_in else Person()
        person.play(1)
        tabs = [Person() for _ in range(3)]
        for tab in tabs:
            tab.cookies.load({name: cookie.value for name, cookie in person.cookies.items()})
        answers = [tab.ask().get_right for tab in tabs]
        form = SURE | {"old_password": PASSWORD}
        assert max(at_once(lambda: person.post("/accounts/delete/", form), *answers)) < 500  # noqa: B023
    assert not User.objects.exists()
    assert sum(learner.stats.totals.answers for learner in Learner.objects.all()) == Attempt.objects.count()


def test_deleting_a_class_while_others_use_it_breaks_nobodys_request(transactional_db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

    def race(number):
        room = Room(f"teacher{number}")
        pupil, invited = room.join("Ann"), Person().sign_up(f"invited{number}")
        setting, listing = room.add_teacher(f"setting{number}"), room.add_teacher(f"listing{number}")
        room.post("settings/", {"action": "invite", "username": invited.user.username})
        homework = {"skills": "basics", "number": 1, "due": f"{room.set_homework().due:%Y-%m-%dT%H:%M}"}
        return at_once(
            lambda: room.post("delete/", SURE),
            lambda: pupil.post(f"{room.url}leave/", {"old_password": PASSWORD}),
            lambda: invited.post(f"{room.url}invitation/", {"accept": 1}),
            lambda: setting.post(f"{room.url}homework/new/", homework),
            lambda: listing.post(f"{room.url}import/", {"names": "Bo Tester"}),
        )

    assert max(max(race(number)) for number in range(4)) < 500
