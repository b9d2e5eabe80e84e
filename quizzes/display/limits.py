"""How "Which limit does this hand reach?" is shown."""

from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.points import limit_of
from quizzes.mahjong.rules import Rules
from quizzes.puzzles.questions.limits import LimitsPuzzle
from quizzes.words.yaku import LIMIT_NAMES, YAKU_NAMES

from .base import Note
from .hand import HandDisplay
from .scoring import han_sum, yaku_line
from .terms import with_glossary
from .working import sum_line

_BEYOND_ALL = 14  # han past the last step of any ladder


def draw_ladder(rules: Rules, reached: str = "") -> SafeString:
    """The han that each limit takes under these rules."""
    rungs = []
    for limit, (low, *more) in groupby(range(_BEYOND_ALL + 1), key=lambda han: limit_of(han, rules)):
        if limit in LIMIT_NAMES:
            span = f"{low}+" if _BEYOND_ALL in more else f"{low}–{more[-1]}" if more else str(low)
            rungs.append(("reached" if limit == reached else "", span, LIMIT_NAMES[limit]))
    return format_html('<ol class="ladder">{}</ol>', format_html_join("", '<li class="{}"><b>{}</b> {}</li>', rungs))


class LimitsDisplay(HandDisplay[LimitsPuzzle]):
    @property
    def question(self) -> str:
        if self.puzzle.asks_for_han:
            return gettext("With no limits, how many han are paid?")
        return gettext("Which limit does this hand reach?")

    def name(self, answer: str) -> str:
        return gettext("Double yakuman") if answer == "double-yakuman" else str(LIMIT_NAMES.get(answer, answer))

    def hint(self) -> Note:
        title = gettext("Add the dora to the han of the yaku")
        if self.puzzle.asks_for_han:
            return Note("ladder", title, gettext("With no limits, a yakuman is 13 han, and dora add to it too."))
        return Note("ladder", title, gettext("A true yakuman adds no dora."), draw_ladder(self.puzzle.rules))

    def summary(self) -> str:
        score = self.puzzle.score
        return han_sum(score) if score.adds_dora else gettext("A true yakuman adds no dora.")

    def notes(self) -> list[Note]:
        puzzle, score = self.puzzle, self.puzzle.score
        counted, unlimited, notes = puzzle.count, puzzle.unlimited, []
        if score.adds_dora and not puzzle.asks_for_han:
            if puzzle.rules.thirteen_han == "yakuman":
                text = gettext("These rules have a counted yakuman.")
            else:
                text = gettext("These rules have no counted yakuman: han alone stop at sanbaiman.")
            notes.append(Note("ladder", gettext("Limits"), text, draw_ladder(puzzle.rules, score.limit)))
        if counted.by_kind.dora < counted.total:
            notes.append(Note("dora", gettext("The dora"), sum_line(counted)))
        text = gettext("With no limits, %(han)s han and %(fu)s fu would pay %(points)s points on a ron.")
        values = {"han": unlimited.han, "fu": unlimited.fu, "points": f"{unlimited.payment(puzzle.win).total:,}"}
        return [*notes, Note("limit", gettext("No-limit scoring"), text % values)]

    def given(self) -> SafeString:
        score = self.puzzle.score
        if score.adds_dora:
            yaku = yaku_line(score)
        else:
            yaku = gettext("%(yaku)s: a true yakuman") % {"yaku": YAKU_NAMES[score.yaku[0].name]}
        return format_html("<b>{}</b>", with_glossary(yaku))
