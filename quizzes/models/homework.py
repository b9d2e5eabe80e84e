"""Homework and tests, and the sets of hands that teachers keep for them."""

from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models

from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle

from .accounts import User
from .attempts import Learner, Mode
from .classes import Classroom

MOST_PUZZLES = 100
PASS_MARK = 70  # percent, unless the teacher gives another
TESTS = models.Q(kind=Mode.TEST)


class Homework(models.Model):
    """Homework or a test. Where it has `hands`, everybody gets those: a copy of a set, or a test's, dealt once."""

    KINDS = (Mode.HOMEWORK, Mode.TEST)

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="homework")
    title = models.CharField(max_length=80, blank=True)
    number = models.PositiveSmallIntegerField()
    skills = models.JSONField(default=list, blank=True)
    rules = models.TextField()  # `Rules.full_code`, as the class had them when it was set
    hands = models.JSONField(default=list, blank=True)  # each has `shown` and `note`
    due = models.DateTimeField()  # when a test closes
    key = models.CharField(max_length=64, unique=True, editable=False)  # lets the form that made it count once
    created = models.DateTimeField()

    kind = models.CharField(max_length=10, default=Mode.HOMEWORK.value)  # the mode of its attempts
    mistakes = models.JSONField(default=list, blank=True)
    weak_spots = models.BooleanField(default=False)
    view = models.CharField(max_length=10, blank=True, default="")  # a `Puzzle.view`
    note = models.TextField(blank=True, default="")
    lesson = models.CharField(max_length=20, blank=True, default="")  # the skill whose lesson to read first
    opens = models.DateTimeField(null=True, blank=True)
    for_all = models.BooleanField(default=True)  # or only for those `chosen`

    # Tests only.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    pass_mark = models.PositiveSmallIntegerField(null=True, blank=True)
    released = models.DateTimeField(null=True, blank=True)  # by the teacher, which closes it early
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    if TYPE_CHECKING:
        classroom_id: int
        chosen: models.Manager["ChosenLearner"]
        sittings: models.Manager["Sitting"]

    class Meta:
        verbose_name_plural = "homework"

    def __str__(self) -> str:
        return self.title or f"homework {self.pk}"

    @property
    def series(self) -> str:
        """Its attempts' series. It starts with the class, so an attempt says by itself whose teachers may see it."""
        return f"{self.classroom_id}-{self.pk}"

    @property
    def is_test(self) -> bool:
        return Mode(self.kind).policy.withholds

    @property
    def from_set(self) -> bool:
        return not (self.skills or self.mistakes or self.weak_spots)

    def has_opened(self, now: datetime) -> bool:
        return self.opens is None or self.opens <= now

    def has_closed(self, now: datetime) -> bool:
        """Only a test closes, and then its verdicts are out. Homework takes late answers."""
        return self.is_test and (self.released is not None or now > self.due)


class ChosenLearner(models.Model):
    """One of those for whom a piece of work is set, where it is not for all."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="chosen")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["homework", "learner"], name="chosen_once")]

    def __str__(self) -> str:
        return f"chosen learner {self.pk}"


class Sitting(models.Model):
    """When a learner started a test that has a time limit."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="sittings")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="+")
    started = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["homework", "learner"], name="sits_a_test_once")]

    def __str__(self) -> str:
        return f"sitting {self.pk}"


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
