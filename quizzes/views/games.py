"""My games: bringing records, and counting their wins."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from quizzes.display.games import answered_card, puzzle_of
from quizzes.forms.games import MOST_FILES, BringForm, Upload
from quizzes.learning import games
from quizzes.models import GameWin
from quizzes.records import RecordError
from quizzes.records.errors import MOST_MEGABYTES
from quizzes.views.access import form_view
from quizzes.visiting import throttling
from quizzes.visiting.tickets import Place, Ticket
from quizzes.visiting.visitors import Request
from quizzes.words.records import explain_problem, explain_refusal, round_name

from .asking import posted_answer, posted_by_page, posted_ticket, question_card, show
from .errors import cool_off

GAMES_A_PAGE, WINS_A_PAGE = 20, 50
_MODE = "game"  # not a `Mode`, so no page that stores attempts takes these tickets


@dataclass
class Outcome:
    """One line of the reply to an upload."""

    source: Upload
    brought: games.Brought | None = None
    problems: tuple[str, ...] = ()
    refusal: str = ""
    status: int = 200


@csrf_exempt
@form_view
def overview(request: Request) -> HttpResponse:
    """The CSRF check reads the body, and would refuse an oversized one without the cause. So it comes second."""
    if request.method != "POST":
        return _overview(request, BringForm())
    try:
        form = BringForm(request.POST, request.FILES)
    except TooManyFilesSent:
        error = explain_refusal(RecordError("too-many-files", most=MOST_FILES))
    except RequestDataTooBig:
        error = gettext("The pasted text is over %(megabytes)s MB, so nothing was read.")
        error %= {"megabytes": MOST_MEGABYTES}
    else:
        return _upload(request, form)
    return _overview(request, BringForm(), 400, error=error)


@csrf_protect
def _upload(request: Request, form: BringForm) -> HttpResponse:
    if not form.is_valid():
        return _overview(request, form, 400)
    outcomes = [_bring(request, source) for source in form.sources()]
    keep_text = any(outcome.source.pasted and (outcome.refusal or outcome.problems) for outcome in outcomes)
    again = BringForm(initial={"text": form.cleaned_data["text"]} if keep_text else {})
    return _overview(request, again, min(outcome.status for outcome in outcomes), outcomes=outcomes)


def _bring(request: Request, source: Upload) -> Outcome:
    now = timezone.now()
    try:
        throttling.UPLOADS.spend(now, address=request.visitor.address)
        record = source.read()
        brought = games.bring(request.visitor, record, now)
    except RecordError as error:
        return Outcome(source, refusal=explain_refusal(error), status=400)
    except throttling.Throttled as error:
        return Outcome(source, refusal=cool_off(error), status=429)
    return Outcome(source, brought, tuple(map(explain_problem, record.problems)))


def _overview(request: Request, form: BringForm, status: int = 200, **context: Any) -> HttpResponse:
    mine = games.games_of(request.visitor.learner).prefetch_related("wins")
    page = Paginator(mine, GAMES_A_PAGE).get_page(request.GET.get("page"))
    started = [games.GameProgress(game) for game in page]
    context |= {
        "form": form,
        "page": page,
        # A game has no wins if it was deleted between the two queries.
        "standings": [(progress, _span(progress)) for progress in started if progress.wins],
        "most_files": MOST_FILES,
        "megabytes": MOST_MEGABYTES,
    }
    return render(request, "games/overview.html", context, status=status)


def _span(progress: games.GameProgress) -> str:
    first, last = (round_name(win.round._replace(honba=0)) for win in (progress.wins[0], progress.wins[-1]))
    # Translators: the first and last rounds of a game, such as "East 1 to South 4".
    return first if first == last else gettext("%(first)s to %(last)s") % {"first": first, "last": last}


@require_safe
def game(request: Request, pk: int) -> HttpResponse:
    progress = games.GameProgress(get_object_or_404(games.games_of(request.visitor.learner), pk=pk))
    if not progress.wins:  # it has just been deleted
        raise Http404
    page = Paginator(progress.wins, WINS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(win, round_name(win.round), answered_card(win) if win.answered else None) for win in page]
    return render(request, "games/game.html", {"standing": progress, "page": page, "rows": rows})


@form_view
def win(request: Request, pk: int, number: int) -> HttpResponse:
    if request.method == "POST":
        answer = posted_answer(request, posted_ticket(request, [_MODE], run=str(pk), question=number))
        games.record_answer(_win(request, pk, number), answer, timezone.now())
        if posted_by_page(request):
            return redirect(request.path)
    found, view = _win(request, pk, number), request.visitor.learner.view
    context = {"win": found, "round": round_name(found.round), "total": found.game.wins.count()}
    if not found.answered:
        ticket = Ticket(puzzle_of(found, view), _MODE, timezone.now(), place=Place(number, run=str(pk)))
        return show(request, "games/win.html", question_card(request, ticket), context)
    card = answered_card(found, view)
    card.next_is_page = True
    if following := games.after(found):
        card.next_url = reverse("game-win", args=[pk, following.number])
    else:
        card.next_url, card.next_label = reverse("game", args=[pk]), gettext("Summary")
    return show(request, "games/win.html", card, context | {"table": found.puzzle.table})


def _win(request: Request, pk: int, number: int) -> GameWin:
    return get_object_or_404(games.wins_of(request.visitor.learner).select_related("game"), game__pk=pk, number=number)


@require_POST
def delete(request: Request, pk: int | None = None) -> HttpResponse:
    if number := games.delete(request.visitor, timezone.now(), pk):
        message = ngettext("%(number)s game was deleted.", "%(number)s games were deleted.", number)
        messages.success(request, message % {"number": number})
    return redirect("games")
