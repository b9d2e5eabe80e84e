"""What a lesson is made of."""

from typing import TYPE_CHECKING, NamedTuple

from quizzes.words.glossary import Term, uses

from .figures import Figure

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Point(NamedTuple):
    """A heading, a sentence or two, and the picture that shows it."""

    title: "StrPromise"
    text: "StrPromise"
    figure: Figure | None = None


class Intro(NamedTuple):
    """What a learner sees before the skill's first puzzle. It fits a phone's screen, with a heading and a button."""

    text: "StrPromise"
    figure: Figure


class Lesson(NamedTuple):
    points: tuple[Point, ...]
    intro: Intro
    other_rules: tuple[str, ...] = ()  # under which its drill is worth a second visit
    see_also: tuple[str, ...] = ()  # reference pages, by route name

    def terms(self) -> list[Term]:
        """The words of the glossary that its text uses, in the order that they come."""
        texts = (str(text) for point in self.points for text in (point.title, point.text))
        return list({term.id: term for text in texts for _use, term in uses(text)}.values())
