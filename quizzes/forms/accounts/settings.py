"""A learner's own choices."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.forms.rules import RulesForm
from quizzes.learning.practice import time_zones
from quizzes.mahjong.rules import read_rules
from quizzes.models import Learner


def time_zone_field(blank: Any = None, **kwargs: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [("", blank)] * bool(blank) + [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]

    return forms.ChoiceField(label=_("Time zone"), choices=choices, required=False, **kwargs)


class SettingsForm(RulesForm):
    view = forms.ChoiceField(
        label=_("How hands are shown"),
        choices=[("", _("Sorted and spaced, as on a screen")), ("table", _("As they lie at a real table"))],
        required=False,
    )
    corners = forms.BooleanField(label=_("Numbers and letters in the corners of tiles"), required=False)
    time_zone = time_zone_field(
        _("As my browser has it"), help_text=_("Your days, and so your streak, follow this zone.")
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-browser-zone": True}))

    def __init__(self, learner: Learner, data: Any = None) -> None:
        chosen_zone = "" if learner.follows_browser else learner.time_zone
        super().__init__(
            data,
            current=read_rules(learner.rules) if learner.rules else None,
            blank=gettext("My class's rules, or the default"),
            initial={"corners": learner.corners, "view": learner.view, "time_zone": chosen_zone},
        )

    def choices(self) -> dict[str, Any]:
        """The learner's fields that a valid form sets. `zone` is the browser's, which only a script can tell us."""
        data = self.cleaned_data
        chosen = {
            "rules": self.chosen.code if self.chosen else "",
            "corners": data["corners"],
            "follows_browser": not data["time_zone"],
        }
        if (zone := data["time_zone"] or data["zone"]) in time_zones():
            chosen["time_zone"] = zone
        if "view" in self.data:
            chosen["view"] = data["view"]
        return chosen
