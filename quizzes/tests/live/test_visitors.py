"""Quick quizzes, and visitors in a class's round."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.live import players, rounds
from quizzes.models import Assignment, Attempt, Classroom, Participation, ThrottleCount, User
from quizzes.operations import upkeep
from quizzes.tests.live_round import Quiz, Round, poll
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import body


@pytest.fixture
def quiz(room):
    """Its one hand holds 3, or 2 for somebody who misses the red five."""
    return Quiz(room.teacher, hand_set=room.save_hand().pk)


def code_page(round_):
    [code] = values(round_.look(), "data-join-code")
    return f"/join/{code}/"


def play(round_, **answers):
    phones = [round_.visit(name) for name in answers]
    round_.step("ask")
    for phone, answer in zip(phones, answers.values(), strict=True):
        phone.ask("/live/").answer(answer)
    round_.step("reveal")
    return phones


def test_a_visitor_gives_a_nickname_and_is_in_the_hand_without_an_account(member, guest):
    assert "/quiz/new/" in values(member.get("/"), "href")
    quiz = Quiz(member, skills="mixed")
    lobby, url = quiz.look(), code_page(quiz)
    assert guest.post("/join/", {"code": url.split("/")[2].lower()}).url == url
    assert guest.post(url, {"name": "<b>Kit</b>"}).url == guest.post(url, {"name": "Other"}).url == "/live/"
    assert "&lt;b&gt;Kit" in guest.get("/live/").text
    assert "/live/" in values(guest.get("/"), "href")
    names = poll(member, lobby)
    assert (values(names, "data-player"), "<b>Kit" in names.text) == (["<b>Kit</b>"], False)
    quiz.step("ask")
    guest.ask("/live/").get_right()
    quiz.visit("Late").ask("/live/").get_wrong()
    quiz.step("reveal")
    assert (list(quiz.bars().values()), User.objects.count()) == ([1, 1], 1)


def test_an_account_made_by_a_class_can_host_unless_only_staff_may(room, settings):
    pupil = room.walk_in("Ann")
    assert Quiz(pupil).look().status_code == 200
    settings.CLASSES_STAFF_ONLY = True
    assert pupil.post("/quiz/new/", {"skills": "winds"}).status_code == 403
    assert "/quiz/new/" not in pupil.get("/").text
    User.objects.filter(managed_by=None).update(is_staff=True)
    assert Quiz(room.teacher).look().status_code == 200


@pytest.mark.parametrize("nickname", ["", "\u200b", "x" * 25, "a\u202eb", "ＫＩＴ"])
def test_a_nickname_that_is_empty_long_disguised_or_taken_is_refused(quiz, guest, nickname):
    quiz.visit("Kit")
    assert "errorlist" in guest.post(code_page(quiz), {"name": nickname}).text
    assert values(quiz.look(), "data-player") == ["Kit"]


def test_a_removed_player_stays_out_until_the_host_undoes_it(quiz, guest):
    rude = quiz.visit("Rude")
    quiz.step("ask")
    question, part = rude.ask("/live/"), Participation.objects.get().pk
    quiz.teacher.post(quiz.url, {"remove": part})
    assert "data-removed" in poll(rude, question.response).text
    assert "data-removed" in question.get_right().text
    assert "data-removed" in rude.post(code_page(quiz), {"name": "Polite"}, follow=True).text
    assert "is taken" in guest.post(code_page(quiz), {"name": "rude"}).text
    assert not Attempt.objects.exists()
    quiz.teacher.post(quiz.url, {"put_back": part})
    rude.ask("/live/").get_right()
    assert values(quiz.step("end"), "data-player") == ["Rude"]
    assert "Rude" not in quiz.teacher.post(quiz.url, {"remove": part}, follow=True).text


def test_a_quiz_ends_on_a_podium_and_then_on_a_mistake_with_no_name(quiz):
    play(quiz, Annika="2", Boris="3", Cyrus="2")
    podium = quiz.step("end")
    assert (values(podium, "data-player"), values(podium, "data-mistake")) == (["Boris"], [])
    last = quiz.step("mistake", "mistake")
    assert (values(last, "data-mistake"), sum(map(int, values(last, "data-counted")))) == (["red-missed"], 2)
    assert not any(name in last.text for name in ("Annika", "Boris", "Cyrus"))
    assert Person().get(f"/join/{quiz.stored.join_code}/").status_code == 404


def test_a_phone_carries_on_from_its_own_mistake_with_its_answers_kept(quiz):
    [phone] = play(quiz, Annika="2")
    quiz.step("end")
    [url] = [url for url in values(phone.get("/live/"), "href") if url.startswith("/live/practise/")]
    question = phone.ask(url)
    assert "red-missed" in question.puzzle.predictions
    assert "/practice/?skill=red-fives" in values(question.get_right(), "href")
    assert values(phone.get(f"/progress/attempts/{Attempt.objects.first().pk}/"), "data-verdict") == ["wrong"]
    assert phone.sign_up("annika").stored() == 2


def test_a_visitor_is_in_a_class_rounds_bars_and_in_none_of_its_reports(room, guest):
    ann = room.join("Ann")
    assert "data-visit" not in guest.get(room.join_url).text
    round_ = Round(room, hand_set=room.save_hand().pk)
    assert f"/join/{round_.stored.join_code}/" in values(guest.get(room.join_url), "href")
    visitor = round_.visit("Passer By")
    round_.step("ask")
    ann.ask("/live/").answer("3"), visitor.ask("/live/").answer("2")
    round_.step("reveal")
    assert round_.bars() == {"3": 1, "2": 1}
    round_.step("end")
    report = room.teacher.get(f"{round_.url}report/")
    assert (room.rows(), values(report, "data-given"), values(report, "data-mistake")) == ([("Ann", 1)], ["3"], [])
    assert len(room.sheet("attempts.csv")) == len(room.sheet("gradebook.csv")) == 1
    assert room.get(f"attempts/{visitor.learner.attempts.get().pk}/").status_code == 404


def test_a_class_that_is_closed_to_joining_shows_the_rounds_own_code(room, guest):
    Classroom.objects.update(joining_open=False)
    round_ = Round(room)
    assert code_page(round_) == f"/join/{round_.stored.join_code}/"
    assert "data-visit" not in guest.get(room.join_url).text


def test_old_quizzes_and_nicknames_are_cleared_and_the_answers_stay(room, quiz):
    in_class = Round(room)
    phones = [*play(quiz, Annika="2"), *play(in_class, Boris="2")]
    quiz.step("end"), in_class.step("end")
    assert upkeep.clear_away(timezone.now() + rounds.KEPT - timedelta(hours=1))["old quizzes"] == 0
    assert upkeep.clear_away(timezone.now() + rounds.KEPT + timedelta(hours=1))["old quizzes"] == 1
    assert list(Assignment.objects.all()) == [in_class.stored.assignment]
    assert not Participation.objects.exclude(nickname="").exists()
    assert [phone.stored() for phone in phones] == [1, 1]


def test_own_data_covers_a_nickname_and_a_hosted_quiz(member):
    quiz = Quiz(member)
    leaving, staying = quiz.visit("Kit"), quiz.visit("Lou")
    quiz.step("ask")
    staying.ask("/live/").get_right()
    assert json.loads(body(leaving.get("/accounts/data.json")))["assignments"][0]["nickname"] == "Kit"
    assert json.loads(body(member.get("/accounts/data.json")))["quizzes"][0]["skills"] == ["winds"]
    leaving.post("/accounts/delete/", {"sure": "on"})
    assert Participation.objects.get().nickname == "Lou"
    member.post("/accounts/delete/", {"username": "member", "old_password": PASSWORD})
    assert (Assignment.objects.exists(), staying.stored()) == (False, 1)


def test_a_hundred_phones_behind_one_address_join_within_the_throttles(quiz, settings, monkeypatch):
    url, settings.PUBLIC_URL = code_page(quiz), "http://testserver"
    for number in range(100):
        phone = Person()
        assert phone.get("/join/MISTYPE/").status_code == 404
        assert phone.post(url, {"name": f"Phone {number}"}).url == "/live/"
    assert len(values(quiz.look(), "data-player")) == ThrottleCount.objects.get(limit="new-guests").count == 100
    monkeypatch.setattr(players, "MOST_VISITORS", 100)
    assert "is full" in Person().post(url, {"name": "One more"}).text
