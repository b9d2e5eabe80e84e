"""What the site has to tell the owner of an account, and the teacher who can let them in."""

from typing import Any

from django import template
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quizzes.classes import merging, sign_in_requests
from quizzes.models import Classroom, User
from quizzes.people import accounts, codes
from quizzes.words.classes import describe

register = template.Library()
register.filter("described", describe)


@register.inclusion_tag("accounts/notices.html", takes_context=True)
def account_notices(context: template.Context, always: bool = False) -> dict[str, Any]:
    """That a class has let the account go or offers a merge, and a guest's work: `always`, or until it is left."""
    request = context["request"]
    if not (user := request.visitor.user):
        return {}
    asking = always or not request.session.get(accounts.GUEST_LEFT)
    guest = asking and accounts.guest_of(request.visitor)
    return {"user": user, "guest": guest, "offers": merging.offers_to(user), "here": request.path}


@register.inclusion_tag("accounts/own_card.html")
def own_card(user: User) -> dict[str, str]:
    """The code that lets somebody without a password back in."""
    cards = codes.cards_for(User.objects.filter(pk=user.pk))
    return {"code": codes.spell(cards[0]) if cards else ""}


@register.inclusion_tag("classes/joining/requests.html", takes_context=True)
def waiting_phones(context: template.Context | dict[str, Any], classroom: Classroom) -> dict[str, Any]:
    """The requests that this teacher can answer. The list polls, and is drawn again when `seen` changes."""
    request = context["request"]
    waiting = sign_in_requests.waiting_for(request.visitor.user, classroom, timezone.now())
    seen = salted_hmac("quizzes.waiting", repr(waiting)).hexdigest()[:12]
    roomful = [each for each in waiting if not each.doubt]
    return {"request": request, "classroom": classroom, "waiting": waiting, "roomful": roomful, "seen": seen}
