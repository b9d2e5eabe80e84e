"""The upload of game records. Each file is judged by itself, so the form only gathers them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.records import Record, RecordError, read_pasted, read_record
from quizzes.records.errors import MOST_BYTES
from quizzes.words.records import explain_refusal

MOST_FILES = 50


class Upload(NamedTuple):
    """A file or the pasted text. A file's name often holds the game's id, so it is shown once and never kept."""

    name: str
    read: Callable[[], Record]
    pasted: bool = False


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class BringForm(forms.Form):
    # Plain fields: a FileField would refuse the whole upload for one empty file, and a CharField for one NUL.
    records = forms.Field(label=_("Record files"), required=False, widget=_SeveralFiles)
    text = forms.Field(
        label=_("Or paste a record, or links with #json="),
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if len(self.cleaned_data["records"] or ()) > MOST_FILES:
            self.add_error("records", explain_refusal(RecordError("too-many-files", most=MOST_FILES)))
        elif not self.sources():
            raise forms.ValidationError(gettext("Choose a file or paste a record first."))

    def sources(self) -> list[Upload]:
        found = [Upload(file.name, partial(_read_file, file)) for file in self.cleaned_data["records"] or ()]
        if (text := self.cleaned_data["text"] or "").strip():
            # A browser sends each line end as two bytes, which must not take a text past the limit.
            found.append(Upload(gettext("Pasted text"), partial(read_pasted, text.replace("\r\n", "\n")), pasted=True))
        return found


def _read_file(file: "UploadedFile[bytes]") -> Record:
    return read_record(file.read(MOST_BYTES + 1))
