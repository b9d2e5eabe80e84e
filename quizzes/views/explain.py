"""The worked count for any hand, as a page and as JSON."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_safe

from quizzes.display.base import Note
from quizzes.display.palette import palette, tray_facts
from quizzes.display.scoring import win_facts, win_notes
from quizzes.display.table import draw_hand, draw_indicators, draw_table, felt
from quizzes.display.tiles import faces, row
from quizzes.display.working import count_notes, sum_line
from quizzes.forms.explain import TILE_FIELDS, ExplainForm
from quizzes.forms.rules import HOUSE
from quizzes.mahjong.dora import count, missing_ura
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.notation import LONGEST_PASTE, read_hand, read_tiles
from quizzes.mahjong.rules import DEFAULT_RULES, Rules, read_rules
from quizzes.mahjong.table import Table, load_table
from quizzes.mahjong.yaku import Score, Win, lies_apart, read_minimum, read_win, read_won_table, score
from quizzes.visiting.visitors import Request
from quizzes.words.errors import explain_error

_UNFINISHED = ("no-hand", "no-indicator")  # nothing is wrong yet
_GIST = ("points", "no-yaku", "incomplete", "missing-ura", "unconfirmed")  # notes whose titles stay beside the count


@require_safe
def explain(request: Request) -> HttpResponse:
    query = request.GET.dict()
    if "key" in query:
        return redirect(reverse("explain", query=_press_key(query)) + "#palette")
    form = _form(query, request.visitor.rules)
    into = query.get("into", "hand")
    has_tiles = any(query.get(field, "").strip() for field in TILE_FIELDS)
    # An empty page opens on the palette, and a link to a hand on the typed form.
    typing = query["typing"] == "1" if "typing" in query else has_tiles and "into" not in query
    context: dict[str, Any] = {"form": form, "into": into, "echo": _echo(query.get(into, "")), "typing": typing}
    if not form.is_valid():
        context["error"] = next(iter(form.errors.values()))[0]
    elif has_tiles:
        context |= _worked(query, form)
    rules = form.chosen or DEFAULT_RULES
    typed = {field: query.get(field, "") for field in TILE_FIELDS}
    context["facts"] = json.dumps(tray_facts(typed, rules, context.get("count")))
    if request.htmx:
        return render(request, "explain/explain.html#result", context)
    context |= {"palette": palette(), "tile_set": rules.tile_set, "back": faces()[None]}
    return render(request, "explain/explain.html", context, status=400 if "error" in context else 200)


def _form(query: dict[str, str], usual: Rules) -> ExplainForm:
    """A link has its house rules inside `rules`, and the form has a field for each. This takes either."""
    if any(name.startswith(HOUSE) for name in query):
        return ExplainForm(query)
    try:
        rules = read_rules(query["rules"]) if query.get("rules", "").strip() else usual
    except MahjongError as error:
        form = ExplainForm(query | {"rules": ""})
        form.add_error("rules", explain_error(error))
        return form
    unbound = ExplainForm(current=rules)
    options = {field.name: field.initial for field in unbound.house_fields()}
    return ExplainForm(query | options | {"rules": rules.base}, current=rules)


def _worked(query: dict[str, str], form: ExplainForm) -> dict[str, Any]:
    query, rules = query | {"rules": ""}, form.chosen or DEFAULT_RULES
    try:
        (table, win), minimum = read_won_table(query, rules), read_minimum(query)
        result = count(table)
        notes = [*_remarks(table), *(win_notes(table, win, minimum) if win else ()), *count_notes(table, result)]
    except MahjongError as error:
        if error.field in form.fields:
            form.fields[error.field].widget.attrs |= {"aria-invalid": "true", "aria-describedby": "explain-error"}
        return {"error": explain_error(error), "unfinished": error.code in _UNFINISHED, "scene": _so_far(query, rules)}
    how = win.query(minimum) if win else {}
    if win and table.hand.size == 13:
        how["win-in-hand"] = "1"
    return {
        "table": table,
        "scene": draw_table(table, result, win_facts(win) if win else ()),
        "count": result,
        "sum": sum_line(result),
        "gist": [note.title for note in notes if note.topic in _GIST],
        "notes": notes,
        "link": reverse("explain", query=table.query() | how),
    }


def _remarks(table: Table) -> list[Note]:
    if not (missing := missing_ura(table)):
        return []
    text = ngettext(
        "A winner in riichi also uses the ura. %(number)s is not given, so the count may be higher.",
        "A winner in riichi also uses the ura. %(number)s are not given, so the count may be higher.",
        missing,
    )
    return [Note("missing-ura", gettext("Fewer ura than indicators"), text % {"number": missing})]


def _so_far(query: dict[str, str], rules: Rules) -> str:
    """The tiles of a table that can be read but not yet counted, so that tapping them in shows something."""
    with suppress(MahjongError):
        table = load_table(query, rules)
        hand = replace(table.hand, concealed=table.hand.concealed[:14], aside=table.hand.aside[:12])
        return felt(draw_indicators(table), draw_hand(hand))
    return ""


def _press_key(query: dict[str, str]) -> dict[str, str]:
    """A tap on the palette without JavaScript."""
    key, field = query.pop("key"), query.get("into", "")
    field = field if field in TILE_FIELDS else "hand"
    text = query.get(field, "").rstrip()
    if field == "win":
        query["win-in-hand"] = ""
    with suppress(MahjongError):
        hand = read_hand(text)
        text = text if re.fullmatch(r"([][() ]|[0-9]+[mpszf])*", text) else str(hand)  # a key adds plain mpsz
        if field == "hand" and (win := read_win(query)):  # it must count once, however many tiles are left
            text = f"{win.tile}{text}" if not hand.size or lies_apart(win.tile, hand, query) else text
            query["win-in-hand"] = "1"
    query[field] = _without_last(text[:LONGEST_PASTE]) if key == "undo" else text + key
    return {name: value for name, value in query.items() if value}


def _without_last(text: str) -> str:
    """In `789p` the suit stays behind for the other two."""
    return re.sub(r"(\d *)?\d([mpszf])$|.$", lambda last: last[1] + last[2] if last[1] else "", text, count=1)


def _echo(text: str) -> str:
    """The tiles of the field that the palette is filling, even while a bracket is still open."""
    with suppress(MahjongError):
        return row(read_tiles(re.sub(r"[][()]", " ", text))[-18:])
    return ""


@require_safe
def explain_json(request: Request) -> JsonResponse:
    query = request.GET.dict()
    try:
        table, win = read_won_table(query, DEFAULT_RULES if query.get("rules") else request.visitor.rules)
        minimum = read_minimum(query)
        scored = score(table, win) if win else None
    except MahjongError as error:
        return JsonResponse({"error": explain_error(error), "code": error.code, "field": error.field}, status=400)
    result = count(table)
    reply: dict[str, Any] = {
        "total": result.total,
        **result.by_kind._asdict(),
        "rules": table.rules.code,
        "missing_ura": missing_ura(table),
        "indicators": [
            {
                "indicator": str(pointer.indicator),
                "dora": str(pointer.dora),
                "ura": pointer.is_ura,
                "wrapped": pointer.wrapped,
                "held": pointer.held,
                "ignored": pointer.ignored or None,
            }
            for pointer in result.pointers
        ],
        "tiles": [
            {"tile": str(tile), "set_aside": set_aside, "copies": copies, "worth": worth._asdict()}
            for tile, set_aside, copies, worth in result.holdings
        ],
    }
    if win:
        reply["win"] = _win_json(scored, win, minimum)
    return JsonResponse(reply)


def _win_json(scored: Score | None, win: Win, minimum: int) -> dict[str, Any]:
    won = scored if scored and scored.can_win(minimum) else None
    return {
        "complete": scored is not None,
        "can_win": won is not None,
        "yaku": [yaku._asdict() for yaku in scored.yaku] if scored else [],
        "yakuman": bool(scored and scored.yakuman),
        "han": won.han if won else 0,
        "limit": (won and won.limit) or None,
        "fu": won.fu if won else 0,
        "points": won.payment(win).total if won else 0,
        "unconfirmed": won.doubts if won else [],
    }
