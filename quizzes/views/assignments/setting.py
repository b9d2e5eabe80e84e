"""Setting homework and tests, and changing them."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.assignments import answering, closing, copying, schedule, setting
from quizzes.display.card import Card
from quizzes.forms.assignments.setting import AssignmentForm, NewAssignmentForm, TermsForm, key_of
from quizzes.forms.assignments.sources import chosen_in
from quizzes.models import Assignment, Classroom
from quizzes.reports.reports import members_of
from quizzes.views.access import for_running_class, saved, signed_in_user, teacher_form, teacher_page
from quizzes.views.errors import Refused
from quizzes.visiting.visitors import Request
from quizzes.words.assignments import assignment_title
from quizzes.words.tiles import listed

Kind = Assignment.Kind
_SAMPLES = 6  # previewed, where each learner gets their own puzzles


def assignment_of(classroom: Classroom, assignment_id: int, *kinds: str) -> Assignment:
    """Of any kind that has these pages, unless `kinds` are given."""
    kinds = kinds or (Kind.HOMEWORK, Kind.TEST, Kind.PAPER)
    return get_object_or_404(classroom.assignments, pk=assignment_id, kind__in=kinds)


def _next_week(now: datetime) -> datetime:
    return datetime.combine(timezone.localdate(now) + timedelta(days=7), schedule.END_OF_DAY)


@for_running_class
def new(request: Request, classroom: Classroom) -> HttpResponse:
    """The query can fill the form in: `kind`, `skill`, `mistake`, `set`, and `learners` with members' ids."""
    now, query = timezone.now(), request.GET
    kind = request.POST.get("kind") or query.get("kind") or Kind.HOMEWORK.value
    if kind not in (Kind.HOMEWORK, Kind.TEST):
        raise Refused(gettext("Only homework or a test can be set here."))
    learners = ",".join(query.getlist("learners")).split(",") if query.get("learners") else []
    form = NewAssignmentForm(
        request.POST or None,
        assignment=Assignment(classroom=classroom, kind=kind),
        members=members_of(classroom),
        teacher=signed_in_user(request),
        now=now,
        initial=chosen_in(query) | {"due": _next_week(now), "learners": learners},
    )
    if not form.is_valid():
        return render(request, "assignments/new.html", {"classroom": classroom, "form": form})
    data = form.cleaned_data
    terms: dict[str, Any] = form.terms() | {"kind": kind, "view": data["view"], "created": now}
    draft = partial(setting.draft, classroom, data["source"], data["number"], **terms)
    return _preview_or_set(request, "assignments/new.html", form, draft)


@for_running_class
def again(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    now, test = timezone.now(), assignment_of(classroom, assignment_id, Kind.TEST)
    blank = Assignment(classroom=classroom, kind=test.kind, follows=test)
    title = gettext("%(title)s, again") % {"title": assignment_title(test)[:60]}
    initial = _terms_of(test) | {"title": title, "opens": None, "due": _next_week(now)}
    form = TermsForm(request.POST or None, assignment=blank, members=members_of(classroom), now=now, initial=initial)
    if not form.is_valid():
        return render(request, "assignments/again.html", {"classroom": classroom, "form": form})
    draft = partial(setting.draft_again, test, created=now, **form.terms())
    return _preview_or_set(request, "assignments/again.html", form, draft)


def _preview_or_set(
    request: Request, template: str, form: TermsForm, draft: Callable[[str], setting.Draft]
) -> HttpResponse:
    drafted, learners = draft(form.cleaned_data["once"]), form.cleaned_data["learners"]
    if setting.clashes(drafted.assignment, learners):
        drafted = draft(key_of(form))
    if "preview" in request.POST:
        return render(request, template, {"form": form, **_previewed(drafted)})
    others = form.cleaned_data.get("classes", [])
    assignment = copying.publish_in_all(drafted, learners, others)
    if others:
        names = listed([other.name for other in others])
        messages.success(request, gettext("It is also set for %(names)s.") % {"names": names})
    return redirect(assignment)


@teacher_page
def preview(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = assignment_of(classroom, assignment_id)
    if assignment.is_paper:
        return redirect(assignment)
    context = _previewed(setting.Draft(assignment, list(assignment.hands.all())))
    return render(request, "assignments/preview.html", context)


def _previewed(drafted: setting.Draft) -> dict[str, Any]:
    assignment, now = drafted.assignment, timezone.now()
    samples = range(1, min(assignment.number, _SAMPLES) + 1)
    shown = [(hand.puzzle, hand.note) for hand in drafted.hands] or [
        (answering.question(assignment, "preview", number, now).puzzle, "") for number in samples
    ]
    cards = [(Card(puzzle, answer=""), note) for puzzle, note in shown]
    return {"classroom": assignment.classroom, "assignment": assignment, "previews": cards, "alike": drafted.hands}


def _terms_of(assignment: Assignment) -> dict[str, Any]:
    chosen = assignment.classroom.members.filter(learner__in=setting.chosen_for(assignment))
    terms = {name: getattr(assignment, name, None) for name in AssignmentForm.base_fields if name != "once"}
    return terms | {"learners": [] if assignment.for_all else list(chosen.values_list("pk", flat=True))}


@teacher_form
def edit(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    """The puzzles can be changed too, until somebody begins. A form that was drawn without them leaves them alone."""
    now, assignment = timezone.now(), assignment_of(classroom, assignment_id, Kind.HOMEWORK, Kind.TEST)
    closing.close_due([assignment], now)
    options: dict[str, Any] = {"assignment": assignment, "members": members_of(classroom), "now": now}
    fixed = assignment.from_set or assignment.closed or setting.is_begun(assignment)
    if fixed or (request.POST and "number" not in request.POST):
        form = TermsForm(request.POST or None, initial=_terms_of(assignment), **options)
    else:
        teacher = signed_in_user(request)
        form = AssignmentForm(request.POST or None, initial=_terms_of(assignment), teacher=teacher, **options)
    if not form.is_valid():
        return render(request, "assignments/edit.html", {"classroom": classroom, "form": form})
    data, terms, puzzles = form.cleaned_data, form.terms(), None
    if source := data.get("source"):
        puzzles = setting.redraft(assignment, source, data["number"], data["view"])
        terms |= {"title": source.name} if source.name and not data["title"] else {}
    setting.change(assignment, now, data["learners"], puzzles, for_all=form.is_for_all(), **terms)
    if fixed and "number" in request.POST:
        messages.warning(request, gettext("Somebody has begun meanwhile, so the puzzles stay as they were."))
    return saved(request, assignment)
