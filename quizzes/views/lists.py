"""Bringing a class list: its upload, its preview and its import."""

from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import ngettext

from quizzes.classroom import lists, membership
from quizzes.forms.lists import ListForm
from quizzes.models import Classroom, ListDraft
from quizzes.rosters import ClassList, ListError, read_list, read_pasted
from quizzes.visiting import throttling
from quizzes.visiting.visitors import Request
from quizzes.words import rosters as words

from .access import for_teachers, form_view


@form_view
@for_teachers
def bring_list(request: Request, classroom: Classroom) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        now, (data, pasted) = timezone.now(), form.content()
        throttling.UPLOADS.spend(now, address=request.visitor.address)
        try:
            _read(data, pasted, {})
        except ListError as error:
            form.add_error(None, words.refusal(error))
        else:
            teaching = get_object_or_404(classroom.teachings, user=request.visitor.user)
            return redirect("preview-list", classroom.pk, lists.keep_draft(teaching, data, pasted, now).pk)
    return render(request, "lists/bring_list.html", {"classroom": classroom, "form": form})


@form_view
@for_teachers
def preview(request: Request, classroom: Classroom, draft_id: int) -> HttpResponse:
    drafts = ListDraft.objects.filter(pk=draft_id, teaching__classroom=classroom, teaching__user=request.visitor.user)
    if not (draft := drafts.first()):  # imported already, or replaced by a later list
        return redirect("cards" if request.method == "POST" else "bring-list", classroom.pk)
    chosen = {setting: value for setting in words.SETTINGS if (value := request.GET.get(setting))}
    try:
        found = _read(bytes(draft.data), draft.pasted, chosen)
    except ListError as error:
        messages.error(request, words.refusal(error))
        return redirect(request.path if chosen else reverse("bring-list", args=[classroom.pk]))
    if request.method == "POST" and not found.problems:
        added = len(membership.import_names(classroom, found.names, timezone.now(), SystemRandom()))
        drafts.delete()
        message = ngettext("Added %(number)s learner.", "Added %(number)s learners.", added)
        messages.success(request, message % {"number": added})
        return redirect("cards", classroom.pk)
    new = membership.which_are_new(classroom, found.names)
    context = {
        "classroom": classroom,
        "entries": list(zip(found.entries, new, strict=True)),
        "new": sum(new),
        "present": len(new) - sum(new),
        "problems": [words.remark(each) for each in found.problems],
        "notes": [words.remark(each) for each in found.notes],
        "choices": _choices(found, chosen),
    }
    return render(request, "lists/preview.html", context)


def _read(data: bytes, pasted: bool, chosen: dict[str, str]) -> ClassList:
    if pasted:
        return read_pasted(data.decode(), **{name: chosen.get(name) for name in ("separator", "header", "columns")})
    return read_list(data, **chosen)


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
