"""Signing up and in, and what becomes of a guest's answers."""

import logging
from contextlib import suppress
from datetime import datetime

from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction

from quizzes.learning import practice
from quizzes.models import Learner, User
from quizzes.visiting import throttling
from quizzes.visiting.visitors import Visitor

from . import adopting

log = logging.getLogger(__name__)

GUEST_LEFT = "guest_left"  # in the session: they chose to leave the guest's work where it is


class UsernameTaken(Exception):
    """Somebody else took it between the form's check and the save."""


def sign_up(visitor: Visitor, user: User, now: datetime) -> Learner:
    """Saves a new user, whose password is already set, and hands them all that the guest did."""
    throttling.SIGN_UPS.spend(now, address=visitor.address)
    user.former_guest = visitor.guest
    with transaction.atomic():
        try:
            user.save()
        except IntegrityError:
            raise UsernameTaken from None
        Learner.objects.filter(guest=visitor.guest).update(user=user, guest=None)
        learner, _ = Learner.objects.get_or_create(user=user, defaults={"created": now})
    visitor.start_new_guest()
    return learner


def check_password(username: str, password: str, address: str, now: datetime) -> User | None:
    """The user with this password, if there is one. Raises `Throttled` after too many wrong ones."""
    limits = (
        (throttling.SIGN_IN, username, address),
        (throttling.SIGN_IN_ADDRESS, "", address),
        (throttling.SIGN_IN_USERNAME, username, ""),
    )
    try:
        for limit, subject, place in limits:
            limit.check(now, subject=subject, address=place)
    except throttling.Throttled:
        log.warning("Refused a sign-in from %s during a cool-off", address)
        raise
    user = authenticate(username=username, password=password)
    if isinstance(user, User):
        throttling.SIGN_IN.reset(subject=username, address=address)
        return user
    # What was typed is logged only if it is a username: it may be a password in the wrong field.
    known = User.objects.named(username).first()
    log.warning("Refused a sign-in from %s as %s", address, known.username if known else "an unknown user")
    with transaction.atomic():
        for limit, subject, place in limits:
            with suppress(throttling.Throttled):
                limit.spend(now, subject=subject, address=place)
    return None


def guest_of(visitor: Visitor) -> Learner | None:
    """What this browser stored as a guest, before signing in."""
    return Learner.objects.filter(guest=visitor.guest).first()


def adopt_guest(visitor: Visitor, now: datetime) -> bool:
    """Moves all that the guest stored to the signed-in learner. False if it was gone already. See `adopting`."""
    with transaction.atomic():
        learner = practice.lock_learner(visitor, now)
        if not (guest := _lock_guest(visitor)):
            return False
        adopting.move_work(guest, learner)
    adopting.derive(learner)
    late = 0
    with transaction.atomic():
        learner = practice.lock_learner(visitor, now)
        if guest := _lock_guest(visitor):
            late = adopting.move_work(guest, learner)
            guest.delete()
    if late:
        adopting.derive(learner)
    visitor.start_new_guest()
    return True


@transaction.atomic
def discard_guest(visitor: Visitor) -> bool:
    """False if it was gone already. The lock keeps it from deleting games that are being added to an account."""
    if guest := _lock_guest(visitor):
        guest.delete()
    visitor.start_new_guest()
    return guest is not None


def resume_guest(visitor: Visitor) -> None:
    """For when a sign-in ends. The browser is the guest who has work stored here, if there is one, or a new guest."""
    if not guest_of(visitor):
        visitor.start_new_guest()


def _lock_guest(visitor: Visitor) -> Learner | None:
    return Learner.objects.select_for_update().filter(guest=visitor.guest).first()
