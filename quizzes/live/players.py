"""Who is in a live round: members of its class, and visitors, who give a nickname and join nothing."""

from datetime import datetime
from typing import NamedTuple

from quizzes.classes.classes import Denied
from quizzes.learning import practice
from quizzes.models import Learner, LiveRound, Participation
from quizzes.models.accounts import fold
from quizzes.models.classes import label_all
from quizzes.visiting.visitors import Visitor

from . import rounds

MOST_VISITORS = 300


class Player(NamedTuple):
    name: str
    part: Participation


def players(live: LiveRound, removed_too: bool = False) -> dict[int, Player]:
    """By learner, in the order in which they came."""
    members = label_all(live.classroom.members.select_related("learner__user")) if live.classroom else []
    labels = {member.learner_id: member.label for member in members}
    return {
        part.learner_id: Player(name, part)
        for part in live.assignment.participations.order_by("pk")
        if (name := labels.get(part.learner_id, part.nickname)) and (removed_too or not part.removed)
    }


def arrive(live: LiveRound, learner: Learner, now: datetime) -> Participation:
    """The learner's part in a round that is `open_to` them. A member is in it from their first look."""
    if not (part := live.assignment.participations.filter(learner=learner).first()):
        with rounds.locked(live, now):
            if not live.ended:
                part, _ = live.assignment.participations.get_or_create(learner=learner, defaults={"started": now})
    return part or Participation()


def visit(live: LiveRound, visitor: Visitor, nickname: str, now: datetime) -> None:
    """Raises `Denied`. The first nickname stands, and one that was removed stays taken."""
    with rounds.locked(live, now):
        there = players(live, removed_too=True)
        if live.ended or visitor.learner.pk in there:
            return
        if any(fold(player.name) == fold(nickname) for player in there.values()):
            raise Denied("nickname-taken")
        if live.assignment.participations.exclude(nickname="").filter(removed=None).count() >= MOST_VISITORS:
            raise Denied("round-full")
        learner = practice.lock_learner(visitor, now)
        live.assignment.participations.update_or_create(
            learner=learner, defaults={"nickname": nickname, "started": now}
        )


def set_removed(live: LiveRound, part_id: int, removed: bool, now: datetime) -> None:
    """Takes somebody out of this round, or puts them back. Their answers stay their own."""
    with rounds.locked(live, now):
        parts = live.assignment.participations
        if parts.filter(pk=part_id, removed__isnull=removed).update(removed=now if removed else None):
            answers = live.assignment.attempts.filter(question=live.asked, learner__in=players(live))
            live.answered, live.changes = answers.count(), live.changes + 1
