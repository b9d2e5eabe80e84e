"""Marks the views whose work can take seconds, which `dorasite serve` keeps out of the way of practice."""

from collections.abc import Callable
from typing import TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])


def slow(*methods: str) -> Callable[[View], View]:
    """`@slow("GET")` for an export, `@slow("POST")` for an upload. Such requests take turns, on threads of their own.

    A streamed reply gives up its turn after each chunk, so it must hold no transaction open between chunks.
    """

    def mark(view: View) -> View:
        vars(view)["slow_methods"] = methods
        return view

    return mark


def is_slow(method: str, path: str) -> bool:
    try:
        view = resolve(path).func
    except Resolver404:
        return False
    return ("GET" if method == "HEAD" else method) in getattr(view, "slow_methods", ())
