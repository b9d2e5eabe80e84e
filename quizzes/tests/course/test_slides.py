import re
from html import unescape

import pytest

from quizzes.course.lessons import LESSONS
from quizzes.tests.person import values


def onward(page, key):
    link = re.search(f'data-key="{key}" href="(.*?)"', page.text)
    return link and unescape(link[1])


@pytest.mark.parametrize("skill", LESSONS)
def test_next_leads_through_every_point_and_back_returns(guest, skill):
    url = f"/learn/{skill}/slides/"
    assert url in values(guest.get(f"/learn/{skill}/"), "href")
    pages = [guest.get(url)]
    while step := onward(pages[-1], "next"):
        pages.append(guest.get(url + step))
    slides = [int(slide) for page in pages for slide in values(page, "data-slide")]
    assert slides == sorted(slides)
    assert set(slides) == set(range(1, len(LESSONS[skill].points) + 1))
    assert [onward(page, "back") for page in pages] == [None, *(f"?step={step}" for step in range(1, len(pages)))]


def test_a_hand_is_shown_before_its_count(guest):
    asked, revealed = (guest.get(f"/learn/double-dora/slides/?step={step}").text for step in (1, 2))
    assert "How many dora" in asked
    assert not re.search(r"4 dora|\+2", asked)
    assert "4 dora" in revealed
    assert "+2" in revealed


def test_an_indicator_is_shown_before_its_dora(guest):
    asked, revealed = (values(guest.get(f"/learn/wraparound/slides/?step={step}"), "data-tile") for step in (1, 2))
    assert asked == ["9s"]
    assert "1s" in revealed


@pytest.mark.parametrize(("step", "slide"), [("", "1"), ("x", "1"), ("1.5", "1"), ("99", "3")])
def test_a_step_that_the_lesson_lacks_is_one_of_its_ends(guest, step, slide):
    assert values(guest.get(f"/learn/winds/slides/?step={step}"), "data-slide") == [slide]


def test_there_are_no_slides_without_a_lesson(guest):
    assert guest.get("/learn/mixed/slides/").status_code == 404
