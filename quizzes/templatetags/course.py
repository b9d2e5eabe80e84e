"""`{% load course %}`: terms that open in place, and each lesson's key picture."""

from django import template

from quizzes.course.lesson import Key
from quizzes.course.lessons import LESSONS
from quizzes.display.terms import example, with_terms

register = template.Library()
register.filter("terms", with_terms)
register.filter("example", example)


@register.filter
def lesson_key(skill: str) -> Key:
    return LESSONS[skill].key
