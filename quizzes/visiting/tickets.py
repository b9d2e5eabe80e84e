"""A puzzle on its way to the browser and back: signed, bound to the visitor, and without its answer."""

import random
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from django.core import signing
from django.utils.crypto import salted_hmac

from quizzes.errors import CodedError
from quizzes.models.attempts import ModePolicy, policy_of
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle

_SALT = "quizzes.ticket"


class BadTicket(CodedError):
    """`code` is "tampered", "signed-out" or "somebody-else"."""


class Place(NamedTuple):
    """Where a puzzle belongs, if it is one of several. These are columns of `Attempt`."""

    question: int | None = None
    assignment_id: int | None = None
    classroom_id: int | None = None
    run: str = ""
    sprint: str = ""


@dataclass(frozen=True)
class Ticket:
    puzzle: Puzzle
    mode: str
    issued: datetime
    key: str = field(default_factory=lambda: secrets.token_hex(16))  # an answer to this key counts once
    place: Place = field(default_factory=Place)

    @property
    def policy(self) -> ModePolicy:
        return policy_of(self.mode)

    def sign(self, identity: str) -> str:
        issued = round(self.issued.timestamp() * 1000)
        parts = [identity, kinds.store(self.puzzle), self.mode, issued, self.key, self.place]
        return signing.Signer(salt=_SALT).sign_object(parts)

    @classmethod
    def read(cls, text: str, identity: str) -> "Ticket":
        try:
            owner, shown, mode, issued, key, place, *_ = signing.Signer(salt=_SALT).unsign_object(text)
        except signing.BadSignature:
            raise BadTicket("tampered") from None
        if owner != identity:
            signed_out = owner.startswith("user:") and identity.startswith("guest:")
            raise BadTicket("signed-out" if signed_out else "somebody-else")
        place = Place(*place) if isinstance(place, list) else Place()  # a page may have been open through an upgrade
        return cls(kinds.load(shown), mode, datetime.fromtimestamp(issued / 1000, UTC), key, place)


def fixed_question(mode: str, within: object, identity: str, number: int) -> tuple[str, random.Random]:
    """The key and the randomness of a numbered question, so that a reload or a second tab gets the same one.

    The randomness depends on the site's secret. The key does not, so it outlives a change of secret.
    """
    name = f"{mode}:{within}:{identity}:{number}"
    key = salted_hmac(_SALT, name, secret="key", algorithm="sha256").hexdigest()[:32]
    return key, random.Random(salted_hmac(_SALT, name, algorithm="sha256").digest())
