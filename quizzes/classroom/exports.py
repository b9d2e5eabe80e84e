"""A class's results as rows for a spreadsheet, and those rows as CSV that Excel opens as it is."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from django.db.models import QuerySet
from django.utils.translation import gettext

from quizzes.display.kinds import display
from quizzes.models import Attempt, Classroom, Member
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.tally import Totals
from quizzes.words.classes import STATUS_NAMES, homework_title
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.rules import rules_name
from quizzes.words.skills import LEVEL_NAMES, SKILL_WORDS

from . import reports
from .homework import Work

BATCH = 500
Row = Sequence[object]


def as_csv(rows: Iterable[Row]) -> Iterator[bytes]:
    """UTF-8 with a byte-order mark, without which Excel takes it for the local code page."""
    yield "\ufeff".encode()
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH)):
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_inert(cell) for cell in row] for row in batch)
        yield text.getvalue().encode()


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as a formula.

    An Excel that parts cells at semicolons ignores our quotes, so what follows one needs the same care.

    >>> [_inert(each) for each in ("=1+1", "Ann", "a;@b", -1, None)]
    ["'=1+1", 'Ann', "a;'@b", -1, '']
    """
    if isinstance(cell, int | float):
        return cell
    return ";".join(
        f"'{part}" if unicodedata.normalize("NFKC", part).lstrip(' "').startswith(tuple("=+-@\t\r")) else part
        for part in str(cell or "").split(";")
    )


def in_batches(attempts: QuerySet[Attempt]) -> Iterator[Attempt]:
    """Oldest first, a short query at a time: a slow download holds no cursor open, and little memory."""
    after = 0
    while True:
        batch = list(attempts.filter(pk__gt=after).order_by("pk")[:BATCH])
        yield from batch
        if len(batch) < BATCH:
            return
        after = batch[-1].pk


def grid(classroom: Classroom) -> Iterator[Row]:
    columns = (gettext("%(skill)s: level"), gettext("%(skill)s: answers"), gettext("%(skill)s: right"))
    yield [
        *_person_headings(),
        gettext("Answers"),
        gettext("Right answers"),
        gettext("Last answer (%(zone)s)") % {"zone": classroom.time_zone},
        gettext("Habits"),
        *(column % {"skill": SKILL_WORDS[skill].name} for skill in SKILLS for column in columns),
    ]
    for member in reports.members_of(classroom):
        tally, estimates = member.learner.tally, member.learner.estimates
        row = [member.name, member.user.username, *tally.totals[:2], _local(member.learner.last_answered, classroom)]
        row.append(_mistake_names(habit.mistake for habit in estimates.habits()))
        for skill in SKILLS:
            row += [LEVEL_NAMES[estimates.level(skill)], *tally.skills.get(skill, Totals())[:2]]
        yield row


def attempts(classroom: Classroom) -> Iterator[Row]:
    """One row for each answer that the grid counts. The puzzle of another class's homework is left out."""
    yield [
        *_person_headings(),
        gettext("Time (%(zone)s)") % {"zone": classroom.time_zone},
        gettext("Skill"),
        gettext("Right (1) or wrong (0)"),
        gettext("Seconds"),
        gettext("Homework"),
        gettext("Rules"),
        gettext("Question"),
        gettext("Puzzle"),
        gettext("Answer given"),
        gettext("Right answer"),
        gettext("Likely mistakes"),
    ]
    titles = {each.series: homework_title(each) for each in classroom.homework.defer("hands")}
    for member in reports.members_of(classroom):
        for attempt in in_batches(member.learner.attempts.all()):
            row = [member.name, member.user.username, _local(attempt.at, classroom), SKILL_WORDS[attempt.skill].name]
            row += [int(attempt.right), round(attempt.milliseconds / 1000)]
            if not reports.may_see(classroom, attempt):
                yield [*row, "", "", "", gettext("Private"), "", "", ""]
                continue
            puzzle = attempt.puzzle
            shown = display(puzzle)
            row += [titles.get(attempt.series, ""), rules_name(puzzle.rules), shown.question, _written(puzzle)]
            row += [shown.name(attempt.answer) if attempt.answer else gettext("Show me"), shown.name(puzzle.answer)]
            yield [*row, _mistake_names(attempt.mistakes)]


def homework(classroom: Classroom, work: Iterable[tuple[Member, Work]]) -> Iterator[Row]:
    last = gettext("Last answer (%(zone)s)") % {"zone": classroom.time_zone}
    terms = [gettext("Number of puzzles"), f"{gettext('Due')} ({classroom.time_zone})", gettext("Overdue")]
    yield [*_person_headings(), gettext("Status"), gettext("Answers"), gettext("Right answers"), last, *terms]
    for member, each in work:
        figures = [STATUS_NAMES[each.status], each.answers, each.right, _local(each.last, classroom)]
        figures += [each.homework.number, _local(each.homework.due, classroom), int(each.overdue)]
        yield [member.name, member.user.username, *figures]


def _person_headings() -> list[str]:
    return [gettext("Name"), gettext("Username")]


def _local(moment: datetime | None, classroom: Classroom) -> str:
    return f"{moment.astimezone(classroom.zone):%Y-%m-%d %H:%M:%S}" if moment else ""


def _mistake_names(mistakes: Iterable[str]) -> str:
    return " / ".join(str(MISTAKE_WORDS[mistake].name) for mistake in mistakes)


def _written(puzzle: Puzzle) -> str:
    """Such as "hand: 234m11p… | indicators: 9p | riichi: 1", in the notation that /explain/ reads."""
    parts = {
        part: " ".join(map(str, each)) if isinstance(each, list) else each for part, each in puzzle.shown().items()
    }
    return " | ".join(f"{part}: {value}" for part, value in parts.items() if part != "rules" and value != "")
