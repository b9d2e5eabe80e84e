"""Bringing a class list, correcting how it was read, and correcting a learner afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.classes import membership
from quizzes.classes.lists import Listed
from quizzes.models import Member
from quizzes.models.accounts import fold
from quizzes.rosters import MAX_BYTES, ClassList
from quizzes.rosters.layout import spell
from quizzes.rosters.names import CONTROL, excerpt
from quizzes.rosters.values import ListRow

from .classes import NameField

_SHOWN_COLUMNS = 12
_OFFERED_IDS = 20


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


class SchoolIdField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"\A[^\x00-\x1f]*\Z",
            max_length=254,
            required=False,
            strip=True,
            label=_("ID or e-mail"),
            help_text=_("As your school's system has it. Only this class's teachers and the learner see it."),
        )


class MemberForm(forms.Form):
    name = NameField(label=_("Name"))
    school_id = SchoolIdField()

    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data, initial={"name": member.name, "school_id": member.school_id})
        self.member = member

    def clean_school_id(self) -> str:
        """A post without the field leaves it as it is."""
        school_id: str = self.cleaned_data["school_id"] if "school_id" in self.data else self.member.school_id
        for other in membership.known_to(self.member.classroom) if school_id != self.member.school_id else ():
            if school_id and fold(other.school_id) == fold(school_id) and other != self.member:
                raise forms.ValidationError(_same_id(other.name))
        return school_id

    def save(self) -> None:
        membership.rename(self.member, self.cleaned_data["name"])
        Member.objects.filter(pk=self.member.pk).update(school_id=self.cleaned_data["school_id"])


@dataclass
class PreviewLine:
    """A row of the preview, as the teacher has it."""

    number: int
    row: ListRow
    name: str
    ticked: bool
    school_id: str = ""
    error: str = ""

    @property
    def listed(self) -> Listed:
        """What a row that was not taken for a learner said, such as "??", is nobody's name."""
        return Listed(self.name, self.school_id, uncorrected=self.row.name if self.row.ticked else "")


class Corrections:
    """The preview's choices. It is no `Form`, which would build two fields for each of a thousand rows.

    A post without the table's fields takes the list as it was read.
    """

    def __init__(self, found: ClassList, posted: Mapping[str, object] | None = None) -> None:
        self.found = found
        self.lines = [
            PreviewLine(number, row, _editable(row.name), row.ticked) for number, row in enumerate(found.rows)
        ]
        self.name_columns = found.choices["columns"].value.split("+")
        used = {spell((column,)): column for column in sorted({column for row in found.rows for column in row.cells})}
        offered = [letter for option in found.choices["columns"].options for letter in option.value.split("+")]
        shown = list(dict.fromkeys([*offered, *used]))[:_SHOWN_COLUMNS]
        self.columns = {letter: column for letter, column in used.items() if letter in shown}
        self.more_columns = len(used) - len(self.columns)
        self.family_first = used[self.name_columns[0]] > used[self.name_columns[-1]]
        self.columns_asked = "+".join(self.name_columns)
        self.all_columns = used
        self.id_column = str(posted.get("id-column", "")).upper() if posted else ""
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
        fresh = Corrections(found, {"id-column": self.id_column})
        for old, new in zip(self.lines, fresh.lines, strict=True):
            if old.name != _editable(old.row.name):
                new.name = old.name
            if old.ticked != old.row.ticked:
                new.ticked = old.ticked
        return fresh

    def id_columns(self) -> list[tuple[str, str, str]]:
        """The letter, heading and first cell of each column that may hold IDs, as most of its cells differ."""
        found = []
        for letter, column in self.all_columns.items():
            cells = [line.row.cells[column] for line in self.lines if line.ticked and column in line.row.cells]
            if (2 * len(set(cells)) > len(cells) > 0 and letter not in self.name_columns) or letter == self.id_column:
                found.append((letter, excerpt(self.found.headings.get(column, "")), excerpt("".join(cells[:1]))))
        return found[:_OFFERED_IDS]

    def check(self) -> list[PreviewLine]:
        """The ticked lines whose name and ID can be stored, tidied. Each other ticked line gets its `error`."""
        name_field = NameField(error_messages={"required": gettext("Type a name, or untick this row.")})
        id_field, id_column = SchoolIdField(), self.all_columns.get(self.id_column, -1)
        sound, owners = [], dict[str, PreviewLine]()
        for line in (line for line in self.lines if line.ticked):
            try:
                school_id = id_field.clean(line.row.cells.get(id_column, "").rstrip("-–—"))
                if school_id and (owner := owners.setdefault(fold(school_id), line)) is not line:
                    raise forms.ValidationError(_same_id(owner.name))
                sound.append(replace(line, name=name_field.clean(line.name), school_id=school_id))
            except forms.ValidationError as error:
                line.error = error.messages[0]
        return sound


def _same_id(name: str) -> str:
    return gettext("“%(name)s” has the same ID or e-mail. Each learner needs their own.") % {"name": name}


def _editable(name: str) -> str:
    return CONTROL.sub("", name)
