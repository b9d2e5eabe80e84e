"""Did they improve?"""

import re

import pytest

from quizzes.models import Assignment, Learner
from quizzes.tests.assignments.test_tests import CLOSES, NOON, set_test, sit
from quizzes.tests.person import values
from quizzes.tests.school import Room


@pytest.fixture(autouse=True)
def _noon(clock):
    clock(NOON)  # a Saturday


def repeat(room, test, **fields):
    room.post(f"homework/{test.pk}/again/", {"due": CLOSES} | fields)
    return Assignment.objects.latest("pk")


def two_tests(room, sitters):
    """`sitters` has each name with the verdicts of its two tests."""
    first, url = set_test(room, number=4)
    second = repeat(room, first)
    for name, (before, after) in sitters.items():
        pupil = room.join(name)
        sit(pupil, url, before), sit(pupil, f"/homework/{second.pk}/", after)
    return first, second


SITTERS = {"Ann": ([1, 0, 0, 0], [1, 1, 1, 1]), "Bo": ([1, 1], [1, 1, 1, 0]), "Cy": ([0, 0, 0, 0], [])}


def test_before_and_after_rest_on_those_who_sat_both_once_both_have_closed(room, clock):
    _, second = two_tests(room, SITTERS)
    assert values(room.get("growth/"), "data-before") == []
    clock("2031-03-03T12:00Z")
    page = room.get("growth/")
    assert [values(page, f"data-{name}") for name in ("before", "after", "both")] == [["38"], ["88"], ["2"]]
    assert values(page, "data-gain") == ["50", "50", "50"]  # the class, and its two skills
    assert values(room.get(f"homework/{second.pk}/"), "data-gain")[0] == "50"
    rows = [[row[column] for column in ("Name", "Before", "After", "Gain")] for row in room.sheet("growth.csv")]
    assert rows == [["Ann", "25", "100", "75"], ["Bo", "50", "75", "25"], ["Cy", "0", "", ""]]


def test_it_names_nobody_unless_asked(room, clock):
    two_tests(room, SITTERS)
    clock("2031-03-03T12:00Z")
    assert not re.search(r"\b(Ann|Bo|Cy)\b", room.get("growth/").text)
    assert values(room.get("growth/?names=1"), "data-learner") == ["Ann", "Bo", "Cy"]


def test_a_repeat_for_one_learner_does_not_stand_for_the_class(room, clock):
    first, _ = two_tests(room, SITTERS)
    dee = room.join("Dee")
    own = repeat(room, first, due="2031-03-02T18:00", learners=room.member_url(dee).split("/")[-2])
    sit(dee, f"/homework/{first.pk}/", [0]), sit(dee, f"/homework/{own.pk}/", [1])
    clock("2031-03-03T12:00Z")
    assert [values(room.get(f"growth/{query}"), "data-after") for query in ("", f"?test={own.pk}")] == [["88"], ["25"]]


def test_a_teachers_own_classes_stand_side_by_side(room, clock):
    evening, strangers = Room(room.teacher, "Evening"), Room("stranger")
    two_tests(evening, {"Eve": ([0, 0, 0, 0], [1, 0, 0, 0])})
    room.join("Ann"), strangers.join("Sam")
    clock("2031-03-03T12:00Z")
    page = room.get("growth/")
    assert values(page, "data-class") == [str(room.pk), str(evening.pk)]
    assert (values(page, "data-gain"), values(page, "data-before")) == (["25"], [])


def weeks(room):
    return [(week.monday.isoformat(), week.skills) for week in room.get("growth/").context["growth"].weeks]


def test_skills_are_counted_in_the_week_in_which_they_were_reached(room, clock):
    ann, _ = room.join("Ann"), room.join("Bo")
    assert weeks(room) == []
    ann.play(8, "/practice/?skill=dead-wall")
    clock("2031-03-12T12:00Z")
    ann.play(8, "/practice/?skill=kan-timing")
    clock("2031-06-01T12:00Z")
    assert weeks(room) == [("2031-02-24", 0.5), ("2031-03-03", 0.5), ("2031-03-10", 1)]
    ann.play(1, "/practice/?skill=dead-wall")
    assert (len(weeks(room)), weeks(room)[-1]) == (7, ("2031-05-26", 1))


def test_a_skill_that_an_early_release_left_undated_counts_too(room):
    room.join("Ann").play(8, "/practice/?skill=dead-wall")
    learner = room.classroom.members.get().learner
    Learner.objects.filter(pk=learner.pk).update(stored_stats=learner.stored_stats | {"gains": []})
    assert weeks(room) == [("2031-02-24", 1)]


def test_a_habit_goes_from_how_many_had_it_to_how_many_still_do(room):
    ann, bo = room.join("Ann"), room.join("Bo")
    for pupil in (ann, bo):
        pupil.play(25, "/practice/?skill=red-fives", habit="red-missed")
    ann.play(25, "/practice/?skill=red-fives")
    page = room.get("growth/")
    assert [(each.mistake.id, each.had, each.still) for each in page.context["growth"].habits] == [("red-missed", 2, 1)]
    assert "Accuracy" not in page.text
