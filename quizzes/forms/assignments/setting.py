"""Setting homework and tests."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.copying import on_clocks_of
from quizzes.classes.classes import Denied, taught_by
from quizzes.forms.classes.classes import NameField, once_field
from quizzes.models import Assignment, Classroom, Member, User
from quizzes.models.assignments import MOST_PUZZLES, PASS_MARK
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.words.rules import rules_name
from quizzes.words.skills import SKILL_WORDS

from .sources import SourceForm, view_field

FURTHEST = timedelta(days=2 * 366)
LONGEST_MINUTES = 600
_TERMS = ("title", "note", "lesson", "opens", "due", "minutes", "pass_mark")


class NoteField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": 3})
        super().__init__(label=_("Note (optional)"), required=False, max_length=1000, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


def key_of(form: forms.Form) -> str:
    """For a valid form with `once`. It is the same if the form is sent twice, and another if anything was changed."""
    return hashlib.sha256(repr(form.cleaned_data).encode()).hexdigest()[:32] if form.cleaned_data["once"] else ""


def near(moment: datetime, now: datetime) -> datetime:
    if not now - FURTHEST < moment < now + FURTHEST:
        raise forms.ValidationError(gettext("That is more than two years away."))
    return moment.astimezone(UTC)  # a typed offset can be larger than PostgreSQL takes


def time_field(**kwargs: Any) -> forms.DateTimeField:
    return forms.DateTimeField(
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={"invalid": _("Give a date and a time, such as 2030-04-21 18:00.")},
        **kwargs,
    )


class TermsForm(forms.Form):
    """All of an assignment but its puzzles. Times are read in the active time zone, which must be the class's.

    `assignment` is the one that is being changed, or an unsaved one that gives only the class and the kind.
    """

    title = NameField(label=_("Title (optional)"), required=False)
    note = NoteField(help_text=_("Learners read it before they start."))
    lesson = forms.ChoiceField(
        label=_("Lesson to read first"),
        required=False,
        choices=lambda: [("", _("No lesson")), *((skill, SKILL_WORDS[skill].name) for skill in SKILLS)],
    )
    opens = time_field(label=_("Opens (optional)"), required=False, help_text=_("Empty means at once."))
    due = time_field(label=_("Due"))
    minutes = forms.IntegerField(
        label=_("Time limit in minutes (optional)"), required=False, min_value=1, max_value=LONGEST_MINUTES
    )
    pass_mark = forms.IntegerField(label=_("Pass mark (%)"), required=False, min_value=0, max_value=100)
    learners = forms.TypedMultipleChoiceField(
        label=_("Only for these learners"),
        help_text=_("With nobody ticked it is for the whole class, and for those who join later."),
        required=False,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
    )
    whole_class = forms.BooleanField(label=_("Set it for the whole class instead"), required=False)
    once = once_field()

    def __init__(
        self, *args: Any, assignment: Assignment, members: Iterable[Member], now: datetime, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.assignment, self.now = assignment, now
        self.learner_ids = {member.pk: member.learner_id for member in members}
        fields: dict[str, Any] = self.fields
        fields["learners"].choices = [(member.pk, member.label) for member in members]
        for name in _TERMS:
            fields[name].show_hidden_initial = bool(assignment.pk)
        if assignment.for_all:
            del fields["whole_class"]
        else:
            fields["learners"].help_text = ""
        zone = assignment.classroom.time_zone
        fields["due"].help_text = gettext("In the class's time zone, %(zone)s.") % {"zone": zone}
        if not assignment.is_test:
            del fields["minutes"], fields["pass_mark"]
            return
        fields["due"].label, fields["pass_mark"].initial = _("Closes"), PASS_MARK
        if assignment.closed:  # its answers are out, so it cannot open again
            for name in ("opens", "due", "minutes"):
                del fields[name]

    def clean_opens(self) -> datetime | None:
        opens: datetime | None = self.cleaned_data["opens"]
        return opens and near(opens, self.now)

    def clean_due(self) -> datetime:
        due = near(self.cleaned_data["due"], self.now)
        new = not self.assignment.pk or (self.assignment.is_test and due != self.assignment.due)
        if new and due <= self.now:  # a slip must not close a test for good
            raise forms.ValidationError(gettext("That time has passed."))
        return due

    def clean_pass_mark(self) -> int | None:
        """The course's starting test has none, and need not be given one."""
        mark: int | None = self.cleaned_data["pass_mark"]
        had_none = self.initial.get("pass_mark", PASS_MARK) is None
        return PASS_MARK if mark is None and not had_none else mark

    def clean_learners(self) -> list[int]:
        """Members are ticked, and their learners are chosen."""
        return [self.learner_ids[member] for member in self.cleaned_data["learners"]]

    def clean(self) -> None:
        super().clean()
        opens, due = self.cleaned_data.get("opens", self.assignment.opens), self.cleaned_data.get("due")
        if opens and due and opens >= due:
            self.add_error("due", gettext("That is not after the opening time."))
        if self.assignment.closed and "due" in self.data:  # it has closed since the form was drawn
            self.add_error(None, str(Denied("test-closed")))
        unticked = self.initial.get("learners") and self.cleaned_data.get("learners") == []
        if unticked and not self.is_for_all():
            self.add_error("learners", gettext("Tick somebody, or set it for the whole class."))

    def is_for_all(self) -> bool:
        """Work for chosen learners goes to the whole class only when asked, and never because they have all left."""
        if self.assignment.for_all:
            return not self.cleaned_data["learners"]
        return bool(self.cleaned_data["whole_class"])

    def terms(self) -> dict[str, Any]:
        """Without those that were left as the page drew them, so that an older tab undoes nothing."""
        edited = (
            field for field in self if field.html_initial_name not in self.data or field.name in self.changed_data
        )
        return {field.name: self.cleaned_data[field.name] for field in edited if field.name in _TERMS}


class AssignmentForm(TermsForm, SourceForm):
    number = forms.IntegerField(
        label=_("Number of puzzles"), required=False, initial=10, min_value=1, max_value=MOST_PUZZLES
    )
    view = view_field()

    def __init__(self, *args: Any, assignment: Assignment, **kwargs: Any) -> None:
        self.offers_weak_spots = not assignment.is_test
        super().__init__(*args, assignment=assignment, classroom=assignment.classroom, **kwargs)

    def suggestion(self) -> dict[str, list[str]]:
        return super().suggestion() if self.offers_weak_spots else {"skills": [MIXED]}  # a test covers everything

    def clean(self) -> None:
        super().clean()
        source = self.cleaned_data.get("source")
        if source and not source.hands and "number" not in self.errors:
            if not self.cleaned_data["number"]:
                self.add_error("number", gettext("Say how many puzzles to set."))
            elif self.cleaned_data["number"] < len(source.skills) + len(source.mistakes):
                self.add_error("number", gettext("Set at least one puzzle for each skill."))


class NewAssignmentForm(AssignmentForm):
    classes = forms.ModelMultipleChoiceField(
        Classroom.objects.none(),
        label=_("Also set it for"),
        help_text=_("Times are read in each class's own zone. A test has the same hands, under this class's rules."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, teacher=teacher, **kwargs)
        field: Any = self.fields["classes"]
        field.queryset = taught_by(teacher).filter(archived=False).exclude(pk=self.classroom.pk).order_by("name")
        field.label_from_instance = self._class_label

    def _class_label(self, other: Classroom) -> str:
        """With its rules and its zone, where they differ from this class's."""
        rules = [rules_name(other.rule_set)] if other.rule_set != self.classroom.rule_set else []
        zone = [other.time_zone] if other.time_zone != self.classroom.time_zone else []
        return " · ".join([other.name, *rules, *zone])

    def clean_classes(self) -> list[Classroom]:
        others, due = list(self.cleaned_data["classes"]), self.cleaned_data.get("due")
        if others and self.cleaned_data.get("learners"):
            raise forms.ValidationError(gettext("Work for chosen learners cannot be set for other classes too."))
        for other in others:
            if due and on_clocks_of(other, due) <= self.now:
                raise forms.ValidationError(gettext("That time has passed in “%(name)s”.") % {"name": other.name})
        return others
