"""A worksheet's link, which is also the form that makes it."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.worksheets import VERSIONS
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.rules import Rules, read_rules
from quizzes.models.assignments import MOST_PUZZLES

from .sources import SourceForm

USUAL_NUMBER = 10


class WorksheetForm(SourceForm):
    number = forms.IntegerField(
        label=_("Number of hands"),
        help_text=_("About ten fit on a side. A set is printed whole."),
        min_value=1,
        max_value=MOST_PUZZLES,
        initial=USUAL_NUMBER,
        required=False,
    )
    bare = forms.BooleanField(label=_("Bare tiles, without labels"), required=False)
    seed = forms.CharField(max_length=40, required=False, widget=forms.HiddenInput)
    version = forms.CharField(required=False, widget=forms.HiddenInput)
    rules = forms.CharField(required=False, widget=forms.HiddenInput)  # so that a link outlives a change of rules

    def clean_number(self) -> int:
        return self.cleaned_data["number"] or USUAL_NUMBER

    def clean_version(self) -> str:
        if (version := self.cleaned_data["version"].upper() or VERSIONS[0]) not in VERSIONS:
            raise forms.ValidationError(gettext("A worksheet's version is A or B."))
        return str(version)

    def clean_rules(self) -> Rules:
        try:
            return read_rules(self.cleaned_data["rules"] or self.classroom.rules)
        except MahjongError:
            raise forms.ValidationError(gettext("This link names rules that do not exist.")) from None
