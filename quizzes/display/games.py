"""A win from a learner's own game: the counting puzzle, and then what the game's server made of the hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.points import limit_of
from quizzes.mahjong.yaku import Score, score
from quizzes.models import GameWin
from quizzes.puzzles.questions.counting import CountPuzzle
from quizzes.puzzles.views import TABLE, lay_out
from quizzes.tutor.estimates import Estimates
from quizzes.words.records import reds_in_doubt
from quizzes.words.tiles import listed
from quizzes.words.yaku import LIMIT_NAMES, YAKU_NAMES

from .base import Explanation, Note
from .card import Card
from .counting import CountDisplay
from .scoring import worth_notes, yaku_line


def puzzle_of(win: GameWin, view: str) -> CountPuzzle:
    """At the real table it gains no tile that the game did not show, and stays the learner's own hand."""
    if view != TABLE:
        return win.puzzle
    return replace(win.puzzle, view=TABLE, layout=lay_out(win.puzzle.table, Random(win.pk), win.how.tile).stored())


def answered_card(win: GameWin, view: str = "") -> Card:
    """It depends on the hand and the answer alone, so it reads the same whenever it is opened."""
    mistakes = Estimates.load({}).suggest(win.puzzle, win.answer) if win.right is False else []
    puzzle = puzzle_of(win, view)
    card = Card(puzzle, answer=win.answer, mistakes=tuple(mistakes))
    card.display = WinDisplay(puzzle, win)
    return card


@dataclass(frozen=True)
class WinDisplay(CountDisplay):
    win: GameWin

    def explanation(self, mistake: str = "") -> Explanation:
        counting = super().explanation(mistake)
        return counting._replace(notes=[*counting.notes, *self._record_notes(), *self._worth_notes()])

    def link(self) -> str:
        return reverse("explain", query={**self.puzzle.table.query(), **(self.win.how.query() if self._score else {})})

    @property
    def doubt(self) -> str:
        return reds_in_doubt(self.puzzle.count) if self.win.reds_in_doubt else ""

    @cached_property
    def _score(self) -> Score | None:
        """Our scoring, where it comes to the server's. A game may have had yaku that we do not know."""
        try:
            ours = score(self.puzzle.table, self.win.how)
        except MahjongError:  # luck that this hand cannot have had
            return None
        if not ours or ours.yakuman != self.win.yakuman:
            return None
        agrees = self.win.yakuman_listed in (0, len(ours.yaku)) if ours.yakuman else ours.yaku_han == self.win.yaku_han
        return ours if agrees else None

    def _record_notes(self) -> Iterator[Note]:
        win, title = self.win, gettext("In the game")
        if win.yakuman:
            text = gettext("This was a true yakuman. It has a fixed value, so its dora add nothing.")
            number = win.yakuman_listed or (len(self._score.yaku) if self._score else 1)
            several = gettext("%(number)s yakuman in one hand") % {"number": number}
            yield Note("yakuman", several if number > 1 else str(LIMIT_NAMES["yakuman"]), text)
        elif win.recorded is None:
            yield Note("server", title, gettext("The record does not say what the game's server counted."))
        elif not win.disputed:
            text = ngettext(
                "The game's server counted %(number)s dora.", "The game's server counted %(number)s dora.", win.recorded
            )
            yield Note("server", title, text % {"number": win.recorded}, sum=self._han(win.recorded))

    def _han(self, dora: int) -> str:
        if not self.win.yaku_han:
            return ""
        han = self.win.yaku_han + dora
        values = {"yaku": self.win.yaku_han, "dora": dora, "han": han}
        names = LIMIT_NAMES | {"yakuman": gettext("Counted yakuman")}
        if limit := names.get(limit_of(han, self.puzzle.rules)):
            return gettext("%(yaku)s han of yaku + %(dora)s dora = %(han)s han: %(limit)s") % {**values, "limit": limit}
        return gettext("%(yaku)s han of yaku + %(dora)s dora = %(han)s han") % values

    def _worth_notes(self) -> Iterator[Note]:
        if ours := self._score:
            names = listed([str(YAKU_NAMES[yaku.name]) for yaku in ours.yaku])
            yield Note("yaku", gettext("The yaku"), names if ours.yakuman else yaku_line(ours))
            yield from worth_notes(self.puzzle.table, self.win.how)
