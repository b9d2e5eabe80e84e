"""How "Which tile is the dora?" is shown."""

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.dora import count
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile, tile
from quizzes.puzzles.questions.next_tile import NextTilePuzzle
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.tiles import tile_name

from .base import Display, Explanation, Note, buttons
from .explaining import loop_hint
from .table import draw_indicators, felt, rules_line
from .tiles import faces
from .working import loop_note, points_at


class NextTileDisplay(Display[NextTilePuzzle]):
    @property
    def question(self) -> str:
        return gettext("Which tile is the dora?")

    @property
    def _table(self) -> Table:
        return Table(Hand((tile(self.puzzle.answer),)), (self.puzzle.indicator,), rules=self.puzzle.rules)

    def scene(self) -> SafeString:
        return felt(rules_line(self.puzzle.rules), draw_indicators(self._table))

    def revealed(self, answer: str = "", mistake: str = "") -> SafeString:
        return felt(rules_line(self.puzzle.rules), draw_indicators(self._table, count(self._table)))

    def name(self, answer: str) -> str:
        return tile_name(tile(answer))

    def pad(self) -> SafeString:
        """A tile's key is its own number, so 7 never presses a 5."""
        choices = [tile(choice) for choice in self.puzzle.choices]
        ranks = [face.rank for face in choices]
        keys = ranks if len(set(ranks)) == len(ranks) else None
        return buttons(((str(face), faces()[face]) for face in choices), keys)

    def correction(self, answer: str) -> str:
        names = {"right": self.name(self.puzzle.answer), "given": self.name(answer)}
        return gettext("It is the %(right)s, not the %(given)s.") % names

    def solution(self) -> str:
        return gettext("It is the %(tile)s.") % {"tile": self.name(self.puzzle.answer)}

    def summary(self) -> str:
        return points_at(self.puzzle.indicator, self.puzzle.rules.players)

    def recap(self) -> str:
        return ""

    def notes(self) -> list[Note]:
        indicator, players = self.puzzle.indicator, self.puzzle.rules.players
        note = loop_note(indicator, players)
        return [note._replace(text=str(MISTAKE_WORDS["red-indicator-scores"].rule)) if indicator.is_red else note]

    def explanation(self, mistake: str = "") -> Explanation:
        return Explanation(self.summary() if mistake else "", self.notes(), [])

    def hint(self) -> Note:
        return loop_hint(self.puzzle.indicator, self.puzzle.rules.players)

    def glimpse(self) -> tuple[Tile, ...]:
        return (self.puzzle.indicator,)

    def link(self) -> str:
        return reverse("explain", query=self._table.query())
