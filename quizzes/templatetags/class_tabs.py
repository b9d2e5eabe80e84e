"""The tabs above a teacher's pages."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from quizzes.models import Classroom

register = template.Library()

# A tab's route, its label, and parts of the names of the other routes that belong under it.
_TABS = (
    ("class", _("Overview"), ()),
    ("class-mistakes", _("Mistakes"), ()),
    ("assignments", _("Homework"), ("assignment", "worksheet-marks")),
    ("live-list", _("Live rounds"), ("live",)),
    ("gradebook", _("Gradebook"), ()),
    ("growth", _("Growth"), ()),
    ("people", _("Learners"), ("cards", "bring-list", "preview-list")),
    ("class-settings", _("Settings"), ()),
)


@register.inclusion_tag("classes/tabs.html", takes_context=True)
def class_tabs(context: template.Context, classroom: Classroom) -> dict[str, Any]:
    here, tabs = context["request"].resolver_match.url_name, []
    for route, label, parts in _TABS:
        within = "true" if any(part in here for part in parts) else ""
        tabs.append((label, reverse(route, args=[classroom.pk]), "page" if here == route else within))
    return {"tabs": tabs}
