"""The lesson for somebody who cannot yet read a tile."""

from django.utils.translation import gettext_lazy as _

from quizzes.course.figures import bare, named, some
from quizzes.course.lesson import Lesson, Point

TILES = (
    Point(
        _("Three suits"),
        _("Most tiles are a number from 1 to 9 in one of three suits. There are four copies of every tile."),
        named(("3p", _("Circles")), ("3s", _("Bamboo")), ("3m", _("Characters"))),
    ),
    Point(
        _("Circles and bamboo"),
        _("Count the circles, or the sticks. The bird is the 1 of bamboo, and its 8 is bent into a W and an M."),
        bare("123456789p", "123456789s"),
    ),
    Point(
        _("Characters: 1 to 3"),
        _("The red 萬 is on every tile of this suit. The number is above it: for 1, 2 and 3, count the strokes."),
        bare("123m"),
    ),
    Point(
        _("Characters: 4 to 6"),
        _("4 is a box, with four corners. 5 is the busiest, in two parts. 6 is a hat on two legs."),
        bare("456m"),
    ),
    Point(
        _("Characters: 7 to 9"),
        _("7 is like a 7 upside down. 8 is two strokes that lean apart. 9 is like an n with a hooked tail."),
        bare("789m"),
    ),
    Point(
        _("Four winds"),
        _(
            "The tiles with no number are the honours, and four of them are winds. East is the sun behind a tree, "
            "South has a small cross on top, West hangs from a lid, and North is two people back to back."
        ),
        bare("1234z"),
    ),
    Point(
        _("Three dragons"),
        _("The other honours go by their colour. The white dragon is blank, or only a frame."),
        bare("567z"),
    ),
    Point(
        _("The corner labels"),
        _("Here tiles have a small label in the corner. Real ones seldom do, so turn it off in Settings when ready."),
        some("7m1s2z"),
    ),
)

LESSONS = {
    "tiles": Lesson(
        TILES,
        _("Circles and bamboo can be counted. These are the tiles to learn by sight, and the bird is a 1."),
        bare("123456789m", "1234z", "567z", "1s"),
    ),
}
