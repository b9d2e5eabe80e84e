"""Keeping hands in sets."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.forms.classes.classes import NameField
from quizzes.models import HandSet

from .setting import NoteField


class SetForm(forms.Form):
    """A set's name and all its notes, so that no button on its page loses what was typed.

    Each field is sent with what it held when the page was drawn. Only what was edited there is saved, and never
    unseen over what another tab has saved since.
    """

    name = NameField(label=_("Name"), show_hidden_initial=True)

    def __init__(self, data: Any, hand_set: HandSet) -> None:
        super().__init__(data, initial={"name": hand_set.name})
        self.hands = {f"note-{hand.pk}": hand for hand in hand_set.hands.all()}
        for name, hand in self.hands.items():
            self.fields[name] = NoteField(initial=hand.note, show_hidden_initial=True)
        self.overtaken: list[str] = []
        if self.is_bound:
            self.data = {key: value for field in self for key, value in self._edit(field, data).items()}

    def _edit(self, field: forms.BoundField, data: Any) -> dict[str, str]:
        """The field's data as if the page had been drawn just now."""
        stored = field.initial
        typed, drawn = (field.field.to_python(data.get(key, stored)) for key in (field.name, field.html_initial_name))
        if len({stored, typed, drawn}) == 3:
            self.overtaken.append(field.name)
        return {field.name: stored if typed == drawn else typed, field.html_initial_name: stored}

    def clean(self) -> None:
        words = gettext("Meanwhile this was changed to “%(text)s”. Save again to replace that with yours.")
        for name in self.overtaken:
            self.add_error(name, words % {"text": self[name].initial})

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
