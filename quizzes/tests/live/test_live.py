from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, connections
from django.utils import timezone

from quizzes.learning import practice
from quizzes.live import rounds
from quizzes.models import Attempt
from quizzes.reports.gradebook import Gradebook
from quizzes.tests.live_round import Round, poll
from quizzes.tests.person import Person, values
from quizzes.tests.school import OTHER_HAND, Room, body

FOUR_NORTHS = "hand=234678p23467888s&aside=4444z&indicators=33z&rules=online-sanma"


@pytest.fixture
def pupils(room):
    return [room.join(name) for name in ("Ann Abel", "Bo Berg", "Cy Cole")]


@pytest.fixture
def traps(room):
    """A set whose first hand holds 3, or 2 for somebody who misses the red five."""
    room.save_hand(note="Mind the red five")
    return room.save_hand(OTHER_HAND).pk


def give(pupils, *answers):
    for pupil, answer in zip(pupils, answers, strict=False):
        pupil.ask("/live/").answer(answer)


def test_the_room_gathers_and_then_everybody_has_the_same_hand(room, pupils):
    round_ = Round(room)
    waiting = [pupil.get("/live/") for pupil in pupils]
    assert room.classroom.join_code in values(round_.look(), "data-join-code")
    assert values(round_.look(), "data-player") == ["Ann Abel", "Bo Berg", "Cy Cole"]
    tiles = values(round_.step("ask"), "data-tile")
    assert len(tiles) > 13
    assert [values(poll(pupil, page), "data-tile") for pupil, page in zip(pupils, waiting, strict=True)] == [tiles] * 3
    give(pupils, "1", "2")
    assert (values(round_.look(), "data-answered"), "2 of 3 answered" in round_.look().text) == (["2"], True)


def test_nothing_gives_the_verdict_away_before_the_reveal(room, pupils):
    round_, ann = Round(room), pupils[0]
    round_.step("ask")
    pages = [ann.ask("/live/").get_wrong(), ann.get("/live/"), ann.get("/progress/"), round_.look()]
    for page in pages:
        assert not any(values(page, hook) for hook in ("data-verdict", "data-answer", "data-mistake", "data-given"))
    assert ann.stored() == 0
    assert ann.get(f"/progress/attempts/{Attempt.objects.get().pk}/").status_code == 404
    assert '"right"' not in body(ann.get("/accounts/data.json"))
    round_.step("reveal")
    assert (ann.stored(), values(ann.get("/live/"), "data-verdict")) == (1, ["wrong"])
    assert not practice.rebuild(ann.learner.pk).changed


def test_the_bars_name_mistakes_and_never_a_learner(room, pupils, traps):
    round_ = Round(room, hand_set=traps)
    round_.step("ask")
    give(pupils, "2", "2", "9")
    page = round_.step("reveal")
    assert round_.bars() == {"3": 0, "2": 2, "9": 1}
    assert values(page, "data-mistake") == ["red-missed"]
    assert "Mind the red five" in page.text
    marked = room.teacher.post(round_.url, {"mark": "2"}, follow=True)
    assert sum(map(int, values(marked, "data-counted"))) == 2
    assert "red-missed" in values(pupils[0].get("/live/"), "data-mistake")
    for shown in (page, marked, round_.step("end")):
        assert not any(name in shown.text for name in ("Abel", "Berg", "Cole", "pupil"))


def test_the_mistake_that_a_hand_is_about_comes_first_wherever_its_answers_are_explained(room, pupils):
    norths = room.save_hand(FOUR_NORTHS).pk
    round_ = Round(room, hand_set=norths)
    round_.step("ask")
    predictions = pupils[0].ask("/live/").puzzle.predictions
    assert predictions["north-once"] == predictions["indicator-as-dora"]
    give(pupils, predictions["north-once"])
    pages = [round_.step("reveal"), pupils[0].get("/live/")]
    round_.step("end")
    assert [values(page, "data-mistake")[0] for page in [*pages, room.teacher.get(f"{round_.url}report/")]] == [
        "north-once"
    ] * 3
    key = room.get(f"worksheet/?hand_set={norths}&key=1&seed=1").text
    assert key.index('"north-once"') < key.index('"indicator-as-dora"')


def test_another_like_this_catches_the_commonest_mistake_and_the_set_then_goes_on(room, pupils, traps):
    round_ = Round(room, hand_set=traps)
    round_.step("ask")
    give(pupils, "2", "2", "3")
    round_.step("reveal", "again")
    again = pupils[0].ask("/live/").puzzle
    assert ("red-missed" in again.predictions, again == round_.stored.assignment.hands.get(number=1).puzzle) == (
        True,
        False,
    )
    round_.step("reveal", "ask")
    assert pupils[0].ask("/live/").puzzle.table.query()["indicators"] == "6z"
    assert 'value="ask"' not in round_.step("reveal").text


def test_a_doubled_or_stale_step_skips_nothing(room):
    round_ = Round(room)
    round_.step("ask", "ask")
    assert round_.stored.turn == "1-asking"
    round_.step("reveal", "reveal", "ask")
    for step in ("reveal", "end"):
        round_.step(step, turn="1-asking")
    assert round_.stored.turn == "2-asking"
    assert room.teacher.post(round_.url, {"step": "dance"}).status_code == 400


def test_an_ended_round_goes_on_and_an_old_tap_does_not_end_it_again(room, pupils, traps):
    round_, ann = Round(room, hand_set=traps), pupils[0]
    round_.step("ask")
    give(pupils, "3")
    round_.step("reveal", "ask")
    taken_back = ann.ask("/live/")
    round_.step("end")
    waiting = ann.get("/live/")
    round_.step("resume")
    round_.step("end", turn="1-revealed")
    assert values(poll(ann, waiting), "data-verdict") == ["right"]
    assert "Hand 2 of 2" in round_.step("ask").text
    assert "data-late" in taken_back.get_right().text
    assert ann.ask("/live/").puzzle == taken_back.puzzle
    ann.ask("/live/").get_right()
    round_.step("end")
    [column] = Gradebook(room.classroom, timezone.now()).columns
    assert (column.marks[0].right, column.marks[0].out_of) == (2, 2)


def test_an_ended_round_cannot_go_on_beside_another(room):
    first, second = Round(room), Round(room)
    assert 'value="resume"' not in first.step("resume").text
    second.step("end")
    first.step("resume")
    assert (first.stored.ended, second.stored.ended) == (False, True)


def test_a_round_has_a_length_that_the_host_can_extend_once_a_tap(room, pupils):
    round_ = Round(room, number=1)
    assert "Hand 1 of 1" in round_.step("ask").text
    assert 'value="ask"' not in round_.step("reveal").text
    round_.step("extend", "extend", turn="1-revealed")
    assert "Hand 1 of 6" in pupils[0].get("/live/").text
    assert "Hand 2 of 7" in round_.step("again").text


def test_a_phones_score_leaves_out_the_hand_that_is_open(room, pupils):
    round_, ann, scores = Round(room), pupils[0], []
    for _ in range(2):
        round_.step("ask")
        scores += values(ann.ask("/live/").get_right(), "data-score")
        round_.step("reveal")
        scores += values(ann.get("/live/"), "data-score")
    assert scores == ["0", "1", "1", "2"]


def test_a_show_of_hands_gives_the_same_bars_and_marks_nobody(room, pupils, traps):
    round_ = Round(room, hand_set=traps)
    round_.step("ask")
    page = round_.step("reveal", **{"hands-2": 7, "hands-3": 4, "hands-5": ""})
    assert (round_.bars(), values(page, "data-mistake")) == ({"3": 4, "2": 7}, ["red-missed"])
    assert room.teacher.post(round_.url, {"step": "count", "hands-2": "-1"}).status_code == 400
    round_.step("count", **{"hands-2": 6, "hands-3": 4})
    round_.step("count", turn="1-asking", **{"hands-2": 1})
    assert round_.bars() == {"3": 4, "2": 6}
    ended = round_.step("end")
    assert (values(ended, "data-mistake"), sum(map(int, values(ended, "data-counted")))) == (["red-missed"], 2)
    assert not Attempt.objects.exists()
    assert not any(
        mark.answers for column in Gradebook(room.classroom, timezone.now()).columns for mark in column.marks
    )


def test_a_sets_page_leads_to_a_form_with_that_set_chosen(room, traps):
    assert f'value="{traps}" selected' in room.get(f"live/new/?set={traps}").text


def test_the_first_answer_stands_and_a_late_one_is_refused_kindly(room, pupils):
    round_ = Round(room)
    round_.step("ask")
    first, late, _ = (pupil.ask("/live/") for pupil in pupils)
    first.get_right(), first.get_wrong()
    round_.step("reveal")
    assert values(first.get_wrong(), "data-verdict") == ["right"]
    assert "does not count" in late.get_right().text
    round_.step("ask")
    refused = late.get_right(htmx=False)
    assert (refused.status_code, 'name="ticket"' in refused.text, round_.stored.answered) == (409, True, 0)
    assert [attempt.right for attempt in Attempt.objects.all()] == [True]


def test_a_latecomer_gets_the_open_question_or_its_solution(room):
    round_ = Round(room)
    round_.step("ask")
    assert room.join("Late").ask("/live/").puzzle == round_.stored.assignment.hands.get(number=1).puzzle
    round_.step("reveal")
    assert values(room.join("Later").get("/live/"), "data-answer") == [
        round_.stored.assignment.hands.get(number=1).puzzle.answer
    ]


def test_a_poll_is_one_query_until_something_changes(room, pupils, django_assert_num_queries):
    round_, ann = Round(room), pupils[0]
    round_.step("ask")
    page = ann.get("/live/")
    with django_assert_num_queries(1):
        assert poll(ann, page).headers["HX-Reswap"] == "none"
    give(pupils[1:], "1")
    with django_assert_num_queries(1):
        assert "1 of 2 answered" in poll(ann, page).text
    projector = round_.look()
    assert poll(room.teacher, projector).headers["HX-Reswap"] == "none"
    round_.step("end")
    assert values(poll(ann, page), "data-turn") == values(poll(room.teacher, projector), "data-turn") == ["1-ended"]


def test_a_waiting_phone_is_taken_into_the_next_round(room, pupils):
    page = pupils[0].get("/live/")
    assert poll(pupils[0], page).headers["HX-Reswap"] == "none"
    Round(room).step("ask")
    assert 'name="ticket"' in poll(pupils[0], page).text


def test_the_timer_reveals_by_itself(room, pupils, clock):
    clock(start := timezone.now())
    round_ = Round(room, seconds=20)
    round_.step("ask")
    quick, slow, _ = (pupil.ask("/live/") for pupil in pupils)
    clock(start + timedelta(seconds=20))
    page = quick.get_right()
    clock(start + timedelta(seconds=22))
    assert "does not count" in slow.get_right().text
    assert values(poll(pupils[0], page), "data-verdict") == ["right"]


def test_the_top_five_is_an_option_and_names_only_those_who_scored(room, pupils, traps):
    round_ = Round(room, hand_set=traps, top_five="on")
    round_.step("ask")
    give(pupils, "2", "3")
    assert "Berg" not in round_.step("reveal").text
    page = round_.step("end").text
    assert ("Berg" in page, "Abel" in page, "Cole" in page) == (True, False, False)


@pytest.mark.parametrize("how", ["ended", "replaced", "abandoned", "swept", "deleted"])
def test_every_kind_of_end_releases_the_answers(room, pupils, clock, how):
    round_ = Round(room)
    round_.step("ask")
    give(pupils, "1")
    later = timezone.now() + rounds.ABANDONED + timedelta(minutes=1)
    {
        "ended": lambda: round_.step("end"),
        "replaced": lambda: Round(room),
        "abandoned": lambda: rounds.running_for(pupils[1].learner, later),
        "swept": lambda: rounds.end_abandoned(later),
        "deleted": lambda: round_.stored.assignment.delete(),
    }[how]()
    assert pupils[0].stored() == 1
    assert how == "deleted" or round_.stored.ended


def test_a_reveal_releases_a_few_at_once_and_polls_and_progress_pages_the_rest(room, pupils, monkeypatch):
    monkeypatch.setattr(rounds, "_RELEASING", 0)
    round_ = Round(room)
    round_.step("ask")
    give(pupils, "1", "1", "1")
    assert pupils[0].stored() == 0
    room.teacher.post(round_.url, {"step": "reveal"})
    withheld = Attempt.objects.filter(withheld=True)
    assert withheld.count() == 2
    assert all(values(pupil.get("/live/"), "data-verdict") for pupil in pupils)
    assert pupils[2].stored() == 1
    round_.look()
    assert withheld.count() == 0


def test_a_round_is_private_to_its_class(room, pupils):
    other = Room("other", "Other")
    other.join("Ann", pupils[0])
    stranger, round_ = other.join("Stranger"), Round(room)
    round_.step("ask")
    question = pupils[1].ask("/live/")
    assert "data-tile" not in stranger.get("/live/").text
    assert stranger.post("/live/", {"ticket": question.signed, "answer": 1}).status_code == 400
    assert Person().get("/live/").status_code == 302
    room.classroom.members.filter(name="Bo Berg").delete()
    assert question.get_right().status_code == 404
    give(pupils, "1")
    round_.step("reveal")
    path = f"attempts/{Attempt.objects.get().pk}/"
    assert (room.get(path).status_code, other.get(path).status_code) == (200, 404)


def test_a_finished_round_has_a_report_and_scores_without_a_hand_that_nobody_answered(room, pupils, traps):
    round_ = Round(room, hand_set=traps)
    round_.step("ask")
    give(pupils, "3", "2")
    round_.step("reveal", "ask", "end")
    report = room.teacher.get(f"{round_.url}report/")
    assert (values(report, "data-attempts"), values(report, "data-hand")) == (["1", "1", "0"], ["1"])
    assert f"{round_.url}report/" in room.get("live/").text
    [column] = Gradebook(room.classroom, timezone.now()).columns
    assert (column.assignment.number, [mark.right for mark in column.marks]) == (1, [1, 0, None])
    assert values(pupils[0].get("/live/"), "data-score") == ["1"]


def test_a_round_starts_from_the_mistakes_of_the_class_with_one_button(room, pupils):
    pupils[0].play(4, "/practice/?skill=red-fives", habit="red-missed")
    Round(room, mistakes=room.get("live/new/").context["form"]["mistakes"].value()).step("ask")
    assert "red-missed" in pupils[1].ask("/live/").puzzle.predictions
    assert "Choose where" in room.post("live/new/").text


@pytest.mark.django_db(transaction=True)
def test_an_answer_that_races_the_reveal_is_in_the_bars_or_is_refused():
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer at a time")
    room = Room()
    pupils, round_ = [room.join(f"Pupil {number}") for number in range(3)], Round(room)
    together = Barrier(len(pupils) + 1)

    def race(act):
        together.wait()
        try:
            return act()
        finally:
            connections.close_all()

    accepted = 0
    with ThreadPoolExecutor(together.parties) as pool:
        for _ in range(10):
            round_.step("ask")
            acts = [pupil.ask("/live/").get_right for pupil in pupils]
            *replies, revealed = pool.map(race, [*acts, lambda: round_.step("reveal")])
            in_time = sum("data-late" not in reply.text for reply in replies)
            assert sum(map(int, values(revealed, "data-count"))) == in_time == round_.stored.answered
            accepted += in_time
    assert Attempt.objects.filter(withheld=False).count() == Attempt.objects.count() == accepted
