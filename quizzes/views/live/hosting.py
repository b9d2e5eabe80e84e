"""Starting a class's live round or a quick quiz, and a class's past rounds."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.assignments.results import Results
from quizzes.forms.assignments.sources import chosen_in
from quizzes.forms.live import LiveRoundForm
from quizzes.live import rounds
from quizzes.models import Assignment, Classroom
from quizzes.views.access import for_running_class, posted, signed_in_user, teacher_page, user_form
from quizzes.views.assignments.results import show_report
from quizzes.views.errors import Refused
from quizzes.visiting.visitors import Request


@teacher_page
def listing(request: Request, classroom: Classroom) -> HttpResponse:
    running = rounds.running_in(classroom, timezone.now())
    finished = classroom.assignments.filter(kind=Assignment.Kind.LIVE, number__gt=0).select_related("live_round")
    page = Paginator(finished.order_by("-pk"), 10).get_page(request.GET.get("page"))
    rows = Results.of_each(list(page), list(classroom.members.all()), timezone.now())
    context = {"classroom": classroom, "running": running, "rows": rows, "page": page}
    return render(request, "live/list.html", context)


@for_running_class
def new(request: Request, classroom: Classroom) -> HttpResponse:
    now, chosen = timezone.now(), chosen_in(request.GET)
    form = LiveRoundForm(posted(request), initial=chosen, classroom=classroom, teacher=signed_in_user(request))
    if form.is_valid():
        return redirect(rounds.start(classroom, now=now, **form.options()))
    context = {"classroom": classroom, "form": form, "running": rounds.running_in(classroom, now)}
    return render(request, "live/new.html", context)


@user_form
def new_quiz(request: Request) -> HttpResponse:
    if not request.visitor.may_host:
        raise Refused(gettext("On this site, only staff can start a quiz."), 403)
    now, host = timezone.now(), signed_in_user(request)
    form = LiveRoundForm(posted(request), classroom=None, teacher=host)
    if form.is_valid():
        return redirect(rounds.start(host, now=now, rules=request.visitor.rules, top_five=True, **form.options()))
    running = rounds.running_in(host, now)
    context = {"form": form, "running": running, "last": rounds.owned_by(host).last(), "days": rounds.KEPT.days}
    return render(request, "live/new_quiz.html", context)


@teacher_page
def report(request: Request, classroom: Classroom, round_id: int) -> HttpResponse:
    found = get_object_or_404(rounds.owned_by(classroom), pk=round_id)
    rounds.keep_time(found, timezone.now())
    return show_report(request, found.assignment) if found.ended else redirect(found)
