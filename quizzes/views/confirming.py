"""The page that stands in front of anything that cannot be undone."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def confirm(
    request: HttpRequest,
    question: str,
    *,
    button: str,
    text: str = "",
    names: Iterable[str] = (),
    fields: Mapping[str, object] | None = None,
    template: str = "confirm.html",
    **context: Any,
) -> HttpResponse:
    """Asks `question`, says in `text` what will follow and in `names` to whom, and has `button` post `fields`.

    A list in `fields` posts its name once for each item. `context` may have a `form` to fill in, and the addresses
    `action` and `cancel`, which are otherwise this page without its query. A `template` that extends the usual one
    can say more in its block `consequences`.
    """
    posted = [
        (name, item)
        for name, value in (fields or {}).items()
        for item in (value if isinstance(value, list) else [value])
    ]
    context |= {"question": question, "button": button, "text": text, "names": list(names), "fields": posted}
    return render(request, template, context)
