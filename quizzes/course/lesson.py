"""What a lesson is made of."""

from typing import NamedTuple

from django.utils.functional import Promise

from quizzes.words.glossary import Term, uses

from .figures import Figure


class Point(NamedTuple):
    """A heading, a sentence or two, and the picture that shows it."""

    title: Promise
    text: Promise
    figure: Figure | None = None


class Lesson(NamedTuple):
    points: tuple[Point, ...]
    intro: Promise  # opens the skill on the path. With its picture, a heading and a button, it fits a phone's screen
    picture: Figure | None = None  # for the intro, if that of the first point will not do
    other_rules: tuple[str, ...] = ()  # under which its drill is worth a second visit
    see_also: tuple[str, ...] = ()  # reference pages, by route name

    @property
    def intro_figure(self) -> Figure | None:
        return self.picture or self.points[0].figure

    def terms(self) -> list[Term]:
        """The words of the glossary that its text uses, in the order that they come."""
        texts = (str(text) for point in self.points for text in (point.title, point.text))
        return list({term.id: term for text in texts for _use, term in uses(text)}.values())
