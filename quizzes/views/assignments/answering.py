"""Doing homework, and taking a test."""

from datetime import datetime
from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.assignments import answering
from quizzes.assignments.marks import Mark, answers_to, as_learner_sees, can_be_done, marks_of
from quizzes.classes import classes
from quizzes.display.card import Card
from quizzes.models import Assignment, Member
from quizzes.reports import releasing
from quizzes.views.access import signed_in_user, user_form
from quizzes.views.asking import posted_ticket, question_card, show, take_answer
from quizzes.views.errors import Refused
from quizzes.visiting.visitors import Request

_CLOCK_SHOWS = 3600  # seconds before a test without a time limit closes


@user_form
def do(request: Request, assignment_id: int) -> HttpResponse:
    visitor, now = request.visitor, timezone.now()
    found = Assignment.objects.exclude(kind=Assignment.Kind.LIVE).filter(pk=assignment_id).select_related("classroom")
    assignment = found.first()
    member = assignment and assignment.classroom.members.filter(learner=visitor.learner.pk).first()
    if not assignment or not member or (mark := _own_mark(assignment, member, now)).status == "not-set":
        return _not_set(request, assignment)
    member.learner = visitor.learner
    answering.note_time_out(mark, member, now)
    if assignment.classroom.archived and (request.method == "POST" or not mark.begun):
        raise Refused(gettext("This class has been archived, so its homework and tests take no more answers."), 404)
    if "start" in request.POST:
        answering.start(assignment, member, now)
        return redirect(request.path)
    if request.method == "POST":
        return _answer(request, assignment, member, now)
    if can_be_done(mark, now) and not answering.waits_for_start(mark):
        ticket = answering.question(assignment, visitor.identity, mark.answers + 1, now, visitor.learner.estimates)
        return show(request, "assignments/do.html", question_card(request, ticket), _progress(mark, now))
    if request.htmx:  # it ended in another tab, or by the clock
        return redirect(request.path)
    if mark.finished or mark.stopped or assignment.is_paper or assignment.classroom.archived:
        return _summary(request, mark, now)
    allowed = assignment.minutes and assignment.minutes + mark.part.extra_minutes
    minutes = min(allowed or 0, int((mark.due - now).total_seconds() // 60))
    context = {"opened": assignment.has_opened(now), "allowed": allowed, "minutes": minutes}
    return render(request, "assignments/start.html", {"mark": mark, "assignment": assignment, **context})


def _own_mark(assignment: Assignment, member: Member, now: datetime) -> Mark:
    return as_learner_sees(marks_of(member, [assignment], now)[0])


def _not_set(request: Request, assignment: Assignment | None) -> HttpResponse:
    """A teacher who follows the learners' link gets the preview. Anybody else is told why there is nothing."""
    if assignment and classes.taught_by(signed_in_user(request)).filter(assignments=assignment).exists():
        return redirect(reverse("assignment-preview", args=[assignment.classroom_id, assignment.pk]))
    reason = gettext("This homework or test has been deleted, or is not set for you.")
    kept = gettext("Any answers that you gave before are kept.")
    raise Refused(f"{reason} {kept}", 404)


def _answer(request: Request, assignment: Assignment, member: Member, now: datetime) -> HttpResponse:
    ticket = posted_ticket(request, [assignment.kind], assignment_id=assignment.pk)
    try:
        with answering.taking(assignment, member, ticket, now):
            attempt = take_answer(request, ticket)
    except classes.Denied as error:
        messages.warning(request, str(error))
        return redirect(request.path)
    mark = _own_mark(assignment, member, now)
    card = Card.of(attempt, next_url=request.path, ahead=not assignment.is_test)
    if mark.finished:
        card.next_label, card.next_is_page = gettext("Summary"), True
    return show(request, "assignments/do.html", card, _progress(mark, now) | {"note": attempt.teachers_note})


def _progress(mark: Mark, now: datetime) -> dict[str, Any]:
    left = max((mark.ends - now).total_seconds(), 0)
    timed = mark.assignment.is_test and not mark.finished and (mark.part.started or left < _CLOCK_SHOWS)
    clock = {"timed": timed, "milliseconds": ceil(left * 1000), "minutes": ceil(left / 60)}
    return {"mark": mark, "assignment": mark.assignment, **clock}


def _summary(request: Request, mark: Mark, now: datetime) -> HttpResponse:
    learner, assignment = request.visitor.learner, mark.assignment
    releasing.for_learner(learner, now)
    attempts = answers_to(assignment).filter(learner=learner, withheld=False).order_by("question")
    noted = [([attempt], attempt.teachers_note) for attempt in attempts]
    return render(request, "assignments/done.html", {"mark": mark, "assignment": assignment, "noted": noted})
