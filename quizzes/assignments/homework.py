"""Setting homework and tests, changing them, and dealing their puzzles."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from random import Random
from typing import Any

from django.db import transaction

from quizzes.classes.classes import check_running, lock
from quizzes.mahjong.rules import read_rules
from quizzes.models import Attempt, Classroom, HandSet, Homework, Mode
from quizzes.models.homework import PASS_MARK, ChosenLearner
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.views import in_view
from quizzes.tutor.estimates import Estimates
from quizzes.visiting.tickets import Ticket, fixed_question

from .sources import Source, like
from .work import answers_to

_NOT_IN_A_FORM = ("id", "created", "for_all", "released")


def set_homework(
    classroom: Classroom,
    *,
    due: datetime,
    now: datetime,
    title: str = "",
    skills: Sequence[str] = (),
    number: int = 0,
    hand_set: HandSet | None = None,
    key: str = "",
    learners: Collection[int] = (),
    **terms: Any,
) -> Homework:
    """`draft` and `publish` in one step, for skills or a set. `terms` are fields of `Homework`, such as `kind`."""
    source = Source.of_set(hand_set) if hand_set else Source(skills)
    return publish(draft(classroom, source, number, key, due=due, created=now, title=title, **terms), learners)


def draft(classroom: Classroom, source: Source, number: int, key: str = "", **terms: Any) -> Homework:
    """Unsaved work with a copy of the class's rules. The same `key` gets the same hands, so a preview is true."""
    piece = _blank(classroom, key, **terms)
    piece.title = piece.title or source.name
    fill(piece, source, number)
    return piece


def draft_again(test: Homework, key: str = "", **terms: Any) -> Homework:
    """A test like this one: each hand gives way to a fresh one in the same skill, built around the same mistakes."""
    copied = {name: getattr(test, name) for name in ("kind", "skills", "mistakes", "number", "rules", "view")}
    piece = _blank(test.classroom, key, follows=test, **(terms | copied))
    rng = _chance(piece)
    piece.hands = [_hand(piece, like(kinds.load(hand["shown"]), rng), rng) for hand in test.hands]
    return piece


def _blank(classroom: Classroom, key: str, **terms: Any) -> Homework:
    terms = {"rules": classroom.rule_set.full_code} | terms
    piece = Homework(classroom=classroom, key=f"{classroom.pk}:{key or secrets.token_hex(16)}", **terms)
    if piece.is_test and piece.pass_mark is None:
        piece.pass_mark = PASS_MARK
    return piece


def fill(piece: Homework, source: Source, number: int) -> None:
    """Gives the work its source, and deals the hands where everybody is to get the same ones."""
    piece.skills, piece.mistakes, piece.weak_spots = list(source.skills), list(source.mistakes), source.weak_spots
    piece.number, piece.hands = source.size or number, []
    if source.hands or piece.is_test:
        rng = _chance(piece)
        dealt = source.deal(piece.number, read_rules(piece.rules), rng.getrandbits(128))
        piece.hands = [_hand(piece, puzzle, rng, source.note(place)) for place, puzzle in enumerate(dealt)]


def _chance(piece: Homework) -> Random:
    return fixed_question(Mode(piece.kind), piece.key, "class", 0)[1]


def _hand(piece: Homework, puzzle: Puzzle, rng: Random, note: str = "") -> dict[str, Any]:
    return {"shown": kinds.store(in_view(puzzle, piece.view, rng)), "note": note}


@transaction.atomic
def publish(piece: Homework, learners: Collection[int] = ()) -> Homework:
    """Sets a draft for these learners, or with none for all. A key that was used gets the work that it made before."""
    check_running(lock(piece.classroom))
    if made := Homework.objects.filter(key=piece.key).first():
        return made
    piece.for_all = not learners
    piece.save()
    _choose(piece, learners)
    return piece


def clashes(piece: Homework, learners: Collection[int]) -> bool:
    """Whether this draft's key has already set some other work, as when a form is changed after Back."""
    if not (made := Homework.objects.filter(key=piece.key).first()):
        return False
    names = [field.attname for field in Homework._meta.fields if field.name not in _NOT_IN_A_FORM]
    chosen = set(made.chosen.values_list("learner", flat=True))
    return chosen != set(learners) or any(getattr(made, name) != getattr(piece, name) for name in names)


def _choose(piece: Homework, learners: Collection[int]) -> None:
    members = piece.classroom.members.filter(learner__in=learners).values_list("learner", flat=True)
    ChosenLearner.objects.bulk_create(ChosenLearner(homework=piece, learner_id=learner) for learner in members)


def is_begun(piece: Homework) -> bool:
    return answers_to(piece).exists() or piece.sittings.exists()


@transaction.atomic
def change(piece: Homework, learners: Collection[int] | None = None, **fields: Any) -> None:
    """Stores these fields, and whom it is for if that is given. Work that has been deleted meanwhile stays deleted."""
    lock(piece.classroom)
    if learners is not None:
        fields["for_all"] = not learners
    if Homework.objects.filter(pk=piece.pk).update(**fields) and learners is not None:
        piece.chosen.all().delete()
        _choose(piece, learners)


def change_source(piece: Homework, source: Source, number: int, view: str) -> None:
    """For work that nobody has begun. A test is dealt again only if something differs."""
    if (source, number, view) != (topics_of(piece), piece.number, piece.view):
        piece.view = view
        fill(piece, source, number)
        names = ("skills", "mistakes", "weak_spots", "number", "view", "hands")
        change(piece, **{name: getattr(piece, name) for name in names})


def topics_of(piece: Homework) -> Source:
    return Source(piece.skills, piece.mistakes, weak_spots=piece.weak_spots)


def question(
    homework: Homework, identity: str, number: int, now: datetime, estimates: Estimates | None = None
) -> Ticket:
    """Questions are numbered from 0. Work on weak spots takes the learner's `estimates`."""
    key, rng = fixed_question(Mode(homework.kind), homework.series, identity, number)
    if homework.hands:
        puzzle = kinds.load(homework.hands[number]["shown"])
    else:
        dealt = topics_of(homework).puzzle(number, read_rules(homework.rules), rng, estimates)
        puzzle = in_view(dealt, homework.view, rng)
    return Ticket(puzzle, homework.kind, now, key, homework.series)


def note_on(homework: Homework, attempt: Attempt) -> str:
    """A note can give the answer away, so it is withheld with the verdict."""
    notes = (hand["note"] for hand in homework.hands if hand["shown"] == attempt.shown)
    return "" if attempt.withheld else next(notes, "")
