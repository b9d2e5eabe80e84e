"""Signing up, in and out, and a learner's settings."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from quizzes.forms.accounts.accounts import ChangeEmailForm, ChangePasswordForm, SignInForm, SignUpForm
from quizzes.forms.accounts.settings import SettingsForm
from quizzes.learning import practice
from quizzes.models import Learner, SignInRequest, User
from quizzes.models.accounts import USERNAME_TAKEN
from quizzes.people import accounts
from quizzes.views.access import (
    account_in_form,
    enter,
    form_view,
    knows_password,
    onwards,
    signed_in_user,
    signed_up_already,
)
from quizzes.views.errors import cool_off
from quizzes.visiting.throttling import Throttled
from quizzes.visiting.visitors import Request


@form_view
def sign_up(request: Request) -> HttpResponse:
    if request.visitor.user:
        return redirect(onwards(request))
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        user = form.new_user()
        try:
            accounts.sign_up(request.visitor, user, timezone.now())
        except accounts.UsernameTaken:
            form.add_error("username", USERNAME_TAKEN)
        else:
            return _welcome(request, user)
    if form.has_error("username") and (own := signed_up_already(request)):
        return _welcome(request, own)
    return render(request, "accounts/sign_up.html", {"form": form})


def _welcome(request: Request, user: User) -> HttpResponse:
    auth.login(request, user)
    messages.success(request, gettext("Welcome! Your answers are now kept under your username."))
    return redirect(onwards(request))


@form_view
def sign_in(request: Request) -> HttpResponse:
    form, status = SignInForm(request.POST or None), 200
    if form.is_valid():
        try:
            user = accounts.check_password(**form.cleaned_data, address=request.visitor.address, now=timezone.now())
        except Throttled as error:
            form.add_error(None, cool_off(error))
            status = 429
        else:
            if user:
                return enter(request, user, onwards(request))
            form.add_error(None, gettext("That username and password do not match."))
    return render(request, "accounts/sign_in.html", {"form": form}, status=status)


def admin_sign_in(request: Request) -> HttpResponse:
    """The admin signs in through the site's own throttled form."""
    if request.visitor.user and not request.visitor.user.is_staff:
        raise PermissionDenied
    return redirect(reverse("sign-in", query=request.GET))


@require_POST
def sign_out(request: Request) -> HttpResponse:
    """Somebody without a password is first shown their way back in."""
    if user := request.visitor.user:
        if not user.has_usable_password() and "sure" not in request.POST:
            return render(request, "accounts/way_back.html", {"signing_out": True})
        SignInRequest.objects.filter(user=user).delete()  # which would let this device straight back in
    auth.logout(request)
    accounts.resume_guest(request.visitor)
    return redirect(onwards(request))


@form_view
@login_required
def guest_answers(request: Request) -> HttpResponse:
    if "add" in request.POST:
        _report(request, accounts.adopt_guest(request.visitor, timezone.now()), gettext("Added to your account."))
    elif "discard" in request.POST:
        _report(request, accounts.discard_guest(request.visitor), gettext("Nothing of the guest's is left here."))
    elif request.method == "POST":
        request.session[accounts.GUEST_LEFT] = True
    elif guest := accounts.guest_of(request.visitor):
        return render(request, "accounts/guest_answers.html", {"answers": guest.stats.totals.answers})
    return redirect(onwards(request))


def _report(request: Request, found: bool, success: str) -> None:
    if found:
        messages.success(request, success)
    else:
        messages.warning(request, gettext("Nothing was changed: what the guest did was added or deleted already."))


@form_view
def change_password(request: Request) -> HttpResponse:
    user = request.visitor.user
    if user is None:  # perhaps signed out by the first sending of this form
        if not (user := account_in_form(request)):
            return redirect_to_login(request.path)
        auth.login(request, user)
        return _password_changed(request)
    if not user.has_usable_password():
        return redirect("first-password")
    form = ChangePasswordForm(user, request.POST or None)
    if form.is_valid():
        if knows_password(request, form):
            user.set_password(form.cleaned_data["password"])
            user.save(update_fields=["password"])
            auth.update_session_auth_hash(request, user)
            return _password_changed(request)
        if user.check_password(form.cleaned_data["password"]):
            messages.success(request, gettext("That is your password already."))
            return redirect("settings")
    return render(request, "accounts/change.html", {"form": form, "title": gettext("Change password")})


def _password_changed(request: Request) -> HttpResponse:
    messages.success(request, gettext("Your password is changed, and your other devices are signed out."))
    return redirect("settings")


@form_view
@login_required
def change_email(request: Request) -> HttpResponse:
    user = signed_in_user(request)
    if not user.has_usable_password():
        return redirect("first-password")
    form = ChangeEmailForm(request.POST or None, initial={"email": user.email})
    if form.is_valid() and knows_password(request, form):
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, gettext("Saved."))
        return redirect("settings")
    return render(request, "accounts/change.html", {"form": form, "title": gettext("Change e-mail")})


@form_view
def settings(request: Request) -> HttpResponse:
    form = SettingsForm(request.visitor.learner, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            learner = practice.lock_learner(request.visitor, timezone.now())
            Learner.objects.filter(pk=learner.pk).update(**form.choices())
        messages.success(request, gettext("Saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form, "learner": request.visitor.learner})
