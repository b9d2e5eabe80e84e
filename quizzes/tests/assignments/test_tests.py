"""Tests in the classroom sense: the same hands for all, against the clock, with the verdicts held back."""

import pytest
from django.utils import timezone

from quizzes.classes import classes
from quizzes.learning import practice
from quizzes.models import Assignment, Attempt
from quizzes.reports import releasing
from quizzes.tests.person import HTMX, values
from quizzes.tests.school import Room, body

NOON = "2031-03-01T12:00Z"
CLOSES = "2031-03-02T12:00"


@pytest.fixture(autouse=True)
def _noon(clock):
    clock(NOON)


def set_test(room, **fields):
    test = room.set_homework(kind="test", due=CLOSES, **fields)
    return test, f"/homework/{test.pk}/"


def puzzles(test):
    return [hand.puzzle for hand in test.hands.all()]


def sit(pupil, url, verdicts):
    return [pupil.ask(url).get_right() if right else pupil.ask(url).get_wrong() for right in verdicts]


def test_everybody_gets_the_same_hands(room):
    ann, bo = room.join("Ann"), room.join("Bo")
    test, url = set_test(room, view="table")
    hands = puzzles(test)
    for hand in hands:
        assert ann.ask(url).puzzle == bo.ask(url).puzzle == hand
        ann.play(1, url), bo.play(1, url)
    assert [(hand.skill, hand.view) for hand in hands] == [("basics", "table"), ("winds", "table"), ("basics", "table")]
    assert puzzles(set_test(room, view="table")[0]) != hands


def test_no_page_tells_right_from_wrong_until_the_release(room):
    ann = room.join("Ann")
    test, url = set_test(room, hand_set=room.save_hand(note="Mind the red five").pk)
    question = ann.ask(url)
    assert not question.response.context["card"].hints
    pages = [question.get_right(), question.get_wrong(htmx=False)]
    pages += [ann.get(path) for path in (url, "/", "/classes/", "/progress/", "/accounts/data.json")]
    assert {page.status_code for page in pages} == {200}
    for tell in ("data-verdict", "data-answer", "1 right", "Mind the red", "Passed", '"right"', 'class="score"'):
        assert [page.wsgi_request.path for page in pages if tell in body(page)] == [], tell
    assert ann.get(f"/progress/attempts/{Attempt.objects.get().pk}/").status_code == 404
    assert ann.stored() == 0
    assert values(room.get(f"homework/{test.pk}/"), "data-average") == ["100"]

    assert "have not finished" not in room.get(f"homework/{test.pk}/release/").text
    room.post(f"homework/{test.pk}/release/")
    assert ann.stored() == 1
    assert values(ann.get(url), "data-outcome") == ["passed"]
    assert "Mind the red five" in ann.get(url).text


def test_a_release_closes_the_test_for_those_who_have_not_finished(room):
    ann, bo = room.join("Ann"), room.join("Bo")
    test, url = set_test(room)
    sit(ann, url, [1])
    late = ann.ask(url)
    assert "<li>Ann</li><li>Bo</li>" in room.get(f"homework/{test.pk}/release/").text
    room.post(f"homework/{test.pk}/release/")
    assert late.get_right()["HX-Redirect"] == url
    assert "does not count" in ann.get(url).text
    assert "did not take it" in bo.get(url).text
    assert "Homework to do" not in bo.get("/classes/").text
    assert values(room.get(f"homework/{test.pk}/"), "data-outcome")[-3:] == ["failed", "unfinished", "missing"]
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize("end", ["closes", "deleted", "class-deleted"])
def test_the_answers_reach_progress_however_the_test_ends(room, clock, end):
    ann = room.join("Ann")
    test, url = set_test(room)
    sit(ann, url, [1, 0])
    learner = ann.learner
    releasing.for_learner(learner, test.due)
    assert learner.stats.totals.answers == 0
    if end == "closes":
        clock("2031-03-02T12:00:01Z")
    elif end == "deleted":
        room.post(f"homework/{test.pk}/", {"delete": 1})
    else:
        classes.delete_class(room.classroom)
    assert ann.stored() == 2
    assert ann.learner.stats.totals.right == 1
    assert not practice.rebuild(learner.pk, dry_run=True).changed


def test_with_nothing_withheld_looking_costs_one_query(room, django_assert_num_queries):
    learner, classroom = room.join("Ann").learner, room.classroom
    with django_assert_num_queries(2):
        releasing.for_learner(learner, timezone.now())
        releasing.for_class(classroom, timezone.now())


def test_the_server_keeps_the_time_limit_across_devices(room, guest, clock):
    ann = room.join("Ann")
    test, url = set_test(room, minutes=10, opens="2031-03-01T13:00", pass_mark=67)
    ann.post(url, {"start": 1})
    assert "not opened yet" in ann.get(url).text
    assert "Homework to do" not in ann.get("/classes/").text
    clock("2031-03-01T14:00Z")
    assert 'id="puzzle"' not in ann.get(url).text
    ann.post(url, {"start": 1})
    sit(ann, url, [1])
    clock("2031-03-01T14:09Z")
    guest.sign_in(ann.user.username)
    guest.post(url, {"start": 1})
    assert values(guest.get(url), "data-time-left") == ["60000"]
    sit(guest, url, [1])
    last = ann.ask(url)
    clock("2031-03-01T14:10:01Z")
    assert last.get_right(htmx=False).url == url
    assert "Handed in" in ann.get(url).text
    assert values(ann.get(url), "data-outcome") == []
    assert ann.get(url, headers=HTMX)["HX-Redirect"] == url
    assert values(room.get(f"homework/{test.pk}/"), "data-outcome")[-2:] == ["passed", "unfinished"]


def test_the_closing_time_cuts_a_time_limit_short_and_a_closed_test_cannot_reopen(room, clock):
    ann = room.join("Ann")
    test, url = set_test(room, minutes=10)
    clock("2031-03-02T11:58Z")
    ann.post(url, {"start": 1})
    assert values(ann.get(url), "data-time-left") == ["120000"]
    clock("2031-03-02T12:01Z")
    page = room.post(f"homework/{test.pk}/edit/", {"title": "Later", "due": "2031-04-01T12:00"}, follow=True)
    assert ("Nothing was changed: this test has closed" in page.text, "Saved." in page.text) == (True, False)
    room.post(f"homework/{test.pk}/edit/", {"title": "Later"})
    assert (Assignment.objects.get().title, Assignment.objects.get().due) == ("Later", test.due)


def test_setting_it_again_deals_fresh_hands_and_compares_by_learner_and_skill(room):
    ann, bo, cy = map(room.join, ("Ann", "Bo", "Cy"))
    first, url = set_test(room, number=4)
    sit(ann, url, [1, 0, 1, 0]), sit(bo, url, [1, 1, 1, 0]), sit(cy, url, [0, 0, 0, 0])
    room.post(f"homework/{first.pk}/again/", {"due": CLOSES})
    second = Assignment.objects.get(follows=first)
    assert all(old != new and old.skill == new.skill for old, new in zip(puzzles(first), puzzles(second), strict=True))
    sit(ann, f"/homework/{second.pk}/", [1, 1, 1, 1]), sit(bo, f"/homework/{second.pk}/", [0, 1, 1, 0])
    for test in (first, second):
        gains = values(room.get(f"homework/{test.pk}/"), "data-gain")
        assert gains == ["12", "50", "-25", "", "-25", "50"]  # the average, three learners, two skills


def test_a_test_of_a_set_can_be_set_again_and_homework_cannot(room):
    test, _ = set_test(room, hand_set=room.save_hand().pk)
    assert room.post(f"homework/{test.pk}/again/", {"due": CLOSES}).status_code == 302
    assert puzzles(Assignment.objects.get(follows=test)) != puzzles(test)
    assert room.get(f"homework/{room.set_homework().pk}/again/").status_code == 404


def test_a_learner_cannot_read_their_verdicts_by_teaching_themselves(room, member):
    own = Room(member, "Mine")
    own.join("Me", member), room.join("Me", member)
    sit(member, set_test(room)[1], [1])
    assert own.sheet("attempts.csv") == []
    assert "mark right" not in member.get(own.member_url(member)).text
    assert own.rows() == [("Me", 0)]


def test_the_teacher_sees_each_verdict_before_the_learner_does(room):
    ann = room.join("Ann")
    test, url = set_test(room)
    sit(ann, url, [0])
    page = room.get(f"homework/{test.pk}/learners/{room.classroom.members.get().pk}/")
    assert "Your answer is in" not in page.text
    assert values(room.get(f"attempts/{Attempt.objects.get().pk}/"), "data-verdict") == ["wrong"]
