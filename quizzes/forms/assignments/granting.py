"""What a teacher decides for one learner: more time, an excuse, or a mark on paper."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.marks import Mark
from quizzes.forms.classes.classes import NameField, once_field
from quizzes.models import Assignment, Member, Participation

from .setting import LONGEST_MINUTES, near, time_field


class GrantForm(forms.Form):
    """Only what was edited is saved, so an older tab undoes nothing."""

    due = time_field(label=_("A later due time"), required=False, show_hidden_initial=True)
    extra_minutes = forms.IntegerField(
        label=_("Extra time in minutes"),
        required=False,
        min_value=0,
        max_value=LONGEST_MINUTES,
        show_hidden_initial=True,
    )
    excused = forms.BooleanField(label=_("Excused: it counts in no average"), required=False, show_hidden_initial=True)

    def __init__(self, data: Any, mark: Mark, now: datetime) -> None:
        part, self.assignment, self.now = mark.part, mark.assignment, now
        initial = {"due": part.due, "extra_minutes": part.extra_minutes or None, "excused": part.excused}
        super().__init__(data, initial=initial)
        if self.assignment.is_test:
            self.fields["due"].label = _("A later closing time")
        else:
            del self.fields["extra_minutes"]
        sat = self.assignment.is_test and mark.begun and not mark.held  # an older tab's times are refused, not dropped
        if self.assignment.is_paper or self.assignment.is_live or (sat and not data):
            self.fields = {"excused": self.fields["excused"]}

    def clean_due(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["due"]
        if due and "due" in self.changed_data:
            if not self.assignment.closed and due <= self.assignment.due:
                raise forms.ValidationError(gettext("That is not later than the class's time."))
            if self.assignment.is_test and due <= self.now:
                raise forms.ValidationError(gettext("That time has passed."))
        return due and near(due, self.now)

    def clean_extra_minutes(self) -> int:
        minutes, due = self.cleaned_data["extra_minutes"] or 0, self.cleaned_data.get("due")
        if minutes and "extra_minutes" in self.changed_data and self.assignment.closed and not (due and due > self.now):
            raise forms.ValidationError(gettext("The test has closed, so give a later closing time too."))
        return minutes

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class PaperMarksForm(forms.Form):
    """For each member, how many were right, or that they are excused. Only the boxes that were edited are saved."""

    title = NameField(label=_("Title (optional)"), required=False, show_hidden_initial=True)
    once = once_field()

    def __init__(self, data: Any, paper: Assignment, members: Sequence[Member]) -> None:
        super().__init__(data, initial={"title": paper.title})
        self.paper, self.members = paper, members
        parts = {part.learner_id: part for part in Participation.objects.filter(assignment=paper.pk)}
        options: dict[str, Any] = {"required": False, "show_hidden_initial": True}
        tick = forms.CheckboxInput({"aria-label": gettext("Excused")})
        for member in members:
            part, right, excused = parts.get(member.learner_id), f"right-{member.pk}", f"excused-{member.pk}"
            self.fields[right] = forms.IntegerField(min_value=0, max_value=paper.number, **options)
            self.fields[excused] = forms.BooleanField(widget=tick, **options)
            self.initial.update({right: part and part.right_on_paper, excused: bool(part and part.excused)})

    def new_title(self) -> str | None:
        """None leaves it as it is. A set's sheet has no topics to go by, so it always keeps one."""
        title: str = self.cleaned_data["title"]
        return title if "title" in self.changed_data and (title or not self.paper.from_set) else None

    def rows(self) -> list[tuple[Member, forms.BoundField, forms.BoundField]]:
        return [(member, self[f"right-{member.pk}"], self[f"excused-{member.pk}"]) for member in self.members]

    def edited(self, column: str) -> dict[int, Any]:
        """Of "right" or "excused", by learner id."""
        names = {member.learner_id: f"{column}-{member.pk}" for member in self.members}
        return {learner: self.cleaned_data[name] for learner, name in names.items() if name in self.changed_data}
