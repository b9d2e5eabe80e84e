"""The pictures in lessons. Each is a function of no arguments, so that it is drawn in the reader's language."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.display import tiles
from quizzes.display.base import Display
from quizzes.display.dead_wall import draw_plan
from quizzes.display.kinds import display
from quizzes.display.limits import draw_ladder
from quizzes.display.reading import captioned, chart, without_corners
from quizzes.display.table import felt
from quizzes.display.terms import draw_groups
from quizzes.display.working import points_at
from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.rules import RULE_SETS, read_rules
from quizzes.mahjong.table import read_table
from quizzes.mahjong.tiles import LOOPS, tile
from quizzes.mahjong.wall import Ending, Kan, kan_indicator_counts
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.puzzles.questions.kan_timing import KanTimingPuzzle
from quizzes.puzzles.questions.limits import LimitsPuzzle
from quizzes.puzzles.questions.needs_yaku import NeedsYakuPuzzle
from quizzes.puzzles.questions.won import WonPuzzle

Figure = Callable[[], SafeString]
PLAYERS = 4


@dataclass(frozen=True)
class Worked:
    """A puzzle as it looks once answered. `headline` says what leads its caption."""

    puzzle: Puzzle
    headline: Callable[[Display[Any]], str] = lambda shown: ""

    def __call__(self) -> SafeString:
        shown = display(self.puzzle)
        return _figure(shown.revealed(), shown.summary(), self.headline(shown))

    def asked(self) -> SafeString:
        shown = display(self.puzzle)
        return _figure(shown.scene(), shown.question)


@dataclass(frozen=True)
class LoopSteps:
    """Each indicator's loop, with the step to its dora picked out."""

    codes: str

    def __call__(self) -> SafeString:
        indicators = read_tiles(self.codes)
        caption = " ".join(points_at(indicator, PLAYERS) for indicator in indicators)
        return _figure(_loops(*map(tiles.loop_from, indicators)), caption)

    def asked(self) -> SafeString:
        return _figure(some(self.codes)(), gettext("Which tile is the dora?"))


def counted(hand: str, indicators: str, **more: str) -> Worked:
    """The arguments are those of `/explain/`."""
    return Worked(puzzle_for(read_table({"hand": hand, "indicators": indicators} | more)))


def can_it_win(hand: str, indicators: str, minimum: int = 1, **more: str) -> Worked:
    won = WonPuzzle.read_shown({"hand": hand, "indicators": indicators} | more)
    return Worked(NeedsYakuPuzzle(**won, minimum=minimum, skill="needs-yaku"), lambda shown: shown.solution())


def limit(hand: str, indicators: str, **more: str) -> Worked:
    puzzle = LimitsPuzzle(**WonPuzzle.read_shown({"hand": hand, "indicators": indicators} | more), skill="limits")
    return Worked(puzzle, lambda shown: "" if puzzle.asks_for_han else shown.name(puzzle.answer))


def timing(kan: Kan, ending: Ending, rules: str = "online") -> Worked:
    quad = read_tiles("8888s")
    puzzle = KanTimingPuzzle(
        kan=kan,
        ending=ending,
        quad=quad,
        win=quad[-1] if ending == "robbed" else tile("3p"),
        indicator=tile("6m"),
        rules=read_rules(rules),
        skill="kan-timing",
    )
    return Worked(puzzle, lambda shown: shown.solution())


def loops(*which: int) -> Figure:
    """These of the five loops, by their place in `LOOPS`, or all of them."""
    chosen = [LOOPS[PLAYERS][index] for index in which] or LOOPS[PLAYERS]
    return lambda: _loops(*map(tiles.loop, chosen))


def some(codes: str) -> Figure:
    return lambda: _loops(tiles.row(read_tiles(codes)))


def bare(*groups: str) -> Figure:
    """Rows of tiles without their corner labels, each tile over its name."""
    return lambda: without_corners(_loops(*(chart(read_tiles(codes)) for codes in groups)))


def named(*pictures: tuple[str, Promise]) -> Figure:
    """Groups of tiles, written as in the glossary, each over a word or two."""
    return lambda: _loops(*(captioned([(draw_groups(codes), str(words))]) for codes, words in pictures))


def wall_plan(players: int, *, across: bool = False) -> Figure:
    return lambda: felt(draw_plan(players, across))


def ladder(rules: str) -> Figure:
    return partial(draw_ladder, RULE_SETS[rules])


def timing_table() -> SafeString:
    """Each way to win straight after a kan, under rules that turn late and at once."""
    cases: list[tuple[str, Kan, Ending]] = [
        (gettext("Closed kan, then a win on the replacement tile"), "closed", "replacement"),
        (gettext("Open or added kan, then a win on the replacement tile"), "open", "replacement"),
        (gettext("Open or added kan, then ron on the discard"), "open", "discard"),
        (gettext("Added kan, robbed"), "added", "robbed"),
    ]
    rules = RULE_SETS["online"], RULE_SETS["m-league"]
    rows = [(name, [kan_indicator_counts(kan, ending, each) for each in rules]) for name, kan, ending in cases]
    return render_to_string("course/timing.html", {"rows": rows})


def _loops(*drawn: str) -> SafeString:
    return felt(format_html('<div class="loops">{}</div>', tiles.join(drawn)))


def _figure(picture: str, caption: str, headline: str = "") -> SafeString:
    return render_to_string("course/figure.html", {"picture": picture, "caption": caption, "headline": headline})
