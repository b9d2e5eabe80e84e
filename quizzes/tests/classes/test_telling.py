"""What is final is asked about first, and a message names its cause."""

from random import Random

import pytest
from django.utils import timezone

from quizzes.classes import membership
from quizzes.models import User
from quizzes.tests.live_round import Round
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import Room


def confirmed(person, page):
    """Presses the button of a confirmation page."""
    form = page.text.partition("data-confirm")[2]
    fields = [tag.split('"') for tag in form.split('<input type="hidden" name="')[1:]]
    return person.post(page.request["PATH_INFO"], {parts[0]: parts[2] for parts in fields}, follow=True)


@pytest.mark.parametrize("path", ["settings/", "code/"])
def test_changing_the_code_asks_first(room, path):
    code = room.classroom.join_code
    assert {"ask-new-code", "new-code"} & set(values(room.get(path), "value")) == {"ask-new-code"}
    page = room.post(path, {"action": "ask-new-code"})
    assert room.classroom.join_code == code
    confirmed(room.teacher, page)
    assert room.classroom.join_code != code


def test_stepping_down_asks_first(room):
    second = room.add_teacher("second")
    assert 'name="remove"' not in second.get(f"{room.url}settings/").text
    page = second.post(f"{room.url}settings/", {"ask_remove": second.user.teachings.get().pk})
    assert ("Step down from “Beginners”?" in page.text, second.user.teachings.count()) == (True, 1)
    assert ("You no longer teach" in confirmed(second, page).text, second.user.teachings.count()) == (True, 0)


def test_moving_names_the_class_before_and_after(room):
    pupil, target = room.join("Ann"), Room(room.teacher, "Advanced")
    page = room.post("learners/", {"action": "move", "user": pupil.user.pk, "target": target.pk})
    assert "Move them to “Advanced”?" in page.text
    assert "1 learner is moved to “Advanced”." in confirmed(room.teacher, page).text


def test_inviting_yourself_or_a_teacher_of_the_class_says_so(room):
    room.add_teacher("second")
    assert "Invited." in room.get("settings/").text
    for username, cause in (("TEACHER", "your own username"), ("second", "already")):
        page = room.post("settings/", {"action": "invite", "username": username}, follow=True).text
        assert (cause in page, "Invited." in page) == (True, False)


@pytest.mark.parametrize("typed", ["http://testserver/join/{}/", "Join us! example.org/join/{}?x=1", " {} "])
def test_the_code_box_takes_a_link(room, guest, typed):
    for box in ("/join/", "/classes/"):
        assert guest.post(box, {"code": typed.format(room.classroom.join_code.lower())}).url == room.join_url
    page = guest.post("/join/", {"code": typed.format("AAAAAAA")}, follow=True)
    assert ("No class has that code" in page.text, "AAAAAAA" in values(page, "value")) == (True, True)


def test_deleting_a_class_tells_its_managed_learners_who_can_then_make_a_recovery_code(room, member):
    pupil = room.join("Ann")
    room.join("Bo", member)
    assert "Ask them" not in room.get("delete/").text
    room.post("delete/", {"sure": "on"})
    told = "The class “Beginners” has been deleted"
    assert [told in person.get("/classes/").text for person in (pupil, member)] == [True, False]
    assert "data-recovery-code" in pupil.post("/accounts/recovery-code/", {"old_password": PASSWORD}, follow=True).text
    assert told not in pupil.get("/classes/").text


def test_a_released_learner_is_told_until_they_dismiss_it(room):
    pupil = room.join("Ann")
    room.act("release", pupil.user)
    assert "has made this account your own" in pupil.get("/settings/").text
    page = pupil.post("/accounts/recovery-code/?next=/settings/", {"noted": 1}, follow=True)
    assert (page.request["PATH_INFO"], "data-released" in page.text) == ("/settings/", False)


def test_reissuing_many_cards_leads_to_a_short_address_with_just_those_cards(room):
    membership.import_names(room.classroom, [f"Learner {number}" for number in range(40)], timezone.now(), Random(1))
    ticked = list(User.objects.filter(managed_by=room.pk).values_list("pk", flat=True))[::2]
    url = room.post("learners/", {"action": "reissue", "user": ticked, "sure": 1}).url
    assert (len(url) < 50, len(values(room.teacher.get(url), "data-card"))) == (True, 20)
    assert Person().get(url).status_code == 302


def test_the_join_link_leads_into_a_round_that_is_running(room, guest):
    pupil = room.join("Ann")
    assert pupil.get(room.join_url).url == "/"
    Round(room)
    joined = guest.post(room.join_url, {"name": "Bo", "username": "late", "password": PASSWORD})
    assert (joined.url, pupil.get(room.join_url).url) == ("/live/", "/live/")


def test_a_second_tap_on_releasing_a_removed_learner_is_no_error(room):
    pupil = room.walk_in("Ann")
    room.act("remove", pupil.user), room.act("release", pupil.user)
    page = room.act("release", pupil.user)
    assert (page.status_code, "left this list already" in page.text) == (200, True)
