"""The tour of a real table: one thing to notice at each stop, on a hand that has little else."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from quizzes.display.counting import CountDisplay
from quizzes.display.real_table import draw_hand_and_wall
from quizzes.display.table import felt
from quizzes.display.working import points_at
from quizzes.mahjong.table import read_table
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.puzzles.views import TABLE, Call, Layout


class Stop(NamedTuple):
    topic: str  # what course.css picks out in the picture
    title: Promise
    text: Promise
    query: dict[str, str]  # the table, as /explain/ takes it
    calls: tuple[Call, ...] = ()
    announced: int | None = None

    @property
    def display(self) -> CountDisplay:
        table = read_table(self.query)
        layout = Layout(tuple(range(len(table.hand.concealed))), self.calls, self.announced)
        return CountDisplay(replace(puzzle_for(table), view=TABLE, layout=layout.stored()))

    def picture(self) -> SafeString:
        """The table without the name of its rules."""
        puzzle = self.display.puzzle
        return felt(draw_hand_and_wall(puzzle.table, Layout.load(puzzle.layout), None, None))

    def working(self) -> list[str]:
        puzzle = self.display.puzzle
        return [points_at(pointer.indicator, puzzle.rules.players) for pointer in puzzle.count.pointers]


STOPS = (
    Stop(
        "wall",
        _("Find the indicator"),
        _(
            "It lies face up in a short row of stacks, the dead wall. The dora is the tile after it. "
            "Your hand is one row, with the tile that you won on a little apart."
        ),
        {"hand": "234678m456p23499s", "indicators": "3p"},
    ),
    Stop(
        "meld",
        _("A sideways tile was called"),
        _("A group that you finished with another player's tile lies apart. Its dora count like any others."),
        {"hand": "234m456p23488s (777p)", "indicators": "6p"},
        (Call("left"),),
    ),
    Stop(
        "kan",
        _("Two face down: a closed kan"),
        _("These are four tiles alike, and all four count. At most tables, each kan turns one more indicator."),
        {"hand": "234m456p23488s [7777p]", "indicators": "1z6p"},
        (Call(),),
    ),
    Stop(
        "riichi",
        _("A stick means riichi"),
        _(
            "If you win in riichi, the tile under each indicator is an indicator too: the ura. "
            "Turn it over. With no stick, it does not count."
        ),
        {"hand": "234678m456p23488s", "indicators": "3p", "ura": "7s", "riichi": "1"},
    ),
    Stop(
        "theirs",
        _("Check the winner's count"),
        _("Another player's hand is upside down to you. They say how many dora they hold, and they may be wrong."),
        {"hand": "123678m456p23488s", "indicators": "9m"},
        announced=0,
    ),
)
