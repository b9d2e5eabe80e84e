"""A set's page, used from two tabs and left by each of its buttons."""

import pytest

from quizzes.tests.person import values
from quizzes.tests.school import OTHER_HAND, Room


@pytest.fixture
def hand_set(room):
    room.save_hand()
    return room.save_hand(OTHER_HAND)


def tab(room, hand_set):
    """Draws the page, and returns a way to send its form later, with some notes edited by their place."""
    url = f"/sets/{hand_set.pk}/"
    form = room.teacher.get(url).context["form"]
    drawn = {key: field.value() for field in form for key in (field.name, field.html_initial_name)}
    names = list(form.hands)
    return lambda notes, **more: room.teacher.post(url, drawn | {names[at]: notes[at] for at in notes} | more)


def notes(hand_set):
    return list(hand_set.hands.values_list("note", flat=True))


def test_an_older_tab_saves_only_what_was_edited_in_it(room, hand_set):
    older = tab(room, hand_set)
    tab(room, hand_set)({0: "Newer\r\nnote"}, name="Renamed")
    older({1: "From the older tab"})
    hand_set.refresh_from_db()
    assert (notes(hand_set), hand_set.name) == (["Newer\nnote", "From the older tab"], "Renamed")


def test_two_edits_of_one_note_are_both_shown_before_either_is_lost(room, hand_set):
    older = tab(room, hand_set)
    tab(room, hand_set)({0: "Theirs"})
    page = older({0: "Mine"})
    assert ("changed to “Theirs”" in page.text, "Mine</textarea>" in page.text) == (True, True)
    assert (notes(hand_set), "Theirs" in values(page, "value")) == (["Theirs", ""], True)
    room.teacher.post(f"/sets/{hand_set.pk}/", page.context["form"].data)
    assert notes(hand_set) == ["Mine", ""]


@pytest.mark.parametrize("use", ["homework", "live", "worksheet"])
def test_using_a_set_saves_a_typed_note_and_leads_to_that_set(room, hand_set, use):
    reply = tab(room, hand_set)({0: "Typed"}, use=use, classroom=room.pk)
    assert notes(hand_set) == ["Typed", ""]
    assert (reply.url.startswith(room.url + use), reply.url.endswith(f"set={hand_set.pk}")) == (True, True)
    assert room.teacher.get(reply.url).status_code == 200


def test_a_set_is_not_sent_to_somebody_elses_class(room, hand_set):
    assert tab(room, hand_set)({}, use="live", classroom=Room("other").pk).url == f"/sets/{hand_set.pk}/"


def test_a_hand_is_removed_only_after_a_question(room, hand_set):
    url = f"/sets/{hand_set.pk}/hands/{hand_set.hands.first().pk}/"
    assert "remove" not in values(room.teacher.get(f"/sets/{hand_set.pk}/"), "name")
    assert "remove" in values(room.teacher.post(url, {"ask-remove": 1}), "name")
    assert hand_set.hands.count() == 2


@pytest.mark.parametrize("path", ["homework/new/", "homework/new/?kind=test", "homework/plan/", "import/"])
def test_an_archived_class_says_so_before_it_opens_a_form(room, path):
    room.post("settings/", {"action": "archive", "sure": 1})
    page = room.get(path, follow=True)
    assert (page.redirect_chain, "Restore it under Settings first" in page.text) == ([(room.url, 302)], True)
