"""Worksheets and their keys."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from quizzes.assignments import worksheets
from quizzes.forms.assignments.worksheets import WorksheetForm
from quizzes.models import Classroom
from quizzes.puzzles.views import BARE
from quizzes.views.access import for_teachers, signed_in_user
from quizzes.views.asking import CHANCE
from quizzes.visiting.visitors import Request
from quizzes.words.live import source_name


@require_safe
@for_teachers
def worksheet(request: Request, classroom: Classroom) -> HttpResponse:
    """Without a query, the form that makes the link."""
    form = WorksheetForm(request.GET or None, classroom=classroom, teacher=signed_in_user(request))
    context = {"classroom": classroom, "fresh_seed": CHANCE.randrange(1000, 10_000)}
    if not form.is_valid():
        return render(
            request, "assignments/worksheets/new.html", context | {"form": form}, status=400 if form.is_bound else 200
        )
    data = form.cleaned_data
    source, view = data["source"], BARE if data["bare"] else ""
    sheet = {
        "items": worksheets.deal(source, data["rules"], data["number"], data["seed"], data["version"], view),
        "name": source_name(source.stored()),
        "source": source,
        "seed": data["seed"],
        "version": data["version"],
        "versions": worksheets.VERSIONS,
        "key": request.GET.get("key", "") not in ("", "0"),
    }
    return render(request, "assignments/worksheets/sheet.html", context | sheet)
