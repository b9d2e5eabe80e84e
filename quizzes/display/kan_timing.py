"""How "Does the kan's indicator count?" is shown."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.wall import turned_at_once
from quizzes.puzzles.questions.kan_timing import KanTimingPuzzle

from .base import Note
from .table import felt, rules_line
from .terms import with_glossary
from .tiles import join, row
from .yes_or_no import YesOrNoDisplay

TIMING_RULES = {
    "closed": _("A closed kan turns its indicator at once, before the replacement tile is drawn."),
    "late": _("Turned late: an open or added kan turns its indicator only when the player discards."),
    "at-once": _("Turned at once: an open or added kan turns its indicator before the replacement tile is drawn."),
    "robbed": _("A robbed kan is never completed, so it turns no indicator."),
}
_KANS = {  # made by the winner, and by somebody else
    "closed": (_("You declare a closed kan."), _("Another player declares a closed kan.")),
    "open": (_("You call an open kan on a discard."), _("Another player calls an open kan on a discard.")),
    "added": (_("You add the fourth tile to your pon."), _("Another player adds the fourth tile to a pon.")),
}


def draw_steps(puzzle: KanTimingPuzzle, *, explained: bool) -> SafeString:
    """What happened, in order. Once `explained`, the turning of the indicator is one of the steps."""
    quad, winning = puzzle.quad, row([puzzle.win])
    if puzzle.kan == "closed":
        kan = row([None, *sorted(quad)[2:], None])
    else:
        kan = join([row(quad[:3]), " + ", row(quad[3:])])
    steps = [("", _KANS[puzzle.kan][puzzle.ending != "replacement"], kan)]
    steps += {
        "replacement": [("", _("You win on the replacement tile."), winning)],
        "discard": [
            ("", _("They draw the replacement tile."), row([None])),
            ("", _("You win by ron on their discard."), winning),
        ],
        "robbed": [("", _("You win by ron on that very tile."), winning)],
    }[puzzle.ending]
    if explained and puzzle.answer == "no":
        steps.append(("unused", _("The new indicator is never turned."), row([None])))
    elif explained and turned_at_once(puzzle.kan, puzzle.rules):
        steps.insert(1, ("turned", _("The new indicator is turned."), row([puzzle.indicator])))
    elif explained:
        steps.insert(2, ("turned", _("As they discard, the new indicator is turned."), row([puzzle.indicator])))
    rows = ((role, with_glossary(str(text)), picture) for role, text, picture in steps)
    items = format_html_join("", '<li class="{}"><span>{}</span><span>{}</span></li>', rows)
    return format_html('<ol class="steps">{}</ol>', items)


class KanTimingDisplay(YesOrNoDisplay[KanTimingPuzzle]):
    @property
    def question(self) -> str:
        return gettext("Does the kan's new indicator count for your win?")

    def scene(self) -> SafeString:
        return felt(rules_line(self.puzzle.rules), draw_steps(self.puzzle, explained=False))

    def revealed(self, answer: str = "", mistake: str = "") -> SafeString:
        return felt(rules_line(self.puzzle.rules), draw_steps(self.puzzle, explained=True))

    def solution(self) -> str:
        if self.puzzle.answer == "yes":
            return gettext("The new indicator counts.")
        return gettext("The new indicator does not count.")

    def hint(self) -> Note:
        """The whole rule for these rules, whichever part of it this case needs."""
        rules = " ".join(str(TIMING_RULES[rule]) for rule in ("closed", self.puzzle.rules.open_kan, "robbed"))
        return Note("kan-timing", gettext("It counts if it was turned before your win"), rules)

    def summary(self) -> str:
        puzzle = self.puzzle
        rule = "robbed" if puzzle.ending == "robbed" else "closed" if puzzle.kan == "closed" else puzzle.rules.open_kan
        return str(TIMING_RULES[rule])

    def notes(self) -> list[Note]:
        if self.puzzle.kan == "closed" or self.puzzle.ending != "replacement":
            text = gettext("Here it makes no difference whether the rules turn an indicator late or at once.")
        elif self.puzzle.answer == "yes":
            text = gettext("Under rules that turn it late, as on Tenhou and Mahjong Soul, it would not count.")
        else:
            text = gettext("Under rules that turn it at once, as M.League and EMA do, it would count.")
        return [Note("other-rules", gettext("Under other rules"), text)]
