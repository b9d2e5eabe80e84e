"""Bringing a class list."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.rosters import MAX_BYTES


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
