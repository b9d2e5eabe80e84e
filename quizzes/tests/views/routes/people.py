from random import Random

from django.utils import timezone

from quizzes.classes import membership
from quizzes.models import SignInRequest, User
from quizzes.tests.person import PASSWORD

from . import ANYBODY, PUPILS, SURE, TEACHERS, USERS, Route

ROUTES = {
    **{name: Route(ANYBODY) for name in ("settings", "sign-up", "sign-in", "classes", "enter-code")},
    **{name: Route(ANYBODY) for name in ("forgot-password", "download-data", "delete-data")},
    "sign-out": Route(ANYBODY, post_only=True),
    # The address is itself the secret.
    "join": Route(ANYBODY, "join_code"),
    "waiting": Route(ANYBODY),  # each browser's own request, if it has one
    "card": Route(ANYBODY, "card"),
    "reset-password": Route(ANYBODY, "forgetful", "reset_token"),
    # One's own
    **{name: Route(USERS) for name in ("guest-answers", "change-password", "change-email")},
    "recovery-code": Route(USERS - PUPILS, form={"old_password": PASSWORD}),
    "new-class": Route(USERS - PUPILS, form={"name": "Mine"}),
    "merge-offer": Route({"classmate"}, form=lambda w: {"account": w.offered, "accept": 1}, post_only=True),
    # A class's
    "leave-class": Route(PUPILS, "classroom", form={"old_password": PASSWORD}),
    "invitation": Route(TEACHERS | {"invited"}, "classroom", form={"accept": 1}, post_only=True),
    "projector": Route(TEACHERS, "classroom", form={"action": "new-code"}),
    "class-settings": Route(TEACHERS, "classroom", form={"action": "archive"}),
    "delete-class": Route({"teacher"}, "classroom", form=SURE),
    "people": Route(TEACHERS, "classroom", form=lambda w: {"action": "reissue", "user": w.learner_user} | SURE),
    "cards": Route(TEACHERS, "classroom"),
    "sign-in-requests": Route(TEACHERS, "classroom", form=lambda w: {"admit": w.admit}),
}
SECRETS = {"Secret Waiter": TEACHERS}  # not even the guest, who has typed it in another spelling


def furnish(world):
    world.offered = User.objects.get(managed_name="Card Holder").pk
    User.objects.filter(pk=world.offered).update(offered_to=world.people["classmate"].user)
    [listed] = membership.import_names(world.room.classroom, ["Secret Waiter"], timezone.now(), Random(1))
    world.people["guest"].post(world.room.join_url, {"name": "waiter, secret"})
    world.admit = f"{SignInRequest.objects.get().pk}-{listed.user.pk}"
