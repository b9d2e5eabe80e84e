"""Starting, running and summing up a sprint."""

import math

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from quizzes.learning import sprints
from quizzes.learning.sprints import Sprint
from quizzes.models import Mode
from quizzes.views.asking import posted_ticket, question_card, show, take_answer
from quizzes.visiting.visitors import Request


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    if (course := request.POST.get("course", "")) in sprints.COURSES:
        return redirect("sprint", Sprint(course, timezone.now()).sign(request.visitor.identity))
    return render(request, "practice/sprints/start.html", {"bests": sprints.personal_bests(request.visitor.learner)})


@require_http_methods(["GET", "HEAD", "POST"])
def run(request: Request, token: str) -> HttpResponse:
    visitor, now = request.visitor, timezone.now()
    sprint = Sprint.read(token, visitor.identity)
    if sprint is None:
        raise Http404
    if not (left := sprint.seconds_left(now)):
        return redirect(request.path) if request.method == "POST" else _summary(request, sprint)
    last = None
    if request.method == "POST":
        last = take_answer(request, posted_ticket(request, [Mode.SPRINT], run=sprint.run))
    result = sprint.result(visitor.learner)
    card = question_card(request, sprint.question(visitor.identity, result.answers, visitor.rules, now))
    context = {"result": result, "last": last, "seconds": math.ceil(left), "milliseconds": math.ceil(left * 1000)}
    return show(request, "practice/sprints/run.html", card, context)


def _summary(request: Request, sprint: Sprint) -> HttpResponse:
    learner = request.visitor.learner
    context = {
        "sprint": sprint,
        "result": sprint.result(learner),
        "best": sprints.personal_bests(learner, apart_from=sprint).get(sprint.course, 0),
        "misses": sprint.attempts(learner).filter(right=False),
    }
    return render(request, "practice/sprints/summary.html", context)
