"""Downloading and deleting one's own data."""

from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.forms.accounts.accounts import OwnPasswordForm, SureForm
from quizzes.models import User
from quizzes.operations import own_data
from quizzes.reports import releasing
from quizzes.views.access import done, download, form_view, posted, proven
from quizzes.visiting.visitors import Request


@require_safe
def export(request: Request) -> HttpResponseBase:
    learner = request.visitor.learner
    releasing.for_learner(learner, timezone.now())
    return download(own_data.as_json(request.visitor.user, learner), "application/json", "dorasite.json")


@form_view
def delete(request: Request) -> HttpResponse:
    user = request.visitor.user
    if not user and request.POST.keys() & {"username", "old_password"}:  # an account's form, whose sign-in has ended
        username = request.POST.get("username")
        if not username or User.objects.named(username).exists():
            return redirect_to_login(request.path)
    else:
        form = (OwnPasswordForm if user and user.has_usable_password() else SureForm)(posted(request))
        alone = own_data.taught_alone(user) if user else []
        if alone or not proven(request, form):
            return render(request, "accounts/delete.html", {"form": form, "alone": alone})
        own_data.delete(request.visitor)
        auth.logout(request)
    return done(request, gettext("Your data is deleted."), "home")
