from datetime import UTC, datetime, timedelta

import pytest

from quizzes.models import Assignment, Attempt, HandSet
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.games.bringing import TOTALS, game_of, win_url
from quizzes.tests.person import values
from quizzes.tests.school import HAND, OTHER_HAND, Room


def url_of(homework):
    return f"/homework/{homework.pk}/"


def statuses(room, homework):
    return values(room.get(f"homework/{homework.pk}/"), "data-status")


def test_reloading_keeps_the_puzzle_and_a_second_tab_gets_no_second_try(room):
    pupil, url = room.join("Ann"), url_of(room.set_homework())
    first, second = pupil.ask(url), pupil.ask(url)
    assert first.puzzle == second.puzzle
    first.get_wrong()
    assert values(second.get_right(), "data-verdict") == ["wrong"]
    assert pupil.stored() == 1
    assert pupil.ask(url).puzzle != first.puzzle


def test_a_learner_sees_what_is_due_and_resumes_on_another_device(room, guest):
    pupil, homework = room.join("Ann"), room.set_homework()
    pupil.play(2, url_of(homework))
    guest.sign_in(pupil.user.username)
    assert "2 of 3 answered" in guest.get("/").text
    assert guest.ask(url_of(homework)).puzzle == pupil.ask(url_of(homework)).puzzle
    guest.ask(url_of(homework)).get_wrong(htmx=False)
    assert "2/3" in pupil.get(url_of(homework)).text
    assert "Homework to do" not in pupil.get("/").text
    assert [each.skill for each in Attempt.objects.order_by("pk")] == ["basics", "winds", "basics"]


def test_every_skill_can_be_set_and_reported(room):
    pupil, homework = room.join("Ann"), room.set_homework(skills=[*SKILLS, "mixed"], number=len(SKILLS) + 1)
    for _ in range(homework.number):
        pupil.ask(url_of(homework)).get_wrong()
    assert statuses(room, homework) == ["done"]
    for attempt in Attempt.objects.all():
        for page in ("", "large/", "large/?reveal=1", "save/"):
            assert room.get(f"attempts/{attempt.pk}/{page}").status_code == 200
    assert all(row["Puzzle"] and row["Question"] for row in room.sheet("attempts.csv"))
    assert room.get("mistakes/").status_code == room.teacher.get(room.member_url(pupil)).status_code == 200


def test_homework_keeps_the_rules_that_it_was_set_under(db):
    room = Room(rules="ema-2025")
    pupil, url = room.join("Ann"), url_of(room.set_homework())
    before = pupil.ask(url).puzzle
    room.post("settings/", {"action": "save", "name": "Club", "rules": "jpml-a"})
    pupil.post("/settings/", {"rules": "online"})
    assert pupil.ask(f"{url}?rules=m-league").puzzle == before
    assert before.rules.code == "ema-2025"


@pytest.mark.parametrize(
    ("zone", "due", "last_moment", "too_late"),
    [
        ("Asia/Tokyo", "2031-03-20T00:00", "2031-03-19T14:59:59Z", "2031-03-19T15:00:01Z"),
        ("America/Los_Angeles", "2031-03-05T23:59", "2031-03-06T07:58:59Z", "2031-03-06T08:00:00Z"),
        ("Europe/London", "2031-03-30T09:00", "2031-03-30T07:59:59Z", "2031-03-30T08:00:01Z"),
        ("Europe/London", "2031-10-26T09:00", "2031-10-26T08:59:59Z", "2031-10-26T09:00:01Z"),
    ],
)
def test_late_is_judged_in_the_zone_of_the_class(db, clock, zone, due, last_moment, too_late):
    clock(datetime.fromisoformat(last_moment) - timedelta(days=3))
    room = Room(time_zone=zone)
    early, late, halfway, _ = map(room.join, "ABCD")
    homework = room.set_homework(due=due, skills=["basics"], number=2)
    clock(last_moment)
    for pupil, number in ((early, 2), (late, 1), (halfway, 1)):
        pupil.play(number, url_of(homework))
    assert "Overdue" not in halfway.get("/").text
    clock(too_late)
    late.play(1, url_of(homework))
    assert statuses(room, homework) == ["done", "late", "unfinished", "missing"]
    assert "Overdue" in halfway.get("/").text
    assert f"{due[-5:]} ({zone})" in halfway.get("/").text
    assert [row["Status"] for row in room.sheet(f"homework/{homework.pk}/scores.csv")][:2] == ["Done", "Done late"]


@pytest.mark.parametrize(
    "fields",
    [
        {"due": "2031-03-30T01:30"},  # the clocks skip it
        {"due": "2031-10-26T01:30"},  # they show it twice
        {"due": "2031-02-01T12:00"},
        {"due": "9999-12-31T23:59"},
        {"due": "0001-01-01T00:00"},
        {"number": 101},
        {"number": ""},
        {"skills": []},
        {"skills": ["nonsense"]},
        {"hand_set": "9" * 30},
    ],
)
def test_homework_that_makes_no_sense_is_refused(db, clock, fields):
    clock("2031-03-01T12:00Z")
    room = Room(time_zone="Europe/London")
    form = {"due": "2031-04-01T12:00", "skills": ["basics"], "number": 5} | fields
    assert room.post("homework/new/", form).context["form"].errors
    assert not Assignment.objects.exists()


def test_homework_is_set_once_and_can_be_put_off_or_deleted(db, clock):
    clock("2031-03-01T12:00Z")
    room = Room(time_zone="Asia/Tokyo")
    pupil, homework = room.join("Ann"), room.set_homework(once="a")
    assert room.set_homework(once="a") == homework
    room.post(f"homework/{homework.pk}/edit/", {"due": "2031-05-01T09:00"})
    assert Assignment.objects.get().due == datetime(2031, 5, 1, tzinfo=UTC)
    pupil.play(1, url_of(homework))
    room.post(f"homework/{homework.pk}/", {"delete": 1})
    assert pupil.get(url_of(homework)).status_code == 404
    assert room.sheet("attempts.csv")[0]["Puzzle"].startswith("hand: ")


def test_an_archived_class_takes_no_answers_and_another_page_takes_no_homework(room):
    pupil, url = room.join("Ann"), url_of(room.set_homework())
    question = pupil.ask(url)
    room.post("settings/", {"action": "archive"})
    assert question.get_right().status_code == 404
    question.url = "/practice/"
    assert question.get_right().status_code == 400
    assert pupil.stored() == 0


def test_a_set_gives_everybody_the_same_hands_and_reports_the_spread(room):
    room.save_hand(HAND, note="Mind the <red> five")
    homework = room.set_homework(hand_set=room.save_hand(OTHER_HAND).pk)
    HandSet.objects.get().delete()
    for name, answer in (("Ann", 2), ("Bo", 3), ("Cy", 2), ("Di", 9)):
        question = (pupil := room.join(name)).ask(url_of(homework))
        assert "Mind the" not in question.response.text
        assert "Mind the &lt;red&gt; five" in question.answer(answer).text
    pupil.play(1, url_of(homework))
    page = room.get(f"homework/{homework.pk}/")
    spread = list(zip(values(page, "data-given"), values(page, "data-times"), strict=True))
    assert spread == [("2", "2"), ("3", "1"), ("9", "1"), ("3", "1")]
    assert "red-missed" in values(page, "data-mistake")


def test_only_a_teacher_is_offered_to_save_a_hand_and_it_is_saved_once(room, member):
    assert "Save to a set" not in member.get(f"/explain/?{HAND}").text
    [link] = [each for each in values(room.teacher.get(f"/explain/?{HAND}"), "href") if "/sets/save/" in each]
    for note in ("First", ""):
        room.teacher.post(link, {"new_set": "Traps", "note": note})
    hand = HandSet.objects.get().hands.get()
    assert (hand.puzzle.answer, hand.note) == ("3", "First")
    assert room.teacher.get("/sets/save/?hand=11111m&indicators=1p").status_code == 400


def test_each_win_of_a_record_can_be_saved_with_its_count(room):
    game = game_of(room.teacher)
    for number in range(1, len(TOTALS) + 1):
        page = room.teacher.ask(win_url(game, number)).answer(0)
        [link] = [each for each in values(page, "href") if "/sets/save/" in each]
        room.teacher.post(link, {"new_set": "From my game"})
    assert [int(hand.puzzle.answer) for hand in HandSet.objects.get().hands.all()] == TOTALS


def test_a_missed_puzzle_is_saved_and_a_set_is_edited(room):
    question = room.join("Ann").ask()
    question.get_wrong()
    hand_set = room.save_hand()
    room.post(f"attempts/{Attempt.objects.get().pk}/save/", {"hand_set": hand_set.pk})
    first, second = hand_set.hands.all()
    room.teacher.post(f"/sets/{hand_set.pk}/hands/{second.pk}/", {f"note-{second.pk}": "Look twice", "up": 1})
    assert (hand_set.hands.first().puzzle, hand_set.hands.first().note) == (question.puzzle, "Look twice")
    room.teacher.post(f"/sets/{hand_set.pk}/hands/{first.pk}/", {"remove": 1})
    assert list(hand_set.hands.all()) == [second]
    room.save_hand(name="Taken")
    assert "already have a set" in room.teacher.post(f"/sets/{hand_set.pk}/", {"name": "Taken"}).text
