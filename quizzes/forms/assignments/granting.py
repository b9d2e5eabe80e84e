"""What a teacher decides for one learner: more time, an excuse, or a mark on paper."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.marks import Mark
from quizzes.forms.classes.classes import NameField, once_field
from quizzes.models import Member

from .setting import LONGEST_MINUTES, near, time_field


class GrantForm(forms.Form):
    """It has only the fields that can still make a difference."""

    due = time_field(label=_("A later due time"), required=False)
    extra_minutes = forms.IntegerField(
        label=_("Extra time in minutes"), required=False, min_value=0, max_value=LONGEST_MINUTES
    )
    excused = forms.BooleanField(label=_("Excused: it counts in no average"), required=False)

    def __init__(self, data: Any, mark: Mark, now: datetime) -> None:
        part, self.mark, self.now = mark.part, mark, now
        super().__init__(data, initial={"due": part.due, "extra_minutes": part.extra_minutes, "excused": part.excused})
        if mark.assignment.is_test:
            self.fields["due"].label = _("A later closing time")
        else:
            del self.fields["extra_minutes"]
        if not data and (mark.assignment.is_paper or (mark.assignment.is_test and mark.begun and not mark.held)):
            self.fields = {"excused": self.fields["excused"]}

    def clean_due(self) -> datetime | None:
        due, assignment = self.cleaned_data["due"], self.mark.assignment
        if "due" not in self.data or due == self.mark.part.due:
            return self.mark.part.due
        if due and not assignment.closed and due <= assignment.due:
            raise forms.ValidationError(gettext("That is not later than the class's time."))
        if due and assignment.is_test and due <= self.now:
            raise forms.ValidationError(gettext("That time has passed."))
        return near(due, self.now) if due else None

    def clean_extra_minutes(self) -> int:
        minutes = self.cleaned_data["extra_minutes"] if "extra_minutes" in self.data else self.mark.part.extra_minutes
        return minutes or 0

    def clean(self) -> None:
        due, longer = self.cleaned_data.get("due"), self.cleaned_data.get("extra_minutes", 0)
        closed = self.mark.assignment.closed and not self.mark.begun and not self.errors
        if closed and longer > self.mark.part.extra_minutes and not (due and due > self.now):
            self.add_error("due", gettext("The test has closed, so give a later closing time too."))


class PaperMarksForm(forms.Form):
    """A worksheet's marks: for each member, how many were right, or that they are excused."""

    title = NameField(label=_("Title (optional)"), required=False)
    once = once_field()

    def __init__(self, data: Any, members: Sequence[Member], number: int, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.members = members
        for member in members:
            self.fields[f"right-{member.pk}"] = forms.IntegerField(required=False, min_value=0, max_value=number)
            self.fields[f"excused-{member.pk}"] = forms.BooleanField(required=False)
            self.fields[f"excused-{member.pk}"].widget.attrs["aria-label"] = gettext("Excused")

    def rows(self) -> list[tuple[Member, forms.BoundField, forms.BoundField]]:
        return [(member, self[f"right-{member.pk}"], self[f"excused-{member.pk}"]) for member in self.members]

    def marks(self) -> dict[int, tuple[int | None, bool]]:
        """By learner id, for those who were on the form that was sent."""
        data = self.cleaned_data
        return {
            member.learner_id: (data[right.name], data[excused.name])
            for member, right, excused in self.rows()
            if right.name in self.data or excused.name in self.data
        }
