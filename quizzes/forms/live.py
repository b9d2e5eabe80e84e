"""Starting a live round or a quick quiz, coming to one as a visitor, and counting a show of hands."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from quizzes.display.kinds import display
from quizzes.forms.assignments.setting import key_of
from quizzes.forms.assignments.sources import SourceForm, view_field
from quizzes.forms.classes.classes import NameField, once_field
from quizzes.models.assignments import MOST_PUZZLES, NICKNAME_LENGTH
from quizzes.models.live import USUAL_LENGTH
from quizzes.puzzles.puzzle import Puzzle

_TIMERS = (10, 15, 20, 30, 45, 60, 90)


def _timers() -> list[tuple[int, str]]:
    named = [(n, ngettext("%(number)s second", "%(number)s seconds", n) % {"number": n}) for n in _TIMERS]
    return [(0, gettext("No timer")), *named]


class LiveRoundForm(SourceForm):
    number = forms.IntegerField(
        label=_("Number of hands"), min_value=1, max_value=MOST_PUZZLES, initial=USUAL_LENGTH, required=False
    )
    view = view_field()
    seconds = forms.TypedChoiceField(
        label=_("Time for each hand"),
        choices=_timers,
        coerce=int,
        required=False,
        empty_value=0,  # type: ignore[arg-type]  # the stubs allow only text
    )
    top_five = forms.BooleanField(label=_("End on a podium"), required=False)
    once = once_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.classroom:
            del self.fields["top_five"]

    def options(self) -> dict[str, Any]:
        """For `rounds.start`."""
        data = self.cleaned_data
        chosen = {name: data[name] for name in ("source", "view", "seconds", "top_five") if name in data}
        return chosen | {"length": data["number"], "key": key_of(self)}


class NicknameForm(forms.Form):
    name = NameField(
        label=_("Your nickname"),
        help_text=_("Everybody in the room will see it."),
        validators=[MaxLengthValidator(NICKNAME_LENGTH)],
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )


class ShowOfHandsForm(forms.Form):
    """A count for each answer that the room might give. It is on the projector, so none of them stands out."""

    prefix = "hands"

    def __init__(self, puzzle: Puzzle, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        answers = puzzle.choices
        if not answers:  # whole rows of five
            highest = max(9, *map(int, [puzzle.answer, *puzzle.predictions.values()]))
            answers = tuple(map(str, range(highest // 5 * 5 + 5)))
        for answer in answers:
            label = display(puzzle).name(answer)
            self.fields[answer] = forms.IntegerField(label=label, min_value=0, max_value=999, required=False)
