"""The words of live rounds."""

from django.utils.translation import gettext_lazy as _

STEP_NAMES = {
    "ask": _("Next hand"),
    "reveal": _("Show the answer"),
    "again": _("Another like this"),
    "end": _("End the round"),
}
