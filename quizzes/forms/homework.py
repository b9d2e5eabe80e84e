"""Setting homework, and saving a hand for it."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.models import HandSet
from quizzes.models.homework import MOST_PUZZLES
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.words.skills import SKILL_WORDS

from .classes import NameField, once_field

_FURTHEST = timedelta(days=2 * 366)


class DueForm(forms.Form):
    """The due time is read in the time zone that is active, which must be the class's."""

    title = NameField(label=_("Title (optional)"), required=False)
    due = forms.DateTimeField(
        label=_("Due"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={"invalid": _("Give a date and a time, such as 2030-04-21 18:00.")},
    )

    def __init__(self, *args: Any, now: datetime, zone: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.now = now
        self.fields["due"].help_text = gettext("In the class's time zone, %(zone)s.") % {"zone": zone}

    def clean_due(self) -> datetime:
        due: datetime = self.cleaned_data["due"]
        if not self.now - _FURTHEST < due < self.now + _FURTHEST:
            raise forms.ValidationError(gettext("That is more than two years away."))
        return due.astimezone(UTC)  # a typed offset can be larger than PostgreSQL takes


class HomeworkForm(DueForm):
    skills = forms.MultipleChoiceField(
        label=_("Skills"),
        required=False,
        choices=lambda: [(skill, SKILL_WORDS[skill].name) for skill in (*SKILLS, MIXED)],
        widget=forms.CheckboxSelectMultiple,
    )
    number = forms.IntegerField(
        label=_("Number of puzzles"), required=False, initial=10, min_value=1, max_value=MOST_PUZZLES
    )
    once = once_field()

    def __init__(self, *args: Any, sets: Iterable[HandSet], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sets = {str(each.pk): each for each in sets}
        self.fields["hand_set"] = forms.ChoiceField(
            label=_("Or one of your sets"),
            help_text=_("Every learner gets all its hands, in the same order."),
            required=False,
            choices=[("", gettext("No set")), *((pk, each.name) for pk, each in self.sets.items())],
        )

    def clean_due(self) -> datetime:
        if (due := super().clean_due()) <= self.now:
            raise forms.ValidationError(gettext("That time has passed."))
        return due

    def clean(self) -> None:
        data = self.cleaned_data
        data["hand_set"] = self.sets.get(data.get("hand_set", ""))
        data["skills"] = list(dict.fromkeys(data.get("skills", ())))
        if bool(data["skills"]) == bool(data["hand_set"]):
            raise forms.ValidationError(gettext("Choose either some skills or a set."))
        if data["skills"] and "number" not in self.errors and (data["number"] or 0) < len(data["skills"]):
            self.add_error("number", gettext("Set at least one puzzle for each skill."))


class NoteForm(forms.Form):
    note = forms.CharField(
        label=_("Note (optional)"),
        help_text=_("Learners read it once they have answered."),
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 3}),
    )


class SaveHandForm(NoteForm):
    new_set = NameField(label=_("Name of a new set"), required=False)

    def __init__(self, *args: Any, sets: Iterable[HandSet], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = {str(each.pk): each.name for each in sets}
        if self.names:
            self.fields["hand_set"] = forms.ChoiceField(label=_("Set"), choices=self.names.items(), required=False)
            self.fields["new_set"].label = _("Or the name of a new set")
        self.order_fields(["hand_set", "new_set", "note"])

    def clean(self) -> None:
        data = self.cleaned_data
        data["set_name"] = data.get("new_set") or self.names.get(data.get("hand_set", ""))
        if not data["set_name"] and not self.errors:
            self.add_error("new_set", gettext("Give the set a name."))
