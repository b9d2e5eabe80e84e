"""Bringing a class list: its upload, its preview and its import."""

from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext, ngettext

from quizzes.classes import lists, membership
from quizzes.forms.classes.lists import Corrections, ListForm, PreviewLine
from quizzes.models import Classroom, ListDraft
from quizzes.rosters import ClassList, ListError
from quizzes.rosters.names import excerpt
from quizzes.rosters.values import Notice
from quizzes.views.access import done, for_running_class, posted
from quizzes.visiting import throttling
from quizzes.visiting.visitors import Request
from quizzes.words import rosters as words


@for_running_class
def bring_list(request: Request, classroom: Classroom) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        now, (data, pasted) = timezone.now(), form.content()
        throttling.UPLOADS.spend(now, address=request.visitor.address)
        try:
            lists.read(data, pasted, {})
        except ListError as error:
            form.add_error(None, words.refusal(error))
        else:
            teaching = get_object_or_404(classroom.teachings, user=request.visitor.user)
            return redirect("preview-list", classroom.pk, lists.keep_draft(teaching, data, pasted, now).pk)
    return render(request, "classes/lists/bring_list.html", {"classroom": classroom, "form": form})


@for_running_class
def preview(request: Request, classroom: Classroom, draft_id: int) -> HttpResponse:
    drafts = ListDraft.objects.filter(pk=draft_id, teaching__classroom=classroom, teaching__user=request.visitor.user)
    if not (draft := drafts.first()):
        messages.warning(request, gettext("That list was added already, or a later one has taken its place."))
        return redirect("cards" if request.method == "POST" else "bring-list", classroom.pk)
    chosen = {setting: value for setting in words.SETTINGS if (value := request.GET.get(setting))}
    try:
        table = Corrections(lists.read(bytes(draft.data), draft.pasted, chosen), posted(request))
    except ListError as error:
        messages.error(request, words.refusal(error))
        return redirect(request.path if chosen else reverse("bring-list", args=[classroom.pk]))
    if table.columns_asked != table.found.choices["columns"].value:
        return _with_other_columns(request, classroom, draft, table, chosen)
    if request.method == "POST" and "update" not in request.POST:
        listed = [line.listed for line in table.check()]
        if request.POST.get("ids-shown", "") != table.id_column and lists.ids_add_namesakes(classroom, listed):
            messages.warning(
                request, gettext("Some of these names are in the class with another ID. Check them first.")
            )
            return _show(request, classroom, table, chosen)
        if listed and not any(line.error for line in table.lines):
            added = len(lists.import_list(classroom, listed, timezone.now(), SystemRandom()))
            drafts.delete()
            message = ngettext("Added %(number)s learner.", "Added %(number)s learners.", added)
            return done(request, message % {"number": added}, "cards", classroom.pk)
        messages.error(request, gettext("Nobody was added: tick at least one row, and mend or untick each marked row."))
    return _show(request, classroom, table, chosen)


def _with_other_columns(
    request: Request, classroom: Classroom, draft: ListDraft, table: Corrections, chosen: dict[str, str]
) -> HttpResponse:
    """Nobody is added under a name that the teacher has not seen, whichever button was pressed."""
    asked = chosen | {"columns": table.columns_asked}
    if sheet := table.found.choices.get("sheet"):
        asked["sheet"] = sheet.value
    try:
        table, chosen = table.carried_to(lists.read(bytes(draft.data), draft.pasted, asked)), asked
    except ListError as error:
        messages.error(request, words.refusal(error))
    else:
        messages.success(request, gettext("The names now come from the ticked columns. Check them, then add them."))
    return _show(request, classroom, table, chosen)


def _show(request: Request, classroom: Classroom, table: Corrections, chosen: dict[str, str]) -> HttpResponse:
    found, sound = table.found, table.check()
    known = lists.recognise(classroom, [line.listed for line in sound])
    new = {line.number: line.name for place, line in enumerate(sound) if place not in known}
    present = {sound[place].number: member.name for place, member in known.items()}
    alike = membership.lookalikes(classroom, list(new.values()))
    rows = [
        {
            "line": line,
            "cells": [excerpt(line.row.cells.get(column, "")) for column in table.columns.values()],
            "remarks": [words.remark(remark) for remark in line.row.remarks],
            "present": present.get(line.number),
            "like": alike.get(new.get(line.number, "")),
        }
        for line in table.lines
    ]
    context = {
        "classroom": classroom,
        "table": table,
        "columns": [(letter, excerpt(found.headings.get(column, ""))) for letter, column in table.columns.items()],
        "rows": rows,
        "to_check": [line for line in table.lines if _needs_a_look(line) or new.get(line.number) in alike],
        "new": len(new),
        "present": len(present),
        "encoding": words.encoding_note(found),
        "choices": _choices(found, chosen),
        "query": urlencode(chosen),
    }
    return render(request, "classes/lists/preview.html", context)


def _needs_a_look(line: PreviewLine) -> bool:
    return bool(line.error) or any(line.ticked or remark.code is not Notice.SKIPPED for remark in line.row.remarks)


def _choices(found: ClassList, chosen: dict[str, str]) -> list[dict[str, Any]]:
    """Each option is a link that keeps the choices before it and drops those after, which depend on it."""
    shown, earlier = [], dict[str, str]()
    for setting, choice in found.choices.items():
        options = [
            (words.option_name(setting, option), option.samples, urlencode(earlier | {setting: option.value}))
            for option in choice.options
        ]
        if len(options) > 1 or choice.in_doubt:
            shown.append({"name": words.SETTINGS[setting], "in_doubt": choice.in_doubt, "options": options})
        if setting in chosen:
            earlier[setting] = chosen[setting]
    return shown
