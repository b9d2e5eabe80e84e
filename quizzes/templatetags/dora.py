"""Tags and filters for tiles and the site's own words. Every template has them without loading."""

from collections.abc import Iterable
from functools import partial
from operator import getitem

from django import template
from django.template.defaultfilters import stringfilter
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.course.lessons import LESSONS
from quizzes.display import tiles as drawing
from quizzes.display.card import Card
from quizzes.display.terms import draw_groups, with_glossary
from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.tiles import Tile
from quizzes.models import Attempt
from quizzes.tutor.stats import ROUND
from quizzes.words.rules import rules_name
from quizzes.words.skills import LEVEL_NAMES, SKILL_WORDS

register = template.Library()
register.filter(stringfilter(with_glossary))
register.filter(draw_groups)
register.filter(rules_name)
register.filter("lesson_of", partial(getitem, LESSONS))
register.filter("level_name", partial(getitem, LEVEL_NAMES))


@register.filter
def card(attempt: Attempt) -> Card:
    """For a list of verdicts, which holds a withheld answer only on a teacher's page."""
    return Card.of(attempt, withheld=False)


@register.simple_tag
def pips(verdicts: str) -> SafeString:
    """A round so far, from `Stats.round`."""
    marks = {"1": "right", "0": "wrong", " ": ""}
    values = {"right": verdicts.count("1"), "answered": len(verdicts), "total": ROUND}
    label = gettext("This round: %(answered)s of %(total)s answered, %(right)s right") % values
    drawn = format_html_join("", '<i class="{}"></i>', ([marks[verdict]] for verdict in verdicts.ljust(ROUND)))
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', label, drawn)


@register.filter
def breakable(url: str) -> SafeString:
    """A line may break after a slash, and so need not break inside a code."""
    return format_html_join(SafeString("/<wbr>"), "{}", ([part] for part in url.split("/")))


@register.simple_tag
def tiles(which: str | Iterable[Tile]) -> SafeString:
    """`{% tiles "123m" %}`, or a list of tiles."""
    return drawing.row(read_tiles(which) if isinstance(which, str) else which)


@register.simple_tag
def lesson_link(skill: str) -> SafeString:
    text = gettext("Lesson: %(skill)s") % {"skill": skill_name(skill)}
    return format_html('<a href="{}">{}</a>', reverse("lesson", args=[skill]), text)


@register.filter
def skill_name(skill: str) -> str:
    return str(SKILL_WORDS[skill].name)
