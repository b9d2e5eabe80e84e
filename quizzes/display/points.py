"""How "What does this win pay?" is shown, and the table of payments."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.mahjong.points import MANGAN, NEAR_MANGAN, base_points, pay
from quizzes.mahjong.rules import DEFAULT_RULES, RULE_SETS
from quizzes.puzzles.questions.points import PointsPuzzle
from quizzes.words.rules import rules_name
from quizzes.words.tiles import listed

from .base import Explanation, Note
from .counting import CountDisplay
from .explaining import explain_count
from .hand import HandDisplay
from .scoring import announce, han_sum, value_name, who_pays, without_dora_note, yaku_line

_MOST_DORA = 99
_HINTED_DORA = 5
_USUAL_HAN = range(1, 7)


def draw_payments(fu: Sequence[int], dealer: bool = False, tsumo: bool = False) -> SafeString:
    """What so many han pay among four players, with a column for each number of fu. It holds for every rule set."""

    def cell(han: int, fu: int) -> str:
        payment = pay(base_points(han, fu, DEFAULT_RULES), dealer=dealer, tsumo=tsumo)
        return announce(payment, tsumo) + ("*" if (han, fu) in NEAR_MANGAN else "")

    context = {
        "way": way_won(dealer, tsumo),
        "columns": fu,
        "rows": [(han, [cell(han, column) for column in fu]) for han in _USUAL_HAN],
        "payment": announce(pay(MANGAN, dealer=dealer, tsumo=tsumo), tsumo),
        "rules": listed([rules_name(rules) for rules in RULE_SETS.values() if rules.round_up]),
    }
    return render_to_string("course/payments.html", context)


def way_won(dealer: bool, tsumo: bool) -> str:
    if dealer:
        return gettext("The dealer, by self-draw") if tsumo else gettext("The dealer, by ron")
    return gettext("A non-dealer, by self-draw") if tsumo else gettext("A non-dealer, by ron")


class PointsDisplay(HandDisplay[PointsPuzzle]):
    @property
    def question(self) -> str:
        return gettext("What does this win pay?")

    def name(self, answer: str) -> str:
        payments = map(self.puzzle.payment, range(_MOST_DORA))
        found = next((payment for payment in payments if str(payment.total) == answer), None)
        return announce(found, self.puzzle.win.tsumo) if found else answer

    def correction(self, answer: str) -> str:
        names = {"given": self.name(answer), "right": self.name(self.puzzle.answer)}
        return gettext("It pays %(right)s, not %(given)s.") % names

    def solution(self) -> str:
        return gettext("It pays %(right)s.") % {"right": self.name(self.puzzle.answer)}

    def summary(self) -> str:
        return han_sum(self.puzzle.score)

    def explanation(self, mistake: str = "") -> Explanation:
        """After a miss that a mistake explains, the count is the thing to learn; otherwise the payment is."""
        told, on_view, folded = explain_count(self.puzzle.table, self.puzzle.count, mistake)
        if mistake:
            return Explanation(
                told, on_view, [Note("yaku", self._how_won(), yaku_line(self.puzzle.score)), *self.notes(), *folded]
            )
        return Explanation("", self.notes(), [*on_view, *folded])

    def hint(self) -> Note:
        """The payments from the yaku alone upwards: all but the count."""
        puzzle, line = self.puzzle, gettext("%(han)s han: %(payment)s")
        steps = [
            line % {"han": puzzle.with_dora(dora).han, "payment": announce(puzzle.payment(dora), puzzle.win.tsumo)}
            for dora in range(_HINTED_DORA + 1)
            if puzzle.is_certain(dora)
        ]
        return Note("hint", gettext("Each dora is one more han."), " · ".join(steps))

    def notes(self) -> list[Note]:
        puzzle, score, win = self.puzzle, self.puzzle.score, self.puzzle.win
        notes = [Note("points", value_name(score), who_pays(score.payment(win), win.tsumo))]
        if score.dora and puzzle.is_certain(0):
            notes.append(without_dora_note(score, puzzle.with_dora(0), win))
        return notes

    def facts(self) -> list[str]:
        return CountDisplay(self.puzzle.counting).facts()

    def given(self) -> SafeString:
        return format_html("<span><b>{}</b><br>{}</span>", self._how_won(), yaku_line(self.puzzle.score))

    def _how_won(self) -> str:
        score, win = self.puzzle.score, self.puzzle.win
        return gettext("%(way)s: %(fu)s fu") % {"way": way_won(win.by_dealer, win.tsumo), "fu": score.fu}
