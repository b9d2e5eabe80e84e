"""A cache for markup that is slow to draw and differs by language: the tiles' faces, and sentences with terms."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])


def cached_by_language(function: F) -> F:
    """`lru_cache` for a function that also depends on the active language. Its arguments are positional."""

    @lru_cache(maxsize=4096)
    def cached(language: str, *arguments: Hashable) -> Any:
        return function(*arguments)

    @wraps(function)
    def in_this_language(*arguments: Hashable) -> Any:
        return cached(get_language(), *arguments)

    return cast(F, in_this_language)
