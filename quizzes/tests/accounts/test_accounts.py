from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.learning import practice
from quizzes.models import Attempt, Learner, User
from quizzes.people import accounts
from quizzes.tests.person import PASSWORD, Person
from quizzes.visiting import throttling


def test_signing_up_keeps_what_the_guest_did(guest):
    guest.play(3)
    guest.post("/settings/", {"rules": "m-league"})
    guest.sign_up("Aiko")
    elsewhere = Person()
    elsewhere.sign_in("aiko")
    assert (elsewhere.stored(), elsewhere.learner.rules) == (3, "m-league")
    assert "Aiko" in elsewhere.get("/practice/").text


@pytest.mark.parametrize(("first", "second"), [("dora", "DORA"), ("Émile", "éMILE"), ("dora", "ｄｏｒａ"), ("ß", "SS")])
def test_a_username_is_unique_whatever_its_case_or_width(db, first, second):
    Person().sign_up(first)
    reply = Person().post("/accounts/signup/", {"username": second, "password": PASSWORD})
    assert "already has that username" in reply.text
    assert Person().sign_in(second).status_code == 302


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"username": "two words"}, "no spaces"),
        ({"username": "a\x00"}, "Null characters"),
        ({"username": "a" * 41}, "at most 40"),
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
        ({"email": "nobody"}, "valid email"),
    ],
)
def test_a_bad_sign_up_names_the_cause(guest, fields, cause):
    assert cause in guest.post("/accounts/signup/", {"username": "new", "password": PASSWORD} | fields).text
    assert not User.objects.exists()


def test_signing_in_asks_before_adding_the_guests_answers(member, guest):
    member.play(1)
    guest.play(2)
    member.play(1)
    assert guest.sign_in("member").url.startswith("/accounts/guest-answers/")
    assert guest.stored() == 2
    guest.post("/accounts/guest-answers/", {"add": "1"})
    assert (guest.stored(), Learner.objects.count()) == (4, 1)
    assert not practice.rebuild(member.learner.pk, dry_run=True).changed


def test_somebody_elses_guest_answers_are_left_out(member, guest):
    guest.play(2)
    guest.sign_in("member")
    guest.post("/accounts/guest-answers/", {"discard": "1"})
    assert (guest.stored(), Attempt.objects.count()) == (0, 0)


def test_signing_out_starts_a_new_guest(guest):
    guest.play(2)
    guest.sign_up("first")
    guest.post("/accounts/logout/")
    assert (guest.stored(), "Guest" in guest.get("/").text) == (0, True)


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(member):
    (other := Person()).sign_in("member")
    new = {"password": "thirteen orphans wait"}
    assert "not your current password" in member.post("/accounts/password/", new | {"old_password": "no"}).text
    member.post("/accounts/password/", new | {"old_password": PASSWORD})
    assert (member.get("/accounts/password/").status_code, other.get("/accounts/password/").status_code) == (200, 302)
    assert other.sign_in("member", new["password"]).status_code == 302


def test_changing_the_e_mail_needs_the_password(member):
    member.post("/accounts/email/", {"email": "a@example.org", "old_password": "no"})
    assert User.objects.get().email == ""
    member.post("/accounts/email/", {"email": "a@example.org", "old_password": PASSWORD})
    assert User.objects.get().email == "a@example.org"


@pytest.mark.parametrize(("wanted", "reached"), [("/progress/", "/progress/"), ("//example.org/", "/"), ("home", "/")])
def test_signing_in_leads_only_to_this_site(member, wanted, reached):
    assert Person().post(f"/accounts/login/?next={wanted}", {"username": "member", "password": PASSWORD}).url == reached


def test_wrong_passwords_bring_a_cool_off_for_that_name_at_that_address(member, caplog):
    for name in ["member", "MEMBER"] * 3:
        assert Person().sign_in(name, "hunter2").status_code == 200
    refused = Person().sign_in("member")
    assert (refused.status_code, "Wait 5 minutes" in refused.text) == (429, True)
    assert Person().sign_in("member", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert accounts.check_password("member", PASSWORD, "127.0.0.1", timezone.now() + timedelta(minutes=6))
    assert "Refused a sign-in from 127.0.0.1 as member" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_password_typed_as_the_username_is_not_logged(guest, caplog):
    guest.sign_in("hunter2", "x")
    assert "an unknown user" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_right_password_forgives_the_wrong_ones(member):
    for _ in range(2):
        for _ in range(5):
            Person().sign_in("member", "wrong")
        assert Person().sign_in("member").status_code == 302


def test_settings_save_house_rules_and_show_them_again(guest):
    fields = {"rules": "online-sanma", "house_reds": "121", "house_ura": "off", "house_permanent": "北"}
    guest.post("/settings/", fields | {"time_zone": "Asia/Tokyo"})
    learner = guest.learner
    assert (learner.rules, learner.corners) == ("online-sanma.reds-021.ura-off.permanent-4z", False)
    page = guest.get("/settings/").text
    assert all(part in page for part in ('"121" selected', '"off" selected', 'value="4z"', 'class="no-corners"'))
    assert "no hand holds it" in guest.post("/settings/", fields | {"house_permanent": "5m"}).text


def limit(monkeypatch, name, most):
    monkeypatch.setattr(throttling, name, throttling.Limit(name, most, 5, public_only=True))


def test_rate_limits_apply_only_once_the_site_has_a_public_address(db, settings, monkeypatch):
    for name in ("NEW_GUESTS", "SIGN_UPS", "ANSWERS"):
        limit(monkeypatch, name, 2)
    for number in range(3):
        Person().play(3)
        Person().sign_up(f"private{number}")
    settings.PUBLIC_URL = "http://testserver"
    assert [Person().play(1).status_code for _ in range(3)] == [200, 200, 429]
    learner = Person().sign_up("one")
    assert [learner.play(1).status_code for _ in range(3)] == [200, 200, 429]
    assert learner.stored() == 2
    Person().sign_up("two")
    refused = Person().post("/accounts/signup/", {"username": "three", "password": PASSWORD})
    assert (refused.status_code, refused["Retry-After"], "Too many tries" in refused.text) == (429, "300", True)
