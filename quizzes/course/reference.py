"""The pages beside the lessons: what they are called, the printed sheet, and the largest hands."""

from dataclasses import replace
from random import Random

from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.table import read_table
from quizzes.puzzles.questions.counting import CountPuzzle, puzzle_for
from quizzes.words.mistakes import MISTAKE_WORDS

from .figures import counted, ladder, loops, timing_table, wall_plan
from .lesson import Point

PAGES = {  # by route name
    "sheet": (_("Dora on one page"), _("A sheet to print and hand out.")),
    "table-tour": (_("At a real table"), _("A short tour of how the tiles lie at a club.")),
    "glossary": (_("Glossary"), _("The words, in English, Chinese and Japanese.")),
    "rule-sets": (_("Rule sets compared"), _("Who plays with which dora.")),
    "most-dora": (_("The most dora in one hand"), _("Three hands that you will never be dealt.")),
}

SHEET = {
    "loops": loops(),
    "rules": (
        _("Each dora that you hold is one han: hidden, called, in a kan or the winning tile."),
        MISTAKE_WORDS["red-missed"].rule,
        _("Each completed kan turns one more indicator, for everyone."),
        MISTAKE_WORDS["ura-missed"].rule,
        MISTAKE_WORDS["double-once"].rule,
        _("Dora are not a yaku, and a true yakuman adds none."),
    ),
    "example": counted("234m11p678p067789s", "9p", ura="4s", riichi="1"),
    "wall": wall_plan(4),
    "timing": timing_table,
    "ladder": ladder("online"),
    "three": [MISTAKE_WORDS[mistake].rule for mistake in ("sanma-1m", "north-once", "north-in-hand")],
}

_LARGEST = (
    {"hand": "234s88p [1111m] [1111z] [5555z]", "indicators": "9m44z77z", "ura": "9m44z9m7z", "rules": "ema-2025"},
    {"hand": "406m05p [0555s] [1111z] [7777z]", "indicators": "44s44z6z", "ura": "44s44z6z"},
    {
        "hand": "22p340p067s [9999m] [6666z]",
        "indicators": "11m55z3z",
        "ura": "11m55z3z",
        "aside": "4444z",
        "rules": "online-sanma",
    },
)
_PLAIN, _RED, _THREE = (counted(**query, riichi="1") for query in _LARGEST)
MOST_DORA = (
    Point(
        _("Without red fives"),
        _("Riichi and four kans on the table give ten indicators. At best, each points at all four copies of a tile."),
        _PLAIN,
    ),
    Point(_("With three red fives"), _("Hold every red five as well."), _RED),
    Point(_("With three players"), _("There is one red five fewer, but all four Norths can be set aside."), _THREE),
)


def largest_hand(rng: Random) -> CountPuzzle:
    """One of those hands to count, with its suits swapped and its indicators shuffled."""
    swap = str.maketrans("ps", "sp")
    query = rng.choice(_LARGEST)
    table = read_table(query | {part: query[part].translate(swap) for part in ("hand", "indicators", "ura")})
    turned = rng.sample(table.indicators + table.ura, 2 * len(table.ura))
    return puzzle_for(replace(table, indicators=tuple(turned[::2]), ura=tuple(turned[1::2]), riichi=True))
