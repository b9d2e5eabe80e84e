"""A refused form comes back scrolled to the top, so that is where its errors are."""

from collections.abc import Iterator
from typing import Any

from django import template
from django.forms import BaseForm, BoundField

register = template.Library()


@register.inclusion_tag("forms/errors.html", takes_context=True)
def form_errors(context: template.Context) -> dict[str, Any]:
    """The errors of every posted form that the view gave the page, under whatever name."""
    request = context.get("request")
    if request is None or request.method != "POST":
        return {}
    # `isinstance` would evaluate the context's lazy values.
    forms = {id(value): value for value in context.flatten().values() if issubclass(type(value), BaseForm)}
    return {"errors": [error for form in forms.values() for error in _errors(form)]}


def _errors(form: Any) -> Iterator[tuple[BoundField | None, str]]:
    for error in form.non_field_errors():
        yield None, error
    for field in form:
        for error in field.errors:
            yield None if field.is_hidden else field, error
