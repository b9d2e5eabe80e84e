from quizzes.models import Attempt
from quizzes.tests.person import values


def shown_large(room, skill, habit=None):
    room.join("Ann Abel").play(1, f"/practice/?skill={skill}", habit)
    return f"attempts/{Attempt.objects.get().pk}/large/"


def test_next_deals_a_fresh_hand_for_the_same_mistake(room):
    pupil = room.join("Ann Abel")
    pupil.play(1, f"/homework/{room.set_homework(hand_set=room.save_hand().pk).pk}/", "red-missed")
    url = f"attempts/{Attempt.objects.get().pk}/large/"
    first, second = room.get(url), room.get(f"{url}?like=1")
    assert "?like=1" in values(room.get(f"{url}?reveal=1"), "href")
    assert values(first, "data-tile") != values(second, "data-tile") == values(room.get(f"{url}?like=1"), "data-tile")
    assert values(second, "data-mistake") == []
    assert values(room.get(f"{url}?like=1&reveal=1"), "data-mistake") == ["red-missed"]
    assert room.get(f"{url}?like=x").status_code == 404


def test_the_dead_wall_is_shown_before_its_answer(room):
    assert values(room.get(shown_large(room, "dead-wall")), "data-tile").count("back") > 5


def test_no_link_from_it_puts_a_name_before_the_room(room):
    page = room.get(shown_large(room, "winds"))
    links = [link for link in values(page, "href") if link.startswith("/classes/")]
    assert links
    assert not any("Abel" in shown.text for shown in [page, *map(room.teacher.get, links)])
