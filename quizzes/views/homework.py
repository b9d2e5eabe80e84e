"""Setting homework, following it, and doing it."""

from collections import Counter
from datetime import datetime, time, timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from quizzes.classroom import exports, homework, reports
from quizzes.classroom.homework import Work
from quizzes.display.card import Card
from quizzes.forms.homework import DueForm, HomeworkForm
from quizzes.mahjong.rules import read_rules
from quizzes.models import Classroom, Homework, Member, Mode
from quizzes.visiting.visitors import Request
from quizzes.words.classes import STATUS_NAMES

from .access import download, for_teachers, form_view, member_of, signed_in_user
from .asking import posted_ticket, question_card, show, take_answer


@require_safe
@for_teachers
def listing(request: Request, classroom: Classroom) -> HttpResponse:
    page = Paginator(classroom.homework.defer("hands").order_by("-due", "-pk"), 10).get_page(request.GET.get("page"))
    learner_ids = list(classroom.members.values_list("learner", flat=True))
    work = homework.work_on(list(page), learner_ids, timezone.now())
    rows = [(each, _statuses(works)) for each, works in zip(page, work, strict=True)]
    return render(request, "homework/list.html", {"classroom": classroom, "rows": rows, "page": page})


def _statuses(work: list[Work]) -> list[tuple[str, int]]:
    counts = Counter(each.status for each in work) + Counter(overdue=sum(each.overdue for each in work))
    return [(status, counts[status]) for status in STATUS_NAMES]


@form_view
@for_teachers
def new(request: Request, classroom: Classroom) -> HttpResponse:
    now = timezone.now()
    initial = {
        "due": datetime.combine(timezone.localdate(now) + timedelta(days=7), time(23, 59)),
        "skills": request.GET.getlist("skill"),
        "hand_set": request.GET.get("set"),
    }
    sets = signed_in_user(request).hand_sets.order_by("name")
    form = HomeworkForm(request.POST or None, now=now, zone=classroom.time_zone, sets=sets, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        made = homework.set_homework(classroom, now=now, key=data.pop("once"), **data)
        return redirect("homework-report", classroom.pk, made.pk)
    return render(request, "homework/new.html", {"classroom": classroom, "form": form})


def _work_of_all(classroom: Classroom, found: Homework) -> list[tuple[Member, Work]]:
    members = reports.members_of(classroom)
    [work] = homework.work_on([found], [each.learner_id for each in members], timezone.now())
    return list(zip(members, work, strict=True))


@form_view
@for_teachers
def report(request: Request, classroom: Classroom, homework_id: int) -> HttpResponse:
    found = get_object_or_404(classroom.homework, pk=homework_id)
    if "delete" in request.POST:
        found.delete()
        messages.success(request, gettext("The homework is deleted."))
        return redirect("homework-list", classroom.pk)
    initial = {"title": found.title, "due": found.due}
    form = DueForm(request.POST or None, now=timezone.now(), zone=classroom.time_zone, initial=initial)
    if form.is_valid():
        classroom.homework.filter(pk=found.pk).update(**form.cleaned_data)
        messages.success(request, gettext("Saved."))
        return redirect(request.path)
    rows = _work_of_all(classroom, found)
    context = {
        "classroom": classroom,
        "homework": found,
        "rules": read_rules(found.rules),
        "form": form,
        "rows": rows,
        "statuses": _statuses([work for _, work in rows]),
        "hands": homework.hand_reports(found, [member for member, _ in rows]),
    }
    return render(request, "homework/report.html", context)


@require_safe
@for_teachers
def answers(request: Request, classroom: Classroom, homework_id: int, member_id: int) -> HttpResponse:
    found, member = get_object_or_404(classroom.homework, pk=homework_id), member_of(classroom, member_id)
    [[work]] = homework.work_on([found], [member.learner_id], timezone.now())
    attempts = homework.answers_to(found).filter(learner=member.learner_id).order_by("pk")
    context = {"classroom": classroom, "member": member, "work": work, "attempts": attempts}
    return render(request, "homework/answers.html", context)


@require_safe
@for_teachers
def export(request: Request, classroom: Classroom, homework_id: int) -> HttpResponseBase:
    rows = exports.homework(classroom, _work_of_all(classroom, get_object_or_404(classroom.homework, pk=homework_id)))
    return download(exports.as_csv(rows), "text/csv", f"{classroom.name}-homework-{homework_id}.csv")


@form_view
@login_required
def do(request: Request, homework_id: int) -> HttpResponse:
    visitor, now = request.visitor, timezone.now()
    found = get_object_or_404(homework.set_for(visitor.learner), pk=homework_id)
    attempt = None
    if request.method == "POST":
        attempt = take_answer(request, posted_ticket(request, [Mode.HOMEWORK], found.series))
    [[work]] = homework.work_on([found], [visitor.learner.pk], now)
    if attempt:
        card = Card.of(attempt, next_url=request.path)
        if work.finished:
            card.next_label, card.next_is_page = gettext("Summary"), True
    elif work.finished:
        return _summary(request, work)
    else:
        card = question_card(request, homework.question(found, visitor.identity, work.answers, now))
    note = homework.note_on(found, attempt) if attempt else ""
    return show(request, "homework/do.html", card, {"work": work, "note": note})


def _summary(request: Request, work: Work) -> HttpResponse:
    if request.htmx:  # finished in another tab
        return HttpResponseClientRedirect(request.path)
    attempts = homework.answers_to(work.homework).filter(learner=request.visitor.learner).order_by("pk")
    noted = [([attempt], homework.note_on(work.homework, attempt)) for attempt in attempts]
    return render(request, "homework/done.html", {"work": work, "noted": noted})
