"""A teacher's list of learners: printing cards, and looking after accounts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from quizzes.classes import classes, membership, merging, recovery
from quizzes.display.qr import qr_code
from quizzes.forms.classes.classes import MergeForm
from quizzes.models import Classroom, User
from quizzes.models.accounts import NO_PASSWORD
from quizzes.people import codes
from quizzes.reports import reports
from quizzes.views.access import chosen, done, form_key, signed_in_user, teacher_form, teacher_page
from quizzes.views.confirming import confirm
from quizzes.views.errors import Refused
from quizzes.visiting import throttling
from quizzes.visiting.addresses import shared_url
from quizzes.visiting.visitors import Request
from quizzes.words.classes import CHOICE_GONE


@dataclass(frozen=True)
class Ticked:
    """The learners whom a teacher ticked, and the request to do something with them."""

    request: Request
    classroom: Classroom
    names: dict[int, str]  # by user

    @property
    def sure(self) -> bool:
        return "sure" in self.request.POST

    def ask(self, question: str, fields: dict[str, object] | None = None, **page: Any) -> HttpResponse:
        again = {"action": self.request.POST["action"], "user": list(self.names), "sure": 1, **(fields or {})}
        return confirm(self.request, question, names=self.names.values(), fields=again, **page)

    def done(self, message: str = "") -> HttpResponse:
        usual = ngettext("Done for %(number)s learner.", "Done for %(number)s learners.", len(self.names))
        return done(self.request, message or usual % {"number": len(self.names)}, self.request.path)


@teacher_form
def people(request: Request, classroom: Classroom) -> HttpResponse:
    members = reports.members_of(classroom)
    former = list(membership.removed_from(classroom))
    if request.method == "POST":
        names = {member.user.pk: member.label for member in members} | {user.pk: user.managed_name for user in former}
        return _act(request, classroom, names)
    context = {
        "classroom": classroom,
        "members": members,
        "former": former,
        "others": _other_classes(request, classroom),
        "has_cards": classroom.accounts.filter(NO_PASSWORD).exists(),
        "offers": classroom.accounts.exclude(offered_to=None).exists(),
        "namesakes": any(member.managed and member.label != member.name for member in members),
    }
    return render(request, "classes/members/people.html", context)


def _act(request: Request, classroom: Classroom, names: dict[int, str]) -> HttpResponse:
    ids = set(request.POST.getlist("user"))
    if not ids <= set(map(str, names)):
        if request.POST.get("action") not in ("remove", "move", "merge", "release"):  # sent again, these find them gone
            raise Refused(str(CHOICE_GONE), 404)
        messages.warning(
            request, gettext("Some of those learners have left this list already. Here it is as it is now.")
        )
    elif not ids:
        messages.error(request, gettext("Tick at least one learner first."))
    elif action := _ACTIONS.get(request.POST.get("action", "")):
        return action(Ticked(request, classroom, {pk: name for pk, name in names.items() if str(pk) in ids}))
    return redirect(request.path)


def _reissue(ticked: Ticked) -> HttpResponse:
    if not ticked.sure:
        membership.managed(ticked.classroom, ticked.names)
        text = gettext(
            "These learners are signed out everywhere, and their passwords and old cards stop working. "
            "They keep their progress."
        )
        return ticked.ask(gettext("Are you sure?"), text=text, button=gettext("Reissue cards"))
    key = form_key(ticked.request)
    recovery.reissue(ticked.classroom, ticked.names, key)
    return redirect(reverse("cards", args=[ticked.classroom.pk], query={"batch": key}))


def _unlock(ticked: Ticked) -> HttpResponse:
    throttling.unlock(*(user.username for user in membership.managed(ticked.classroom, ticked.names)))
    return ticked.done()


def _release(ticked: Ticked) -> HttpResponse:
    if not ticked.sure:
        membership.managed(ticked.classroom, ticked.names)
        text = gettext(
            "These accounts become the learners' own, and you can never let them in or reissue their cards again. "
            "The site tells them so, and offers each a way back in."
        )
        last = card_sheet(ticked.request, ticked.classroom.accounts.filter(pk__in=ticked.names))
        page = {"template": "classes/members/last_cards.html", "classroom": ticked.classroom, **last}
        return ticked.ask(gettext("Are you sure?"), text=text, button=gettext("Release accounts"), **page)
    recovery.release(ticked.classroom, ticked.names)
    return ticked.done()


def _remove(ticked: Ticked) -> HttpResponse:
    if not ticked.sure:
        text = gettext("You will no longer see these learners' results. An account that was never opened is deleted.")
        return ticked.ask(gettext("Are you sure?"), text=text, button=gettext("Remove from the class"))
    membership.remove(ticked.classroom, ticked.names)
    return ticked.done()


def _put_back(ticked: Ticked) -> HttpResponse:
    membership.put_back(ticked.classroom, ticked.names, timezone.now())
    return ticked.done()


def _move(ticked: Ticked) -> HttpResponse:
    target = chosen(_other_classes(ticked.request, ticked.classroom), ticked.request.POST.get("target"))
    if target is None:
        raise classes.Denied("no-such-target")
    values = {"class": target.name, "number": len(ticked.names)}
    if not ticked.sure:
        membership.managed(ticked.classroom, ticked.names)
        text = gettext(
            "These learners keep their progress, but leave this class's homework reports. "
            "The other class cannot open their answers to that homework."
        )
        question = gettext("Move them to “%(class)s”?") % values
        return ticked.ask(question, {"target": target.pk}, text=text, button=gettext("Move there"))
    membership.move(ticked.classroom, ticked.names, target, timezone.now())
    moved = ngettext(
        "%(number)s learner is moved to “%(class)s”.",
        "%(number)s learners are moved to “%(class)s”.",
        len(ticked.names),
    )
    return ticked.done(moved % values)


def _merge(ticked: Ticked) -> HttpResponse:
    if len(ticked.names) != 2:
        raise classes.Denied("merge-two")
    users = ticked.classroom.accounts.filter(pk__in=ticked.names)
    if len(users) == 1:
        return _offer(ticked, users[0])
    membership.managed(ticked.classroom, ticked.names)
    form = MergeForm(users, ticked.request.POST if ticked.sure else None)
    if not form.is_valid():
        question = gettext("Are these two the same person?")
        return ticked.ask(
            question, form=form, button=gettext("Merge the accounts"), template="classes/members/merge.html"
        )
    named = users.get(pk=form.cleaned_data["keep"])
    kept = merging.merge(ticked.classroom, named, users.exclude(pk=named.pk).get())
    if not kept.has_usable_password():
        return ticked.done(gettext("The accounts are merged."))
    values = {"name": named.managed_name, "username": kept.username}
    return ticked.done(gettext("The accounts are merged. %(name)s signs in as %(username)s.") % values)


def _offer(ticked: Ticked, managed: User) -> HttpResponse:
    """The other account is the learner's own, so nothing is added to it until they agree."""
    [own_id] = ticked.names.keys() - {managed.pk}
    values = {"own": ticked.names[own_id], "managed": ticked.names[managed.pk]}
    text = gettext("%(own)s can add %(managed)s to their own account, by agreeing on their home page.") % values
    if not ticked.sure:
        return ticked.ask(gettext("Are these two the same person?"), text=text, button=gettext("Offer the merge"))
    merging.offer(ticked.classroom, [managed.pk], own_id)
    return ticked.done(text)


def _withdraw_offer(ticked: Ticked) -> HttpResponse:
    merging.offer(ticked.classroom, ticked.names, None)
    return ticked.done()


_ACTIONS: dict[str, Callable[[Ticked], HttpResponse]] = {
    "reissue": _reissue,
    "unlock": _unlock,
    "release": _release,
    "remove": _remove,
    "put-back": _put_back,
    "move": _move,
    "merge": _merge,
    "withdraw-offer": _withdraw_offer,
}


def _other_classes(request: Request, classroom: Classroom) -> QuerySet[Classroom]:
    return classes.taught_by(signed_in_user(request)).filter(archived=False).exclude(pk=classroom.pk)


@teacher_page
def cards(request: Request, classroom: Classroom) -> HttpResponse:
    """Those never used, or `all`, or a `batch` that was reissued together."""
    users = everybody = classroom.accounts.filter(NO_PASSWORD)
    if batch := request.GET.get("batch"):
        users = users.filter(setup_code__key=batch)
    elif "all" not in request.GET:
        users = users.filter(last_login=None)
    context = {"classroom": classroom, "more": everybody.exclude(pk__in=users).exists()}
    return render(request, "classes/members/cards.html", context | card_sheet(request, users))


def card_sheet(request: Request, users: QuerySet[User]) -> dict[str, Any]:
    """The context of `classes/members/card_sheet.html`."""
    spelt, label = {card.user: codes.spell(card) for card in codes.cards_for(users)}, gettext("QR code to sign in")
    printed = [
        (user, code, qr_code(shared_url(request, reverse("card", args=[code])), label)) for user, code in spelt.items()
    ]
    return {"cards": printed, "url": shared_url(request, reverse("enter-code"))}
