"""Downloading and deleting one's own data."""

from django.contrib import auth, messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from quizzes.classes import classes
from quizzes.forms.accounts.recovery import OwnPasswordForm, SureForm
from quizzes.operations import own_data
from quizzes.views.access import download, form_view, knows_password, posted
from quizzes.visiting.visitors import Request


@require_safe
def export(request: Request) -> HttpResponseBase:
    learner = own_data.release_closed(request.visitor.learner, timezone.now())
    return download(own_data.as_json(request.visitor.user, learner), "application/json", "dorasite.json")


@form_view
def delete(request: Request) -> HttpResponse:
    user = request.visitor.user
    form = (OwnPasswordForm if user else SureForm)(posted(request))
    if form.is_valid() and (not user or knows_password(request, form)):
        try:
            own_data.delete(request.visitor)
        except classes.Denied as error:
            form.add_error(None, str(error))
        else:
            auth.logout(request)
            messages.success(request, gettext("Your data is deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form, "alone": own_data.taught_alone(user) if user else []})
