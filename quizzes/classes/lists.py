"""A class list from its upload to its import, and who on it is in the class already."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction

from quizzes.models import Classroom, ListDraft, Member, Teaching
from quizzes.models.accounts import fold
from quizzes.rosters import ClassList, read_list, read_pasted

from . import membership
from .classes import Denied, lock

DRAFT_LIFE = timedelta(days=1)


class Listed(NamedTuple):
    """A learner on a list. `uncorrected` is the list's own spelling of a name that the teacher typed over."""

    name: str
    school_id: str = ""
    uncorrected: str = ""

    @property
    def names(self) -> list[str]:
        return [name for name in (self.name, self.uncorrected) if name]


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


@transaction.atomic
def import_list(classroom: Classroom, listed: Sequence[Listed], now: datetime, rng: Random) -> list[Member]:
    """Adds and returns those who are new. Everybody is known from now on by the list's names and IDs."""
    found = recognise(lock(classroom), listed)
    new = [number for number in range(len(listed)) if number not in found]
    added = membership.import_names(classroom, [listed[number].name for number in new], now, rng)
    unnumbered = Counter(_plain(member.name) for member in membership.known_to(classroom) if not member.school_id)
    members = found | dict(zip(new, added, strict=True))
    for number, member in members.items():
        member.know_as(*(name for name in listed[number].names if name != member.name))
        # Nothing says which of two namesakes an ID belongs to, and a wrong one would send marks to the other.
        if number not in found or unnumbered[_plain(member.name)] < 2:
            member.school_id = listed[number].school_id or member.school_id
    Member.objects.bulk_update([member for member in members.values() if member.pk], ["other_names", "school_id"])
    return added


def recognise(classroom: Classroom, listed: Sequence[Listed]) -> dict[int, Member]:
    """Those on a list whom the class knows, by their place in it: by their ID, or else by any name that they have had.

    Each member accounts for one row, so a name that is listed twice and known once leaves one row new.
    """
    known = membership.known_to(classroom)
    by_id = {fold(member.school_id): member for member in known if member.school_id}
    found = {number: by_id.pop(key) for number, row in enumerate(listed) if (key := fold(row.school_id)) in by_id}
    by_name = defaultdict(list)
    for member in known:
        for name in set(map(_plain, member.names)):
            by_name[name].append(member)
    namesakes = {number: [m for name in row.names for m in by_name[_plain(name)]] for number, row in enumerate(listed)}
    taken = set(map(id, found.values()))
    for number in sorted(namesakes, key=lambda number: len(namesakes[number])):  # the clearest rows choose first
        for member in namesakes[number]:
            if number not in found and id(member) not in taken and not _differ(member, listed[number]):
                found[number] = member
                taken.add(id(member))
    return found


def ids_add_namesakes(classroom: Classroom, listed: Sequence[Listed]) -> bool:
    """Whether an ID makes a new learner of somebody whom the class knows by name, as the wrong column would."""
    by_name = recognise(classroom, [row._replace(school_id="") for row in listed])
    return not by_name.keys() <= recognise(classroom, listed).keys()


def _differ(member: Member, row: Listed) -> bool:
    """Whether their IDs show two people. One person may well have both a number and an e-mail address."""
    ours, theirs = fold(member.school_id), fold(row.school_id)
    return bool(ours and theirs) and ours != theirs and ("@" in ours) == ("@" in theirs)


def _plain(name: str) -> str:
    return "".join(fold(name).split())
