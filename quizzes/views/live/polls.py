"""How a page follows a live round. Its tally polls once a second, saying which stage and which counts it shows."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django_htmx.http import reswap, retarget

from quizzes.models import LiveRound
from quizzes.visiting.visitors import Request


def unchanged(request: Request, live: LiveRound, stamp: str, names: dict[str, Any]) -> HttpResponse:
    """For a poll whose stage is up to date: nothing, or the new counts, with the lobby's `names` for its host."""
    if request.GET.get("seen") == _counts(live):
        return reswap(HttpResponse(), "none")
    return HttpResponse(render_to_string("live/counts.html", _tally(request, live, stamp) | names))


def stage(request: Request, template: str, live: LiveRound, stamp: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for htmx its stage. `stamp` changes whenever the stage must be drawn again."""
    context = context | _tally(request, live, stamp)
    if live.closes:
        context["milliseconds"] = max(0, round((live.closes - timezone.now()).total_seconds() * 1000))
        context["seconds"] = round(context["milliseconds"] / 1000)
    return retarget(render(request, f"{template}#stage" if request.htmx else template, context), "#stage")


def _counts(live: LiveRound) -> str:
    return f"{live.answered}-{live.present}"


def _tally(request: Request, live: LiveRound, stamp: str) -> dict[str, Any]:
    query = urlencode({"round": live.key, "at": stamp, "seen": _counts(live)})
    return {"round": live, "here": max(live.present, live.answered), "poll": f"{request.path}?{query}"}
