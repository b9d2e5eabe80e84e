"""Choosing a password, and getting in without one: by a card, a recovery code or a link in a mail."""

import logging
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import redirect_to_login
from django.core import mail
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.classes import recovery
from quizzes.forms.accounts.accounts import (
    ChangePasswordForm,
    ChoosePasswordForm,
    ForgotForm,
    NewAccountForm,
    OwnPasswordForm,
    check_mailable,
)
from quizzes.models import SetupCode, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.people import codes
from quizzes.views.access import account_in_form, enter, form_key, form_view, onwards, posted, proven, signed_in_user
from quizzes.views.classes.joining import RECOVERY_CODE, wrong_code
from quizzes.views.errors import Refused
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.classes import CHOICE_GONE, NO_SUCH_CARD

log = logging.getLogger(__name__)


@form_view
def card(request: Request, code: str) -> HttpResponse:
    """A card signs in at a tap, unless a password is sent with it. A recovery code always asks for a new password."""
    found = codes.find_setup_code(code, request.visitor, timezone.now())
    if found is None:
        return _let_in(request, account_in_form(request)) or wrong_code(request, code, NO_SUCH_CARD)
    if found.user.has_usable_password() or request.POST.get("password"):
        return _choose_password(request, found.user, ChoosePasswordForm)
    if request.method == "POST":
        return enter(request, found.user, reverse("home"))
    return render(request, "accounts/card.html", {"holder": found.user})


@form_view
def reset(request: Request, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and default_token_generator.check_token(user, token):
        return _choose_password(request, user, ChoosePasswordForm)
    if response := _let_in(request, account_in_form(request)):
        return response
    raise Refused(gettext("That link is used or out of date. Ask for another on the sign-in page."), 404, sign_in=True)


@form_view
def change_password(request: Request) -> HttpResponse:
    """Somebody who came in with a name or a card chooses a username too."""
    if user := request.visitor.user:
        return _choose_password(request, user, ChangePasswordForm if user.has_usable_password() else NewAccountForm)
    return _let_in(request, account_in_form(request)) or redirect_to_login(request.path)


def _choose_password(request: Request, user: User, kind: type[ChoosePasswordForm]) -> HttpResponse:
    form = kind(request.POST or None, user)
    if not proven(request, form):
        return render(request, "accounts/choose_password.html", {"form": form})
    saved = recovery.set_password(user, form.cleaned_data["password"], form.cleaned_data.get("username", ""))
    if saved:
        auth.update_session_auth_hash(request, user)
    if response := _let_in(request, user if saved else account_in_form(request)):
        return response
    raise Refused(str(CHOICE_GONE), 409)


def _let_in(request: Request, user: User | None) -> HttpResponse | None:
    """Signs in the user whose password this form has set, now or when it was first sent, if there is one."""
    if user is None:
        return None
    message = gettext("Your password is set. Your username is %(username)s.")
    messages.success(request, message % {"username": user.username})
    return enter(request, user, reverse("home"))


@form_view
def forgot(request: Request) -> HttpResponse:
    """It says the same whether or not there is such an account."""
    form = ForgotForm(request.POST or None) if settings.EMAIL_HOST else None
    sent = False
    if form and form.is_valid():
        try:
            _send_links(request, form.cleaned_data["who"])
            sent = True
        except OSError as error:
            log.error("Could not send a password reset mail: %s", error)
            form.add_error(None, gettext("The site could not send mail just now. Try again later."))
    return render(request, "accounts/forgot.html", {"form": form, "sent": sent, "contact": settings.CONTACT})


def _send_links(request: Request, who: str) -> None:
    recovery.RESET_REQUESTS.spend(timezone.now(), address=request.visitor.address)
    subject = gettext("Choose a new Dorasite password")
    with mail.get_connection() as connection:  # opened first, so that a server which is down gives no account away
        for user in recovery.accounts_to_mail(who, form_key(request), timezone.now()):
            url = shared_url(
                request, reverse("reset-password", args=[user.pk, default_token_generator.make_token(user)])
            )
            body = render_to_string("accounts/reset_mail.txt", {"username": user.username, "url": url})
            try:
                check_mailable(user.email)
                mail.send_mail(subject, body, None, [user.email], connection=connection)
            except (ValidationError, ValueError, SMTPRecipientsRefused):  # to say so would give the account away
                log.warning("The e-mail address of %s takes no mail", user.username)


@form_view
@login_required
def own_code(request: Request) -> HttpResponse:
    """Shows a card at any time, and a recovery code only in the sign-in that made it. A new one replaces either."""
    user = signed_in_user(request)
    if user.managed_by_id and user.has_usable_password():
        raise Refused(gettext("Ask your teacher for a new card. You keep all your progress."), 403)
    if "noted" in request.POST:
        request.session.pop(RECOVERY_CODE, None)
        User.objects.filter(pk=user.pk).exclude(NO_PASSWORD).update(released_by="")
        return redirect(onwards(request))
    form = (OwnPasswordForm if user.has_usable_password() else Form)(posted(request))
    if proven(request, form):
        request.session[RECOVERY_CODE] = recovery.new_code(user, form_key(request)).pk
        return redirect("recovery-code")
    if not user.has_usable_password():
        return render(request, "accounts/way_back.html")
    made = SetupCode.objects.filter(pk=request.session.get(RECOVERY_CODE, 0), user=user).first()
    return render(request, "accounts/recovery_code.html", {"form": form, "recovery_code": made and codes.spell(made)})
