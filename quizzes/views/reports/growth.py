"""The growth report, as a page and as a file."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from quizzes.assignments.results import Comparison
from quizzes.classes import classes
from quizzes.models import Classroom
from quizzes.reports import exports, releasing
from quizzes.reports.growth import Growth, rows
from quizzes.views.access import download, signed_in_user, teacher_page
from quizzes.visiting.visitors import Request

_CLASSES_COMPARED = 6  # the newest of the teacher's others


@teacher_page
def page(request: Request, classroom: Classroom) -> HttpResponse:
    now = timezone.now()
    releasing.for_class(classroom, now)
    growth = Growth(classroom, now)
    others = classes.taught_by(signed_in_user(request)).exclude(pk=classroom.pk).exclude(members=None).order_by("-pk")
    context = {
        "classroom": classroom,
        "growth": growth,
        "comparison": _chosen(request, growth),
        "beside": [growth, *(Growth(other, now) for other in others[:_CLASSES_COMPARED])],
        "names": bool(request.GET.get("names")),
    }
    return render(request, "reports/growth.html", context)


@teacher_page
def as_csv(request: Request, classroom: Classroom) -> HttpResponseBase:
    comparison = _chosen(request, Growth(classroom, timezone.now()))
    return download(exports.as_csv(rows(comparison)), "text/csv", f"{classroom.name}-growth.csv")


def _chosen(request: Request, growth: Growth) -> Comparison | None:
    """The one whose later test is `test` in the query, or else the first."""
    return min(growth.comparisons, key=lambda each: str(each.later.pk) != request.GET.get("test"), default=None)
