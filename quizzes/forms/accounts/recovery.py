"""Choosing a password without the old one, and proving who one is before something final."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.models import User

from .accounts import check_new_password, password_field


class ForgotForm(forms.Form):
    who = forms.CharField(
        label=_("Username or e-mail"), max_length=254, widget=forms.TextInput({"autocapitalize": "none"})
    )


class ChoosePasswordForm(forms.Form):
    password = password_field(_("Choose a password"), new=True)

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        check_new_password(self, self.user)


class OwnPasswordForm(forms.Form):
    old_password = password_field(_("Current password"))


class SureForm(forms.Form):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))
