"""Worksheets, their keys, and typing in their marks."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from quizzes.assignments import granting, setting, worksheets
from quizzes.forms.assignments.granting import PaperMarksForm
from quizzes.forms.assignments.sources import chosen_in
from quizzes.forms.assignments.worksheets import WorksheetForm
from quizzes.models import Assignment, Classroom
from quizzes.puzzles.views import BARE
from quizzes.reports.reports import members_of
from quizzes.views.access import for_running_class, posted, signed_in_user, teacher_form, teacher_page
from quizzes.views.asking import CHANCE
from quizzes.visiting.visitors import Request
from quizzes.words.assignments import topics_title

from .setting import Kind, assignment_of


@teacher_page
def worksheet(request: Request, classroom: Classroom) -> HttpResponse:
    """Without a query, or with one that only suggests a choice, the form that makes the link."""
    chosen, teacher = chosen_in(request.GET), signed_in_user(request)
    form = WorksheetForm(None if chosen else request.GET or None, initial=chosen, classroom=classroom, teacher=teacher)
    context = {"classroom": classroom, "fresh_seed": CHANCE.randrange(1000, 10_000)}
    if not form.is_valid():
        return render(
            request, "assignments/worksheets/new.html", context | {"form": form}, status=400 if form.is_bound else 200
        )
    data = form.cleaned_data
    source, view = data["source"], BARE if data["bare"] else ""
    sheet = {
        "items": worksheets.deal(
            classroom, source, data["rules"], data["number"], seed=data["seed"], version=data["version"], view=view
        ),
        "name": source.name or topics_title(source.skills, source.mistakes),
        "source": source,
        "seed": data["seed"],
        "version": data["version"],
        "versions": worksheets.VERSIONS,
        "key": request.GET.get("key", "") not in ("", "0"),
    }
    return render(request, "assignments/worksheets/sheet.html", context | sheet)


@for_running_class
def new_marks(request: Request, classroom: Classroom) -> HttpResponse:
    """The query is the worksheet's. Saving its first marks makes it an assignment."""
    sheet = WorksheetForm(request.GET, classroom=classroom, teacher=signed_in_user(request))
    if not sheet.is_valid():
        return redirect(reverse("worksheet", args=[classroom.pk], query=request.GET))
    data, now = sheet.cleaned_data, timezone.now()
    terms = {"kind": Kind.PAPER, "number": data["source"].size or data["number"], "rules": data["rules"].full_code}
    once = request.POST.get("once", "")  # the form checks it before anything is stored
    return _type_in(request, setting.blank(classroom, data["source"], once, created=now, due=now, **terms))


@teacher_form
def marks(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    return _type_in(request, assignment_of(classroom, assignment_id, Kind.PAPER))


def _type_in(request: Request, paper: Assignment) -> HttpResponse:
    form = PaperMarksForm(posted(request), paper, members_of(paper.classroom))
    if form.is_valid():
        return redirect(granting.type_in(paper, form.edited("right"), form.edited("excused"), form.new_title()))
    context = {"classroom": paper.classroom, "assignment": paper, "form": form}
    return render(request, "assignments/worksheets/marks.html", context)
