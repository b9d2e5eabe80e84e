"""One person with two accounts, and two people with one name."""

import pytest
from django.urls import reverse

from quizzes.classes import membership
from quizzes.learning import practice
from quizzes.models import Attempt, Game, User
from quizzes.models.classes import label_all
from quizzes.tests.games.bringing import game_of
from quizzes.tests.live_round import Round
from quizzes.tests.person import Person
from quizzes.tests.school import Room, signed_in, use_card


def test_a_guest_who_brings_a_username_and_a_password_joins_under_any_name(room):
    room.import_names("Brisa Okonedo")
    assert signed_in(room.join("Brisa Okonedo"))


def test_only_namesakes_are_shown_with_their_usernames(room):
    first, second, _ = (room.join(name).user.username for name in ("Ann Lee", "LEE Ann", "Bo"))
    members = room.classroom.members.order_by("pk")
    labels = [f"Ann Lee ({first})", f"LEE Ann ({second})", "Bo"]
    assert [member.label for member in members.all()] == [member.label for member in label_all(members)] == labels
    page = room.get("learners/").text
    assert all(part in page for part in (*labels, "data-namesakes"))


def test_a_listed_name_is_found_in_another_order_or_spelling(room):
    room.join("Okonedo, Brisa"), room.join("José Núñez"), room.join("山田 太郎")
    found = membership.lookalikes(room.classroom, ["Brisa Okonedo", "Jose Nunez", "山田太郎", "Brisa Lee"])
    assert found == {"Brisa Okonedo": "Okonedo, Brisa", "Jose Nunez": "José Núñez", "山田太郎": "山田 太郎"}


@pytest.fixture
def twins(room):
    return room.join("Ann Lee"), room.join("Ann Lee")


def merge(room, kept, other):
    return room.act("merge", kept.user, other.user, keep=kept.user.pk)


def assert_every_answer_opens(room, person):
    """Also a second answer to a question, which is no longer part of any class work."""
    ids = list(person.learner.attempts.values_list("pk", flat=True))
    pages = [room.get(f"attempts/{pk}/") for pk in ids] + [person.get(reverse("attempt", args=[pk])) for pk in ids]
    pages += [room.teacher.get(room.member_url(person)), room.get("mistakes/"), room.get("homework/")]
    assert ({page.status_code for page in pages}, len(room.sheet("attempts.csv"))) == ({200}, len(ids))


def test_merging_asks_which_account_to_keep_and_gives_it_everything(room, twins):
    kept, other = twins
    kept.play(2), other.play(3), game_of(other)
    elsewhere = Room("other-teacher")
    elsewhere.join("Ann", other)
    asked = room.post("learners/", {"action": "merge", "user": [kept.user.pk, other.user.pk]}).text
    assert all(part in asked for part in ("2 answers", "3 answers", 'name="keep"', "is signed out"))
    assert f"signs in as {kept.user.username}" in merge(room, kept, other).text
    assert (room.rows(), elsewhere.rows(), signed_in(other)) == ([("Ann Lee", 5)], [("Ann", 5)], False)
    assert (Game.objects.get().learner, practice.rebuild(kept.learner.pk, dry_run=True).changed) == (
        kept.learner,
        False,
    )


@pytest.mark.parametrize("keep_listed", [True, False])
def test_a_working_sign_in_survives_a_merge_with_an_unused_card_and_the_deletion_of_the_class(room, keep_listed):
    [code] = room.import_names("Ann Lee")
    listed, joined = User.objects.get(managed_name="Ann Lee"), room.join("Annie")
    joined.play(2)
    page = room.act("merge", listed, joined.user, keep=(listed if keep_listed else joined.user).pk)
    assert f"signs in as {joined.user.username}" in page.text
    assert room.rows() == [("Ann Lee" if keep_listed else "Annie", 2)]
    room.post("delete/", {"sure": "on"})
    elsewhere = Person()
    elsewhere.sign_in(joined.user.username)
    assert (joined.stored(), elsewhere.stored(), Person().get(f"/card/{code}/").status_code) == (2, 2, 404)


def test_a_phone_and_a_card_both_survive_a_merge(room):
    [code] = room.import_names("Ann Lee")
    listed, phone = User.objects.get(managed_name="Ann Lee"), room.walk_in("Annie")
    phone.play(2)
    room.act("merge", listed, phone.user, keep=listed.pk)
    assert (room.rows(), phone.stored(), use_card(code).stored()) == ([("Ann Lee", 2)], 2, 2)


@pytest.mark.parametrize("ending", ["remove", "delete"])
def test_an_account_with_answers_is_never_deleted_as_unopened(room, guest, ending):
    """As 1.1.0 left one that was merged into an unused card."""
    code, _ = room.import_names("Ann Lee", "Bo Peep")
    users = list(room.classroom.accounts.order_by("pk"))
    guest.play(2)
    Attempt.objects.update(learner=users[0].learner)
    room.act("remove", *users) if ending == "remove" else room.post("delete/", {"sure": "on"})
    assert [User.objects.filter(pk=user.pk).exists() for user in users] == [True, False]
    assert use_card(code).learner.attempts.count() == 2


@pytest.fixture
def offered(room, member):
    """A managed account with two answers, which the teacher has offered to a learner with an account of their own."""
    managed = room.join("Ann Lee")
    managed.play(2), member.play(1), room.join("Ann", member)
    assert "by agreeing" in merge(room, managed, member).text
    return {"account": managed.user.pk, "accept": 1}


def test_a_learner_takes_a_managed_account_into_their_own_once_the_teacher_has_offered_it(room, member, offered):
    assert (room.rows(), "data-merge-offer" in member.get("/").text) == ([("Ann", 1), ("Ann Lee", 2)], True)
    first, second = (member.post("/classes/merge/", offered, follow=True).text for _ in range(2))
    assert ("Added to your account" in first, "answered or withdrawn" in second) == (True, True)
    assert (room.rows(), User.objects.get(pk=member.user.pk).managed_by) == ([("Ann", 3)], None)


@pytest.mark.parametrize("ending", ["withdraw-offer", "release", "remove the taker", "decline"])
def test_an_offer_that_no_longer_stands_opens_nothing(room, member, offered, ending):
    if ending == "decline":
        member.post("/classes/merge/", {"account": offered["account"]})
    elif ending == "remove the taker":
        room.act("remove", member.user)
    else:
        room.act(ending, User.objects.get(pk=offered["account"]))
    assert "data-merge-offer" not in member.post("/classes/merge/", offered, follow=True).text
    assert member.stored() == 1


def test_homework_goes_on_where_either_account_left_it_and_the_first_answer_stands(room, twins):
    kept, other = twins
    homework = room.set_homework()
    url = f"/homework/{homework.pk}/"
    other.ask(url).get_wrong(), other.ask(url).get_right(), kept.ask(url).get_right()
    merge(room, kept, other)
    kept.ask(url).get_right()
    work = homework.attempts.exclude(question=None).order_by("at")
    assert [attempt.right for attempt in work] == [False, True, True]
    assert ('name="ticket"' in kept.get(url).text, kept.stored()) == (False, 4)
    assert_every_answer_opens(room, kept)


def test_a_running_test_keeps_the_first_answers_the_first_start_and_its_secret(room, twins):
    kept, other = twins
    test = room.set_homework(kind="test", minutes=30, learners=[member.pk for member in room.classroom.members.all()])
    url = f"/homework/{test.pk}/"
    for person in (other, kept):
        person.post(url, {"start": 1})
    first_start = test.participations.exclude(started=None).earliest("started").started
    other.ask(url).get_wrong(), kept.ask(url).get_right(), other.ask(url).get_right()
    merge(room, kept, other)
    assert (test.participations.get().started, test.participations.get(chosen=True).learner, kept.stored()) == (
        first_start,
        kept.learner,
        0,
    )
    kept.ask(url).get_right()
    room.post(f"homework/{test.pk}/release/", {"sure": 1})
    assert [attempt.right for attempt in kept.learner.attempts.exclude(question=None).order_by("at")] == [
        False,
        True,
        True,
    ]
    assert kept.stored() == 4


def test_a_live_round_counts_the_merged_learner_once_a_hand(room, twins):
    kept, other = twins
    round_ = Round(room)
    round_.step("ask")
    other.ask("/live/").get_wrong(), kept.ask("/live/").get_right()
    round_.step("reveal", "ask")
    other.ask("/live/").get_right()
    merge(room, kept, other)
    assert "data-withheld" in kept.get("/live/").text
    round_.step("reveal", "end")
    counted = round_.stored.assignment.attempts.exclude(question=None).order_by("at")
    assert [(attempt.learner, attempt.right) for attempt in counted] == [(kept.learner, False), (kept.learner, True)]
    assert_every_answer_opens(room, kept)


def test_a_merge_takes_two_accounts_and_the_class_must_manage_one(room, twins, member):
    kept, other = twins
    room.join("Ann Lee", member)
    assert "exactly two" in room.act("merge", kept.user, keep=kept.user.pk).text
    stranger = room.join("Ann Lee", Person().sign_up("stranger"))
    assert "message error" in merge(room, stranger, member).text
    assert "data-form-errors" in room.act("merge", kept.user, other.user, keep=member.user.pk).text
    assert room.classroom.members.count() == 4
