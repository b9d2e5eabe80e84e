import re
from random import Random

import pytest
from django.urls import reverse
from django.utils.html import strip_tags
from playwright.sync_api import expect

from quizzes.course.lessons import LESSONS
from quizzes.course.reference import PAGES
from quizzes.course.slides import steps_of
from quizzes.display.kinds import display
from quizzes.mahjong.rules import read_rules
from quizzes.models import Attempt
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor import tutor

from .looking import answer, assert_sound, puzzle_on

KINDS = ["tiles", "dead-wall", "kan-timing", "needs-yaku", "limits"]
PATHS = ["/learn/", *(f"/learn/{skill}/" for skill in SKILLS), *map(reverse, PAGES)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_of_the_course_is_sound_and_opens_at_its_top(device, scheme):
    page = device(phone=scheme == "light", color_scheme=scheme)
    for path in PATHS:
        page.goto(path)
        assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
        assert_sound(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_lessons_question_is_answered_in_place_and_another_follows(device, scripts):
    page = device(java_script_enabled=scripts)
    page.goto("/learn/dead-wall/")
    answer(page)
    assert page.get_attribute("#feedback", "data-verdict") == "right"
    expect(page.locator("#next")).to_be_in_viewport()
    page.click("#next")
    expect(page.locator("#question")).to_be_in_viewport()
    assert page.inner_text("h1") == "The dead wall"


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_sound_and_can_be_answered_by_keyboard(laptop, kind):
    laptop.goto(f"/practice/?skill={kind}")
    assert_sound(laptop)
    puzzle = puzzle_on(laptop)
    laptop.locator("#pad button").first.focus()
    for _ in range(puzzle.choices.index(puzzle.answer)):
        laptop.keyboard.press("Tab")
    laptop.keyboard.press("Enter")
    assert laptop.get_attribute("#feedback", "data-verdict") == "right"
    assert_sound(laptop)


@pytest.mark.parametrize("rules", ["online-sanma", "jpml-a", "online.reds-121.han13-no-limit"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_fullest_question_of_each_kind_fits_a_phone(phone, monkeypatch, kind, rules):
    rng = Random(kind)
    puzzles = sorted((tutor.deal(kind, read_rules(rules), rng) for _ in range(200)), key=fullness)
    for puzzle in puzzles[-3:]:
        monkeypatch.setattr(tutor, "choose", lambda *_, puzzle=puzzle: tutor.ChosenPuzzle(puzzle))
        phone.goto(f"/practice/?skill={kind}&rules={rules}")
        box = phone.locator(".pad-more").bounding_box()
        assert box["y"] + box["height"] <= phone.viewport_size["height"]
        assert phone.locator("#puzzle .felt .tile:visible").first.bounding_box()["width"] >= 36


def fullness(puzzle):
    shown = display(puzzle)
    return 99 * shown.riichi + len(strip_tags(shown.scene()) + shown.question)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheet_prints_on_one_page(laptop, paper):
    laptop.goto("/learn/sheet/")
    assert len(re.findall(rb"/Type\s*/Page\b", laptop.pdf(format=paper))) == 1


@pytest.mark.parametrize("size", ["100%", "200%"])
def test_no_page_of_the_course_spills_from_the_narrowest_phone(device, size):
    page = device(viewport={"width": 320, "height": 568}, is_mobile=False)
    spilling = []
    for path in PATHS:
        page.goto(path)
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        if page.evaluate("document.documentElement.scrollWidth") > 320:
            spilling.append(path)
    assert spilling == []


def test_a_term_in_a_question_opens_and_closes_without_scripts_and_answers_nothing(device):
    page = device(java_script_enabled=False)
    page.goto("/practice/?skill=needs-yaku")
    term = page.locator(".given .term").first
    meaning = term.locator(".meaning")
    expect(meaning).to_be_hidden()
    term.click()
    expect(meaning).to_contain_text("A win on")
    expect(meaning.locator(".tile").first).to_be_visible()
    meaning.click()
    expect(meaning).to_be_hidden()
    expect(page.locator("#pad")).to_be_visible()


def test_a_tile_to_read_and_its_hint_have_no_corner_label(phone):
    phone.goto("/practice/?skill=tiles")
    labels = phone.locator("#puzzle .tile").evaluate_all(
        "tiles => tiles.map(tile => getComputedStyle(tile).getPropertyValue('--tile-corners').trim())"
    )
    assert len(labels) > 7
    assert set(labels) == {"transparent"}


def test_a_hand_shown_large_stays_in_full_screen(laptop, room, live_server):
    room.join("Ann Abel").play(1, "/practice/?skill=winds")
    cookies = room.teacher.cookies.items()
    laptop.context.add_cookies([{"name": name, "value": each.value, "url": live_server.url} for name, each in cookies])
    laptop.goto(f"/classes/{room.classroom.pk}/attempts/{Attempt.objects.get().pk}/large/")
    laptop.click("#full-screen")
    for label in ("Next", "Show the answer"):
        laptop.wait_for_timeout(450)
        laptop.keyboard.press("ArrowDown")
        expect(laptop.locator("#next")).to_have_text(label)
        assert laptop.evaluate("Boolean(document.fullscreenElement)")
    assert_sound(laptop)


def test_a_clicker_turns_the_slides_without_loading_a_page(laptop):
    laptop.goto("/learn/double-dora/slides/")
    laptop.evaluate("window.stayed = true")
    assert_sound(laptop)
    pairs = [(" ", "ArrowLeft"), ("PageDown", "PageUp"), ("ArrowDown", "ArrowUp"), ("Enter", "Backspace")]
    for onwards, back in pairs:
        for key, caption in (onwards, "4 dora"), (back, "How many"):
            laptop.keyboard.press(key)
            expect(laptop.locator("figcaption")).to_contain_text(caption)
            laptop.wait_for_timeout(450)
    laptop.keyboard.press("F5")
    laptop.wait_for_function("() => document.fullscreenElement")
    laptop.keyboard.press(".")
    expect(laptop.locator("figure")).to_be_hidden()
    laptop.keyboard.press("PageDown")
    expect(laptop.get_by_text("How many")).to_be_visible()
    assert laptop.evaluate("window.stayed")


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_every_slide_fits_the_projector_with_large_tiles(device, width, height):
    page = device(phone=False, viewport={"width": width, "height": height})
    faults = []
    for skill, lesson in LESSONS.items():
        for number, step in enumerate(steps_of(lesson), start=1):
            if not step.asks:
                page.goto(f"/learn/{skill}/slides/?step={number}")
                *size, tile = page.evaluate(
                    "root => [root.scrollWidth, root.scrollHeight, parseInt(root.style.getPropertyValue('--fit'))]",
                    page.evaluate_handle("document.documentElement"),
                )
                if size != [width, height] or tile < height / 18:
                    faults.append((skill, number, size, tile))
    assert faults == []
