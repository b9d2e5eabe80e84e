"""The weeks of a class's course."""

from datetime import date, timedelta

from django.db import models

from .classes import Classroom


class Week(models.Model):
    """Seven days in the class's time zone. Days between two weeks are a pause."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="weeks", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    starts = models.DateField()
    skills = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["classroom", "number"], name="one_course_a_class")]

    @property
    def ends(self) -> date:
        return self.starts + timedelta(days=6)

    @property
    def week_later(self) -> date:
        """Where a pause would move its start."""
        return self.starts + timedelta(days=7)
