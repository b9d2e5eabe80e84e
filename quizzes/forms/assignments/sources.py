"""Choosing where class work gets its puzzles. `templates/assignments/sets/source_fields.html` draws the fields."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.sources import Source
from quizzes.classes.classes import Denied
from quizzes.models import Classroom, HandSet, User
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.reports import reports
from quizzes.reports.mistakes import common_mistakes
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.skills import SKILL_WORDS

_MISTAKES_OFFERED = 8


def view_field() -> forms.ChoiceField:
    choices = [("", _("As usual")), ("bare", _("Bare tiles, without labels")), ("table", _("As at a real table"))]
    return forms.ChoiceField(label=_("How the hands look"), required=False, choices=choices)


class SourceForm(forms.Form):
    """Leaves a `Source` in `cleaned_data["source"]`. A quick quiz has no `classroom`."""

    offers_weak_spots = False  # only where each learner can get their own puzzles

    skills = forms.MultipleChoiceField(label=_("Skills"), required=False, widget=forms.CheckboxSelectMultiple)
    mistakes = forms.MultipleChoiceField(
        label=_("The class's mistakes"),
        help_text=_("The commonest come first. Each hand is built to catch one of them."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    hand_set = forms.ModelChoiceField(
        HandSet.objects.none(),
        label=_("Or one of your sets"),
        help_text=_("Every learner gets all its hands, in the same order."),
        empty_label=_("No set"),
        required=False,
    )
    weak_spots = forms.BooleanField(
        label=_("Or each learner's own weak spots"),
        help_text=_("Everyone gets different puzzles, on their own habits and weakest skills."),
        required=False,
    )

    def __init__(self, *args: Any, classroom: Classroom | None, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.classroom: Any = classroom
        self.sets = teacher.hand_sets.order_by("name")
        fields: dict[str, Any] = self.fields
        fields["hand_set"].queryset = self.sets
        self.borrowed, self.class_mistakes = [], []
        if classroom:
            self.borrowed = Source(list(SKILLS)).borrowed_skills(classroom.rule_set)
            common = common_mistakes(classroom, reports.members_of(classroom), most=_MISTAKES_OFFERED, examples=0)
            self.class_mistakes = [found.mistake.id for found in common]
        fields["skills"].choices = [(skill, self._skill_label(skill)) for skill in (*SKILLS, MIXED)]
        # One that was chosen stays valid when the class has stopped making it, so that a link goes on working.
        chosen = [mistake for mistake in self["mistakes"].value() or () if mistake in MISTAKES]
        offered = dict.fromkeys([*self.class_mistakes, *chosen])
        fields["mistakes"].choices = [(mistake, MISTAKE_WORDS[mistake].name) for mistake in offered]
        if not self.offers_weak_spots:
            del fields["weak_spots"]

    def _skill_label(self, skill: str) -> Any:
        name = SKILL_WORDS[skill].name
        return format_lazy("{}\N{NO-BREAK SPACE}*", name) if skill in self.borrowed else name

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors.keys() & {"skills", "mistakes", "hand_set"}:
            return
        skills, mistakes = list(dict.fromkeys(data["skills"])), list(dict.fromkeys(data["mistakes"]))
        chosen = [kind for kind in (skills + mistakes, data["hand_set"], data.get("weak_spots")) if kind]
        if not chosen:
            raise forms.ValidationError(gettext("Choose where the puzzles come from, such as some skills or a set."))
        if len(chosen) > 1:
            raise forms.ValidationError(gettext("A set or weak spots cannot be mixed with anything else."))
        try:
            dealt = Source(skills, mistakes, weak_spots=data.get("weak_spots", False))
            data["source"] = Source.of_set(data["hand_set"]) if data["hand_set"] else dealt
        except Denied as error:
            self.add_error("hand_set", str(error))
