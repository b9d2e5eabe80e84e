"""Bringing a class list, and correcting how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.classes.lists import Listed
from quizzes.rosters import MAX_BYTES, ClassList
from quizzes.rosters.layout import spell
from quizzes.rosters.names import CONTROL
from quizzes.rosters.values import Row

from .classes import NameField

_SHOWN_COLUMNS = 12


class ListForm(forms.Form):
    names = forms.CharField(
        label=_("Paste the names"),
        help_text=_("One name a line, or cells copied from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("xlsx, CSV, TSV or text, with up to 1,000 names."),
        required=False,
        allow_empty_file=True,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("file") and self.cleaned_data.get("names", "").strip():
            raise forms.ValidationError(gettext("Paste names or choose a file, but not both."))

    def content(self) -> tuple[bytes, bool]:
        """The list, and whether it was pasted. One byte past the limit is enough for the reader to refuse a file."""
        if file := self.cleaned_data["file"]:
            return file.read(MAX_BYTES + 1), False
        return self.cleaned_data["names"].encode(errors="replace"), True


@dataclass
class Line:
    """A row of the preview, as the teacher has it."""

    number: int
    row: Row
    name: str
    ticked: bool
    error: str = ""

    @property
    def listed(self) -> Listed:
        """What a row that was not taken for a learner said, such as "??", is nobody's name."""
        return Listed(self.name, uncorrected=self.row.name if self.row.ticked else "")


class Corrections:
    """The preview's ticks and names. It is no `Form`, which would build two fields for each of a thousand rows.

    A post without the table's fields takes the list as it was read.
    """

    def __init__(self, found: ClassList, posted: Mapping[str, object] | None = None) -> None:
        self.found = found
        self.lines = [Line(number, row, _editable(row.name), row.ticked) for number, row in enumerate(found.rows)]
        self.name_columns = found.choices["columns"].value.split("+")
        used = {spell((column,)): column for column in sorted({column for row in found.rows for column in row.cells})}
        offered = [letter for option in found.choices["columns"].options for letter in option.value.split("+")]
        shown = list(dict.fromkeys([*offered, *used]))[:_SHOWN_COLUMNS]
        self.columns = {letter: column for letter, column in used.items() if letter in shown}
        self.more_columns = len(used) - len(self.columns)
        self.family_first = used[self.name_columns[0]] > used[self.name_columns[-1]]
        self.columns_asked = "+".join(self.name_columns)
        if posted and "name-0" in posted:
            self._take(posted)

    def _take(self, posted: Mapping[str, object]) -> None:
        for line in self.lines:
            line.ticked = f"row-{line.number}" in posted
            line.name = str(posted.get(f"name-{line.number}", line.name))
        ticked = [letter for letter in self.columns if f"column-{letter}" in posted]
        family_first = "family-first" in posted
        if ticked and (set(ticked), family_first and len(ticked) > 1) != (set(self.name_columns), self.family_first):
            self.columns_asked = "+".join(ticked[1:] + ticked[:1] if family_first else ticked)

    def carried_to(self, found: ClassList) -> "Corrections":
        """The same rows read from other columns, with whatever the teacher changed by hand."""
        fresh = Corrections(found)
        for old, new in zip(self.lines, fresh.lines, strict=True):
            if old.name != _editable(old.row.name):
                new.name = old.name
            if old.ticked != old.row.ticked:
                new.ticked = old.ticked
        return fresh

    def check(self) -> list[Line]:
        """The ticked lines with a name that can be stored, tidied. Each other ticked line gets its `error`."""
        field, sound = NameField(error_messages={"required": gettext("Type a name, or untick this row.")}), []
        for line in self.lines:
            if line.ticked:
                try:
                    sound.append(replace(line, name=field.clean(line.name)))
                except forms.ValidationError as error:
                    line.error = error.messages[0]
        return sound


def _editable(name: str) -> str:
    return CONTROL.sub("", name)
