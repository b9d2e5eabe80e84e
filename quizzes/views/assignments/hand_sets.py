"""A teacher's own sets of hands."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from quizzes.assignments import hand_sets
from quizzes.classes import classes
from quizzes.display.card import Card
from quizzes.forms.assignments.hand_sets import SaveHandForm, SetForm
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.table import read_table
from quizzes.models import Classroom, HandSet
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.questions.counting import puzzle_for
from quizzes.views.access import chosen, done, saved, signed_in_user, teacher_form, user_form
from quizzes.views.confirming import confirm
from quizzes.views.errors import Refused
from quizzes.views.reports.reports import attempt_in
from quizzes.visiting.visitors import Request
from quizzes.words.errors import explain_error

_USES = {"homework": "new-assignment", "live": "live-new", "worksheet": "worksheet"}


@require_safe
@login_required
def listing(request: Request) -> HttpResponse:
    sets = signed_in_user(request).hand_sets.annotate(size=Count("hands")).order_by("name")
    return render(request, "assignments/sets/list.html", {"sets": sets})


@user_form
def detail(request: Request, set_id: int) -> HttpResponse:
    if "delete" in request.POST:
        deleted, _ = signed_in_user(request).hand_sets.filter(pk=set_id).delete()
        message = gettext("The set is deleted.") if deleted else gettext("That set is no longer there.")
        return done(request, message, "sets")
    hand_set = get_object_or_404(signed_in_user(request).hand_sets, pk=set_id)
    form = SetForm(request.POST or None, hand_set)
    if not _stored(hand_set, form):
        return _page(request, hand_set, form)
    if "ask-delete" in request.POST:
        question = gettext("Delete the set “%(name)s”?") % {"name": form.cleaned_data["name"]}
        text = gettext("Its hands and notes go for good. Work that is already set keeps its own copy.")
        return confirm(request, question, button=gettext("Delete the set"), text=text, fields={"delete": 1})
    if "add" in request.POST:
        return redirect("explain")
    route = _USES.get(request.POST.get("use", ""))
    if route and (classroom := chosen(classes.taught_by(signed_in_user(request)), request.POST.get("classroom"))):
        field = "hand_set" if route == "worksheet" else "set"
        return redirect(reverse(route, args=[classroom.pk], query={field: set_id}))
    return saved(request)


@require_POST
@login_required
def change_hand(request: Request, set_id: int, hand_id: int) -> HttpResponse:
    """Saves the whole page, and then removes or moves this hand if asked."""
    hand_set = get_object_or_404(signed_in_user(request).hand_sets, pk=set_id)
    if not _stored(hand_set, form := SetForm(request.POST, hand_set)):
        return _page(request, hand_set, form)
    if "ask-remove" in request.POST:
        notes = hand_set.hands.filter(pk=hand_id).exclude(note="").values_list("note", flat=True)
        return confirm(
            request,
            gettext("Remove this hand from the set?"),
            button=gettext("Remove"),
            text=gettext("The hand and its note go for good. Work that is already set keeps its own copy."),
            names=notes,
            fields={"remove": 1},
            cancel=reverse("set", args=[set_id]),
        )
    if "remove" in request.POST:
        hand_set.hands.filter(pk=hand_id).delete()
        return redirect("set", set_id)
    hand = get_object_or_404(hand_set.hands, pk=hand_id)
    moved_already = request.GET.get("place", str(hand.place)) != str(hand.place)
    if "up" in request.POST and not moved_already:
        hand_sets.move_up(hand)
    return redirect(f"{reverse('set', args=[set_id])}#hand-{hand_id}")


def _stored(hand_set: HandSet, form: SetForm) -> bool:
    if form.is_valid():
        try:
            hand_sets.change(hand_set, form.cleaned_data["name"], form.notes())
        except classes.Denied as error:
            form.add_error("name", str(error))
    return form.is_valid()


def _page(request: Request, hand_set: HandSet, form: SetForm) -> HttpResponse:
    context = {
        "hand_set": hand_set,
        "form": form,
        "hands": [(hand, Card(hand.puzzle, answer=""), form[name]) for name, hand in form.hands.items()],
        "taught": classes.taught_by(signed_in_user(request)).filter(archived=False),
    }
    return render(request, "assignments/sets/detail.html", context)


@user_form
def save_table(request: Request) -> HttpResponse:
    """The hand is in the query, as /explain/ takes it."""
    try:
        return _save(request, puzzle_for(read_table(request.GET.dict(), request.visitor.rules)))
    except MahjongError as error:
        raise Refused(explain_error(error)) from None


@teacher_form
def save_attempt(request: Request, classroom: Classroom, attempt_id: int) -> HttpResponse:
    return _save(request, attempt_in(classroom, attempt_id).puzzle)


def _save(request: Request, puzzle: Puzzle) -> HttpResponse:
    user = signed_in_user(request)
    form = SaveHandForm(request.POST or None, sets=user.hand_sets.order_by("-pk"))
    if form.is_valid():
        try:
            hand = hand_sets.save_hand(user, form.cleaned_data["set_name"], puzzle, form.cleaned_data["note"])
        except classes.Denied as error:
            form.add_error(None, str(error))
        else:
            return saved(request, "set", hand.hand_set.pk)
    return render(request, "assignments/sets/save.html", {"form": form, "card": Card(puzzle, answer="")})
