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
from quizzes.mahjong.rules import RULE_SETS
from quizzes.puzzles.skills import MIXED
from quizzes.puzzles.views import TABLE
from quizzes.views.errors import Refusal
from quizzes.visiting.visitors import Request


@require_POST
def hide_labels(request: Request) -> HttpResponse:
    _save(request, corners=False)
    messages.success(request, gettext("The corner labels are off. You can bring them back in Settings."))
    return redirect("home")


@require_POST
def real_table(request: Request) -> HttpResponse:
    """With no `rules`, those in force stay."""
    rules = request.POST.get("rules", "")
    if rules and rules not in RULE_SETS:
        raise Refusal(gettext("Choose one of the rule sets."))
    _save(request, view=TABLE, last_skill=MIXED, **({"rules": rules} if rules else {}))
    return redirect(reverse("practice", query={"skill": MIXED}))


@transaction.atomic
def _save(request: Request, **choices: object) -> None:
    learner = practice.lock_learner(request.visitor, timezone.now())
    for name, value in choices.items():
        setattr(learner, name, value)
    learner.save(update_fields=list(choices))
