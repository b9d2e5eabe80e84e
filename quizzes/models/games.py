"""The wins of games that learners brought. Nothing here names a player, a game or a file."""

from functools import cached_property

from django.db import models

from quizzes.mahjong.table import load_table
from quizzes.mahjong.tiles import tile
from quizzes.mahjong.yaku import Win
from quizzes.puzzles.questions.counting import CountPuzzle, puzzle_for
from quizzes.records import Round

from .attempts import Learner


class Game(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()  # among the learner's games: it stands in for a name
    fingerprint = models.CharField(max_length=64)  # a digest of the winning hands
    brought = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "fingerprint"], name="a_game_is_brought_once")]


class GameWin(models.Model):
    """One win, and the learner's one answer to it. The verdict is never stored: it follows from those two."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="wins", db_index=False)
    number = models.PositiveIntegerField()  # from 1, in the order played
    fingerprint = models.CharField(max_length=64, db_index=True)
    shown = models.JSONField()  # `Table.stored`

    round_wind = models.CharField(max_length=2)
    round_number = models.PositiveSmallIntegerField()
    honba = models.PositiveSmallIntegerField()
    seat = models.CharField(max_length=2)
    tsumo = models.BooleanField()
    winning_tile = models.CharField(max_length=2)

    # The server's figures, as in `RecordedWin`.
    recorded = models.PositiveIntegerField(null=True, blank=True)
    yaku_han = models.PositiveIntegerField(null=True, blank=True)
    yakuman = models.BooleanField()
    yakuman_listed = models.PositiveSmallIntegerField(default=0)
    luck = models.CharField(max_length=80, blank=True, default="")  # parted by spaces
    reds_in_doubt = models.BooleanField(default=False)

    answer = models.CharField(max_length=2, blank=True)  # once it is answered, empty is "Show me"
    answered = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="wins_in_order")]

    @cached_property
    def puzzle(self) -> CountPuzzle:
        return puzzle_for(load_table(self.shown))

    @property
    def round(self) -> Round:
        return Round(tile(self.round_wind), self.round_number, self.honba)

    @property
    def how(self) -> Win:
        luck = frozenset(self.luck.split())
        return Win(tile(self.winning_tile), self.tsumo, tile(self.seat), tile(self.round_wind), luck)

    @property
    def disputed(self) -> bool:
        """Whether the record's count differs from ours, or its rules from its tiles. Such a win is not graded."""
        return self.reds_in_doubt or self.recorded not in (None, self.puzzle.count.total)

    @property
    def right(self) -> bool | None:
        """None before the answer, and for a disputed win."""
        return self.answer == self.puzzle.answer if self.answered and not self.disputed else None
