"""A class's course, and copying a class for a new term."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from quizzes.assignments import copying, schedule
from quizzes.classes import classes
from quizzes.forms.assignments.schedule import CopyForm, MoveForm, StartForm
from quizzes.forms.assignments.setting import key_of
from quizzes.models import Classroom
from quizzes.views.access import denied, done, for_running_class, posted, signed_in_user, teacher_form
from quizzes.visiting.visitors import Request


@for_running_class
def plan(request: Request, classroom: Classroom) -> HttpResponse:
    """Sets the course, or, once the class has it, moves or removes it."""
    now = timezone.now()
    stage = schedule.Stage.of(classroom, now)
    if "remove" in request.POST:
        schedule.remove(classroom)
        return done(request, gettext("The course is removed."), "assignments", classroom.pk)
    moving = "week" in request.POST if request.method == "POST" else bool(stage.weeks)
    form = (MoveForm if moving else StartForm)(posted(request), stage)
    if form.is_valid():
        if moving:
            schedule.move(classroom, form.cleaned_data["week"], form.cleaned_data["start"], now)
            return done(request, gettext("The course has moved."), request.path)
        schedule.set_course(classroom, form.cleaned_data["start"], now)
        return redirect(classroom)
    weeks = stage.weeks or schedule.draft_weeks(classroom, stage.today)
    context = {"classroom": classroom, "form": form, "stage": stage, "weeks": weeks}
    return render(request, "assignments/schedule/plan.html", context)


@teacher_form
def copy_class(request: Request, classroom: Classroom) -> HttpResponse:
    now, teacher = timezone.now(), signed_in_user(request)
    if reason := classes.why_not_open(teacher):
        return denied(request, classes.Denied(reason), classroom.get_absolute_url())
    name = gettext("%(name)s, new term") % {"name": classroom.name[:60]}
    form = CopyForm(posted(request), schedule.Stage.of(classroom, now), name=name)
    if form.is_valid():
        data = form.cleaned_data
        return redirect(copying.copy_class(classroom, teacher, data["name"], data["start"], now, key_of(form)))
    return render(request, "assignments/schedule/copy.html", {"classroom": classroom, "form": form})
