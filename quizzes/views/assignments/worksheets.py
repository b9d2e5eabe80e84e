"""Worksheets, their keys, and typing in their marks."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizzes.assignments import granting, setting, worksheets
from quizzes.assignments.marks import marks_in
from quizzes.forms.assignments.granting import PaperMarksForm
from quizzes.forms.assignments.sources import chosen_in
from quizzes.forms.assignments.worksheets import WorksheetForm
from quizzes.models import Assignment, Classroom
from quizzes.puzzles.views import BARE
from quizzes.reports.reports import members_of
from quizzes.views.access import for_running_class, for_teachers, form_view, posted, signed_in_user
from quizzes.views.asking import CHANCE
from quizzes.visiting.visitors import Request
from quizzes.words.assignments import topics_title

from .setting import Kind, assignment_of


@require_safe
@for_teachers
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


@form_view
@for_running_class
def new_marks(request: Request, classroom: Classroom) -> HttpResponse:
    """The query is the worksheet's. Saving its first marks makes it an assignment."""
    sheet = WorksheetForm(request.GET, classroom=classroom, teacher=signed_in_user(request))
    if not sheet.is_valid():
        return redirect(reverse("worksheet", args=[classroom.pk], query=request.GET))
    source, now = sheet.cleaned_data["source"], timezone.now()
    number = source.size or sheet.cleaned_data["number"]
    form = PaperMarksForm(posted(request), members_of(classroom), number, {"title": source.name})
    if not form.is_valid():
        return render(
            request, "assignments/worksheets/marks.html", {"classroom": classroom, "form": form, "number": number}
        )
    terms = {"kind": Kind.PAPER, "number": number, "rules": sheet.cleaned_data["rules"].full_code}
    blank = setting.blank(classroom, source, form.cleaned_data["once"], created=now, due=now, **terms)
    with transaction.atomic():
        return _save(setting.publish(setting.Draft(blank, [])), form)


@form_view
@for_teachers
def marks(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    paper, members = assignment_of(classroom, assignment_id, Kind.PAPER), members_of(classroom)
    initial: dict[str, object] = {"title": paper.title}
    for member, mark in zip(members, marks_in([paper], members, timezone.now())[0], strict=True):
        initial |= {f"right-{member.pk}": mark.part.right_on_paper, f"excused-{member.pk}": mark.part.excused}
    form = PaperMarksForm(posted(request), members, paper.number, initial)
    if form.is_valid():
        return _save(paper, form)
    context = {"classroom": classroom, "assignment": paper, "form": form, "number": paper.number}
    return render(request, "assignments/worksheets/marks.html", context)


def _save(paper: Assignment, form: PaperMarksForm) -> HttpResponse:
    granting.type_in(paper, form.edited("right"), form.edited("excused"))
    if "title" in form.changed_data and (form.cleaned_data["title"] or not paper.from_set):
        setting.change(paper, timezone.now(), title=form.cleaned_data["title"])
    return redirect(paper)
