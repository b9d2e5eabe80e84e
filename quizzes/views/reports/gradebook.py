"""The gradebook, as a page and as files."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizzes.models import Classroom
from quizzes.reports import exports
from quizzes.reports.gradebook import gradebook
from quizzes.views.access import download, for_teachers
from quizzes.visiting.visitors import Request

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
@for_teachers
def page(request: Request, classroom: Classroom) -> HttpResponse:
    context = {"classroom": classroom, "book": gradebook(classroom, timezone.now())}
    return render(request, "reports/gradebook.html", context)


@require_safe
@for_teachers
def as_csv(request: Request, classroom: Classroom) -> HttpResponseBase:
    rows = gradebook(classroom, timezone.now()).rows()
    return download(exports.as_csv(rows), "text/csv", f"{classroom.name}-gradebook.csv")


@require_safe
@for_teachers
def as_workbook(request: Request, classroom: Classroom) -> HttpResponseBase:
    rows = gradebook(classroom, timezone.now()).rows()
    response = download(exports.as_workbook(rows), _WORKBOOK, f"{classroom.name}-gradebook.xlsx")
    response["Content-Type"] = _WORKBOOK  # it has no charset
    return response
