import json
import re
import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from quizzes.models import Attempt, Classroom, Learner, User
from quizzes.tests.games.bringing import TOTALS, game_of
from quizzes.tests.person import PASSWORD, Person
from quizzes.tests.school import body, signed_in


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_port(settings):
    """A port on loopback that is ours, and on which nothing listens yet."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = held.getsockname()
        yield held


@pytest.fixture
def inbox(mail_port, settings):
    mail_port.close()
    server = Controller(Inbox(), hostname="127.0.0.1", port=settings.EMAIL_PORT, server_hostname="localhost")
    server.start()
    yield server.handler
    server.stop()


def test_a_password_is_reset_by_a_mailed_link_that_works_once(guest, inbox, settings):
    settings.ROOM_URLS = ["http://192.0.2.7:8000"]
    owner = Person().sign_up("ann", email="ann@example.org")
    replies = [guest.post("/accounts/forgot/", {"who": who}) for who in ("nobody", "ANN@example.org")]
    assert all("on its way" in reply.text for reply in replies)
    [mail] = inbox
    assert mail["To"] == "ann@example.org"
    path = re.search(r"http://192\.0\.2\.7:8000(\S+)", mail.get_content())[1]
    assert guest.post(path, {"password": "a different password"}).status_code == 302
    assert (signed_in(guest), signed_in(owner)) == (True, False)
    assert Person().get(path).status_code == 404


def test_an_account_gets_at_most_three_mails(guest, inbox):
    Person().sign_up("ann", email="ann@example.org")
    assert all("on its way" in guest.post("/accounts/forgot/", {"who": "Ann"}).text for _ in range(5))
    assert len(inbox) == 3


def test_a_form_that_is_sent_twice_sends_one_mail_and_a_fresh_form_another(guest, inbox):
    Person().sign_up("ann", email="ann@example.org")
    for mails in (1, 2):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', guest.get("/accounts/forgot/").text)[1]
        for _ in range(2):
            assert "on its way" in guest.post("/accounts/forgot/", {"who": "ann", "csrfmiddlewaretoken": token}).text
        assert len(inbox) == mails


def test_a_mail_server_that_is_down_is_reported_whoever_asks(guest, mail_port):
    assert "could not send mail" in guest.post("/accounts/forgot/", {"who": "nobody"}).text


def test_without_a_mail_server_the_page_says_whom_to_ask(guest, settings):
    settings.CONTACT = "the club's secretary"
    page = guest.post("/accounts/forgot/", {"who": "ann"})
    assert "ask: the club&#x27;s secretary" in page.text
    assert 'name="who"' not in page.text


def test_a_learner_downloads_their_own_data_and_nobody_elses(room, guest):
    pupil = room.join("王小明")
    pupil.play(2)
    game_of(pupil)
    room.join("Bo").play(1)
    data = json.loads(body(pupil.get("/accounts/data.json")))
    assert (len(data["attempts"]), data["classes"][0]["name"]) == (2, "王小明")
    assert [win["total"] for win in data["games"][0]["wins"]] == TOTALS
    assert json.loads(body(guest.get("/accounts/data.json")))["attempts"] == []


def test_the_download_has_no_verdict_or_puzzle_of_a_test_until_it_closes(room, clock):
    def download():
        return json.loads(body(pupil.get("/accounts/data.json")))

    pupil, test = room.join("Ann"), room.set_homework(kind="test", minutes=30, title="Final")
    pupil.post(url := f"/homework/{test.pk}/", {"start": 1})
    before = download()
    pupil.ask(url).get_right()
    during = download()
    assert [set(answer) for answer in during["awaiting_verdict"]] == [{"at", "mode", "answer", "milliseconds"}]
    assert (during | {"awaiting_verdict": []}, before["timed_tests"][0]["title"]) == (before, "Final")
    clock(test.due + timedelta(minutes=1))
    after = download()
    [attempt] = after["attempts"]
    assert (attempt["right"], attempt["hinted"], after["awaiting_verdict"]) == (True, False, [])


def test_a_guest_and_a_learner_delete_their_own_data(room, guest):
    pupil = room.join("Ann")
    for person in (guest, pupil, room.join("Bo")):
        person.play(1)
    guest.post("/accounts/delete/")
    pupil.post("/accounts/delete/", {"old_password": "not mine"})
    assert Attempt.objects.count() == 3
    guest.post("/accounts/delete/", {"sure": "on"})
    pupil.post("/accounts/delete/", {"old_password": PASSWORD})
    assert (Attempt.objects.count(), room.rows(), signed_in(pupil)) == (1, [("Bo", 1)], False)
    assert not Learner.objects.filter(user=None).exists()


def test_a_teacher_hands_a_class_over_before_deleting_their_account(room):
    room.join("Ann")
    work = room.set_homework(hand_set=room.save_hand().pk)
    assert "only teacher" in room.teacher.post("/accounts/delete/", {"old_password": PASSWORD}).text
    second = room.add_teacher("second")
    room.teacher.post("/accounts/delete/", {"old_password": PASSWORD})
    assert not User.objects.filter(username="teacher").exists()
    assert "Ann" in second.get(f"{room.url}homework/{work.pk}/").text


def test_deleting_a_class_releases_the_accounts_that_can_be_opened(room):
    pupil = room.join("Ann")
    pupil.play(1, f"/homework/{room.set_homework().pk}/")
    room.import_names("Never Came")
    assert "Never Came" in room.post("delete/").text
    room.post("delete/", {"sure": "on"})
    assert not Classroom.objects.exists()
    assert set(User.objects.all()) == {room.teacher.user, pupil.user}
    assert (pupil.stored(), pupil.learner.class_rules) == (1, "")
