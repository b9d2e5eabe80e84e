"""What a lesson is made of."""

from typing import TYPE_CHECKING, NamedTuple

from .figures import Figure

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Point(NamedTuple):
    """A heading, a sentence or two, and the picture that shows it."""

    title: "StrPromise"
    text: "StrPromise"
    figure: Figure | None = None


class Key(NamedTuple):
    """What a learner sees before the skill's first puzzle. It fits a phone's screen, with a heading and a button."""

    text: "StrPromise"
    figure: Figure


class Lesson(NamedTuple):
    points: tuple[Point, ...]
    key: Key
    other_rules: tuple[str, ...] = ()  # under which its drill is worth a second visit
    see_also: tuple[str, ...] = ()  # reference pages, by route name
