"""What a teacher chooses when moving or merging learners."""

from typing import Any

from django import forms
from django.db.models import F, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.models import Classroom, User
from quizzes.words.classes import describe


class MoveForm(forms.Form):
    def __init__(self, targets: QuerySet[Classroom], data: Any = None) -> None:
        super().__init__(data)
        self.fields["target"] = forms.ModelChoiceField(targets)


class AccountField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: User) -> str:
        return describe(obj) if obj.has_usable_password() else describe(obj) + " · " + gettext("No password")


class MergeForm(forms.Form):
    """The account that was signed in to last is offered first. If both have a password, the chosen one's stays."""

    def __init__(self, users: QuerySet[User], data: Any = None) -> None:
        super().__init__(data)
        users = users.order_by(F("last_login").desc(nulls_last=True), "pk")
        self.fields["keep"] = AccountField(
            users, label=_("The name to keep"), initial=users.first(), widget=forms.RadioSelect
        )
