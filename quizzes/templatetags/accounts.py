"""What the site has to tell the owner of an account."""

from typing import Any

from django import template

from quizzes.people import accounts

register = template.Library()


@register.inclusion_tag("accounts/notices.html", takes_context=True)
def account_notices(context: template.Context, always: bool = False) -> dict[str, Any]:
    """That a class has let the account go, and that a guest's work is waiting: `always`, or until it is left."""
    request = context["request"]
    if not (user := request.visitor.user):
        return {}
    asking = always or not request.session.get(accounts.GUEST_LEFT)
    return {"user": user, "guest": asking and accounts.guest_of(request.visitor), "here": request.path}
