"""Choosing where class work gets its puzzles. `templates/assignments/sets/source_fields.html` draws the fields."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.schedule import Stage
from quizzes.assignments.sources import Source
from quizzes.classes.classes import Denied
from quizzes.models import Classroom, HandSet, User
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.reports import reports
from quizzes.reports.mistakes import common_mistakes
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.skills import SKILL_WORDS

_MISTAKES_OFFERED, _MISTAKES_SUGGESTED = 8, 3


def chosen_in(query: QueryDict) -> dict[str, Any]:
    """The `initial` of a `SourceForm`, from a link's `skill`, `mistake` and `set`."""
    chosen = {"skills": query.getlist("skill"), "mistakes": query.getlist("mistake"), "hand_set": query.get("set")}
    return {name: value for name, value in chosen.items() if value}


def view_field() -> forms.ChoiceField:
    choices = [("", _("As usual")), ("bare", _("Bare tiles, without labels")), ("table", _("As at a real table"))]
    return forms.ChoiceField(label=_("How the hands look"), required=False, choices=choices)


class SourceForm(forms.Form):
    """Leaves a `Source` in `cleaned_data["source"]`. A quick quiz has no `classroom`."""

    offers_weak_spots = False  # only where each learner can get their own puzzles

    skills = forms.MultipleChoiceField(label=_("Skills"), required=False, widget=forms.CheckboxSelectMultiple)
    mistakes = forms.MultipleChoiceField(
        label=_("The class's mistakes"),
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
        if not self.is_bound and not any(map(self.initial.get, ("skills", "mistakes", "hand_set", "weak_spots"))):
            self.initial = {**self.initial, **self.suggestion()}
        fields["skills"].choices = [(skill, self._skill_label(skill)) for skill in (*SKILLS, MIXED)]
        # One that was chosen stays valid when the class has stopped making it, so that a link goes on working.
        chosen = [mistake for mistake in self["mistakes"].value() or () if mistake in MISTAKES]
        offered = dict.fromkeys([*self.class_mistakes, *chosen])
        fields["mistakes"].choices = [(mistake, MISTAKE_WORDS[mistake].name) for mistake in offered]
        self.offers_more_mistakes = len(offered) > len(set(chosen))
        if not self.offers_weak_spots:
            del fields["weak_spots"]

    def suggestion(self) -> dict[str, list[str]]:
        """What a new form opens with: this week of the course, or else the class's commonest mistakes."""
        if not self.classroom:
            return {"skills": [MIXED]}
        if week := Stage.of(self.classroom, timezone.now()).current:
            return {"skills": week.skills}
        return (
            {"mistakes": self.class_mistakes[:_MISTAKES_SUGGESTED]} if self.class_mistakes else {"skills": ["basics"]}
        )

    def ticked(self) -> list[Any]:
        return [box for name in ("skills", "mistakes") for box in self[name] if box.data["selected"]]

    def preset(self) -> str:
        """The boxes that the page comes with. If they are left alone, a set or weak spots take their place."""
        return " ".join(sorted(box.data["value"] for box in self.ticked()))

    def ticks_borrowed(self) -> bool:
        return any(skill in self.borrowed for skill in self["skills"].value() or ())

    def _skill_label(self, skill: str) -> Any:
        name = SKILL_WORDS[skill].name
        return format_lazy("{}\N{NO-BREAK SPACE}*", name) if skill in self.borrowed else name

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors.keys() & {"skills", "mistakes", "hand_set"}:
            return
        skills = [skill for skill in (*SKILLS, MIXED) if skill in data["skills"]]
        mistakes = list(dict.fromkeys(data["mistakes"]))
        if (data["hand_set"] or data.get("weak_spots")) and self.data.get("preset") == self.preset():
            skills, mistakes = [], []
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
