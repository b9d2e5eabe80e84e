"""Learners and their answers. Attempts are the record; all else about progress is derived from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.tutor.estimates import TUTOR_VERSION, Estimates
from quizzes.tutor.stats import Stats

from .accounts import User


class Learner(models.Model):
    """A user or a guest who has answered or saved something."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="learner")
    guest = models.CharField(max_length=64, unique=True, null=True, blank=True)  # a digest of the guest's cookie

    rules = models.CharField(max_length=200, blank=True)  # `Rules.code`; empty until the learner saves a choice
    time_zone = models.CharField(max_length=64, blank=True)
    follows_browser = models.BooleanField(default=True)  # whether each answer brings `time_zone` up to date
    corners = models.BooleanField(default=True)
    view = models.CharField(max_length=10, blank=True, default="")  # a `Puzzle.view`
    last_skill = models.CharField(max_length=20, blank=True)  # the `skill` of the last practice link answered
    created = models.DateTimeField(default=timezone.now)
    last_visit = models.DateTimeField(default=timezone.now)  # kept for guests only, and up to a day behind

    # Derived: written with each attempt, and again by `manage.py rebuild`. Neither grows with the history.
    last_answered = models.DateTimeField(null=True, blank=True)
    revision = models.PositiveIntegerField(default=0)  # rises with every change, so that a report can tell of none
    last_order = models.BigIntegerField(default=0)  # the greatest `Attempt.replay_order`
    stored_estimates = models.JSONField(default=dict, blank=True)
    stored_stats = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user=None, guest__isnull=False) | models.Q(user__isnull=False, guest=None),
                name="learner_is_user_or_guest",
            )
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else f"guest {self.pk}"

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        for derived in ("estimates", "stats", "class_rules"):
            vars(self).pop(derived, None)

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates.load(self.stored_estimates)

    @cached_property
    def stats(self) -> Stats:
        return Stats.load(self.stored_stats)

    @cached_property
    def class_rules(self) -> str:
        """The `Rules.code` of the running class that they joined last, or ""."""
        if not (self.pk and self.user_id):
            return ""
        running = self.memberships.filter(classroom__archived=False).order_by("pk")
        return running.values_list("classroom__rules", flat=True).last() or ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


@dataclass(frozen=True, kw_only=True)
class ModePolicy:
    """All that the rest of the site knows of a mode. Each default is the cautious one."""

    names_skill: bool = True  # the name is a hint, so such answers alone master nothing
    on_path: bool = False  # asked in the order of the course, after its skill was introduced
    in_round: bool = False  # counts towards the round of ten
    private: bool = True  # of teachers, only those of the attempt's `classroom` see the puzzle and the answer
    withholds: bool = False  # its verdict reaches the learner only after `practice.release`
    hints: bool = False
    proves: bool = False  # "I know this": a few right answers pass a skill
    finishes: bool = False  # part of the final check


class Mode(models.TextChoices):
    """Where a puzzle was asked."""

    PATH = "path", ModePolicy(names_skill=False, on_path=True, in_round=True, private=False, hints=True)
    MIXED = "mixed", ModePolicy(names_skill=False, in_round=True, private=False, hints=True)
    DRILL = "drill", ModePolicy(in_round=True, private=False, hints=True)
    RETRY = "retry", ModePolicy(private=False, hints=True)
    LESSON = "lesson", ModePolicy(private=False)
    SPRINT = "sprint", ModePolicy(private=False)
    HOMEWORK = "homework", ModePolicy(hints=True)
    PROOF = "proof", ModePolicy(on_path=True, private=False, proves=True)
    CHECK = "check", ModePolicy(names_skill=False, private=False, finishes=True)
    TEST = "test", ModePolicy(names_skill=False, withholds=True)
    LIVE = "live", ModePolicy(withholds=True)
    DAILY = "daily", ModePolicy(names_skill=False, private=False)
    REVIEW = "review", ModePolicy(names_skill=False, private=False, hints=True)

    policy: ModePolicy

    def __new__(cls, value: str, policy: ModePolicy | None = None) -> "Mode":
        mode = str.__new__(cls, value)
        mode._value_, mode.policy = value, policy or ModePolicy()
        return mode


def policy_of(mode: str) -> ModePolicy:
    """A mode that is never stored, or that a later release added, has the cautious policy."""
    return next((known.policy for known in Mode if known == mode), None) or ModePolicy()


ROUND_MODES = tuple(mode for mode in Mode if mode.policy.in_round)


class StoredPuzzle(models.Model):
    shown = models.JSONField()  # as `kinds.store` writes it

    class Meta:
        abstract = True

    @cached_property
    def puzzle(self) -> Puzzle:
        return kinds.load(self.shown)


class Attempt(StoredPuzzle):
    """One answer to one puzzle."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="attempts", db_index=False)
    key = models.CharField(max_length=64, unique=True)  # lets a puzzle count once
    mode = models.CharField(max_length=10, choices=Mode)
    skill = models.CharField(max_length=20)
    answer = models.CharField(max_length=40, blank=True)  # empty for "Show me"
    at = models.DateTimeField()
    day = models.DateField()  # in the learner's time zone at the time
    milliseconds = models.PositiveIntegerField()  # from showing to answering
    hinted = models.BooleanField(default=False)
    tutor_version = models.PositiveIntegerField(default=TUTOR_VERSION)  # a rebuild weighs the answer as that one did
    withheld = models.BooleanField(default=False)  # graded, but in nothing that the learner can see
    # Progress takes a learner's answers in by this, and then by id. A withheld answer gets its turn when released.
    replay_order = models.BigIntegerField(default=0)

    # Class work. An answer outlives its assignment and its class.
    classroom = models.ForeignKey("Classroom", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False)
    assignment = models.ForeignKey(
        "Assignment", models.SET_NULL, null=True, blank=True, related_name="attempts", db_index=False
    )
    # Its number in the assignment or run, from 1. A second answer, which a merge set aside, has none.
    question = models.PositiveSmallIntegerField(null=True, blank=True)
    late = models.BooleanField(default=False)

    run = models.CharField(max_length=32, blank=True, default="")  # its sprint, final check or daily five
    sprint = models.CharField(max_length=10, blank=True, default="")  # which kind of sprint

    right = models.BooleanField()
    mistakes = models.JSONField(default=list, blank=True)  # those that the feedback suggested, likeliest first

    repeated = False  # not stored: its puzzle has just been answered again, and this first answer stands

    class Meta:
        indexes = [
            models.Index(fields=["learner", "id"], name="attempts_in_order"),
            models.Index(fields=["learner", "at"], name="attempts_by_time"),
            models.Index(fields=["classroom"], condition=models.Q(classroom__isnull=False), name="attempts_of_a_class"),
            models.Index(  # holds all that a mark needs, so a gradebook reads no rows
                fields=["assignment", "learner", "question", "right", "late"],
                condition=models.Q(assignment__isnull=False),
                name="attempts_for_marks",
            ),
            models.Index(fields=["learner"], condition=models.Q(withheld=True), name="attempts_withheld"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "question", "learner"],
                condition=models.Q(assignment__isnull=False),
                name="one_answer_a_question",
            )
        ]

    @property
    def teachers_note(self) -> str:
        """On the hand that it answers. A note gives the answer away, so it waits for the verdict."""
        hand = Attempt.objects.filter(pk=self.pk, withheld=False, assignment__hands__number=models.F("question"))
        return hand.values_list("assignment__hands__note", flat=True).first() or ""

    @property
    def policy(self) -> ModePolicy:
        return policy_of(self.mode)
