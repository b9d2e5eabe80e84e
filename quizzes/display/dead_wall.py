"""The dead wall as a picture, and how "Which tile of the dead wall is it?" is shown."""

from collections.abc import Mapping

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong import wall
from quizzes.mahjong.rules import MOST_INDICATORS
from quizzes.mahjong.wall import WallPlace
from quizzes.puzzles.questions.dead_wall import DeadWallPuzzle
from quizzes.words.tiles import tile_name

from .base import Display, Note
from .table import felt, rules_line
from .terms import with_glossary
from .tiles import faces

DEAD_STACKS = 7  # with three players, the last indicators lie beyond them
WALL_RULES = {
    "replacement": _("Replacement tiles are drawn from the break, the top tile of a stack before the bottom one."),
    "first": _("The first indicator is the top tile of the first stack after the replacement tiles."),
    "kan": _("Each kan turns the top tile of the next stack, going away from the break."),
    "ura": _("An ura indicator is the tile under a face-up indicator."),
}


def draw_wall(players: int, cells: Mapping[WallPlace, str], across: bool = False) -> SafeString:
    """The wall from the side. `cells` is safe markup for each place, and a place that it lacks is a gap."""
    order = sorted(range(1, wall.stacks(players) + 1), reverse=across)
    stacks = [[cells.get(WallPlace(at, top)) for top in (True, False)] for at in order]
    context = {"stacks": stacks, "across": across, "reaches_live_wall": len(stacks) > DEAD_STACKS}
    return render_to_string("puzzles/wall.html", context)


def draw_plan(players: int, across: bool = False) -> SafeString:
    """The wall with the use of each tile written on it, and a key."""
    # Translators: this and the next three are written on a tile, so each is one or two characters.
    first = pgettext("first indicator, on a tile", "D")
    kan, ura = pgettext("kan indicator, on a tile", "K%(number)s"), pgettext("ura indicator, on a tile", "U")
    spare = pgettext("replacement tile, on a tile", "R")
    marks = {wall.replacement_place(drawn): ("spare", spare) for drawn in range(wall.REPLACEMENT_TILES[players])}
    for number in range(MOST_INDICATORS):
        marks[wall.indicator_place(players, number)] = ("kan", kan % {"number": number}) if number else ("first", first)
        marks[wall.indicator_place(players, number, ura=True)] = ("ura", ura)
    cells = {place: format_html('<span class="use {}">{}</span>', *mark) for place, mark in marks.items()}
    key = gettext("R: replacement tiles. D: the first indicator. K: kan indicators. U: ura indicators.")
    return format_html('<div class="plan">{}<small>{}</small></div>', draw_wall(players, cells, across), key)


class DeadWallDisplay(Display[DeadWallPuzzle]):
    """The wall is the pad, so that it follows the question for a keyboard and a screen reader."""

    @property
    def question(self) -> str:
        if self.puzzle.sought == "ura" and self.puzzle.kan:
            return gettext("Which tile is the ura indicator of kan number %(number)s?") % {"number": self.puzzle.kan}
        return {
            "first": gettext("Which tile is turned as the first indicator?"),
            "kan": gettext("Which tile does the next kan turn?"),
            "ura": gettext("Which tile is the first ura indicator?"),
            "replacement": gettext("Which replacement tile does the next kan draw?"),
        }[self.puzzle.sought]

    def scene(self) -> SafeString:
        return felt(self._setting())

    def pad(self) -> SafeString:
        button = '<button name="answer" value="{}" aria-label="{}">{}</button>'
        cells = {}
        for place, face in self.puzzle.tiles.items():
            value = self.puzzle.spelt(place)
            names = {"place": self.name(value), "tile": tile_name(face) if face else gettext("face-down tile")}
            cells[place] = format_html(button, value, gettext("%(place)s: %(tile)s") % names, faces()[face])
        return felt(draw_wall(self.puzzle.rules.players, cells, self.puzzle.across))

    def revealed(self, answer: str = "", mistake: str = "") -> SafeString:
        puzzle, drawn = self.puzzle, faces()
        cells: dict[WallPlace, str] = {place: drawn[face] for place, face in puzzle.tiles.items()}
        if answer:
            tapped = self._place(answer)
            cells[tapped] = format_html('<span class="tapped">{}<span class="mark wrong"></span></span>', cells[tapped])
        cells[puzzle.place] = format_html('<span class="found">{}</span>', drawn[puzzle.hidden])
        return felt(self._setting(), draw_wall(puzzle.rules.players, cells, puzzle.across))

    def name(self, answer: str) -> str:
        column, _dash, level = answer.partition("-")
        if level == "top":
            return gettext("Stack %(number)s from the left, top") % {"number": column}
        return gettext("Stack %(number)s from the left, bottom") % {"number": column}

    def correction(self, answer: str) -> str:
        """Says what the chosen tile is for, which is why it is not the one."""
        place = self._place(answer)
        kan = place.stack - wall.indicator_place(self.puzzle.rules.players).stack
        if kan < 0:
            if self.puzzle.sought == "replacement":
                return gettext("You chose a later replacement tile.")
            return gettext("You chose a replacement tile.")
        if not kan:
            return gettext("You chose the first indicator.") if place.top else gettext("You chose the first ura.")
        if place.top:
            return gettext("You chose the indicator of kan number %(number)s.") % {"number": kan}
        return gettext("You chose the ura of kan number %(number)s.") % {"number": kan}

    def solution(self) -> str:
        return gettext("It is the tile picked out.")

    def summary(self) -> str:
        stack, top = self.puzzle.place
        if top:
            return gettext("The right tile is on top of stack %(number)s from the break.") % {"number": stack}
        return gettext("The right tile is at the bottom of stack %(number)s from the break.") % {"number": stack}

    def hint(self) -> Note:
        """In words, for the plan of the wall would point at the tile."""
        spare = gettext("The wall has %(number)s replacement tiles, beside the break.")
        spare %= {"number": wall.REPLACEMENT_TILES[self.puzzle.rules.players]}
        return Note("dead-wall", gettext("The dead wall"), f"{spare} {WALL_RULES[self.puzzle.sought]}")

    def notes(self) -> list[Note]:
        rule = str(WALL_RULES[self.puzzle.sought])
        return [
            Note("dead-wall", gettext("The dead wall"), rule, draw_plan(self.puzzle.rules.players, self.puzzle.across))
        ]

    def _place(self, answer: str) -> WallPlace:
        return next(place for place in self.puzzle.tiles if self.puzzle.spelt(place) == answer)

    def _setting(self) -> SafeString:
        puzzle = self.puzzle
        facts = [gettext("Four players")] if puzzle.rules.players == 4 else []  # the rule set's name tells of three
        if puzzle.drawn:
            kans = ngettext("%(number)s kan so far", "%(number)s kans so far", puzzle.drawn)
            facts.append(kans % {"number": puzzle.drawn})
        if puzzle.across:
            side = gettext("The dead wall stands across the table from you, so the break is on your right.")
        else:
            side = gettext("The dead wall stands in front of you, so the break is on your left.")
        return format_html('{}<p class="side">{}</p>', rules_line(puzzle.rules, facts), with_glossary(side))
