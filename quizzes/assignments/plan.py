"""A ready course for beginners: four weeks of lessons with their homework, and a test."""

import secrets
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.utils.translation import gettext

from quizzes.models import Assignment, Classroom, Mode
from quizzes.puzzles.skills import SKILLS
from quizzes.words.skills import SKILL_WORDS

from . import setting
from .sources import Source

_WEEKS = (
    ("next-tile", "basics", "wraparound"),
    ("winds", "dragons"),
    ("melds", "red-fives", "kan-dora"),
    ("ura-dora", "double-dora"),
)
_PUZZLES = 8
_TEST_PUZZLES, _TEST_MINUTES, _TEST_DAYS = 20, 20, 2
END_OF_DAY = time(23, 59)


def weeks_for(classroom: Classroom) -> list[list[str]]:
    """Each week's skills, without those that the class's rules lack. A week that has none left goes over the rest."""
    weeks: list[list[str]] = []
    for week in _WEEKS:
        weeks.append([skill for skill in week if SKILLS[skill].allowed(classroom.rule_set)] or weeks[-1])
    return weeks


def set_plan(classroom: Classroom, start: date, now: datetime, key: str = "") -> list[Assignment]:
    """Each is an ordinary assignment from then on. The same `key` sets nothing twice."""
    key, weeks = key or secrets.token_hex(16), weeks_for(classroom)

    def between(first_day: int, last_day: int) -> dict[str, datetime]:
        opens = datetime.combine(start + timedelta(first_day), time(), classroom.zone)
        due = datetime.combine(start + timedelta(last_day), END_OF_DAY, classroom.zone)
        return {"created": now, "opens": opens, "due": due}

    drafts: list[setting.Draft] = []
    for week, skills in enumerate(weeks):
        for skill in skills:
            title = gettext("Week %(week)s: %(skill)s") % {"week": week + 1, "skill": SKILL_WORDS[skill].name}
            terms = {"title": title, "lesson": skill, **between(7 * week, 7 * week + 6)}
            drafts.append(setting.draft(classroom, Source([skill]), _PUZZLES, f"{key}-{len(drafts)}", **terms))
    counted = Source(
        [skill for skill in dict.fromkeys(each.assignment.lesson for each in drafts) if SKILLS[skill].counting]
    )
    last_day = 7 * len(weeks) - 1
    terms = {"title": gettext("Final test"), **between(last_day - _TEST_DAYS + 1, last_day)}
    test = setting.draft(classroom, counted, _TEST_PUZZLES, key, kind=Mode.TEST, minutes=_TEST_MINUTES, **terms)
    with transaction.atomic():
        return [setting.publish(each) for each in (*drafts, test)]
