from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from quizzes.models import User
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import signed_in


def test_as_my_browser_has_it_stays_chosen_and_follows_the_browser(guest):
    guest.post("/settings/", {"time_zone": "", "zone": "Asia/Tokyo"})
    assert guest.learner.time_zone == "Asia/Tokyo"
    guest.ask().get_right(zone="Europe/Paris")
    assert (guest.learner.time_zone, guest.learner.follows_browser) == ("Europe/Paris", True)
    assert '<option value="" selected>As my browser has it' in guest.get("/settings/").text


def test_a_chosen_zone_stays_whatever_the_browser_says(guest):
    guest.post("/settings/", {"time_zone": "Asia/Tokyo", "zone": "Europe/Paris"})
    guest.ask().get_right(zone="Europe/Paris")
    assert guest.learner.time_zone == "Asia/Tokyo"


def test_the_view_is_saved_and_a_form_without_it_leaves_it_alone(guest):
    for form, view in (({"view": "table"}, "table"), ({"rules": "m-league"}, "table"), ({"view": ""}, "")):
        assert guest.post("/settings/", form).status_code == 302
        assert guest.learner.view == view


def test_a_refused_form_shows_its_errors_before_all_else(guest):
    page = guest.post("/settings/", {"house_permanent": "East"}).text
    assert page.index("data-form-errors") < page.index("<h1") < page.index('<details class="fold" open')
    assert 'href="#id_house_permanent"' in page


def test_use_renews_a_sign_in_and_a_fortnight_away_ends_it(member, monkeypatch):
    start = timezone.now()
    for day, still in ((10, True), (20, True), (30, True), (45, False)):
        monkeypatch.setattr(timezone, "now", lambda day=day: start + timedelta(days=day))
        reply = member.get("/classes/")
        assert (reply.wsgi_request.user.is_authenticated, bool(reply.cookies["sessionid"].value)) == (still, still)


def test_a_sign_in_is_not_written_again_on_every_page(member):
    until = Session.objects.get().expire_date
    assert ("sessionid" in member.get("/").cookies, Session.objects.get().expire_date) == (False, until)


def test_a_solo_learners_recovery_code_is_shown_on_its_own_page_and_lets_them_in(member):
    page = member.post("/accounts/recovery-code/", {"old_password": PASSWORD}, follow=True)
    said = page.text.partition("<main")[2]
    assert (page.request["PATH_INFO"], "teacher" in said, "card's" in said) == (
        "/accounts/recovery-code/",
        False,
        False,
    )
    code = said.partition("data-recovery-code>")[2].partition("<")[0]
    member.post("/accounts/recovery-code/", {"noted": 1})
    assert code not in member.get("/accounts/recovery-code/").text + member.get("/classes/").text
    forgetful = Person()
    assert "/join/" in values(forgetful.get("/accounts/forgot/"), "href")
    forgetful.post(forgetful.post("/join/", {"code": code}).url, {"password": "thirteen orphans wait"})
    assert signed_in(forgetful)


@pytest.mark.parametrize("address", ["=?utf-8?q?a=0Ab?=@example.org", f"a@{'ü' * 60}.example.org"])
def test_an_address_that_takes_no_mail_is_refused_and_one_already_stored_breaks_nothing(
    member, settings, mailoutbox, address
):
    settings.EMAIL_HOST = "mail.invalid"
    assert "data-form-errors" in member.post("/accounts/email/", {"email": address, "old_password": PASSWORD}).text
    User.objects.update(email=address)
    assert "a link is on its way" in Person().post("/accounts/forgot/", {"who": "member"}).text
    assert mailoutbox == []
