"""Cards, the first password, and a way back in for everybody who has none."""

from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.classes import recovery
from quizzes.models import User
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import signed_in


def by_card(code):
    """A new device that has scanned the card and tapped its button."""
    device = Person()
    device.post(f"/card/{code}/")
    return device


def code_on(page):
    return page.text.split("data-recovery-code>")[1].partition("<")[0]


@pytest.fixture
def ann(room):
    person = room.walk_in("Ann")
    person.play(2)
    return person


def test_a_card_signs_in_every_time_until_it_is_reissued(room, clock, guest):
    [code] = room.import_names("Ann Tester")
    assert ("password" in guest.get(f"/card/{code}/").text, signed_in(guest)) == (False, False)
    first = by_card(code)
    first.play(1)
    clock(timezone.now() + timedelta(days=100))
    room.teacher.sign_in("teacher")
    assert (by_card(code).stored(), signed_in(first)) == (1, True)
    assert [values(room.get(page), "data-card") for page in ("cards/", "cards/?all")] == [[], [code]]
    [new] = values(room.act("reissue", room.classroom.accounts.get()), "data-card")
    assert [signed_in(device) for device in (first, by_card(code), by_card(new))] == [False, False, True]


def test_a_first_password_ends_the_card_and_the_other_devices(room, ann):
    [code] = values(room.get("cards/?all"), "data-card")
    other = by_card(code)
    for refused in ({"username": "TEACHER", "password": PASSWORD}, {"username": "ann", "password": "short"}):
        assert ann.post("/accounts/password/", refused).context["form"].errors
    ann.post("/accounts/password/", {"username": "ann", "password": PASSWORD})
    assert [signed_in(device) for device in (ann, other, by_card(code))] == [True, False, False]
    assert (Person().sign_in("ann").status_code, values(room.get("cards/?all"), "data-card")) == (302, [])


def test_the_first_password_page_changes_no_password(member):
    member.post("/accounts/password/", {"username": "member", "password": "a passer-by's choice"})
    assert Person().sign_in("member").status_code == 302


def test_a_recovery_code_alone_signs_nobody_in(member):
    code = code_on(member.post("/accounts/recovery-code/", {"old_password": PASSWORD}, follow=True))
    assert not signed_in(by_card(code))


def test_signing_out_first_shows_the_way_back_in(ann):
    page = ann.post("/accounts/logout/")
    assert (signed_in(ann), page["Cache-Control"]) == (True, "no-store")
    ann.post("/accounts/logout/", {"sure": 1})
    assert (signed_in(ann), by_card(code_on(page)).stored()) == (False, 2)


def test_leaving_gives_a_code_that_the_teacher_has_never_seen(room, ann):
    [old] = values(room.get("cards/?all"), "data-card")
    assert "You will get a new code" in ann.get(f"{room.url}leave/").text
    code = code_on(ann.post(f"{room.url}leave/", follow=True))
    assert (signed_in(by_card(old)), by_card(code).stored(), by_card(code).stored()) == (False, 2, 2)


@pytest.mark.parametrize("ending", ["learners/", "delete/"])
def test_before_a_release_or_a_deletion_the_teacher_gets_the_card_and_the_learner_can_then_end_it(room, ann, ending):
    form = {"action": "release", "user": ann.user.pk}
    [code] = values(room.post(ending, form), "data-card")
    room.post(ending, form | {"sure": "on"})
    assert User.objects.get(pk=ann.user.pk).managed_by is None
    ann.post("/accounts/recovery-code/", {"noted": 1})  # which leaves the teacher's copy working, so it ends no notice
    assert ("kept a copy of your card" in ann.get("/").text, by_card(code).stored()) == (True, 2)
    assert ["data-no-teacher" in ann.get(url).text for url in ("/practice/", "/learn/", "/")] == [True, True, False]
    own = code_on(ann.post("/accounts/recovery-code/", follow=True))
    assert (signed_in(by_card(code)), by_card(own).stored(), ann.stored()) == (False, 2, 2)
    assert "No teacher can" not in ann.get("/").text + ann.get("/practice/").text


@pytest.mark.parametrize("way_in", ["card", "password"])
def test_signing_in_over_somebody_without_a_password_first_shows_them_their_way_back(room, ann, way_in):
    [card] = room.import_names("Bo")
    url = f"/card/{card}/" if way_in == "card" else "/accounts/login/"
    form = {} if way_in == "card" else {"username": "teacher", "password": PASSWORD}
    page = ann.post(url, form)
    assert (ann.get("/").wsgi_request.user, by_card(code_on(page)).stored()) == (ann.user, 2)
    assert ann.post(values(page, "action")[-1], {"sure": 1}).url == url
    assert ann.post(url, form, follow=True).wsgi_request.user.display_name in ("Bo", "teacher")


def test_the_next_person_to_scan_on_a_shared_phone_is_told_whose_it_is_and_what_to_do(room, ann):
    page = ann.get(room.join_url, follow=True).text
    assert ("as Ann." in page, "Somebody else? Sign out" in page) == (True, True)


def test_a_password_that_was_on_its_way_does_not_undo_a_reissue(room, ann):
    before = User.objects.get(pk=ann.user.pk)
    [code] = values(room.act("reissue", ann.user), "data-card")
    assert (recovery.set_password(before, PASSWORD, "intruder"), by_card(code).stored()) == (False, 2)


def test_a_card_that_a_new_secret_has_spoilt_is_replaced(room, settings):
    [old] = room.import_names("Ann Tester")
    settings.SECRET_KEY = "another secret altogether"
    room.teacher.sign_in("teacher")
    [new] = values(room.get("cards/"), "data-card")
    assert (signed_in(by_card(old)), signed_in(by_card(new))) == (False, True)


def test_deleting_ones_data_needs_no_password(ann):
    ann.post("/accounts/delete/", {"sure": "on"})
    assert not User.objects.filter(pk=ann.user.pk).exists()
