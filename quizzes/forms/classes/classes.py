"""Opening a class, inviting its teachers, joining one, and merging two of its accounts."""

import secrets
from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.db.models import F, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.forms.accounts.accounts import NewAccountForm
from quizzes.forms.accounts.settings import time_zone_field
from quizzes.forms.rules import RulesForm
from quizzes.models import User
from quizzes.people import codes
from quizzes.rosters import MAX_NAME_LENGTH
from quizzes.rosters.names import CONTROL, tidy
from quizzes.words.classes import describe


class NameField(forms.CharField):
    """One line, tidied as a name in a class list is."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, **kwargs)

    def to_python(self, value: Any) -> str:
        name = tidy(super().to_python(value) or "")
        if CONTROL.search(name):
            raise forms.ValidationError(gettext("This has a hidden control character. Type it again."))
        return name


def once_field() -> forms.CharField:
    """A random key, so that a form which is sent twice makes one thing."""
    return forms.RegexField(
        r"^\w{1,32}$", required=False, initial=lambda: secrets.token_hex(16), widget=forms.HiddenInput
    )


class ClassForm(RulesForm):
    name = NameField(label=_("Name of the class"))
    time_zone = time_zone_field(help_text=_("Due times and reports follow this zone."))
    once = once_field()


class InviteForm(forms.Form):
    username = UsernameField(label=_("Their username"), max_length=150, widget=forms.TextInput({"autocomplete": "off"}))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code or link"),
        help_text=_("The class's code, the code on your card, or your recovery code."),
        max_length=codes.LONGEST_TYPED,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )


class JoinForm(forms.Form):
    name = NameField(label=_("Your name, as your teacher knows it"), widget=forms.TextInput({"autofocus": True}))


class PasswordJoinForm(JoinForm, NewAccountForm):
    field_order = ["name", "username"]


class MergeForm(forms.Form):
    """The account that was signed in to last is offered first. If both have a password, the chosen one's stays."""

    def __init__(self, users: QuerySet[User], data: Any = None) -> None:
        super().__init__(data)
        choices = [
            (user.pk, describe(user) + ("" if user.has_usable_password() else " · " + gettext("No password")))
            for user in users.order_by(F("last_login").desc(nulls_last=True), "pk")
        ]
        self.fields["keep"] = forms.TypedChoiceField(
            choices=choices, coerce=int, label=_("The name to keep"), initial=choices[0][0], widget=forms.RadioSelect
        )
