"""`{% load course %}`: the glossary's example tiles, and what introduces each skill."""

from django import template

from quizzes.course.lesson import Intro
from quizzes.course.lessons import LESSONS
from quizzes.display.terms import draw_groups

register = template.Library()
register.filter(draw_groups)


@register.filter
def lesson_intro(skill: str) -> Intro:
    return LESSONS[skill].intro
