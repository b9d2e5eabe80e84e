"""Where a live round has got to. It is one row, so that any server can carry the round on and a poll is one query."""

from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.urls import reverse

from .assignments import AssignedHand, Assignment
from .classes import Classroom

USUAL_LENGTH = 10


class Phase(models.TextChoices):
    GATHERING = "gathering"
    ASKING = "asking"
    REVEALED = "revealed"
    ENDED = "ended"


class LiveRound(models.Model):
    """Its assignment has the hands asked so far, who has arrived, and their answers."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="live_round")
    key = models.CharField(max_length=32, unique=True, editable=False)  # a phone that has it may poll without a session
    join_code = models.CharField(max_length=12, unique=True, null=True, blank=True)  # lets visitors in
    set_hands = models.JSONField(default=list, blank=True)  # a copy of the set that it deals from, as `Source.hands`
    seconds = models.PositiveSmallIntegerField(default=0)  # for each question; 0 is no timer
    top_five = models.BooleanField(default=False)  # whether it ends on a podium

    phase = models.CharField(max_length=10, choices=Phase, default=Phase.GATHERING)
    stepped = models.DateTimeField()  # when the phase began
    length = models.PositiveSmallIntegerField(default=USUAL_LENGTH)  # how many hands it is to have
    asked = models.PositiveSmallIntegerField(default=0)  # the number of the last hand
    dealt = models.PositiveSmallIntegerField(default=0)  # how many hands came from the source
    extra = models.BooleanField(default=False)  # the last hand is "another like this", and not from the source
    answered = models.PositiveIntegerField(default=0)  # the last hand
    marked = models.CharField(max_length=40, blank=True)  # the wrong answer whose mistake is on the projector
    on_podium = models.BooleanField(default=False)  # once ended, the projector shows the podium and then the mistake
    changes = models.PositiveIntegerField(default=0)  # counts those of the host's that `asked` and `phase` do not show

    def get_absolute_url(self) -> str:
        """Of the projector's page."""
        class_id = self.assignment.classroom_id
        return reverse("live-projector", args=[class_id, self.pk]) if class_id else reverse("quiz", args=[self.pk])

    @property
    def classroom(self) -> Classroom | None:
        """A quick quiz has none."""
        return self.assignment.classroom

    @property
    def ended(self) -> bool:
        return self.phase == Phase.ENDED

    @property
    def turn(self) -> str:
        """Where it is. A page that was drawn at another turn is out of date."""
        return f"{self.asked}-{self.phase}" + (f"-{self.changes}" if self.changes else "")

    @property
    def closes(self) -> datetime | None:
        """When the timer runs out, if one is running."""
        return self.stepped + timedelta(seconds=self.seconds) if self.seconds and self.phase == Phase.ASKING else None

    @cached_property
    def present(self) -> int:
        return self.assignment.participations.filter(removed=None).count()

    def last_hand(self) -> AssignedHand:
        return self.assignment.hands.get(number=self.asked)
