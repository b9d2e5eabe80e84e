"""Setting homework and tests, and keeping hands for them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.forms.classes.classes import NameField, once_field
from quizzes.models import Classroom, HandSet, Homework, Member
from quizzes.models.homework import MOST_PUZZLES, PASS_MARK
from quizzes.puzzles.skills import SKILLS
from quizzes.words.skills import SKILL_WORDS

from .sources import SourceForm, view_field

_FURTHEST = timedelta(days=2 * 366)
_LONGEST_MINUTES = 600


class NoteField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": 3})
        super().__init__(label=_("Note (optional)"), required=False, max_length=1000, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _time_field(**kwargs: Any) -> forms.DateTimeField:
    return forms.DateTimeField(
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={"invalid": _("Give a date and a time, such as 2030-04-21 18:00.")},
        **kwargs,
    )


class TermsForm(forms.Form):
    """All of a piece of work but its puzzles. Times are read in the active time zone, which must be the class's.

    `piece` is the work that is being changed, or an unsaved one that gives only the class and the kind.
    """

    title = NameField(label=_("Title (optional)"), required=False)
    note = NoteField(help_text=_("Learners read it before they start."))
    lesson = forms.ChoiceField(
        label=_("Lesson to read first"),
        required=False,
        choices=lambda: [("", _("No lesson")), *((skill, SKILL_WORDS[skill].name) for skill in SKILLS)],
    )
    opens = _time_field(label=_("Opens (optional)"), required=False, help_text=_("Empty means at once."))
    due = _time_field(label=_("Due"))
    minutes = forms.IntegerField(
        label=_("Time limit in minutes (optional)"), required=False, min_value=1, max_value=_LONGEST_MINUTES
    )
    pass_mark = forms.IntegerField(label=_("Pass mark (%)"), required=False, min_value=0, max_value=100)
    learners = forms.TypedMultipleChoiceField(
        label=_("Only for these learners"),
        help_text=_("With nobody ticked it is for the whole class, and for those who join later."),
        required=False,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
    )
    once = once_field()

    def __init__(self, *args: Any, piece: Homework, members: Iterable[Member], now: datetime, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.piece, self.now = piece, now
        self.learner_ids = {member.pk: member.learner_id for member in members}
        fields: dict[str, Any] = self.fields
        fields["learners"].choices = [(member.pk, member.label) for member in members]
        zone = piece.classroom.time_zone
        fields["due"].help_text = gettext("In the class's time zone, %(zone)s.") % {"zone": zone}
        if not piece.is_test:
            del fields["minutes"], fields["pass_mark"]
            return
        fields["due"].label, fields["pass_mark"].initial = _("Closes"), PASS_MARK
        if piece.pk and piece.has_closed(now):  # its answers are out, so it cannot open again
            for name in ("opens", "due", "minutes"):
                del fields[name]

    def _near(self, moment: datetime) -> datetime:
        if not self.now - _FURTHEST < moment < self.now + _FURTHEST:
            raise forms.ValidationError(gettext("That is more than two years away."))
        return moment.astimezone(UTC)  # a typed offset can be larger than PostgreSQL takes

    def clean_opens(self) -> datetime | None:
        opens: datetime | None = self.cleaned_data["opens"]
        return opens and self._near(opens)

    def clean_due(self) -> datetime:
        due = self._near(self.cleaned_data["due"])
        if due <= self.now and (self.piece.is_test or not self.piece.pk):  # a slip must not close a test for good
            raise forms.ValidationError(gettext("That time has passed."))
        return due

    def clean_pass_mark(self) -> int:
        mark: int | None = self.cleaned_data["pass_mark"]
        return PASS_MARK if mark is None else mark

    def clean_learners(self) -> list[int]:
        """Members are ticked, and their learners are chosen."""
        return [self.learner_ids[member] for member in self.cleaned_data["learners"]]

    def clean(self) -> None:
        super().clean()
        opens, due = self.cleaned_data.get("opens", self.piece.opens), self.cleaned_data.get("due")
        if opens and due and opens >= due:
            self.add_error("due", gettext("That is not after the opening time."))

    def terms(self) -> dict[str, Any]:
        names = ("title", "note", "lesson", "opens", "due", "minutes", "pass_mark")
        return {name: self.cleaned_data[name] for name in names if name in self.fields}

    def keep_only(self, *names: str) -> None:
        self.fields = {name: field for name, field in self.fields.items() if name in names}


class HomeworkForm(TermsForm, SourceForm):
    number = forms.IntegerField(
        label=_("Number of puzzles"), required=False, initial=10, min_value=1, max_value=MOST_PUZZLES
    )
    view = view_field()

    def __init__(self, *args: Any, piece: Homework, **kwargs: Any) -> None:
        self.offers_weak_spots = not piece.is_test
        super().__init__(*args, piece=piece, classroom=piece.classroom, **kwargs)

    def clean(self) -> None:
        super().clean()
        source = self.cleaned_data.get("source")
        if source and not source.hands and "number" not in self.errors:
            if not self.cleaned_data["number"]:
                self.add_error("number", gettext("Say how many puzzles to set."))
            elif self.cleaned_data["number"] < len(source.skills) + len(source.mistakes):
                self.add_error("number", gettext("Set at least one puzzle for each skill."))


class PlanForm(forms.Form):
    start = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    once = once_field()

    def __init__(self, *args: Any, classroom: Classroom, now: datetime) -> None:
        super().__init__(*args)
        self.today = self.fields["start"].initial = timezone.localdate(now, classroom.zone)

    def clean_start(self) -> date:
        start: date = self.cleaned_data["start"]
        if start < self.today:
            raise forms.ValidationError(gettext("That day has passed."))
        if start > self.today + _FURTHEST:
            raise forms.ValidationError(gettext("That is more than two years away."))
        return start


class SetForm(forms.Form):
    """A set's name and all its notes, so that no button on its page loses what was typed. Only what is sent counts."""

    name = NameField(label=_("Name"))

    def __init__(self, data: Any, hand_set: HandSet) -> None:
        super().__init__(data, initial={"name": hand_set.name})
        self.hands = {f"note-{hand.pk}": hand for hand in hand_set.hands.all()}
        self.fields |= {name: NoteField(initial=hand.note) for name, hand in self.hands.items()}
        if self.is_bound:
            self.data = {name: self[name].initial for name in self.fields} | data.dict()

    def notes(self) -> dict[int, str]:
        return {hand.pk: self.cleaned_data[name] for name, hand in self.hands.items() if name in self.changed_data}


class SaveHandForm(forms.Form):
    note = NoteField(help_text=_("Learners read it once they have answered."))
    new_set = NameField(label=_("Name of a new set"), required=False)

    def __init__(self, *args: Any, sets: Iterable[HandSet], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = {str(hand_set.pk): hand_set.name for hand_set in sets}
        if self.names:
            self.fields["hand_set"] = forms.ChoiceField(label=_("Set"), choices=self.names.items(), required=False)
            self.fields["new_set"].label = _("Or the name of a new set")
        self.order_fields(["hand_set", "new_set", "note"])

    def clean(self) -> None:
        data = self.cleaned_data
        data["set_name"] = data.get("new_set") or self.names.get(data.get("hand_set", ""))
        if not data["set_name"] and not self.errors:
            self.add_error("new_set", gettext("Give the set a name."))
