"""Rules for the whole code base."""

import re
from pathlib import Path

import pytest
from django.core.management import call_command
from mahjong.hand_calculating.yaku_config import YakuConfig

from quizzes.display.kinds import DISPLAYS
from quizzes.puzzles.kinds import KINDS
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.words import errors, mistakes, skills, yaku

QUIZZES = Path(__file__).resolve().parents[1]


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", check=True, dry_run=True)


def test_every_code_has_its_words():
    assert set(mistakes.MISTAKE_WORDS) == set(MISTAKES)
    assert set(skills.SKILL_WORDS) == {*SKILLS, MIXED}
    assert set(DISPLAYS) == set(KINDS)
    source = "".join(path.read_text("utf-8") for path in (QUIZZES / "mahjong").glob("*.py"))
    assert set(re.findall(r'(?:Illegal|Malformed)\("([a-z-]+)"', source)) <= set(errors.MAHJONG_ERRORS)
    assert set(yaku.YAKU_NAMES) <= {each.name for each in vars(YakuConfig()).values()}


def test_no_page_takes_a_class_name_that_the_tiles_use():
    """Tiles are drawn on any page, so a page's own rule for that name would restyle them."""
    sheets = {path.name: path.read_text() for path in (Path(__file__).parents[2] / "static/css").glob("*.css")}
    drawn = "".join(path.read_text() for path in (Path(__file__).parents[1] / "display").glob("*.py"))
    used = set(re.findall(r"\.([a-z][\w-]*)", "".join(map(sheets.pop, ["tiles.css", "card.css"]))))
    used &= set(re.findall(r'class="([a-z][\w-]*)', drawn))
    del sheets["site.css"]
    own = {name for sheet in sheets.values() for name in re.findall(r"^\.([\w-]+) \{", sheet, re.MULTILINE)}
    assert "step" in used
    assert used & own == set()
