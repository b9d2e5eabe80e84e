"""Signing up and in."""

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


def check_new_password(form: forms.Form, user: User) -> None:
    """Adds any objections to the form's `password` field."""
    if password := form.cleaned_data.get("password"):
        try:
            password_validation.validate_password(password, user)
        except forms.ValidationError as error:
            form.add_error("password", error)


class NewAccountForm(forms.Form):
    username = UsernameField(
        label=_("Username"),
        max_length=40,
        validators=[UnicodeUsernameValidator(message=_("Use only letters, digits and @ . + - _, with no spaces."))],
    )
    password = password_field(_("Password"), new=True)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if username != self.initial.get("username") and User.objects.named(username).exists():
            raise forms.ValidationError(USERNAME_TAKEN)
        return username

    def clean(self) -> None:
        check_new_password(self, User(username=self.cleaned_data.get("username", "")))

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


class ChangePasswordForm(forms.Form):
    old_password = password_field(_("Current password"))
    password = password_field(_("New password"), new=True)

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        check_new_password(self, self.user)


class ChangeEmailForm(forms.Form):
    email = email_field()
    old_password = password_field(_("Current password"))
