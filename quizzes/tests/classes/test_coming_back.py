"""A name that the class has asks its teacher, and nobody gets into another's account."""

from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.classes import sign_in_requests
from quizzes.models import SignInRequest, User
from quizzes.tests.live_round import Round
from quizzes.tests.person import HTMX, PASSWORD, Person, values
from quizzes.tests.school import Room, signed_in


def buttons(room, name, teacher=None):
    """The values of the fields of this name in the teacher's list."""
    page = (teacher or room.teacher).get(f"{room.url}requests/").text
    return [part.partition('"')[0] for part in page.split(f'name="{name}" value="')[1:]]


def admit(room, index=0):
    return room.post("requests/", {"admit": buttons(room, "admit")[index]}, follow=True)


def entered(phone):
    """The account that a waiting phone is in, once it has looked again."""
    return phone.get("/waiting/", follow=True).wsgi_request.visitor.user


@pytest.fixture
def ann(room, clock):
    """She joined yesterday, and answered twice."""
    person = room.walk_in("Ann Lee")
    person.play(2)
    clock(timezone.now() + timedelta(days=1))
    return person


def test_the_teacher_sees_the_phones_word_and_lets_that_phone_in(room, ann):
    phone, bystander = room.walk_in("lee ann"), Person()
    page = phone.get("/waiting/")
    assert (phone.user, "Ann Lee" in page.text) == (None, False)
    assert values(page, "data-word") == values(room.get(), "data-request") != []
    assert phone.get("/waiting/", headers=HTMX)["HX-Reswap"] == "none"
    admit(room)
    assert phone.get("/waiting/", headers=HTMX)["HX-Redirect"] == "/waiting/"
    assert (entered(bystander), entered(phone), phone.stored(), signed_in(ann)) == (None, ann.user, 2, True)
    assert (room.rows(), buttons(room, "admit")) == ([("Ann Lee", 2)], [])


def test_a_request_is_on_the_remote_and_never_on_the_projector(room, ann):
    room.walk_in("Ann Lee")
    projector = Round(room).url
    assert f"{projector}?remote" in values(room.get(), "href")
    assert "data-request" in room.teacher.get(f"{projector}?remote").text
    for page in (room.get("code/"), room.teacher.get(projector)):
        assert (page.status_code, "data-request" in page.text, "requests/" in page.text) == (200, False, False)


def test_somebody_else_joins_as_new_even_if_the_teacher_has_just_let_them_in(room, ann):
    phone = room.walk_in("Ann Lee")
    admit(room)
    assert room.walk_in("Ann Lee", phone, somebody_else=1).user not in (None, ann.user)


def test_a_roomful_leaves_out_every_request_that_is_in_doubt_or_came_later(room):
    room.import_names("Ann", "Bo", "Cy", "Di", "Di", "Ed", "Flo")
    room.walk_in("Gus"), room.act("remove", room.walk_in("Hal").user)
    phones = [room.walk_in(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Ed", "Gus", "Hal")]
    listed = buttons(room, "listed")
    phones += [room.walk_in("Cy"), room.walk_in("Flo")]  # while the teacher reads the list
    page = room.post("requests/", {"all": 1, "listed": listed}, follow=True)
    assert (len(listed), "A request had changed" in page.text) == (3, True)
    assert [user.managed_name for user in map(entered, phones) if user] == ["Ann", "Bo"]


def test_of_two_phones_with_one_name_only_the_chosen_one_gets_in(room, ann):
    first, second = room.walk_in("Ann Lee"), room.walk_in("Ann Lee")
    assert "Another phone gives this name" in room.get().text
    admit(room, 1)
    room.post("requests/", {"all": 1, "listed": buttons(room, "admit")})
    assert (entered(first), entered(second)) == (None, ann.user)


def test_the_teacher_chooses_between_namesakes_and_cannot_choose_anybody_else(room, ann):
    other, bo = room.walk_in("Ann Lee", somebody_else=1), room.walk_in("Bo")
    phone = room.walk_in("Ann Lee")
    assert f"Ann Lee ({ann.user.username}) · 2 answers" in room.get().text
    room.post("requests/", {"admit": f"{buttons(room, 'refuse')[0]}-{bo.user.pk}"})
    assert entered(phone) is None
    admit(room, 1)
    assert entered(phone) == other.user


def test_an_answer_does_not_reach_a_phone_that_has_since_given_another_name(room, ann):
    room.import_names("Bo")
    phone = room.walk_in("Bo")
    [old] = buttons(room, "admit")
    room.walk_in("Ann Lee", phone)
    room.post("requests/", {"admit": old})
    assert entered(phone) is None


def test_an_account_with_a_password_is_never_asked_for(room, guest, member):
    room.join("Ann"), room.join("Bo", member)
    for name in ("Ann", "Bo"):
        assert "data-namesake" in guest.post(room.join_url, {"name": name}).text
    assert (SignInRequest.objects.exists(), signed_in(guest)) == (False, False)


@pytest.mark.parametrize("admitted", [False, True])
@pytest.mark.parametrize("change", ["password", "leave", "release", "time", "delete"])
def test_a_request_opens_nothing_once_things_have_changed(room, ann, clock, change, admitted):
    phone = room.walk_in("Ann Lee")
    form = {"admit": buttons(room, "admit")}
    if admitted:
        room.post("requests/", form)
    {
        "password": lambda: ann.post("/accounts/password/", {"username": "ann", "password": PASSWORD}),
        "leave": lambda: ann.post(f"{room.url}leave/"),
        "release": lambda: room.act("release", ann.user),
        "time": lambda: clock(timezone.now() + sign_in_requests.LIFE),
        "delete": lambda: room.post("delete/", {"sure": "on"}),
    }[change]()
    room.post("requests/", form)
    assert entered(phone) is None


def test_reissuing_puts_out_a_phone_that_was_let_in_by_mistake(room, ann):
    phone = room.walk_in("Ann Lee")
    admit(room), entered(phone)
    room.act("reissue", ann.user)
    assert (entered(phone), room.walk_in("Ann Lee", phone).user) == (None, None)


def test_the_next_person_at_a_shared_device_cannot_use_the_last_ones_request(room, ann):
    phone = Person()
    phone.play(1)  # so that the device stays the same guest
    room.walk_in("Ann Lee", phone), admit(room), entered(phone)
    phone.post("/accounts/logout/", {"sure": 1})
    assert (entered(phone), room.walk_in("Ann Lee", phone).user) == (None, None)


def test_a_refused_phone_is_told(room, ann):
    phone = room.walk_in("Ann Lee")
    form = {"admit": buttons(room, "admit")}
    room.post("requests/", {"refuse": buttons(room, "refuse")}), room.post("requests/", form)
    assert ("did not let this device in" in phone.get("/waiting/").text, entered(phone)) == (True, None)


def test_only_a_teacher_of_the_class_that_manages_an_account_can_let_it_in(room, ann, guest):
    foreign, second = Room("other"), Room(room.teacher, "Second")
    helper = second.add_teacher("helper")
    foreign.join("Ann Lee", ann), second.join("Ann Lee", ann)
    assert "data-namesake" in guest.post(foreign.join_url, {"name": "Ann Lee"}).text
    phone = second.walk_in("Ann Lee")
    helper.post(f"{second.url}requests/", {"admit": buttons(second, "admit")})
    assert (buttons(second, "admit", helper), entered(phone)) == ([], None)
    admit(second)
    assert entered(phone) == ann.user


def test_a_removed_learner_gets_their_account_and_not_their_place(room, ann):
    room.act("remove", ann.user)
    phone = room.walk_in("Ann Lee")
    admit(room)
    assert (entered(phone), room.rows()) == (ann.user, [])


def test_closed_joining_lets_learners_come_back_and_nobody_new_in(room, ann, guest):
    room.post("code/", {"action": "close"})
    for form in ({"name": "Bo"}, {"name": "Ann Lee", "somebody_else": 1}):
        assert guest.post(room.join_url, form).status_code == 403
    phone = room.walk_in("Ann Lee")
    admit(room)
    assert (entered(phone), User.objects.count()) == (ann.user, 2)


def test_a_waiting_phone_does_not_learn_the_new_code(room, ann):
    phone = room.walk_in("Ann Lee")
    room.post("code/", {"action": "new-code"})
    assert room.classroom.join_code not in phone.get("/waiting/", follow=True).text


def test_requests_and_guesses_at_names_are_throttled(room, ann, guest):
    assert [Person().post(room.join_url, {"name": "Ann Lee"}).status_code for _ in range(4)] == [302, 302, 302, 429]
    room.post("code/", {"action": "close"})
    statuses = [guest.post(room.join_url, {"name": f"Guess {n}"}).status_code for n in range(11)]
    assert statuses[-2:] == [403, 429]


def test_the_list_is_sent_again_only_when_it_has_changed(room, ann):
    [poll] = values(room.get("requests/", headers=HTMX), "hx-get")
    assert room.teacher.get(poll, headers=HTMX)["HX-Reswap"] == "none"
    room.walk_in("Ann Lee")
    assert "data-request" in room.teacher.get(poll, headers=HTMX).text
