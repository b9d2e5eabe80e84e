"""A live round. All its state is one row, so that any server can carry it on and a poll is one query."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db import models

from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle

from .classes import Classroom


class Phase(models.TextChoices):
    GATHERING = "gathering"
    ASKING = "asking"
    REVEALED = "revealed"
    ENDED = "ended"


class LiveRound(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="live_rounds")
    key = models.CharField(max_length=32, unique=True, editable=False)  # a phone that has it may poll without a session
    source = models.JSONField()  # `Source.stored()`
    rules = models.TextField()  # `Rules.full_code`, as the class had them when it started
    view = models.CharField(max_length=10, blank=True)  # a `Puzzle.view`
    seconds = models.PositiveSmallIntegerField(default=0)  # for each question; 0 is no timer
    top_five = models.BooleanField(default=False)
    created = models.DateTimeField()

    phase = models.CharField(max_length=10, choices=Phase, default=Phase.GATHERING)
    stepped = models.DateTimeField()  # when the phase began
    hands = models.JSONField(default=list, blank=True)  # those asked so far; each has `shown` and `note`
    asked = models.PositiveSmallIntegerField(default=0)  # how many they are, for a poll that does not fetch them
    dealt = models.PositiveSmallIntegerField(default=0)  # how many of them came from the source
    present = models.JSONField(default=list, blank=True)  # the ids of the learners who have opened it
    answered = models.PositiveIntegerField(default=0)  # the last hand
    marked = models.CharField(max_length=40, blank=True)  # the wrong answer whose mistake is on the projector

    if TYPE_CHECKING:
        classroom_id: int

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["classroom"], condition=~models.Q(phase="ended"), name="one_running_round")
        ]

    def __str__(self) -> str:
        return f"live round {self.pk}"

    @property
    def ended(self) -> bool:
        return self.phase == Phase.ENDED

    @property
    def turn(self) -> str:
        """Where it is. A page that was drawn at another turn is out of date."""
        return f"{self.asked}-{self.phase}"

    @property
    def closes(self) -> datetime | None:
        """When the timer runs out, if one is running."""
        return self.stepped + timedelta(seconds=self.seconds) if self.seconds and self.phase == Phase.ASKING else None

    def puzzle(self, number: int) -> Puzzle:
        """Hands are numbered from 1."""
        return kinds.load(self.hands[number - 1]["shown"])

    def series(self, number: int) -> str:
        """Of the attempts at one hand. It starts with the class, as `Homework.series` does."""
        return f"{self.classroom_id}-live-{self.pk}-{number}"

    @property
    def all_series(self) -> list[str]:
        return [self.series(number) for number in range(1, self.asked + 1)]
