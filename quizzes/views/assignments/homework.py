"""Setting homework and tests, and changing them."""

import hashlib
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.assignments import homework, plan
from quizzes.display.card import Card
from quizzes.forms.assignments.homework import HomeworkForm, PlanForm, TermsForm
from quizzes.models import Classroom, Homework, Member, Mode
from quizzes.models.homework import TESTS
from quizzes.reports.reports import members_of
from quizzes.views.access import for_teachers, form_view, signed_in_user
from quizzes.views.errors import Refusal
from quizzes.visiting.visitors import Request
from quizzes.words.homework import homework_title

_SAMPLES = 6  # previewed, where each learner gets their own puzzles


def _next_week(now: datetime) -> datetime:
    return datetime.combine(timezone.localdate(now) + timedelta(days=7), plan.END_OF_DAY)


@form_view
@for_teachers
def new(request: Request, classroom: Classroom) -> HttpResponse:
    """The query can fill the form in: `kind`, `skill`, `mistake`, `set`, and `learners` with members' ids."""
    now, query = timezone.now(), request.GET
    kind = request.POST.get("kind") or query.get("kind") or Mode.HOMEWORK.value
    if kind not in Homework.KINDS:
        raise Refusal(gettext("Only homework or a test can be set here."))
    initial = {
        "due": _next_week(now),
        "skills": query.getlist("skill"),
        "mistakes": query.getlist("mistake"),
        "hand_set": query.get("set"),
        "learners": ",".join(query.getlist("learners")).split(",") if query.get("learners") else [],
    }
    form = HomeworkForm(
        request.POST or None,
        piece=Homework(classroom=classroom, kind=kind),
        members=members_of(classroom),
        teacher=signed_in_user(request),
        now=now,
        initial=initial,
    )
    if not form.is_valid():
        return render(request, "assignments/new.html", {"classroom": classroom, "form": form})
    data = form.cleaned_data
    terms: dict[str, Any] = form.terms() | {"kind": kind, "view": data["view"], "created": now}
    draft = partial(homework.draft, classroom, data["source"], data["number"], **terms)
    return _preview_or_set(request, "assignments/new.html", form, draft)


@form_view
@for_teachers
def again(request: Request, classroom: Classroom, homework_id: int) -> HttpResponse:
    now, test = timezone.now(), get_object_or_404(classroom.homework.filter(TESTS), pk=homework_id)
    members = members_of(classroom)
    title = gettext("%(title)s, again") % {"title": homework_title(test)[:60]}
    initial = _terms_of(test, members) | {"title": title, "opens": None, "due": _next_week(now)}
    blank = Homework(classroom=classroom, kind=test.kind, follows=test)
    form = TermsForm(request.POST or None, piece=blank, members=members, now=now, initial=initial)
    if not form.is_valid():
        return render(request, "assignments/again.html", {"classroom": classroom, "form": form})
    draft = partial(homework.draft_again, test, created=now, **form.terms())
    return _preview_or_set(request, "assignments/again.html", form, draft)


def _preview_or_set(request: Request, template: str, form: TermsForm, draft: Callable[[str], Homework]) -> HttpResponse:
    key, learners = form.cleaned_data["once"], form.cleaned_data["learners"]
    if homework.clashes(drafted := draft(key), learners):
        drafted = draft(hashlib.sha256(repr(form.cleaned_data).encode()).hexdigest()[:32])
    if "preview" in request.POST:
        return render(request, template, {"form": form, **_previewed(drafted)})
    made = homework.publish(drafted, learners)
    return redirect("homework-report", made.classroom_id, made.pk)


@require_safe
@for_teachers
def preview(request: Request, classroom: Classroom, homework_id: int) -> HttpResponse:
    return render(
        request, "assignments/preview.html", _previewed(get_object_or_404(classroom.homework, pk=homework_id))
    )


def _previewed(piece: Homework) -> dict[str, Any]:
    count, now = len(piece.hands) or min(piece.number, _SAMPLES), timezone.now()
    puzzles = [homework.question(piece, "preview", number, now).puzzle for number in range(count)]
    notes = [hand["note"] for hand in piece.hands] or [""] * count
    cards = [(Card(puzzle, answer=""), note) for puzzle, note in zip(puzzles, notes, strict=True)]
    return {"classroom": piece.classroom, "homework": piece, "previews": cards}


def _terms_of(piece: Homework, members: list[Member]) -> dict[str, Any]:
    chosen = set(piece.chosen.values_list("learner", flat=True))
    terms = {name: getattr(piece, name, None) for name in HomeworkForm.base_fields if name != "once"}
    return terms | {"learners": [member.pk for member in members if member.learner_id in chosen]}


@form_view
@for_teachers
def edit(request: Request, classroom: Classroom, homework_id: int) -> HttpResponse:
    """The puzzles can be changed too, until somebody begins. A form that was drawn without them leaves them alone."""
    piece, members = get_object_or_404(classroom.homework, pk=homework_id), members_of(classroom)
    now = timezone.now()
    options: dict[str, Any] = {"piece": piece, "members": members, "now": now, "initial": _terms_of(piece, members)}
    fixed = piece.from_set or piece.has_closed(now) or homework.is_begun(piece)
    if fixed or (request.POST and "number" not in request.POST):
        form = TermsForm(request.POST or None, **options)
    else:
        form = HomeworkForm(request.POST or None, teacher=signed_in_user(request), **options)
    if fixed and "number" in request.POST and form.is_valid():
        messages.warning(request, gettext("Somebody has begun meanwhile, so the puzzles stay as they were."))
    return save_changes(request, form)


def save_changes(request: Request, form: TermsForm) -> HttpResponse:
    piece = form.piece
    if not form.is_valid():
        return render(request, "assignments/edit.html", {"classroom": piece.classroom, "form": form})
    data, terms = form.cleaned_data, form.terms()
    if source := data.get("source"):
        homework.change_source(piece, source, data["number"], data["view"])
        terms["title"] = terms["title"] or source.name
    homework.change(piece, data.get("learners"), **terms)
    messages.success(request, gettext("Saved."))
    return redirect("homework-report", piece.classroom_id, piece.pk)


@form_view
@for_teachers
def set_plan(request: Request, classroom: Classroom) -> HttpResponse:
    now = timezone.now()
    form = PlanForm(request.POST or None, classroom=classroom, now=now)
    if form.is_valid():
        plan.set_plan(classroom, form.cleaned_data["start"], now, form.cleaned_data["once"])
        messages.success(request, gettext("The plan is set. Open any piece to change it."))
        return redirect("homework-list", classroom.pk)
    context = {"classroom": classroom, "form": form, "weeks": plan.weeks_for(classroom)}
    return render(request, "assignments/plan.html", context)
