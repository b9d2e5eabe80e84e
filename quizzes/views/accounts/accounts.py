"""Signing up, in and out, and a learner's settings."""

from django.contrib import auth, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from quizzes.forms.accounts.accounts import ChangeEmailForm, SignInForm, SignUpForm
from quizzes.forms.accounts.settings import SettingsForm
from quizzes.learning import practice
from quizzes.models import Learner, SignInRequest
from quizzes.people import accounts
from quizzes.views.access import done, enter, form_view, new_account, onwards, proven, saved, signed_in_user, user_form
from quizzes.views.errors import cool_off
from quizzes.visiting.throttling import Throttled
from quizzes.visiting.visitors import Request


@form_view
def sign_up(request: Request) -> HttpResponse:
    if request.visitor.user:
        return redirect(onwards(request))
    form = SignUpForm(request.POST or None)
    user = new_account(request, form, lambda user: accounts.sign_up(request.visitor, user, timezone.now()))
    if user is None:
        return render(request, "accounts/sign_up.html", {"form": form})
    auth.login(request, user)
    return done(request, gettext("Welcome! Your answers are now kept under your username."), onwards(request))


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
            return render(request, "accounts/way_back.html", {"signing_out": True, "then": onwards(request)})
        SignInRequest.objects.filter(user=user).delete()  # which would let this device straight back in
    auth.logout(request)
    accounts.resume_guest(request.visitor)
    return redirect(onwards(request))


@user_form
def guest_answers(request: Request) -> HttpResponse:
    if "add" in request.POST and accounts.adopt_guest(request.visitor, timezone.now()):
        messages.success(request, gettext("Added to your account."))
    elif "discard" in request.POST and accounts.discard_guest(request.visitor):
        messages.success(request, gettext("Nothing of the guest's is left here."))
    elif request.POST.keys() & {"add", "discard"}:
        messages.warning(request, gettext("Nothing was changed: what the guest did was added or deleted already."))
    elif request.method == "POST":
        request.session[accounts.GUEST_LEFT] = True
    elif guest := accounts.guest_of(request.visitor):
        return render(request, "accounts/guest_answers.html", {"answers": guest.stats.totals.answers})
    return redirect(onwards(request))


@user_form
def change_email(request: Request) -> HttpResponse:
    user = signed_in_user(request)
    if not user.has_usable_password():
        return redirect("change-password")
    form = ChangeEmailForm(request.POST or None, initial={"email": user.email})
    if proven(request, form):
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        return saved(request, "settings")
    return render(request, "accounts/change_email.html", {"form": form})


@form_view
def settings(request: Request) -> HttpResponse:
    form = SettingsForm(request.visitor.learner, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            learner = practice.lock_learner(request.visitor, timezone.now())
            Learner.objects.filter(pk=learner.pk).update(**form.choices())
        return saved(request, "settings")
    return render(request, "accounts/settings.html", {"form": form, "learner": request.visitor.learner})
