"""How "Which tile is this?" is shown. No tile here has its corner label, which would be the answer."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.tiles import Tile, loop_of, tile
from quizzes.puzzles.questions.reading import ReadingPuzzle
from quizzes.words.tiles import tile_name

from .base import Display, Note, buttons
from .table import felt
from .tiles import join, row

# Translators: what players say aloud for this tile and the next six. Do not merely repeat the character on its face.
_CALLED = {
    "1z": pgettext_lazy("said aloud", "East"),
    "2z": pgettext_lazy("said aloud", "South"),
    "3z": pgettext_lazy("said aloud", "West"),
    "4z": pgettext_lazy("said aloud", "North"),
    "5z": pgettext_lazy("said aloud", "White"),
    "6z": pgettext_lazy("said aloud", "Green"),
    "7z": pgettext_lazy("said aloud", "Red"),
}
_STROKES = _("For 1, 2 and 3, count the strokes at the top.")
_CLUES = {
    **dict.fromkeys(["1m", "2m", "3m"], _STROKES),
    "4m": _("4 is a box, with four corners."),
    "5m": _("5 is the busiest of the numbers."),
    "6m": _("6 is a hat on two legs."),
    "7m": _("7 is like a 7 upside down, with a line through it."),
    "8m": _("8 is two strokes that lean apart."),
    "9m": _("9 is like an n with a hooked tail."),
    "1z": _("East is the sun, a box, rising behind a tree."),
    "2z": _("South is a wide frame with a small cross on top."),
    "3z": _("West is like the 4, hung from a lid."),
    "4z": _("North is two people sitting back to back."),
    "5z": _("The white dragon is blank, or only a frame."),
    "6z": _("The green dragon is the crowded character, in green."),
    "7z": _("The red dragon is a box with a line through it, in red."),
    "1s": _("The bird is the 1 of bamboo."),
    "8s": _("The 8 of bamboo is bent into a W and an M."),
}


def label(face: Tile) -> str:
    """What tells a tile from the rest of its family: a digit, or an honour's name."""
    return str(_CALLED[str(face)]) if face.is_honour else str(face.rank)


def captioned(pictures: Iterable[tuple[str, str]]) -> SafeString:
    """Pieces of safe markup side by side, each with a word or two under it."""
    cells = [format_html("<span>{}<span>{}</span></span>", *picture) for picture in pictures]
    many = " many" if len(cells) > 4 else ""
    return format_html('<span class="named{}">{}</span>', many, join(cells))


def without_corners(markup: str) -> SafeString:
    return format_html('<div class="no-corners">{}</div>', markup)


def chart(faces: Iterable[Tile]) -> SafeString:
    """Bare tiles, each over its label."""
    return captioned((row([face]), label(face)) for face in faces)


class ReadingDisplay(Display[ReadingPuzzle]):
    @property
    def question(self) -> str:
        if self.puzzle.face.is_honour:
            return gettext("What is this tile called?")
        return gettext("Which number is this tile?")

    def scene(self) -> SafeString:
        return felt(without_corners(row([self.puzzle.face])))

    def revealed(self, answer: str = "", mistake: str = "") -> SafeString:
        """After a miss, the tile that was named stands beside this one."""
        if answer in ("", self.puzzle.answer):
            return felt(without_corners(chart([self.puzzle.face])))
        named = gettext("You said: %(name)s") % {"name": label(tile(answer))}
        pictures = [(row([self.puzzle.face]), label(self.puzzle.face)), (row([tile(answer)]), named)]
        return felt(without_corners(captioned(pictures)))

    def name(self, answer: str) -> str:
        return tile_name(tile(answer))

    def pad(self) -> SafeString:
        return buttons((str(face), label(face)) for face in self.puzzle.family)

    def summary(self) -> str:
        return str(_CLUES.get(self.puzzle.answer, "")) or gettext("Count the circles or the sticks.")

    def hint(self) -> Note:
        if self.puzzle.face.is_honour:
            text = gettext("Find it here: East, South, West and North, and then white, green and red.")
        else:
            text = gettext("Find it in its suit, which goes from 1 on the left to 9 on the right.")
        return Note("tiles", gettext("The tiles in order"), text, without_corners(row(self.puzzle.family)))

    def notes(self) -> list[Note]:
        group = loop_of(self.puzzle.face, 4)
        text = gettext("Compare it with its neighbours.")
        return [Note("tiles", gettext("The tiles in order"), text, without_corners(chart(group)))]
