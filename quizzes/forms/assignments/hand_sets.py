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
