"""Following homework and tests."""

import hashlib
from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, F, Q, When
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.assignments import homework, sittings
from quizzes.assignments.results import Comparison, Results, compare
from quizzes.assignments.work import answers_to, work_on
from quizzes.forms.assignments.homework import TermsForm
from quizzes.mahjong.rules import read_rules
from quizzes.models import Classroom, Homework, Member
from quizzes.models.homework import TESTS
from quizzes.puzzles.skills import SKILLS
from quizzes.reports import exports
from quizzes.reports.reports import members_of
from quizzes.views.access import download, for_teachers, form_view, member_of
from quizzes.views.confirming import confirm
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.homework import homework_title

from .homework import save_changes

_PAGE = 20


@require_safe
@for_teachers
def listing(request: Request, classroom: Classroom) -> HttpResponse:
    """What is due soonest comes first, and after all that is to come, the past from the latest back."""
    now = timezone.now()
    to_come = Case(When(Q(due__gte=now, released=None), then=F("due")))
    pieces = classroom.homework.defer("hands").order_by(to_come.asc(nulls_last=True), "-due", "pk")
    page = Paginator(pieces, _PAGE).get_page(request.GET.get("page"))
    members = list(classroom.members.all())
    works = work_on(list(page), [member.learner_id for member in members], now)
    rows = [
        (Results.from_work(piece, members, own), piece.has_opened(now)) for piece, own in zip(page, works, strict=True)
    ]
    return render(request, "assignments/list.html", {"classroom": classroom, "rows": rows, "page": page})


@form_view
@for_teachers
def report(request: Request, classroom: Classroom, homework_id: int) -> HttpResponse:
    now, piece = timezone.now(), get_object_or_404(classroom.homework, pk=homework_id)
    if "delete" in request.POST:
        sittings.delete(piece)
        messages.success(request, gettext("“%(title)s” is deleted.") % {"title": homework_title(piece)})
        return redirect("homework-list", classroom.pk)
    if request.POST:  # the short form that this page used to hold
        form = TermsForm(request.POST, piece=piece, members=[], now=now)
        form.keep_only("title", "due")
        return save_changes(request, form)
    members = members_of(classroom)
    results = Results.of(piece, members, now)
    opened, closed = piece.has_opened(now), piece.has_closed(now)
    state = [opened, closed, [(member.label, work.answers, work.outcome) for member, work in results.rows]]
    stamp = hashlib.sha256(repr(state).encode()).hexdigest()[:16]
    if request.htmx and request.GET.get("seen") == stamp:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    rules = read_rules(piece.rules)
    borrowed = homework.topics_of(piece).borrowed_skills(rules)
    context = {
        "classroom": classroom,
        "homework": piece,
        "rules": rules,
        "borrowed": [(skill, SKILLS[skill].rules_for(rules)) for skill in borrowed],
        "link": shared_url(request, reverse("do-homework", args=[piece.pk])),
        "results": results,
        "comparison": _comparison(results, members),
        "opened": opened,
        "closed": closed,
        "stamp": stamp,
    }
    return render(request, "assignments/report.html#results" if request.htmx else "assignments/report.html", context)


def _comparison(results: Results, members: list[Member]) -> Comparison | None:
    """With the test that this one repeats, or else with the latest that repeats it."""
    piece, now = results.homework, timezone.now()
    if piece.follows:
        return compare(Results.of(piece.follows, members, now), results)
    repeat = Homework.objects.filter(follows=piece).order_by("pk").last() if piece.is_test else None
    return compare(results, Results.of(repeat, members, now)) if repeat else None


@form_view
@for_teachers
def release(request: Request, classroom: Classroom, homework_id: int) -> HttpResponse:
    now, test = timezone.now(), get_object_or_404(classroom.homework.filter(TESTS), pk=homework_id)
    back = reverse("homework-report", args=[classroom.pk, test.pk])
    if request.method == "POST":
        sittings.release(test, now)
        messages.success(request, gettext("The test is closed, and learners can see their results."))
        return redirect(back)
    waited_for = [
        member.label for member, work in Results.of(test, members_of(classroom), now).rows if not work.finished
    ]
    text = gettext("The test closes for good, and each learner sees their score and the right answers.")
    if waited_for:
        text += " " + gettext("These learners have not finished:")
    return confirm(
        request,
        gettext("Release the results of “%(title)s”?") % {"title": homework_title(test)},
        button=gettext("Release the results"),
        text=text,
        names=waited_for,
        cancel=back,
    )


@require_safe
@for_teachers
def answers(request: Request, classroom: Classroom, homework_id: int, member_id: int) -> HttpResponse:
    piece, member = get_object_or_404(classroom.homework, pk=homework_id), member_of(classroom, member_id)
    sittings.release_for(member.learner, timezone.now())  # first, since it gives the answers new ids
    [[work]] = work_on([piece], [member.learner_id], timezone.now())
    attempts = answers_to(piece).filter(learner=member.learner_id).order_by("at", "pk")
    context = {"classroom": classroom, "member": member, "work": work, "attempts": attempts}
    return render(request, "assignments/answers.html", context)


@require_safe
@for_teachers
def export(request: Request, classroom: Classroom, homework_id: int) -> HttpResponseBase:
    piece = get_object_or_404(classroom.homework, pk=homework_id)
    rows = exports.homework(classroom, Results.of(piece, members_of(classroom), timezone.now()).rows)
    return download(exports.as_csv(rows), "text/csv", f"{classroom.name}-homework-{homework_id}.csv")
