"""A class's four-week course: setting it, moving it, and where the class stands in it."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from quizzes.classes import classes
from quizzes.models import Assignment, Classroom, Member, Week
from quizzes.puzzles.skills import SKILLS
from quizzes.words.assignments import assignment_title

from . import closing, setting
from .marks import marks_in
from .sources import Source

_WEEKS = (
    ("next-tile", "basics", "wraparound"),
    ("winds", "dragons"),
    ("melds", "red-fives", "kan-dora"),
    ("ura-dora", "double-dora"),
)
_PUZZLES, _TEST_PUZZLES, _FINAL_TEST_DAYS = 8, 10, 3
END_OF_DAY = time(23, 59)


class Stage(NamedTuple):
    """Where a class stands in its course on one day."""

    weeks: list[Week]  # none, if it has no course
    today: date

    @classmethod
    def of(cls, classroom: Classroom, now: datetime) -> "Stage":
        return cls(list(classroom.weeks.all()), timezone.localdate(now, classroom.zone))

    @property
    def remaining(self) -> list[Week]:
        return [week for week in self.weeks if week.ends >= self.today]

    @property
    def current(self) -> Week | None:
        """None before the start, in a pause and after the end."""
        return next((week for week in self.remaining if week.starts <= self.today), None)


def draft_weeks(classroom: Classroom, start: date) -> list[Week]:
    """Unsaved, and without the skills that the class's rules lack. A week that has none left repeats the one before."""
    weeks: list[Week] = []
    for index, taught in enumerate(_WEEKS):
        skills = [skill for skill in taught if SKILLS[skill].allowed(classroom.rule_set)] or weeks[-1].skills
        weeks.append(Week(classroom=classroom, number=index + 1, starts=start + timedelta(weeks=index), skills=skills))
    return weeks


@transaction.atomic
def set_course(classroom: Classroom, start: date, now: datetime) -> None:
    """Homework on each skill, between two like tests. The first is open for all of week 1, for those who join late."""
    classroom = classes.lock(classroom)
    if classroom.weeks.exists():
        raise classes.Denied("has-course")
    weeks = Week.objects.bulk_create(draft_weeks(classroom, start))

    def during(week: Week, last_days: int = 7) -> dict[str, Any]:
        opens = datetime.combine(week.ends - timedelta(last_days - 1), time(), classroom.zone)
        due = datetime.combine(week.ends, END_OF_DAY, classroom.zone)
        return {"week": week, "created": now, "opens": opens, "due": due}

    counting = dict.fromkeys(skill for week in weeks for skill in week.skills if SKILLS[skill].counting)
    tested, kind = Source(list(counting), near_misses=False), Assignment.Kind.TEST
    first = setting.draft(classroom, tested, _TEST_PUZZLES, kind=kind, pass_mark=None, **during(weeks[0]))
    starting_test = setting.publish(first)
    for week in weeks:
        for skill in week.skills:
            setting.publish(setting.draft(classroom, Source([skill]), _PUZZLES, lesson=skill, **during(week)))
    setting.publish(setting.draft_again(starting_test, **during(weeks[-1], _FINAL_TEST_DAYS)))


def shifted(moment: datetime, days: timedelta, classroom: Classroom) -> datetime:
    """The same time on the class's clocks, even if they are put forward or back in between."""
    return moment.astimezone(classroom.zone) + days


@transaction.atomic
def move(classroom: Classroom, number: int, start: date, now: datetime) -> None:
    """Week `number` starts on this day, and the later weeks follow. Work that has closed or fallen due stays."""
    classes.check_running(classes.lock(classroom))
    stage = Stage.of(classroom, now)
    moved = [week for week in stage.remaining if week.number >= number]
    if not moved or moved[0].number != number:
        raise classes.Denied("week-over")
    days = start - moved[0].starts
    if moved[0].ends + days < stage.today or any(week.ends >= start for week in stage.weeks[: number - 1]):
        raise classes.Denied("too-early")
    for assignment in classroom.assignments.filter(week__in=moved, due__gt=now).order_by("pk"):
        if closing.lock(assignment) and not assignment.closed:
            _move_work(assignment, days, classroom, now)
    for week in moved:
        week.starts += days
        week.save()


def _move_work(assignment: Assignment, days: timedelta, classroom: Classroom, now: datetime) -> None:
    """What somebody has begun stays open. A learner who was given longer keeps their extra days."""
    assignment.due = shifted(assignment.due, days, classroom)
    if assignment.due <= now:
        raise classes.Denied("too-early")
    if assignment.opens and not setting.is_begun(assignment):
        assignment.opens = shifted(assignment.opens, days, classroom)
    assignment.save(update_fields=["opens", "due"])
    for part in assignment.participations.all():
        if part.due:
            part.due = shifted(part.due, days, classroom)
            part.save(update_fields=["due"])


@transaction.atomic
def remove(classroom: Classroom) -> None:
    """What somebody has begun stays, as ordinary work."""
    classes.lock(classroom)
    for assignment in classroom.assignments.exclude(week=None).order_by("pk"):
        if closing.lock(assignment) and setting.is_begun(assignment):
            assignment.title = assignment_title(assignment) if assignment.is_test else assignment.title
            assignment.save(update_fields=["title"])
        else:
            setting.delete(assignment)
    classroom.weeks.all().delete()


def who_has_finished(week: Week, members: Sequence[Member], now: datetime) -> tuple[list[Member], list[Member]]:
    """Those who have done all of the week's work that has opened, and the rest. Whoever owes none is in neither."""
    marks = marks_in([work for work in week.assignments.all() if work.has_opened(now)], members, now)
    finished, unfinished = list[Member](), list[Member]()
    for member, *own in zip(members, *marks, strict=True):
        if owed := [mark for mark in own if mark.status not in ("excused", "not-set", "joined-later")]:
            (finished if all(mark.finished for mark in owed) else unfinished).append(member)
    return finished, unfinished
