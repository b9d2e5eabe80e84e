"""A class list between its upload and its import."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction

from quizzes.models import ListDraft, Teaching
from quizzes.rosters import ClassList, read_list, read_pasted

from .classes import Denied, lock

DRAFT_LIFE = timedelta(days=1)


def read(data: bytes, pasted: bool, chosen: Mapping[str, str]) -> ClassList:
    if pasted:
        return read_pasted(data.decode(), **{name: chosen.get(name) for name in ("separator", "header", "columns")})
    return read_list(data, **chosen)


def keep_draft(teaching: Teaching, data: bytes, pasted: bool, now: datetime) -> ListDraft:
    """A list may hold more than names, so a teacher has one draft a class, and old ones are cleared away."""
    with transaction.atomic():
        if not lock(teaching.classroom).teachings.filter(pk=teaching.pk).exists():
            raise Denied("not-teaching")
        ListDraft.objects.filter(teaching=teaching).delete()
        ListDraft.objects.filter(created__lt=now - DRAFT_LIFE).delete()
        return ListDraft.objects.create(teaching=teaching, data=data, pasted=pasted, created=now)
