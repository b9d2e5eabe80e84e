"""Homework, and the sets of hands that teachers keep for it."""

from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models

from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle

from .accounts import User
from .classes import Classroom

MOST_PUZZLES = 100


class Homework(models.Model):
    """Either `number` puzzles from `skills`, or a copy of a set's `hands`. Only its title and due time ever change."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="homework")
    title = models.CharField(max_length=80, blank=True)
    number = models.PositiveSmallIntegerField()
    skills = models.JSONField(default=list, blank=True)
    rules = models.TextField()  # `Rules.full_code`, as the class had them when it was set
    hands = models.JSONField(default=list, blank=True)  # each has `shown` and `note`
    due = models.DateTimeField()
    key = models.CharField(max_length=64, unique=True, editable=False)  # lets the form that made it count once
    created = models.DateTimeField()

    if TYPE_CHECKING:
        classroom_id: int

    class Meta:
        verbose_name_plural = "homework"

    def __str__(self) -> str:
        return self.title or f"homework {self.pk}"

    @property
    def series(self) -> str:
        """Its attempts' series. It starts with the class, so an attempt says by itself whose teachers may see it."""
        return f"{self.classroom_id}-{self.pk}"


class HandSet(models.Model):
    """It is its owner's alone. Others see only the copy that homework takes of it."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="hand_sets")
    name = models.CharField(max_length=80)

    if TYPE_CHECKING:
        hands: models.Manager["SavedHand"]

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_set_a_name")]

    def __str__(self) -> str:
        return self.name


class SavedHand(models.Model):
    hand_set = models.ForeignKey(HandSet, models.CASCADE, related_name="hands")
    place = models.PositiveIntegerField()
    shown = models.JSONField()
    fingerprint = models.CharField(max_length=64)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["hand_set", "fingerprint"], name="in_a_set_once")]

    def __str__(self) -> str:
        return f"hand {self.pk}"

    @cached_property
    def puzzle(self) -> Puzzle:
        return kinds.load(self.shown)
