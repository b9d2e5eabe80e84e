"""Settings that the path offers in one tap."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from quizzes.learning import practice
from quizzes.puzzles.skills import MIXED
from quizzes.puzzles.views import TABLE
from quizzes.visiting.visitors import Request


@require_POST
def hide_labels(request: Request) -> HttpResponse:
    _save(request, corners=False)
    messages.success(request, gettext("The corner labels are off. You can bring them back in Settings."))
    return redirect("home")


@require_POST
def real_table(request: Request) -> HttpResponse:
    _save(request, view=TABLE, last_skill=MIXED)
    return redirect(reverse("practice", query={"skill": MIXED}))


@transaction.atomic
def _save(request: Request, **choices: object) -> None:
    learner = practice.lock_learner(request.visitor, timezone.now())
    for name, value in choices.items():
        setattr(learner, name, value)
    learner.save(update_fields=list(choices))
