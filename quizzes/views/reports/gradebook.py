"""The gradebook, as a page and as files."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.assignments.marks import Mark
from quizzes.models import Classroom
from quizzes.reports import exports, school_systems
from quizzes.reports.gradebook import Gradebook
from quizzes.views.access import download, teacher_page
from quizzes.views.errors import Refused
from quizzes.visiting.visitors import Request

_PAGE = "reports/gradebook.html"
_PRINTED_ACROSS = 12  # assignments
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@teacher_page
def page(request: Request, classroom: Classroom) -> HttpResponse:
    """A wide one is drawn a second time for print, as several tables that each fit the paper."""
    book = Gradebook(classroom, timezone.now())
    heads = [render_to_string(f"{_PAGE}#head", {"line": line}) for line in book.lines]
    drawn = list(zip(heads, book.lines, _cells(book), strict=True))

    def table(columns: slice) -> dict[str, Any]:
        lines = [(head, line.member.name, SafeString("".join(cells[columns]))) for head, line, cells in drawn]
        return {"columns": book.columns[columns], "lines": lines}

    parts = [slice(start, start + _PRINTED_ACROSS) for start in range(0, len(book.columns), _PRINTED_ACROSS)]
    printed = [table(part) for part in parts] if len(parts) > 1 else []
    in_canvas, in_moodle = school_systems.with_ids(book.members), school_systems.for_moodle(book.members)
    context = {
        "classroom": classroom,
        "table": table(slice(None)),
        "printed": printed,
        "by_name": [member for member in book.members if member not in in_canvas],
        "left_out": [member for member in book.members if member not in in_moodle],
    }
    return render(request, _PAGE, context)


def _cells(book: Gradebook) -> list[list[str]]:
    """Each line's cells as markup. A large class has 30,000, of which few differ, so each kind is drawn once."""
    drawn: dict[tuple[object, ...], str] = {}

    def cell(mark: Mark) -> str:
        if (look := (mark.status, mark.outcome, mark.answers, mark.right, mark.out_of)) not in drawn:
            drawn[look] = render_to_string(f"{_PAGE}#cell", {"mark": mark})
        return drawn[look]

    return [[cell(mark) for mark in line.marks] for line in book.lines]


@teacher_page
def as_file(request: Request, classroom: Classroom, workbook: bool = False) -> HttpResponseBase:
    system = "" if workbook else request.GET.get("for", "").lower()
    book = Gradebook(classroom, timezone.now(), live=not system)
    if workbook:
        return download(exports.as_workbook(book.rows()), _WORKBOOK, f"{classroom.name}-gradebook.xlsx")
    if not system:
        return download(exports.as_csv(book.rows()), "text/csv", f"{classroom.name}-gradebook.csv")
    if system not in school_systems.SYSTEMS:
        raise Refused(gettext("Marks can be exported for Canvas or for Moodle."))
    rows = school_systems.SYSTEMS[system](book)
    return download(exports.plain_csv(rows), "text/csv", f"{classroom.name}-{system}.csv")
