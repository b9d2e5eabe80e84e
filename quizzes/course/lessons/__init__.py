"""One lesson for each skill, in the order of the course. Each module here gives some, in a `LESSONS` of its own."""

from importlib import import_module
from pkgutil import iter_modules

from quizzes.course.lesson import Lesson
from quizzes.puzzles.skills import SKILLS

_WRITTEN: dict[str, Lesson] = {
    skill: lesson
    for module in iter_modules(__path__)
    for skill, lesson in import_module(f"{__name__}.{module.name}").LESSONS.items()
}
LESSONS = {skill: _WRITTEN[skill] for skill in SKILLS if skill in _WRITTEN}
