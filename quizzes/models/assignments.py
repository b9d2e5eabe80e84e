"""Class work of every kind, each learner's part in it, and the sets of hands that teachers keep for it."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse

from .accounts import User
from .attempts import Learner, StoredPuzzle
from .classes import Classroom
from .weeks import Week

MOST_PUZZLES = 100
NICKNAME_LENGTH = 24
PASS_MARK = 70  # percent, unless the teacher gives another


class Assignment(models.Model):
    """Homework, a test, a live round, or a worksheet whose marks were typed in."""

    class Kind(models.TextChoices):
        """Each but paper is also the `Mode` of its attempts."""

        HOMEWORK = "homework"
        TEST = "test"
        LIVE = "live"
        PAPER = "paper"

    # A quick quiz is a live round that has a host in place of a class. Only the code of live rounds meets one, and it
    # reads `LiveRound.classroom`, whose type allows for None.
    classroom: "models.ForeignKey[Classroom, Classroom]" = models.ForeignKey(  # type: ignore[assignment]
        Classroom, models.CASCADE, null=True, blank=True, related_name="assignments"
    )
    host = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="quizzes")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.HOMEWORK.value)
    key = models.CharField(max_length=64, unique=True, editable=False)  # lets the form that made it count once
    created = models.DateTimeField()
    title = models.CharField(max_length=80, blank=True)
    note = models.TextField(blank=True, default="")
    lesson = models.CharField(max_length=20, blank=True, default="")  # the skill whose lesson to read first
    for_all = models.BooleanField(default=True)  # or only for those whose participation is `chosen`
    week = models.ForeignKey(Week, models.SET_NULL, null=True, blank=True, related_name="assignments")  # of the course

    number = models.PositiveSmallIntegerField()  # of puzzles; a live round's is 0 until it ends
    skills = models.JSONField(default=list, blank=True)
    mistakes = models.JSONField(default=list, blank=True)
    weak_spots = models.BooleanField(default=False)
    rules = models.TextField()  # `Rules.full_code`, as the class had them when it was set
    view = models.CharField(max_length=10, blank=True, default="")  # a `Puzzle.view`

    opens = models.DateTimeField(null=True, blank=True)
    due = models.DateTimeField()  # when a test is to close; when a live round or a worksheet was done
    closed = models.DateTimeField(null=True, blank=True)  # when a test or a live round did close; a test's is for good

    # Tests only.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    pass_mark = models.PositiveSmallIntegerField(null=True, blank=True)
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["classroom"], condition=models.Q(kind="live", closed=None), name="one_running_round"
            ),
            models.CheckConstraint(
                condition=models.Q(classroom__isnull=False, host=None)
                | models.Q(classroom=None, host__isnull=False, kind="live"),
                name="has_a_class_or_a_host",
            ),
        ]

    def get_absolute_url(self) -> str:
        """Of the teacher's report."""
        if self.is_live:
            return reverse("live-report", args=[self.classroom_id, self.live_round.pk])
        return reverse("assignment", args=[self.classroom_id, self.pk])

    @property
    def is_test(self) -> bool:
        return self.kind == "test"

    @property
    def is_live(self) -> bool:
        return self.kind == "live"

    @property
    def is_paper(self) -> bool:
        return self.kind == "paper"

    @property
    def from_set(self) -> bool:
        return not (self.skills or self.mistakes or self.weak_spots)

    def has_opened(self, now: datetime) -> bool:
        return self.opens is None or self.opens <= now or self.closed is not None

    def due_for(self, part: "Participation") -> datetime:
        """A learner's own time, if they were given one. Otherwise any extra time moves the class's."""
        return part.due or self.due + timedelta(minutes=part.extra_minutes)


class AssignedHand(StoredPuzzle):
    """One of the hands that everybody gets. Homework on skills has none, since each learner is dealt their own."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    note = models.TextField(blank=True)
    hands_up = models.JSONField(default=dict, blank=True)  # a live round's show of hands: how many gave each answer

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["assignment", "number"], name="one_hand_a_number")]


class Participation(models.Model):
    """A learner's part in an assignment, apart from their answers. It outlasts leaving the class.

    Most learners have no row for most assignments, which means the same as a row of defaults.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="participations", db_index=False)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="participations")
    chosen = models.BooleanField(default=False)  # where it is not for all
    started = models.DateTimeField(null=True, blank=True)  # a timed test's clock, or arriving in a live round
    timed_out = models.BooleanField(default=False)  # they have been told that their time in a test is up

    # Live rounds only.
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True, default="")  # a visitor's; a member has none
    removed = models.DateTimeField(null=True, blank=True)  # by the host

    # What a teacher has granted or typed in.
    excused = models.BooleanField(default=False)
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(null=True, blank=True)
    reopened = models.BooleanField(default=False)  # the test has closed, but is open to them until their `due`
    right_on_paper = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "learner"], name="takes_part_once")]


class HandSet(models.Model):
    """It is its owner's alone. Others see only the copy that an assignment takes of it."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="hand_sets")
    name = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_set_a_name")]

    def __str__(self) -> str:
        return self.name


class SavedHand(StoredPuzzle):
    hand_set = models.ForeignKey(HandSet, models.CASCADE, related_name="hands")
    place = models.PositiveIntegerField()
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["place"]
