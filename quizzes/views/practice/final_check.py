"""The final check: what it is, its puzzles, and how it went."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.learning import final_check
from quizzes.models import Mode
from quizzes.tutor import gains
from quizzes.tutor.stats import CHECK, PASS_MARK
from quizzes.views.access import form_view
from quizzes.views.asking import posted_ticket, question_card, show
from quizzes.visiting.visitors import Request

from .practice import answered_card, show_last


@require_safe
def overview(request: Request) -> HttpResponse:
    learner, rules = request.visitor.learner, request.visitor.rules
    answers = final_check.last_answers(learner)
    right = sum(attempt.right for attempt in answers)
    context = {
        "total": CHECK,
        "pass_mark": PASS_MARK,
        "number": final_check.number(learner),
        "answered": final_check.answered(learner),
        "ready": gains.knows_the_core(learner.estimates, rules),
        "finished": learner.stats.finished_on,
        "best": learner.stats.best_check,
        "taken": bool(answers),
        "right": right,
        "misses": [attempt for attempt in answers if not attempt.right],
        "to_mend": final_check.skills_to_mend(learner),
    }
    return render(request, "practice/check.html", context)


@form_view
def take(request: Request, number: int) -> HttpResponse:
    """Each check has an address of its own, so that Back or a reload after its end does not start another."""
    visitor, title = request.visitor, gettext("The final check")
    if request.method == "POST":
        ticket = posted_ticket(request, [Mode.CHECK])
        if not ticket.place.run:  # dealt before an upgrade
            return redirect(request.path)
        card = answered_card(request, ticket, request.path)
        context = {"title": title, "place": f"{ticket.place.question} / {CHECK}"}
        if ticket.place.question == CHECK:
            return show_last(request, card, reverse("check"), context)
        return show(request, "practice/practise.html", card, context)
    if number != final_check.number(visitor.learner):
        return redirect("check")
    card = question_card(
        request, final_check.question(visitor.learner, visitor.identity, visitor.rules, timezone.now())
    )
    place = f"{final_check.answered(visitor.learner) + 1} / {CHECK}"
    return show(request, "practice/practise.html", card, {"title": title, "place": place})
