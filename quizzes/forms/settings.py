"""A learner's own choices."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.learning.practice import time_zones

from .rules import RulesForm


def time_zone_field(blank: Any = None, **kwargs: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [("", blank)] * bool(blank) + [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]

    return forms.ChoiceField(label=_("Time zone"), choices=choices, required=False, **kwargs)


class SettingsForm(RulesForm):
    corners = forms.BooleanField(label=_("Numbers and letters in the corners of tiles"), required=False)
    time_zone = time_zone_field(
        _("As my browser has it"), help_text=_("Your days, and so your streak, follow this zone.")
    )
