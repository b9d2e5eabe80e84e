"""What the site has to tell the owner of an account."""

from typing import Any

from django import template

from quizzes.classes import merging
from quizzes.people import accounts

register = template.Library()


@register.inclusion_tag("accounts/notices.html", takes_context=True)
def account_notices(context: template.Context, always: bool = False) -> dict[str, Any]:
    """That a class has let the account go or offers a merge, and a guest's work: `always`, or until it is left."""
    request = context["request"]
    if not (user := request.visitor.user):
        return {}
    asking = always or not request.session.get(accounts.GUEST_LEFT)
    guest = asking and accounts.guest_of(request.visitor)
    return {"user": user, "guest": guest, "offers": merging.offers_to(user), "here": request.path}
