"""The same work in another class: for a new term, or for several classes at once."""

from collections.abc import Collection
from copy import copy
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from quizzes.classes import classes
from quizzes.models import Assignment, Classroom, User, Week

from .schedule import shifted
from .setting import Draft, publish


def _draft_for(classroom: Classroom, original: Draft, **terms: Any) -> Draft:
    """Fixed hands keep the rules that they were dealt under. Any other puzzles follow this class's."""
    assignment = copy(original.assignment)
    key = f"{classroom.pk}:{assignment.key.rpartition(':')[2]}"
    rules = assignment.rules if original.hands else classroom.rule_set.full_code
    for name, value in ({"pk": None, "classroom": classroom, "key": key, "rules": rules} | terms).items():
        setattr(assignment, name, value)
    return Draft(assignment, original.hands)


def on_clocks_of(classroom: Classroom, moment: datetime) -> datetime:
    """A time that was typed for the active zone, as the same date and time in this class's."""
    return timezone.localtime(moment).replace(tzinfo=classroom.zone)


@transaction.atomic
def publish_in_all(drafted: Draft, learners: Collection[int], others: Collection[Classroom]) -> Assignment:
    """As `publish`, and for everybody in each of the other classes."""
    assignment = drafted.assignment
    for classroom in sorted([assignment.classroom, *others], key=lambda each: each.pk):  # one order, so no deadlock
        classes.lock(classroom)
    for other in others:
        opens = assignment.opens and on_clocks_of(other, assignment.opens)
        publish(_draft_for(other, drafted, opens=opens, due=on_clocks_of(other, assignment.due)))
    return publish(drafted, learners)


@transaction.atomic
def copy_class(old: Classroom, teacher: User, name: str, start: date, now: datetime, key: str = "") -> Classroom:
    """Its rules, its course without the pauses, and the homework and tests that were set for the whole class."""
    new = classes.lock(classes.open_class(teacher, name, old.rule_set, old.time_zone, now, key))
    if new.weeks.exists() or new.assignments.exists():  # the form was sent twice
        return new
    weeks: dict[Week | None, Week] = {}
    for week in (old_weeks := list(old.weeks.all())):
        starts = start + timedelta(weeks=week.number - 1)
        weeks[week] = Week.objects.create(classroom=new, number=week.number, starts=starts, skills=week.skills)
    kinds = (Assignment.Kind.HOMEWORK, Assignment.Kind.TEST)
    work = old.assignments.filter(kind__in=kinds, for_all=True).order_by("pk")  # a repeat comes after its test
    opened = {each: each.opens or _midnight(timezone.localdate(each.created, old.zone), old) for each in work}
    copies: dict[Assignment | None, Assignment] = {}
    for each, opens in opened.items():
        if old_weeks:  # other work keeps its place beside the week in which it opened
            begun = [week for week in old_weeks if _midnight(week.starts, old) <= opens] or old_weeks[:1]
            days = weeks[each.week or begun[-1]].starts - (each.week or begun[-1]).starts
        else:
            days = start - timezone.localdate(min(opened.values()), old.zone)
        opens = max(shifted(opens, days, old), _midnight(weeks[each.week].starts if each.week else start, old))
        due = shifted(each.due, days, old)
        while due <= max(opens, now):
            due += timedelta(weeks=1)
        terms = {"key": f"{new.pk}:copy-{each.pk}", "created": now, "opens": opens, "due": due, "closed": None}
        links = {"week": weeks.get(each.week), "follows": copies.get(each.follows)}
        copies[each] = publish(_draft_for(new, Draft(each, list(each.hands.all())), **terms, **links))
    return new


def _midnight(day: date, classroom: Classroom) -> datetime:
    return datetime.combine(day, time(), classroom.zone)
