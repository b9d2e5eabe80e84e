"""How "Can this hand win?" is shown."""

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.tiles import WINDS
from quizzes.puzzles.questions.needs_yaku import NeedsYakuPuzzle
from quizzes.words.tiles import tile_name

from .base import Note
from .hand import HandDisplay
from .scoring import han_sum, short_of_minimum, yaku_line
from .terms import with_glossary
from .tiles import row
from .yes_or_no import YesOrNoDisplay

NEAR_MISSES = {
    "guest-wind": _("A set of winds is a yaku only if it is your seat wind or the round wind."),
    "valued-pair": _("A pair of dragons, seat winds or round winds is no yaku, and it rules out pinfu."),
    "not-all-simples": _("One 1, 9 or honour is enough to spoil all simples (tanyao)."),
    "closed-only": _("Closed, these tiles would have more yaku. A call rules out some, and makes others cheaper."),
    "open-self-draw": _("A self-draw is a yaku only in a closed hand."),
    "pinfu-wait": _("Pinfu needs a two-sided wait on a run. This tile filled a middle, an edge or the pair."),
    "closed-ron": _("Being closed is not a yaku. With riichi, or by self-draw, this hand could win."),
}


class NeedsYakuDisplay(YesOrNoDisplay[NeedsYakuPuzzle], HandDisplay[NeedsYakuPuzzle]):
    @property
    def question(self) -> str:
        return gettext("Can this hand win?")

    def solution(self) -> str:
        return gettext("This hand can win.") if self.puzzle.answer == "yes" else gettext("This hand cannot win.")

    def hint(self) -> Note:
        text = gettext(
            "In any hand: a set of dragons, of the seat wind or of the round wind; tanyao; a straight; "
            "three-suit runs. Only in a closed hand: riichi, a self-draw, pinfu, twin runs."
        )
        if self.puzzle.minimum == 1:
            return Note("yaku", gettext("Leave out the dora, and look for a yaku"), text)
        worth = gettext("Each is one han, but a straight or three-suit runs in a closed hand is two.")
        return Note("yaku", gettext("Leave out the dora, and look for two han of yaku"), f"{text} {worth}")

    def summary(self) -> str:
        score = self.puzzle.score
        if self.puzzle.answer == "yes":
            return yaku_line(score)
        if score.yaku:
            return short_of_minimum(score)
        return gettext("It has %(dora)s dora, but no yaku.") % {"dora": score.dora}

    def notes(self) -> list[Note]:
        puzzle, score = self.puzzle, self.puzzle.score
        title = gettext("Dora are not a yaku")
        if puzzle.answer == "yes":
            text = gettext("The yaku alone meet the minimum, so the dora are added.")
            return [Note("can-win", title, text, sum=han_sum(score))]
        return [
            *(Note(code, gettext("A near miss"), str(NEAR_MISSES[code])) for code in puzzle.near_misses()),
            Note("no-yaku", title, gettext("Only yaku count towards the minimum, however many dora you hold.")),
        ]

    def link(self) -> str:
        return reverse("explain", query=self.puzzle.table.query() | self.puzzle.win.query(self.puzzle.minimum))

    def facts(self) -> list[str]:
        table = self.puzzle.table
        facts = [gettext("Two-han minimum")] if self.puzzle.minimum == 2 else []
        if not (table.riichi or table.hand.is_open):
            facts.append(gettext("You are not in riichi"))
        return facts

    def given(self) -> SafeString:
        """The winning tile, and the winds if they could matter to these tiles."""
        table, win = self.puzzle.table, self.puzzle.win
        how = gettext("Self-draw: %(tile)s") if win.tsumo else gettext("Ron: %(tile)s")
        given = [how % {"tile": tile_name(win.tile)}]
        if any(tile in WINDS for tile in table.hand.tiles):
            given.append(gettext("Seat wind: %(wind)s") % {"wind": tile_name(win.seat)})
            given.append(gettext("Round wind: %(wind)s") % {"wind": tile_name(win.round)})
        return format_html("{}<b>{}</b>", row([win.tile]), with_glossary(" · ".join(given)))
