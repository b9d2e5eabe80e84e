"""Classes, who teaches them, who is in them, and the codes that let people in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from quizzes.mahjong.rules import Rules, read_rules
from quizzes.rosters import MAX_NAME_LENGTH

from .accounts import User, fold
from .attempts import Learner

_ACCENTS = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile("[-‐,.'’、。・·()]")


class Classroom(models.Model):
    name = models.CharField(max_length=80)
    rules = models.CharField(max_length=200)  # `Rules.code`
    time_zone = models.CharField(max_length=64)
    join_code = models.CharField(max_length=12, unique=True)
    joining_open = models.BooleanField(default=True)
    archived = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)  # made by `make_demo`
    key = models.CharField(max_length=64, unique=True, editable=False)  # lets the form that made it count once
    created = models.DateTimeField()

    class Meta:
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    @cached_property
    def rule_set(self) -> Rules:
        return read_rules(self.rules)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def takes_learners(self) -> bool:
        return self.joining_open and not self.archived


class Teaching(models.Model):
    """A teacher of a class, or somebody invited to be one. The earliest who has accepted leads the class."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="teachings")
    user = models.ForeignKey(User, models.CASCADE, related_name="teachings")
    accepted = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "user"], name="teaches_a_class_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.classroom}"


class Member(models.Model):
    """A learner in a class, under the name that its teachers know."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    other_names = models.JSONField(default=list, blank=True)  # former and listed names, by which a list knows them
    school_id = models.CharField(max_length=254, blank=True, default="")  # their ID or e-mail in the school's system
    joined = models.DateTimeField()  # the first time: leaving and coming back does not change it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "learner"], name="in_a_class_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def user(self) -> User:
        assert self.learner.user, "a guest becomes a user on joining"
        return self.learner.user

    @property
    def managed(self) -> bool:
        return self.user.managed_by_id == self.classroom_id

    @property
    def names(self) -> list[str]:
        return [self.name, *self.other_names]

    def know_as(self, *names: str) -> None:
        self.other_names = list(dict.fromkeys([*self.other_names, *names]))

    @cached_property
    def label(self) -> str:
        """The name, and the username too if a classmate has a like name. For a whole class, see `label_all`."""
        classmates = label_all(self.classroom.members.select_related("learner__user"))
        return next((member.label for member in classmates if member == self), self.name)


def with_username(name: str, user: User) -> str:
    """How a name is written where it must be told from a like one."""
    return f"{name} ({user.username})"


class FormerMember(models.Model):
    """What a class remembers of a learner who has left it, for when they come back."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="former_members")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="+")
    other_names = models.JSONField(default=list, blank=True)
    school_id = models.CharField(max_length=254, blank=True, default="")
    joined = models.DateTimeField()


def label_all(members: Iterable[Member]) -> list[Member]:
    """Gives every member of one class their `label`, without a query."""
    members = list(members)
    uses = Counter(spelling for member in members for spelling in spellings(member.name))
    for member in members:
        alike = any(uses[spelling] > 1 for spelling in spellings(member.name))
        member.label = with_username(member.name, member.user) if alike else member.name
    return members


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """Two names are alike if they share one of these: case, accents, punctuation and the order of words are left out.

    >>> bool(spellings("Okonedo, Brisa") & spellings("brisa okonedo")), bool(spellings("Amy") & spellings("May"))
    (True, False)
    """
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", fold(name)))
    words = _PUNCTUATION.sub(" ", plain).split() or [plain]
    turned = ("".join(words[start:] + words[:start]) for start in range(len(words)))
    return frozenset([*turned, "".join(sorted(words))])


class SetupCode(models.Model):
    """Opens an account, and takes the site's secret to work out. Setting a password ends it.

    For an account without a password it is a card, which signs in every time. For one with a password it is a recovery
    code, which lets its holder choose another.
    """

    user = models.OneToOneField(User, models.CASCADE, related_name="setup_code")
    seed = models.CharField(max_length=32)
    digest = models.CharField(max_length=64, unique=True)
    key = models.CharField(max_length=32, blank=True, default="")  # lets the form that made it count once


class SignInRequest(models.Model):
    """A phone that waits for a teacher to let it in."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+")
    phone = models.CharField(max_length=64, unique=True)  # `Visitor.guest`: no other browser can use the answer
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # as it was typed
    word = models.CharField(max_length=20, blank=True)  # on the phone and before the teacher; none for a new learner
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")  # the account that it may enter
    refused = models.BooleanField(default=False)
    expires = models.DateTimeField()


class ListDraft(models.Model):
    """A class list between its upload and its import, so that the preview can read it again in another way."""

    teaching = models.ForeignKey(Teaching, models.CASCADE, related_name="+")
    data = models.BinaryField()
    pasted = models.BooleanField()
    created = models.DateTimeField()
