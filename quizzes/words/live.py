"""The words of live rounds and worksheets."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .skills import SKILL_WORDS
from .tiles import listed

STEP_NAMES = {
    "ask": _("Next hand"),
    "reveal": _("Show the answer"),
    "again": _("Another like this"),
    "end": _("End the round"),
}
_MOST_NAMED = 3


def source_name(source: Mapping[str, Any]) -> str:
    """Of a stored source."""
    names = [str(SKILL_WORDS[skill].name) for skill in source["skills"]]
    if len(names) > _MOST_NAMED:
        names = [gettext("Several skills")]
    if source["mistakes"]:
        names.append(gettext("The class's mistakes"))
    return source["name"] or listed(names)
