"""People who can sign in."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

USERNAME_TAKEN = _("Somebody already has that username.")
NO_PASSWORD = models.Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def fold(username: str) -> str:
    """One spelling for every case and width. The database cannot do this: SQLite folds ASCII only."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username.strip()).casefold())


class UserManager(DjangoUserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        return self.filter(folded_username=fold(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    # The name that a teacher sees belongs to the class membership.
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    folded_username = models.TextField(unique=True, editable=False)
    # `Learner.guest` of the browser that signed up, so that the same form sent again is known for what it is.
    former_guest = models.CharField(max_length=64, blank=True, default="", editable=False)

    # The class that made the account, whose teachers can reissue its card, and the name that they know it by.
    managed_by = models.ForeignKey(
        "quizzes.Classroom", models.PROTECT, null=True, blank=True, editable=False, related_name="accounts"
    )
    managed_name = models.CharField(max_length=80, blank=True, editable=False)
    # The learner who, with a teacher's consent, may take this managed account into their own.
    offered_to = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    # The name of a class that let the account go, and whether by being deleted, until its owner has taken note.
    released_by = models.CharField(max_length=80, blank=True, default="", editable=False)
    class_deleted = models.BooleanField(default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(managed_by=None) | models.Q(is_staff=False, is_superuser=False),
                name="managed_account_is_not_staff",
            )
        ]

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_username = fold(self.username)
        new_password = self.pk and getattr(self, "_password", None) is not None
        super().save(*args, **kwargs)
        if new_password:  # whoever sets it, a card or a recovery code must not stay behind as a second way in
            self._meta.apps.get_model("quizzes", "SetupCode").objects.filter(user=self).delete()

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": USERNAME_TAKEN})
        if self.managed_by_id and (self.is_staff or self.is_superuser):
            raise ValidationError(_("An account that a class manages cannot be staff until it is released."))

    @property
    def display_name(self) -> str:
        """Somebody who came in with a name alone has never seen their username."""
        return self.username if self.has_usable_password() else self.managed_name or self.username

    def get_full_name(self) -> str:
        return self.username


class ThrottleCount(models.Model):
    """How often something limited has happened lately. It is kept here so that every server sees the same count."""

    limit = models.CharField(max_length=30)
    subject = models.CharField(max_length=64, blank=True)  # a digest: people type passwords into the username field
    address = models.CharField(max_length=64, blank=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "address", "limit"], name="one_count_a_limit")]
