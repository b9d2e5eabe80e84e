from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.forms import ValidationError
from django.utils import timezone

from quizzes.models import Classroom, User
from quizzes.people import codes
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import Room, signed_in, use_card


def rules_of(person):
    return values(person.ask().response, "data-rules")[0]


def test_a_class_needs_only_a_name_and_a_form_sent_twice_opens_one(member):
    once = member.get("/classes/new/").context["form"]["once"].value()
    first, second = (member.post("/classes/new/", {"name": "Club", "once": once}) for _ in range(2))
    classroom = Classroom.objects.get()
    assert first.url == second.url == classroom.get_absolute_url()
    assert values(member.get(first.url), "data-join-code") == [classroom.join_code]
    assert not set(codes.ALPHABET) & set("0O1IL5S2Z8BUV")


@pytest.mark.parametrize("name", ["", " \u200b ", "a\x00b", "a\u202eb", "x" * 81])
def test_a_name_that_cannot_be_shown_is_refused(room, name):
    assert "name" in room.teacher.post("/classes/new/", {"name": name}).context["form"].errors
    reply = Person().post(room.join_url, {"name": name, "username": "new", "password": PASSWORD})
    assert "name" in reply.context["form"].errors


def test_a_setting_keeps_opening_classes_to_staff(member, settings):
    settings.CLASSES_STAFF_ONLY = True
    assert member.post("/classes/new/", {"name": "Club"}).status_code == 403
    User.objects.update(is_staff=True)
    assert member.post("/classes/new/", {"name": "Club"}).status_code == 302


def test_a_guest_joins_with_a_name_alone_and_brings_their_answers(room, guest):
    guest.play(2)
    page = guest.get(room.join_url)
    assert (list(page.context["form"].fields), "earlier ones included" in page.text) == (["name"], True)
    user = room.walk_in("王小明", guest).user
    assert (room.rows(), user.managed_by, user.has_usable_password()) == ([("王小明", 2)], room.classroom, False)
    assert user.username not in guest.get("/").text


def test_a_phone_stays_signed_in_for_a_term_from_its_last_use(room, monkeypatch):
    ann, start = room.walk_in("Ann"), timezone.now()
    for days, still in ((170, True), (340, True), (530, False)):
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        assert signed_in(ann) == still


def test_a_hundred_phones_at_one_address_join_and_come_back_within_the_throttles(room, settings):
    settings.PUBLIC_URL = "https://example.org"  # with every limit of a public site
    names = [f"Pupil {number}" for number in range(100)]
    assert {Person().post(room.join_url, {"name": name}).url for name in names} == {"/"}
    assert {Person().post(room.join_url, {"name": name}).url for name in names} == {"/waiting/"}
    assert len(set(values(room.get("requests/"), "data-request"))) == room.classroom.members.count() == 100


def test_a_join_form_whose_reply_was_lost_can_be_sent_again(room):
    form = {"name": "Ann", "username": "ann", "password": PASSWORD}
    first, again, namesake = Person(), Person(), Person()
    again.cookies["guest"] = first.get(room.join_url).cookies["guest"].value
    first.post(room.join_url, form)
    again.post(room.join_url, form)
    assert "already has that username" in namesake.post(room.join_url, form).text
    assert (signed_in(again), signed_in(namesake), room.rows()) == (True, False, [("Ann", 0)])


def test_a_code_is_read_in_any_case_and_leads_to_its_class_or_card(room, guest):
    code, [card] = room.classroom.join_code, room.import_names("Ann Tester")
    assert guest.post("/classes/", {"code": f" {code[:3]}-{code[3:].lower()}"}).url == room.join_url
    assert guest.post("/join/", {"code": card.lower()}).url == f"/card/{card.replace('-', '')}/"
    assert "No class has that code" in guest.post("/join/", {"code": "???"}, follow=True).text
    assert guest.get("/join/%00/").status_code == 404


def test_joining_can_be_closed_and_the_code_changed(room, guest):
    old = room.join_url
    room.post("code/", {"action": "close"})
    assert guest.post(old, {"name": "Ann", "username": "ann", "password": PASSWORD}).status_code == 403
    room.post("settings/", {"action": "open"})
    room.post("code/", {"action": "new-code"})
    assert (guest.get(old).status_code, guest.get(room.join_url).status_code) == (404, 200)
    assert room.rows() == []


def test_links_for_phones_use_the_rooms_address(room, settings):
    assert "--host 0.0.0.0" in room.get("code/", headers={"host": "localhost"}).text
    settings.ROOM_URLS = ["http://192.0.2.7:8000"]
    room.import_names("Ann Tester")
    assert f"http://192.0.2.7:8000{room.join_url}" in room.get("code/").text
    assert "http://192.0.2.7:8000/join/" in room.get("cards/").text


def test_thirty_people_at_one_address_mistype_everything_twice_and_get_in(room):
    for card in room.import_names(*(f"Pupil {letter}{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÀÉÎÖ")):
        person = Person()
        for wrong in ("/join/AAAAAAA/", "/card/AAAA-AAAA-AAAA/") * 2:
            assert person.get(wrong).status_code == 404
        assert person.get(room.join_url).status_code == 200
        username = use_card(card).user.username
        statuses = [person.sign_in(username, each).status_code for each in ("typo", "typo", PASSWORD)]
        assert statuses == [200, 200, 302]
    assert len(room.rows()) == 30


def test_one_guesser_cools_off_without_stopping_the_room(room, guest, clock):
    statuses = [guest.get("/join/AAAAAAA/").status_code for _ in range(codes.WRONG_CODES.most + 1)]
    assert statuses[-2:] == [404, 429]
    assert (guest.get(room.join_url).status_code, Person().get(room.join_url).status_code) == (429, 200)
    clock(timezone.now() + timedelta(minutes=6))
    assert guest.get(room.join_url).status_code == 200


def test_guessing_with_fresh_cookies_meets_the_limit_of_the_address(room, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_CODES_ADDRESS", codes.Limit("few", 3, 10))
    assert [Person().get("/card/AAAAAAAAAAAA/").status_code for _ in range(4)] == [404, 404, 404, 429]


def test_rules_come_from_the_learner_then_the_running_class_joined_last(db):
    first, second = Room(rules="ema-2025"), Room("other", rules="jpml-a")
    pupil = first.join("Ann")
    assert rules_of(pupil) == "ema-2025"
    second.join("Ann", pupil)
    assert rules_of(pupil) == "jpml-a"
    second.post("settings/", {"action": "archive"})
    first.post("settings/", {"action": "save", "name": "Club", "rules": "online", "house_ura": "off"})
    assert rules_of(pupil) == "online.ura-off"
    second.post("settings/", {"action": "restore"})
    assert rules_of(pupil) == "jpml-a"
    pupil.post("/settings/", {"rules": "m-league"})
    assert rules_of(pupil) == "m-league"


def test_a_learner_who_leaves_is_hidden_and_released_with_a_recovery_code(room):
    pupil = room.join("Ann")
    pupil.play(1)
    page, attempt = room.member_url(pupil), pupil.learner.attempts.get()
    assert pupil.post(f"{room.url}leave/", {"old_password": "not mine"}).status_code == 200
    code = pupil.post(f"{room.url}leave/", {"old_password": PASSWORD}, follow=True).context["recovery_code"]
    assert room.rows() == room.sheet("attempts.csv") == []
    assert room.teacher.get(page).status_code == room.get(f"attempts/{attempt.pk}/").status_code == 404
    assert room.act("reissue", pupil.user).status_code == 404
    assert code not in room.get("cards/").text + pupil.post("/classes/", {"noted": 1}, follow=True).text
    assert use_card(code, "a different password").stored() == 1


def test_a_co_teacher_sees_nothing_until_accepting(room, member):
    room.post("settings/", {"action": "invite", "username": "MEMBER"})
    assert member.get(room.url).status_code == 404
    assert "invited to teach" in member.get("/classes/").text
    member.post(f"{room.url}invitation/", {"accept": 1})
    assert member.get(room.url).status_code == 200


def test_a_class_always_keeps_a_teacher_and_only_its_lead_removes_others(room):
    second = room.add_teacher("second")
    lead, other = room.classroom.teachings.order_by("pk")
    assert "Only the teacher who leads" in second.post(f"{room.url}settings/", {"remove": lead.pk}, follow=True).text
    room.post("settings/", {"remove": lead.pk})
    assert room.get().status_code == 404
    assert "would have no teacher" in second.post(f"{room.url}settings/", {"remove": other.pk}, follow=True).text


def test_a_managed_account_cannot_teach_or_be_staff_until_released(room):
    pupil = room.join("Ann")
    assert pupil.post("/classes/new/", {"name": "Mine"}).status_code == 403
    invited = room.post("settings/", {"action": "invite", "username": pupil.user.username}, follow=True)
    assert "that can teach" in invited.text
    pupil.user.is_staff = True
    with pytest.raises(ValidationError):
        pupil.user.clean()
    with pytest.raises(IntegrityError), transaction.atomic():
        pupil.user.save()
    room.act("release", pupil.user)
    assert pupil.post("/classes/new/", {"name": "Mine"}).status_code == 302
    assert "Nothing was changed" in room.act("reissue", pupil.user).text


def test_a_full_class_takes_nobody_by_any_way_and_a_guest_keeps_their_answers(room, guest, member, monkeypatch):
    removed, second = room.walk_in("Bo"), Room(room.teacher, "Second")
    room.act("remove", removed.user), room.walk_in("Ann"), guest.play(2)
    mover = second.walk_in("Cy")
    monkeypatch.setattr("quizzes.classes.membership.MAX_ROWS", 1)
    pages = [person.post(room.join_url, {"name": "Di"}) for person in (guest, member)]
    pages += [room.act("put-back", removed.user), second.act("move", mover.user, target=room.pk)]
    pages += [room.teacher.post(room.post("import/", {"names": "Ed Tester"}).url, follow=True)]
    assert all("holds at most 1" in page.text for page in pages)
    assert (room.rows(), second.rows(), guest.stored(), User.objects.count()) == ([("Ann", 0)], [("Cy", 0)], 2, 5)
