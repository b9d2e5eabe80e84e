"""A class's results as rows for a spreadsheet, and those rows as CSV that Excel opens as it is."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext, gettext_lazy
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font

from quizzes.assignments.marks import answers_to
from quizzes.assignments.results import Results
from quizzes.display.kinds import display
from quizzes.models import Attempt, Classroom
from quizzes.puzzles.skills import EXPORT_ORDER
from quizzes.tutor.stats import Totals
from quizzes.words.assignments import KIND_NAMES, STATUS_NAMES, assignment_title
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.rules import rules_name
from quizzes.words.skills import LEVEL_NAMES, SKILL_WORDS

from . import reports

BATCH = 500
_COLUMN_WIDTH = 20  # characters
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_PERSON = gettext_lazy("Name"), gettext_lazy("Username")
Row = Sequence[object]


def as_csv(rows: Iterable[Row]) -> Iterator[bytes]:
    """UTF-8 with a byte-order mark, without which Excel takes it for the local code page."""
    yield "\ufeff".encode()
    yield from plain_csv(([inert(cell) for cell in row] for row in rows), csv.QUOTE_NONNUMERIC)


def plain_csv(rows: Iterable[Row], quoting: Any = csv.QUOTE_MINIMAL) -> Iterator[bytes]:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH)):
        text = io.StringIO()
        csv.writer(text, quoting=quoting).writerows(batch)
        yield text.getvalue().encode()


def as_workbook(rows: Iterable[Row]) -> Iterator[bytes]:
    """An xlsx file whose first row and column stay in view. Text is typed as text, so nothing becomes a formula."""
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.freeze_panes, sheet.sheet_format.defaultColWidth = "B2", _COLUMN_WIDTH
    for number, row in enumerate(rows):
        cells = [WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value) if isinstance(value, str) else value) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"
            if number == 0:
                cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True)
        sheet.append(cells)
    book.save(file)
    yield file.getvalue()


def inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as a formula.

    An Excel that parts cells at semicolons ignores our quotes, so what follows one needs the same care.

    >>> [inert(each) for each in ("=1+1", "Ann", "a;@b", -1, None)]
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
    while batch := list(attempts.filter(pk__gt=after).order_by("pk")[:BATCH]):
        yield from batch
        after = batch[-1].pk


def grid(classroom: Classroom) -> Iterator[Row]:
    columns = (gettext("%(skill)s: level"), gettext("%(skill)s: answers"), gettext("%(skill)s: right"))
    yield [
        *_PERSON,
        gettext("Answers"),
        gettext("Right answers"),
        gettext("Last answer (%(zone)s)") % {"zone": classroom.time_zone},
        gettext("Habits"),
        *(column % {"skill": SKILL_WORDS[skill].name} for skill in EXPORT_ORDER for column in columns),
        gettext("Finished the course"),
    ]
    for member in reports.members_of(classroom):
        stats, estimates = member.learner.stats, member.learner.estimates
        row = [member.name, member.user.username, *stats.totals[:2], _local(member.learner.last_answered, classroom)]
        row.append(_mistake_names(habit.mistake for habit in estimates.habits()))
        for skill in EXPORT_ORDER:
            row += [LEVEL_NAMES[estimates.level(skill)], *stats.skills.get(skill, Totals())[:2]]
        yield [*row, stats.finished]


def attempts(classroom: Classroom) -> Iterator[Row]:
    """One row for each answer that the grid counts. The puzzle of another class's work is left out."""
    yield [
        *_PERSON,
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
        gettext("Hint used (1)"),
        gettext("Kind of practice"),
    ]
    titles: dict[int | None, object] = {
        each.pk: KIND_NAMES[each.kind] if each.is_live else assignment_title(each)
        for each in classroom.assignments.all()
    }
    for member in reports.members_of(classroom):
        person = [member.name, member.user.username]
        for attempt in in_batches(member.learner.attempts.filter(withheld=False)):
            row = [*person, _local(attempt.at, classroom), SKILL_WORDS[attempt.skill].name, int(attempt.right)]
            row.append(round(attempt.milliseconds / 1000))
            if reports.may_see(classroom, attempt):
                row += [titles.get(attempt.assignment_id, ""), *_puzzle_cells(attempt)]
            else:
                row += ["", "", "", gettext("Private"), "", "", ""]
            yield [*row, int(attempt.hinted), attempt.mode]


def _puzzle_cells(attempt: Attempt) -> Row:
    """Its rules, question, tiles, the answer given, the right one and the likely mistakes."""
    puzzle = attempt.puzzle
    shown = display(puzzle)
    given = shown.name(attempt.answer) if attempt.answer else gettext("Show me")
    asked = rules_name(puzzle.rules), shown.question, _written(puzzle.shown())
    return *asked, given, shown.name(puzzle.answer), _mistake_names(attempt.mistakes)


def scores(classroom: Classroom, results: Results) -> Iterator[Row]:
    """One assignment's marks. Right answers and Percent are empty where there is no score."""
    last = gettext("Last answer (%(zone)s)") % {"zone": classroom.time_zone}
    due = gettext("Due")
    terms = [gettext("Number of puzzles"), f"{due} ({classroom.time_zone})", gettext("Overdue")]
    terms += [gettext("Percent"), gettext("Result")]
    yield [*_PERSON, gettext("Status"), gettext("Answers"), gettext("Right answers"), last, *terms]
    last_answers = dict(answers_to(results.assignment).values_list("learner").annotate(Max("at")))
    for member, mark in results.rows:
        figures = [mark.answers, mark.right, _local(last_answers.get(member.learner_id), classroom), mark.out_of]
        figures += [_local(mark.due, classroom), int(mark.overdue), mark.percent]
        yield [member.name, member.user.username, STATUS_NAMES[mark.status], *figures, STATUS_NAMES[mark.outcome]]


def _local(moment: datetime | None, classroom: Classroom) -> str:
    return moment.astimezone(classroom.zone).isoformat(" ")[:19] if moment else ""


def _mistake_names(mistakes: Iterable[str]) -> str:
    return " / ".join(str(MISTAKE_WORDS[mistake].name) for mistake in mistakes)


def _written(shown: Mapping[str, Any]) -> str:
    """A table's parts are in the notation that /explain/ reads. Empty parts are left out.

    >>> _written({"hand": "234m11p", "indicators": "9p", "ura": "", "riichi": "1", "rules": "online"})
    'hand: 234m11p | indicators: 9p | riichi: 1'
    >>> _written({"sought": "ura", "face_up": ["3p", "1z"], "drawn": 0, "choices": []})
    'sought: ura | face up: 3p 1z'
    """
    parts = {part.replace("_", " "): value for part, value in shown.items() if value and part != "rules"}
    return " | ".join(
        f"{part}: {' '.join(map(str, value)) if isinstance(value, list) else value}" for part, value in parts.items()
    )
