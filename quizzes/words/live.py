"""The words of live rounds."""

from django.utils.translation import gettext_lazy as _

STEP_NAMES = {
    "ask": _("Next hand"),
    "reveal": _("Show the answer"),
    "again": _("Another like this"),
    "extend": _("5 more hands"),
    "end": _("End the round"),
    "mistake": _("What to remember"),
    "podium": _("Podium"),
    "resume": _("Carry on with the round"),
}
