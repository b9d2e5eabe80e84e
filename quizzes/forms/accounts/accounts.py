"""Signing up and in, choosing a password, and proving who one is."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.mail.message import sanitize_address
from django.utils.translation import gettext_lazy as _

from quizzes.models import User
from quizzes.models.accounts import USERNAME_TAKEN

LONGEST_PASSWORD = 200


def password_field(label: Any, *, new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=LONGEST_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
        help_text=_("At least 8 characters, and not a common password.") if new else "",
    )


class ChoosePasswordForm(forms.Form):
    password = password_field(_("Choose a password"), new=True)

    def __init__(self, data: Any = None, user: User | None = None) -> None:
        """`user` is the account, if it exists already."""
        super().__init__(data, initial={"username": user and user.username})
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        owner = User(username=self.cleaned_data["username"]) if "username" in self.cleaned_data else self.user
        password_validation.validate_password(password, owner)
        return password


class NewAccountForm(ChoosePasswordForm):
    field_order = ["username"]
    username = UsernameField(
        label=_("Username"),
        max_length=40,
        validators=[UnicodeUsernameValidator(message=_("Use only letters, digits and @ . + - _, with no spaces."))],
    )
    password = password_field(_("Password"), new=True)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if username != self.initial["username"] and User.objects.named(username).exists():
            raise forms.ValidationError(USERNAME_TAKEN)
        return username

    def new_user(self) -> User:
        """Unsaved. The password is hashed here, so that no transaction waits on it."""
        user = User(username=self.cleaned_data["username"], email=self.cleaned_data.get("email", ""))
        user.set_password(self.cleaned_data["password"])
        return user


def email_field() -> forms.EmailField:
    help_text = _("Used only to reset a forgotten password.")
    return forms.EmailField(
        label=_("E-mail (optional)"), required=False, max_length=254, help_text=help_text, validators=[check_mailable]
    )


def check_mailable(address: str) -> None:
    """Django's own check passes addresses that it then cannot send to, or would decode into other ones."""
    try:
        mailable = "=?" not in address and bool(sanitize_address(address, "utf-8"))
    except ValueError:
        mailable = False
    if not mailable:
        raise forms.ValidationError(_("Mail cannot be sent to that address."))


class SignUpForm(NewAccountForm):
    email = email_field()


class SignInForm(forms.Form):
    username = UsernameField(label=_("Username"), max_length=150)
    password = password_field(_("Password"))


class ForgotForm(forms.Form):
    who = forms.CharField(
        label=_("Username or e-mail"), max_length=254, widget=forms.TextInput({"autocapitalize": "none"})
    )


class OwnPasswordForm(forms.Form):
    old_password = password_field(_("Current password"))


class ChangePasswordForm(ChoosePasswordForm, OwnPasswordForm):
    password = password_field(_("New password"), new=True)


class ChangeEmailForm(OwnPasswordForm):
    field_order = ["email"]
    email = email_field()


class SureForm(forms.Form):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))
