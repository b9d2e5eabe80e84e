from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from quizzes.assignments import marks
from quizzes.models import Assignment, Week
from quizzes.tests.person import Person, values
from quizzes.tests.school import Room


@pytest.fixture
def room(db, clock):
    """Its course runs from Monday 10 March. The clocks go forward on the 30th."""
    clock("2031-03-08T12:00Z")
    room = Room(time_zone="Europe/London", rules="wrc-2025")
    room.post("homework/plan/", {"start": "2031-03-10"})
    return room


def at(room, clock, moment, *people):
    clock(moment)
    for person in (room.teacher, *people):
        person.force_login(person.user)


def url_of(work):
    return f"/homework/{work.pk}/"


def both_tests(room):
    return list(room.classroom.assignments.filter(kind="test").order_by("pk"))


def times(room):
    return list(room.classroom.assignments.order_by("pk").values_list("week__number", "opens", "due", "closed"))


def move(room, week, start):
    return room.post("homework/plan/", {"week": week, "start": start}, follow=True).text


def test_the_course_opens_week_by_week_between_two_like_tests(room, clock):
    ann, (first, final) = room.join("Ann"), both_tests(room)
    assert room.classroom.assignments.filter(kind="homework").exclude(lesson="red-fives").count() == 9
    assert (final.follows, final.due) == (first, datetime(2031, 4, 6, 22, 59, tzinfo=UTC))
    skills = [[hand.puzzle.skill for hand in test.hands.all()] for test in (first, final)]
    assert skills[0] == skills[1]
    assert (first.pass_mark, final.pass_mark) == (None, 70)
    assert marks.to_do(ann.learner, timezone.now()) == []
    clock("2031-03-17T00:00Z")
    owed = [(own.assignment.week.number, own.overdue) for own in marks.to_do(ann.learner, timezone.now())]
    assert owed == [(1, True)] * 3 + [(2, False)] * 2


def test_somebody_who_joins_late_in_the_first_week_sits_both_tests(room, clock):
    at(room, clock, "2031-03-15T12:00Z")
    ann, (first, final) = room.join("Ann"), both_tests(room)
    assert "Starting test" in ann.get("/classes/").text
    for _ in range(10):
        ann.ask(url_of(first)).get_wrong()
    at(room, clock, "2031-04-05T12:00Z", ann)
    assert "None" not in ann.get(url_of(first)).text
    ann.play(10, url_of(final))
    at(room, clock, "2031-04-07T12:00Z")
    assert f"{room.url}growth/" in room.get().text.split("The course is over")[1]
    page = room.get("growth/")
    assert (values(page, "data-before"), values(page, "data-after")) == (["0"], ["100"])


@pytest.mark.parametrize("start", ["2031-03-10", "2031-03-17"])
def test_setting_it_again_changes_nothing(room, start):
    before = times(room)
    assert "already has the course" in room.post("homework/plan/", {"start": start}, follow=True).text
    assert times(room) == before


def test_this_week_needs_nothing_filled_in(room, clock):
    ann, _ = room.join("Ann"), room.join("Bo")
    assert "The course starts on March 10" in room.get().text
    at(room, clock, "2031-03-18T12:00Z", ann)
    for work in room.classroom.assignments.filter(week__number=2):
        ann.play(8, url_of(work))
    page = room.get()
    assert (values(page, "data-week"), values(page, "data-finished-week")) == (["2"], ["1"])
    assert page.context["week_work"] == tuple([member] for member in room.classroom.members.order_by("name"))
    assert "/learn/winds/slides/" in values(page, "href")
    [sheet] = [href for href in values(page, "href") if "worksheet" in href]
    assert {item.puzzle.skill for item in room.teacher.get(sheet).context["items"]} == {"winds", "dragons"}
    assert room.get("homework/new/").context["form"]["skills"].value() == ["winds", "dragons"]
    assert values(room.get("homework/"), "data-week") == ["1", "2", "3", "4"]


def test_moving_keeps_the_time_on_the_clocks(room):
    for _ in range(2):
        move(room, 1, "2031-03-24")
    first, final = both_tests(room)
    assert (first.opens, first.due) == (datetime(2031, 3, 24, tzinfo=UTC), datetime(2031, 3, 30, 22, 59, tzinfo=UTC))
    assert final.due == datetime(2031, 4, 20, 22, 59, tzinfo=UTC)


def test_a_pause_leaves_what_has_happened(room, clock):
    ann, work = room.join("Ann"), list(room.classroom.assignments.filter(kind="homework").order_by("pk"))
    member = room.classroom.members.get()
    at(room, clock, "2031-03-19T12:00Z", ann)
    ann.play(8, url_of(work[0])), ann.play(1, url_of(work[3]))
    room.post(f"homework/{work[3].pk}/learners/{member.pk}/", {"due": "2031-03-25T18:00"})
    room.post(f"homework/{both_tests(room)[1].pk}/release/")
    room.get("homework/")
    before = times(room)
    move(room, 2, "2031-03-24")
    assert [old == new for old, new in zip(before, times(room), strict=True)] == [True] * 4 + [False] * 6 + [True]
    late, begun = marks.marks_of(member, Assignment.objects.filter(pk__in=[work[0].pk, work[3].pk]), timezone.now())
    assert (late.status, begun.due) == ("late", datetime(2031, 4, 1, 17, tzinfo=UTC))
    assert marks.can_be_done(begun, timezone.now())
    assert "Paused: week 2 starts on March 24" in room.get().text
    move(room, 2, "2031-03-17")
    assert times(room) == before


@pytest.mark.parametrize(
    ("week", "start"), [(1, "2031-04-01"), (9, "2031-04-01"), (3, "2031-03-23"), (2, "0001-01-01"), (2, "2031-03-16")]
)
def test_a_week_that_is_over_stays_and_weeks_never_overlap(room, clock, week, start):
    at(room, clock, "2031-03-19T12:00Z")
    before = times(room)
    assert "Nothing was changed" in move(room, week, start)
    assert [each[:3] for each in times(room)] == [each[:3] for each in before]


def test_removing_the_course_keeps_what_was_begun(room, clock):
    ann = room.join("Ann")
    at(room, clock, "2031-03-11T12:00Z", ann)
    ann.play(1, url_of(both_tests(room)[0]))
    room.post("homework/plan/", {"remove": 1})
    assert list(Assignment.objects.values_list("title", "week")) == [("Starting test", None)]
    assert not Week.objects.exists()


def test_a_copy_has_the_course_and_the_work_and_nothing_of_any_learner(room, clock):
    ann = room.join("Ann")
    member = room.classroom.members.get()
    move(room, 3, "2031-03-31")
    at(room, clock, "2031-04-01T12:00Z", ann)
    extra = room.set_homework(title="Extra", due="2031-04-04T18:00")
    room.set_homework(learners=[member.pk], note="For Ann"), room.type_in({member: 2})
    ann.play(1, url_of(extra))
    room.post("settings/", {"action": "archive"})
    [url] = {room.post("copy/", {"name": "Winter", "start": "2031-11-03", "once": "a"}).url for _ in range(2)}
    new = Week.objects.order_by("pk").last().classroom
    assert (new.get_absolute_url(), new.rules, new.time_zone) == (url, room.classroom.rules, "Europe/London")
    assert [week.starts for week in new.weeks.all()] == [date(2031, 11, day) for day in (3, 10, 17, 24)]
    assert (new.archived, new.members.count(), new.assignments.count()) == (False, 0, 12)
    assert not new.assignments.exclude(closed=None, participations=None, attempts=None).exists()
    first, final = new.assignments.filter(kind="test").order_by("pk")
    assert (final.follows, final.due) == (first, datetime(2031, 11, 30, 23, 59, tzinfo=UTC))
    assert [hand.shown for hand in first.hands.all()] == [hand.shown for hand in both_tests(room)[0].hands.all()]
    assert new.assignments.get(title="Extra").due == datetime(2031, 11, 21, 18, tzinfo=UTC)


def test_without_a_course_the_first_work_opens_on_the_first_day(db, clock):
    clock("2031-03-08T12:00Z")
    room = Room()
    room.set_homework(due="2031-03-10T09:00"), room.set_homework(opens="2031-03-15T08:00", due="2031-03-16T09:00")
    room.post("copy/", {"name": "Next", "start": "2031-09-01"})
    copies = Assignment.objects.filter(classroom__name="Next").order_by("pk")
    assert [f"{each.opens:%d %H} {each.due:%d %H}" for each in copies] == ["01 00 03 09", "08 08 09 09"]


def test_several_classes_get_the_same_test_at_their_own_times(db, clock):
    clock("2031-03-08T12:00Z")
    room = Room()
    tokyo, strangers = Room(room.teacher, "Tokyo", time_zone="Asia/Tokyo", rules="wrc-2025"), Room("other")
    fields = {"kind": "test", "skills": ["red-fives"], "number": 2, "due": "2031-03-10T18:00", "classes": [tokyo.pk]}
    room.join("Ann")
    chosen = {"learners": [room.classroom.members.get().pk]}
    for bad in ({"classes": [strangers.pk]}, {"due": "2031-03-08T15:00"}, chosen):
        assert "data-form-errors" in room.post("homework/new/", fields | bad).text
    own, _ = (room.set_homework(**fields, once="a") for _ in range(2))
    other = tokyo.classroom.assignments.get()
    assert (other.due, other.rules) == (datetime(2031, 3, 10, 9, tzinfo=UTC), own.rules)
    assert tokyo.join("Bo", Person()).ask(url_of(other)).puzzle == own.hands.first().puzzle
    room.set_homework(classes=[tokyo.pk])
    assert tokyo.classroom.assignments.get(kind="homework").rules == tokyo.classroom.rule_set.full_code


@pytest.mark.parametrize("page", ["homework/new/", "live/new/", "worksheet/"])
def test_the_chooser_opens_on_a_choice_unless_a_link_makes_one(db, page):
    room = Room()
    hand_set = room.save_hand().pk
    opened = [
        room.get(page + query).context["form"].preset()
        for query in ("", "?skill=winds", "?mistake=no-wrap", f"?set={hand_set}")
    ]
    assert opened == ["basics", "winds", "no-wrap", ""]


def test_the_opening_choice_is_never_mixed_into_what_was_sent(db):
    room = Room()
    made = room.set_homework(skills=[], mistakes=["no-wrap"])
    assert (made.skills, made.mistakes) == ([], ["no-wrap"])
    assert room.post("homework/new/", {"number": 3}).context["form"].preset() == ""
    assert room.set_homework(hand_set=room.save_hand().pk, skills=["basics"], preset="basics").from_set
