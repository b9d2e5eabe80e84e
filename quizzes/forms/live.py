"""Starting a live round."""

from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from quizzes.assignments.sources import Source
from quizzes.forms.assignments.sources import SourceForm, view_field
from quizzes.forms.classes.classes import once_field
from quizzes.puzzles.skills import MIXED
from quizzes.words.skills import SKILL_WORDS

_TIMERS = (10, 15, 20, 30, 45, 60, 90)
_READY_MISTAKES = 4
_READY_SETS = 4


def _timers() -> list[tuple[int, str]]:
    named = [(n, ngettext("%(number)s second", "%(number)s seconds", n) % {"number": n}) for n in _TIMERS]
    return [(0, gettext("No timer")), *named]


class LiveRoundForm(SourceForm):
    """The button `ready` names one of `ready_sources`, in place of whatever is ticked."""

    view = view_field()
    seconds = forms.TypedChoiceField(
        label=_("Time for each hand"),
        choices=_timers,
        coerce=int,
        required=False,
        empty_value=0,  # type: ignore[arg-type]  # the stubs allow only text
    )
    top_five = forms.BooleanField(label=_("Show the top five at the end"), required=False)
    once = once_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ready_sources: dict[str, tuple[str, Source]] = {}
        if mistakes := self.class_mistakes[:_READY_MISTAKES]:
            self.ready_sources["mistakes"] = gettext("The class's mistakes"), Source(mistakes=mistakes)
        for skill in ("basics", MIXED):
            self.ready_sources[skill] = str(SKILL_WORDS[skill].name), Source([skill])
        for hand_set in self.sets.exclude(hands=None).order_by("-pk")[:_READY_SETS]:
            self.ready_sources[f"set-{hand_set.pk}"] = hand_set.name, Source.of_set(hand_set)

    def clean(self) -> None:
        if ready := self.ready_sources.get(self.data.get("ready", "")):
            self.cleaned_data["source"] = ready[1]
        else:
            super().clean()
