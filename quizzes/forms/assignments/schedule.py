"""Setting the course, moving it, and copying a class for a new term."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.schedule import Stage
from quizzes.forms.classes.classes import NameField, once_field

from .setting import FURTHEST


class StartForm(forms.Form):
    start = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))

    def __init__(self, data: Any, stage: Stage, **initial: Any) -> None:
        super().__init__(data, initial={"start": stage.today} | initial)
        self.today = self.earliest = stage.today

    def clean_start(self) -> date:
        start: date = self.cleaned_data["start"]
        if start < self.earliest:
            raise forms.ValidationError(gettext("That day has passed."))
        if start > self.today + FURTHEST:
            raise forms.ValidationError(gettext("That is more than two years away."))
        return start


class MoveForm(StartForm):
    """It names the new day, not a distance, so sending it twice moves the course once. A pause posts it too."""

    week = forms.IntegerField(label=_("Move the course from"), widget=forms.Select)
    field_order = ["week"]

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data, stage, start=stage.remaining[0].starts if stage.remaining else None)
        self.earliest = date.min  # a week that is under way began in the past, so `schedule.move` judges this
        self.fields["start"].label = _("That week's new first day")
        named = [(week.number, gettext("Week %(week)s") % {"week": week.number}) for week in stage.remaining]
        self.fields["week"].widget.choices = named


class CopyForm(StartForm):
    name = NameField(label=_("Name of the class"))
    once = once_field()
    field_order = ["name"]
