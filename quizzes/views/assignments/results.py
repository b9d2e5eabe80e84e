"""Following assignments."""

import hashlib
from collections import defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, F, Q, When
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django_htmx.http import reswap

from quizzes.assignments import closing, granting, setting
from quizzes.assignments.marks import answers_to, marks_of
from quizzes.assignments.results import Comparison, Results
from quizzes.assignments.schedule import Stage
from quizzes.assignments.sources import Source
from quizzes.forms.assignments.granting import GrantForm
from quizzes.mahjong.rules import read_rules
from quizzes.models import Assignment, Classroom
from quizzes.puzzles.skills import SKILLS
from quizzes.reports import exports
from quizzes.reports.reports import members_of
from quizzes.views.access import done, download, member_of, posted, saved, teacher_form, teacher_page
from quizzes.views.confirming import confirm
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.assignments import assignment_title

from .setting import Kind, assignment_of

_PAGE = 20


@teacher_page
def listing(request: Request, classroom: Classroom) -> HttpResponse:
    """The course by weeks. Of the other work, what is due soonest comes first, then the past from the latest back."""
    now = timezone.now()
    to_come = Case(When(Q(due__gte=now, closed=None), then=F("due")))
    assignments = classroom.assignments.exclude(kind=Kind.LIVE).order_by(to_come.asc(nulls_last=True), "-due", "pk")
    page = Paginator(assignments.filter(week=None), _PAGE).get_page(request.GET.get("page"))
    in_course = assignments.exclude(week=None).select_related("week").order_by("pk")
    rows, stage = defaultdict(list), Stage.of(classroom, now)
    for results in Results.of_each([*in_course, *page], list(classroom.members.all()), now):
        rows[results.assignment.week].append(results)
    context = {"rows": rows[None], "page": page, "stage": stage, "weeks": [(week, rows[week]) for week in stage.weeks]}
    return render(request, "assignments/list.html", context | {"classroom": classroom})


@teacher_form
def report(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    if "delete" in request.POST:
        if assignment := classroom.assignments.exclude(kind=Kind.LIVE).filter(pk=assignment_id).first():
            setting.delete(assignment)
            messages.success(request, gettext("“%(title)s” is deleted.") % {"title": assignment_title(assignment)})
        return redirect("assignments", classroom.pk)
    return show_report(request, assignment_of(classroom, assignment_id))


def show_report(request: Request, assignment: Assignment) -> HttpResponse:
    """A test is compared with the one that it repeats, or else with the latest that repeats it."""
    now, members = timezone.now(), members_of(assignment.classroom)
    [results] = Results.of_each([assignment], members, now)
    state = [(member.label, mark.status, mark.answers, mark.right, mark.due) for member, mark in results.rows]
    stamp = hashlib.sha256(repr([assignment.has_opened(now), results.held, state]).encode()).hexdigest()[:16]
    if request.htmx and request.GET.get("seen") == stamp:
        return reswap(HttpResponse(), "none")
    rules = read_rules(assignment.rules)
    repeat = assignment if assignment.follows else Assignment.objects.filter(follows=assignment).order_by("pk").last()
    context = {
        "classroom": assignment.classroom,
        "assignment": assignment,
        "rules": rules,
        "borrowed": [(skill, SKILLS[skill].rules_for(rules)) for skill in Source.of(assignment).borrowed_skills(rules)],
        "link": shared_url(request, reverse("do-assignment", args=[assignment.pk])),
        "results": results,
        "comparison": repeat and repeat.follows and Comparison(repeat.follows, repeat, members, now),
        "opened": assignment.has_opened(now),
        "stamp": stamp,
    }
    return render(request, "assignments/report.html#results" if request.htmx else "assignments/report.html", context)


@teacher_form
def release(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponse:
    now, test = timezone.now(), assignment_of(classroom, assignment_id, Kind.TEST)
    if request.method == "POST":
        closing.close(test, now)
        return done(request, gettext("The test is closed, and learners can see their results."), test)
    [results] = Results.of_each([test], members_of(classroom), now)
    waited_for = [member.label for member, mark in results.rows if mark.status in ("started", "not-started")]
    text = gettext("The test closes for good, and each learner sees their score and the right answers.")
    if waited_for:
        text += " " + gettext("These learners have not finished:")
    return confirm(
        request,
        gettext("Release the results of “%(title)s”?") % {"title": assignment_title(test)},
        button=gettext("Release the results"),
        text=text,
        names=waited_for,
        cancel=test.get_absolute_url(),
    )


@teacher_form
def learner(request: Request, classroom: Classroom, assignment_id: int, member_id: int) -> HttpResponse:
    """One learner's answers, and the form that gives them more time or excuses them."""
    now, member = timezone.now(), member_of(classroom, member_id)
    assignment = assignment_of(classroom, assignment_id, *Kind)
    [mark] = marks_of(member, [assignment], now)
    form = GrantForm(posted(request), mark, now)
    if form.is_valid():
        granting.grant(assignment, member, now, **form.changes())
        return saved(request)
    attempts = answers_to(assignment).filter(learner=member.learner_id).order_by("question")
    context = {"classroom": classroom, "assignment": assignment, "member": member, "mark": mark}
    return render(request, "assignments/learner.html", context | {"attempts": attempts, "form": form})


@teacher_page
def export(request: Request, classroom: Classroom, assignment_id: int) -> HttpResponseBase:
    [results] = Results.of_each([assignment_of(classroom, assignment_id, *Kind)], members_of(classroom), timezone.now())
    rows = exports.scores(classroom, results)
    return download(exports.as_csv(rows), "text/csv", f"{classroom.name}-homework-{assignment_id}.csv")
