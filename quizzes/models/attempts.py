"""Learners and their answers. Attempts are the record; all else about progress is derived from them."""

from functools import cached_property
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.tally import Tally

from .accounts import User


class Learner(models.Model):
    """A user or a guest who has answered or saved something."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="learner")
    guest = models.CharField(max_length=64, unique=True, null=True, blank=True)  # a digest of the guest's cookie

    rules = models.CharField(max_length=200, blank=True)  # `Rules.code`; empty until the learner saves a choice
    class_rules = models.CharField(max_length=200, blank=True)  # a copy, from the class that they joined last
    time_zone = models.CharField(max_length=64, blank=True)
    corners = models.BooleanField(default=True)
    last_skill = models.CharField(max_length=20, blank=True)  # the `skill` of the last practice link answered
    created = models.DateTimeField(default=timezone.now)

    # Derived: written with each attempt, and again by `manage.py rebuild`. Neither grows with the history.
    last_answered = models.DateTimeField(null=True, blank=True)
    stored_estimates = models.JSONField(default=dict, blank=True)
    stored_tally = models.JSONField(default=dict, blank=True)

    if TYPE_CHECKING:
        user_id: int | None
        attempts: models.Manager["Attempt"]

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user=None, guest__isnull=False) | models.Q(user__isnull=False, guest=None),
                name="learner_is_user_or_guest",
            )
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else f"guest {self.pk}"

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates.load(self.stored_estimates)

    @cached_property
    def tally(self) -> Tally:
        return Tally.load(self.stored_tally)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


class Mode(models.TextChoices):
    """Where a puzzle was asked."""

    PATH = "path"  # plain /practice/, where the tutor chooses
    MIXED = "mixed"
    DRILL = "drill"
    RETRY = "retry"
    LESSON = "lesson"
    SPRINT = "sprint"
    HOMEWORK = "homework"


UNNAMED_MODES = (Mode.PATH, Mode.MIXED)  # only these count towards mastery: elsewhere the skill's name is a hint
ROUND_MODES = (Mode.PATH, Mode.MIXED, Mode.DRILL)


class Attempt(models.Model):
    """One answer to one puzzle. Only `right` and `mistakes`, which are derived, are ever rewritten."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="attempts", db_index=False)
    key = models.CharField(max_length=64, unique=True)  # lets a puzzle count once
    mode = models.CharField(max_length=10, choices=Mode)
    series = models.CharField(max_length=40, blank=True)  # which sprint or homework, within the mode
    skill = models.CharField(max_length=20)
    shown = models.JSONField()
    answer = models.CharField(max_length=40, blank=True)  # empty for "Show me"
    at = models.DateTimeField()
    day = models.DateField()  # in the learner's time zone at the time
    milliseconds = models.PositiveIntegerField()  # from showing to answering

    right = models.BooleanField()
    mistakes = models.JSONField(default=list, blank=True)  # those that the feedback suggested, likeliest first

    if TYPE_CHECKING:
        learner_id: int

    class Meta:
        indexes = [
            models.Index(fields=["learner", "id"], name="attempts_in_order"),
            models.Index(fields=["series", "learner"], condition=~models.Q(series=""), name="attempts_of_a_series"),
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @cached_property
    def puzzle(self) -> Puzzle:
        return kinds.load(self.shown)
