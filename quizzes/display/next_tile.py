"""How "Which tile is the dora?" is shown."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.dora import count
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile, tile, wraps
from quizzes.puzzles.questions.next_tile import NextTilePuzzle
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.tiles import tile_name

from .base import Display, Note, buttons
from .counting import explain_link
from .table import draw_indicators, felt, rules_line
from .tiles import faces, loop_from
from .working import points_at, wrap_note


class NextTileDisplay(Display[NextTilePuzzle]):
    @property
    def question(self) -> str:
        return gettext("Which tile is the dora?")

    @property
    def _table(self) -> Table:
        return Table(Hand((tile(self.puzzle.answer),)), (self.puzzle.indicator,), rules=self.puzzle.rules)

    def scene(self) -> SafeString:
        return felt(rules_line(self.puzzle.rules), draw_indicators(self._table))

    def revealed(self) -> SafeString:
        return felt(rules_line(self.puzzle.rules), draw_indicators(self._table, count(self._table)))

    def name(self, answer: str) -> str:
        return tile_name(tile(answer))

    def pad(self) -> SafeString:
        """A tile's key is its own number, so 7 never presses a 5."""
        choices = [tile(choice) for choice in self.puzzle.choices]
        ranks = [each.rank for each in choices]
        keys = ranks if len(set(ranks)) == len(ranks) else None
        return buttons(((str(each), faces()[each]) for each in choices), keys)

    def correction(self, answer: str) -> str:
        return gettext("Not the %(tile)s.") % {"tile": self.name(answer)}

    def solution(self) -> str:
        return gettext("It is the %(tile)s.") % {"tile": self.name(self.puzzle.answer)}

    def summary(self) -> str:
        return points_at(self.puzzle.indicator, self.puzzle.rules.players)

    def notes(self) -> list[Note]:
        indicator, players = self.puzzle.indicator, self.puzzle.rules.players
        if wraps(indicator, players):
            return [wrap_note(indicator, players)]
        rule = MISTAKE_WORDS["red-indicator-scores" if indicator.is_red else "indicator-as-dora"].rule
        return [Note("loop", gettext("The loop"), str(rule), loop_from(indicator, players))]

    def glimpse(self) -> tuple[Tile, ...]:
        return (self.puzzle.indicator,)

    def link(self) -> str:
        return explain_link(self._table.query())
