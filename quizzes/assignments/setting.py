"""Setting assignments, changing them and deleting them."""

import secrets
from collections.abc import Collection, Mapping
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from django.db import transaction

from quizzes.classes import classes
from quizzes.mahjong.rules import read_rules
from quizzes.models import AssignedHand, Assignment, Classroom, Participation
from quizzes.models.assignments import PASS_MARK
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view
from quizzes.visiting.tickets import fixed_question

from . import closing
from .sources import Source, like

_PUZZLE_FIELDS = ("skills", "mistakes", "weak_spots", "number", "view")
_TIME_FIELDS = ("opens", "due", "minutes")
_NOT_IN_A_FORM = ("id", "created", "for_all", "closed")


class Draft(NamedTuple):
    """An assignment that is not stored yet, and its hands, if everybody is to get the same ones."""

    assignment: Assignment
    hands: list[AssignedHand]


def draft(classroom: Classroom, source: Source, number: int, key: str = "", **terms: Any) -> Draft:
    """`terms` are fields of `Assignment`. The same `key` gets the same hands, so a preview is true."""
    assignment = blank(classroom, source, key, number=source.size or number, **terms)
    if not (source.hands or assignment.is_test):
        return Draft(assignment, [])
    rng = _chance(assignment)
    dealt = source.deal(assignment.number, read_rules(assignment.rules), rng.getrandbits(128))
    return Draft(assignment, _hands(assignment, dealt, source, rng))


def draft_again(test: Assignment, key: str = "", **terms: Any) -> Draft:
    """A test like this one: each hand gives way to a fresh one in the same skill, built around the same mistakes."""
    copied = {name: getattr(test, name) for name in ("kind", "number", "rules", "view")}
    assignment = blank(test.classroom, Source.of(test), key, follows=test, **(terms | copied))
    rng = _chance(assignment)
    return Draft(assignment, _hands(assignment, [like(hand.puzzle, rng) for hand in test.hands.all()], Source(), rng))


def blank(classroom: Classroom, source: Source, key: str = "", **terms: Any) -> Assignment:
    """An unsaved assignment on the source's topics, with a copy of the class's rules."""
    topics = {"skills": list(source.skills), "mistakes": list(source.mistakes), "weak_spots": source.weak_spots}
    terms = {"rules": classroom.rule_set.full_code} | topics | terms
    assignment = Assignment(classroom=classroom, key=f"{classroom.pk}:{key or secrets.token_hex(16)}", **terms)
    assignment.title = assignment.title or source.name
    if assignment.is_test and "pass_mark" not in terms:
        assignment.pass_mark = PASS_MARK
    return assignment


def _chance(assignment: Assignment) -> Random:
    return fixed_question(assignment.kind, assignment.key, "class", 0)[1]


def _hands(assignment: Assignment, puzzles: list[Puzzle], notes: Source, rng: Random) -> list[AssignedHand]:
    shown = [kinds.store(in_view(puzzle, assignment.view, rng)) for puzzle in puzzles]
    return [AssignedHand(number=index + 1, shown=each, note=notes.note(index)) for index, each in enumerate(shown)]


@transaction.atomic
def publish(drafted: Draft, learners: Collection[int] = ()) -> Assignment:
    """Sets it for these learners, or with none for all. A key that was used gets the assignment that it made before."""
    assignment = drafted.assignment
    classes.check_running(classes.lock(assignment.classroom))
    if made := Assignment.objects.filter(key=assignment.key).first():
        return made
    assignment.for_all = not learners
    assignment.save()
    _store_hands(assignment, drafted.hands)
    _choose(assignment, learners)
    return assignment


def clashes(assignment: Assignment, learners: Collection[int]) -> bool:
    """Whether this unsaved one's key has already set some other work, as when a form is changed after Back."""
    if not (made := Assignment.objects.filter(key=assignment.key).first()):
        return False
    names = [field.attname for field in Assignment._meta.fields if field.name not in _NOT_IN_A_FORM]
    return chosen_for(made) != set(learners) or any(getattr(made, name) != getattr(assignment, name) for name in names)


def chosen_for(assignment: Assignment) -> set[int]:
    return set(assignment.participations.filter(chosen=True).values_list("learner", flat=True))


def _store_hands(assignment: Assignment, hands: list[AssignedHand]) -> None:
    AssignedHand.objects.bulk_create(
        AssignedHand(assignment=assignment, number=hand.number, shown=hand.shown, note=hand.note) for hand in hands
    )


def _choose(assignment: Assignment, learners: Collection[int]) -> None:
    """Among the members. Anybody who was chosen and has left stays chosen, for when they come back."""
    members = assignment.classroom.members.values_list("learner", flat=True)
    assignment.participations.filter(learner__in=members).update(chosen=False)
    store_parts(assignment, "chosen", {pk: True for pk in members if pk in learners})


def store_parts(assignment: Assignment, field: str, values: Mapping[int, object]) -> None:
    """Sets one field of these learners' participations, which it makes if need be."""
    parts = [Participation(assignment=assignment, learner_id=pk, **{field: value}) for pk, value in values.items()]
    Participation.objects.bulk_create(
        parts, update_conflicts=True, unique_fields=["assignment", "learner"], update_fields=[field]
    )


def is_begun(assignment: Assignment) -> bool:
    return assignment.attempts.exists() or assignment.participations.exclude(started=None).exists()


@transaction.atomic
def change(
    assignment: Assignment,
    now: datetime,
    learners: Collection[int] | None = None,
    puzzles: Draft | None = None,
    **terms: Any,
) -> None:
    """Stores these fields, and whom it is for and its puzzles if they are given. Raises `Denied` where it is too late.

    A later due time forgives what is no longer late. An earlier one makes nothing late that was in time.
    """
    classes.lock(assignment.classroom)
    if not closing.lock(assignment):
        raise Assignment.DoesNotExist
    closing.close_due([assignment], now)
    retimed = any(terms[name] != getattr(assignment, name) for name in _TIME_FIELDS if name in terms)
    if assignment.closed and (retimed or puzzles):
        raise classes.Denied("test-closed")
    if puzzles:
        if is_begun(assignment):
            raise classes.Denied("assignment-begun")
        terms |= {name: getattr(puzzles.assignment, name) for name in _PUZZLE_FIELDS}
        assignment.hands.all().delete()
        _store_hands(assignment, puzzles.hands)
    Assignment.objects.filter(pk=assignment.pk).update(**terms)
    if retimed:
        assignment.participations.update(timed_out=False)
        assignment.participations.filter(due__lte=terms.get("due", assignment.due)).update(due=None)
        assignment.attempts.filter(late=True, at__lte=terms.get("due", assignment.due)).update(late=False)
    if learners is not None:
        _choose(assignment, learners)


def redraft(assignment: Assignment, source: Source, number: int, view: str) -> Draft | None:
    """Its puzzles from this source, or None if nothing differs."""
    same_topics = {*source.skills, *source.mistakes} == {*assignment.skills, *assignment.mistakes}
    if same_topics and (source.weak_spots, number, view) == (assignment.weak_spots, assignment.number, assignment.view):
        return None
    return draft(assignment.classroom, source, number, kind=assignment.kind, rules=assignment.rules, view=view)


@transaction.atomic
def delete(assignment: Assignment) -> None:
    """The answers stay with the learners, and any that are withheld are held no longer."""
    classes.lock(assignment.classroom)
    if closing.lock(assignment):
        Assignment.objects.filter(pk=assignment.pk).delete()
