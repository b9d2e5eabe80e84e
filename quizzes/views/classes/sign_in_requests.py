"""A phone that waits to be let in, and the teacher who answers it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe
from django_htmx.http import reswap

from quizzes.classes import sign_in_requests
from quizzes.forms.classes.classes import JoinForm
from quizzes.models import Classroom, SignInRequest
from quizzes.templatetags.accounts import waiting_phones
from quizzes.views.access import onwards, signed_in_user, teacher_form
from quizzes.visiting.visitors import Request

from .joining import welcome


@require_safe
def waiting(request: Request) -> HttpResponse:
    now = timezone.now()
    asked = None if request.visitor.user else SignInRequest.objects.filter(phone=request.visitor.guest).first()
    unanswered = asked and asked.expires > now and not asked.user and not asked.refused
    if request.htmx:
        return reswap(HttpResponse(), "none") if unanswered else redirect(request.path)
    if asked is None:
        return redirect("home" if request.visitor.user else "enter-code")
    if user := sign_in_requests.collect(asked, now):
        return welcome(request, asked.classroom, user)
    form = JoinForm(initial={"name": asked.name})
    context = {"classroom": asked.classroom, "asked": asked, "unanswered": unanswered, "form": form}
    return render(request, "classes/joining/waiting.html", context)


@teacher_form
def answer(request: Request, classroom: Classroom) -> HttpResponse:
    """For htmx this is the list that `waiting_phones` put on another page. Without it, a POST leads back there."""
    teacher, now, roomful = signed_in_user(request), timezone.now(), "all" in request.POST
    chosen, note = request.POST.getlist("listed" if roomful else "admit"), ""
    if chosen and sign_in_requests.admit(teacher, classroom, chosen, now, roomful) < len(chosen):
        note = gettext("A request had changed, or was answered already. Any that still wait are listed.")
    elif "refuse" in request.POST:
        sign_in_requests.refuse(classroom, request.POST["refuse"], now)
    if request.method == "POST" and not request.htmx:
        if note:
            messages.warning(request, note)
        return redirect(onwards(request) if "next" in request.GET else request.path)
    if not request.htmx:
        return render(request, "classes/joining/requests_page.html", {"classroom": classroom})
    context = waiting_phones({"request": request}, classroom) | {"note": note}
    if request.GET.get("seen") == context["seen"]:
        return reswap(HttpResponse(), "none")
    return render(request, "classes/joining/requests.html", context)
