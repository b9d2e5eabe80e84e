"""What becomes of a guest's work when somebody signs in on the same device."""

from quizzes.learning import practice
from quizzes.models import Attempt, Game, Learner
from quizzes.people import adopting
from quizzes.tests.games.bringing import game_of
from quizzes.tests.person import Person

ASKING = "/accounts/guest-answers/"


def same_browser(person):
    copy = Person()
    copy.cookies.load({name: cookie.value for name, cookie in person.cookies.items()})
    return copy


def test_adding_brings_the_guests_rules_and_settings(member, guest):
    guest.post("/settings/", {"rules": "m-league", "view": "table", "time_zone": "Asia/Tokyo"})
    guest.sign_in("member")
    guest.post(ASKING, {"add": 1})
    learner = member.learner
    assert (learner.rules, learner.view, learner.corners) == ("m-league", "table", False)
    assert (learner.time_zone, learner.follows_browser) == ("Asia/Tokyo", False)


def test_what_the_account_has_chosen_stays(member, guest):
    member.post("/settings/", {"rules": "online-sanma", "time_zone": "Europe/Paris"})
    guest.post("/settings/", {"rules": "m-league", "time_zone": "Asia/Tokyo"})
    guest.sign_in("member")
    guest.post(ASKING, {"add": 1})
    assert (member.learner.rules, member.learner.time_zone) == ("online-sanma", "Europe/Paris")


def test_ignoring_the_question_and_signing_out_gives_the_guest_their_answers_back(member, guest):
    guest.play(2)
    guest.sign_in("member")
    assert "data-guest-waiting" in guest.get("/classes/").text
    guest.post("/accounts/logout/")
    assert guest.stored() == 2


def test_answers_that_are_left_stay_the_guests_and_can_be_added_later_under_settings(member, guest):
    guest.play(2)
    guest.sign_in("member")
    assert 'name="leave"' in guest.get(ASKING).text
    guest.post(ASKING, {"leave": 1})
    assert ["data-guest-waiting" in guest.get(url).text for url in ("/classes/", "/settings/")] == [False, True]
    assert (guest.stored(), Attempt.objects.count()) == (0, 2)
    guest.post("/accounts/logout/")
    assert guest.stored() == 2


def test_discarding_while_the_guests_work_is_being_added_deletes_none_of_it(member, guest, monkeypatch):
    guest.play(2)
    game_of(guest)
    guest.sign_in("member")
    other_tab, derive, replies = same_browser(guest), adopting.derive, []

    def discard_meanwhile(learner):
        replies.append(other_tab.post(ASKING, {"discard": 1}, follow=True))
        derive(learner)

    monkeypatch.setattr(adopting, "derive", discard_meanwhile)
    guest.post(ASKING, {"add": 1})
    assert (member.stored(), Game.objects.get().learner, len(replies)) == (2, member.learner, 1)


def test_adding_what_was_discarded_says_so(member, guest):
    guest.play(1)
    guest.sign_in("member")
    same_browser(guest).post(ASKING, {"discard": 1})
    assert "added or deleted already" in guest.post(ASKING, {"add": 1}, follow=True).text


def test_answers_given_during_the_adding_are_all_counted(member, guest, monkeypatch):
    guest.play(2)
    still_a_guest, derive, players = same_browser(guest), adopting.derive, []
    players += [member, still_a_guest]
    guest.sign_in("member")

    def answer_meanwhile(learner):
        while players:
            players.pop().play(1)
        derive(learner)

    monkeypatch.setattr(adopting, "derive", answer_meanwhile)
    guest.post(ASKING, {"add": 1})
    assert (member.stored(), Learner.objects.count()) == (4, 1)
    assert not practice.rebuild(member.learner.pk, dry_run=True).changed
