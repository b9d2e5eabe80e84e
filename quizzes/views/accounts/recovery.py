"""Getting in without a password: by a card, a recovery code or a link in a mail."""

import logging
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core import mail
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.classes import recovery
from quizzes.forms.accounts.accounts import NewAccountForm, check_mailable
from quizzes.forms.accounts.recovery import ChoosePasswordForm, ForgotForm, OwnPasswordForm
from quizzes.models import SetupCode, User
from quizzes.models.accounts import USERNAME_TAKEN
from quizzes.people import codes
from quizzes.views.access import account_in_form, enter, form_key, form_view, knows_password, onwards, signed_in_user
from quizzes.views.classes.joining import RECOVERY_CODE, ask_for_code
from quizzes.views.errors import Refusal
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.classes import NO_SUCH_CARD

log = logging.getLogger(__name__)


@form_view
def card(request: Request, code: str) -> HttpResponse:
    """A card signs in at a tap, unless a password is sent with it. A recovery code always asks for a new password."""
    found = codes.find_setup_code(code, request.visitor, timezone.now())
    if found and not found.user.has_usable_password() and not request.POST.get("password"):
        if request.method == "POST":
            return enter(request, found.user, reverse("home"))
        return render(request, "accounts/card.html", {"holder": found.user})
    if found:
        form = ChoosePasswordForm(found.user, request.POST or None)
        if not form.is_valid():
            return render(request, "accounts/choose_password.html", {"form": form})
        found.user.set_password(form.cleaned_data["password"])
        if recovery.use_code(found):
            return _let_in(request, found.user)
    if user := account_in_form(request):
        return _let_in(request, user)
    return ask_for_code(request, error=str(NO_SUCH_CARD))


def _let_in(request: Request, user: User) -> HttpResponse:
    response = enter(request, user, reverse("home"))
    message = gettext("Your password is set. Your username is %(username)s.")
    messages.success(request, message % {"username": user.username})
    return response


@form_view
def first_password(request: Request) -> HttpResponse:
    """For somebody who came in with a name or a card, and wants the account to be their own."""
    user = request.visitor.user
    if not user or user.has_usable_password():  # perhaps by the first sending of this form
        return _let_in(request, user) if (user := account_in_form(request)) else redirect("change-password")
    form = NewAccountForm(request.POST or None, initial={"username": user.username})
    if form.is_valid():
        if recovery.make_own(user, **form.cleaned_data):
            auth.update_session_auth_hash(request, user)
            return _let_in(request, user)
        form.add_error("username", USERNAME_TAKEN)
    return render(request, "accounts/first_password.html", {"form": form})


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
        for user in recovery.accounts_to_mail(who, timezone.now()):
            url = shared_url(request, reverse("reset-password", args=[user.pk, recovery.reset_token(user)]))
            body = render_to_string("accounts/reset_mail.txt", {"username": user.username, "url": url})
            try:
                check_mailable(user.email)
                mail.send_mail(subject, body, None, [user.email], connection=connection)
            except (ValidationError, ValueError, SMTPRecipientsRefused):  # to say so would give the account away
                log.warning("The e-mail address of %s takes no mail", user.username)


@form_view
def reset(request: Request, user_id: int, token: str) -> HttpResponse:
    user = recovery.user_to_reset(user_id, token)
    if user is None:
        if user := account_in_form(request):
            return _let_in(request, user)
        raise Refusal(
            gettext("That link is used or out of date. Ask for another on the sign-in page."), 404, sign_in=True
        )
    form = ChoosePasswordForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/choose_password.html", {"form": form})
    user.set_password(form.cleaned_data["password"])
    recovery.save_password(user)
    return _let_in(request, user)


@form_view
@login_required
def new_recovery_code(request: Request) -> HttpResponse:
    """For an account that no teacher can reissue. It replaces any earlier code. Without a password, the card serves."""
    user = signed_in_user(request)
    if user.managed_by_id and user.has_usable_password():
        raise Refusal(gettext("Ask your teacher for a new card. You keep all your progress."), 403)
    if "noted" in request.POST:
        request.session.pop(RECOVERY_CODE, None)
        recovery.note_release(user)
        return redirect(onwards(request))
    if not user.has_usable_password():
        return render(request, "accounts/way_back.html")
    form = OwnPasswordForm(request.POST or None)
    if form.is_valid() and knows_password(request, form):
        request.session[RECOVERY_CODE] = recovery.new_recovery_code(user, form_key(request)).pk
        return redirect("recovery-code")
    return render(request, "accounts/recovery_code.html", {"form": form, "recovery_code": _code_to_note(request)})


def _code_to_note(request: Request) -> str:
    """The recovery code that was made in this sign-in, until its owner says that it is written down."""
    noting = request.session.get(RECOVERY_CODE)
    code = noting and SetupCode.objects.filter(pk=noting, user=request.visitor.user).first()
    return codes.spell(code) if code else ""
