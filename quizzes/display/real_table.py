"""A hand as it lies on a real table, with the indicators in the dead wall."""

from collections.abc import Iterable, Sequence

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong import wall
from quizzes.mahjong.dora import Count
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.table import Table
from quizzes.puzzles.counting_methods import Marks
from quizzes.puzzles.views import Call, Layout

from .marks import Marked, mark_hand, upright
from .table import apart, closed_kan, draw_indicators, draw_legend, felt, rules_line, set_aside
from .tiles import draw_faces, faces, join

_CALLED = {
    "left": _("Meld called from the left"),
    "across": _("Meld called from across"),
    "right": _("Meld called from the right"),
}
_MELD_MARGIN = 0.9  # in tiles: the gap before a meld, and what its sideways tile adds


def draw_real_table(
    table: Table, layout: Layout, count: Count | None = None, facts: Iterable[str] = (), slip: Marks | None = None
) -> SafeString:
    """Takes what `draw_table` takes."""
    rules = rules_line(table.rules, facts, _call_and_stick(table, layout) if count else "")
    return felt(rules, draw_hand_and_wall(table, layout, count, slip), draw_legend(table, count, slip))


def draw_hand_and_wall(table: Table, layout: Layout, count: Count | None, slip: Marks | None) -> SafeString:
    """After the count the hand stays as it lay, and the wall gives way to its indicators, each with its dora."""
    marked = mark_hand(table.hand, count, slip)
    run = [marked.concealed[index] for index in layout.run]
    winning = run.pop().draw() if table.hand.size == 14 else ""
    context = {
        "theirs": layout.announced is not None,
        "sizes": _sizes(table.hand),
        "run": upright(run),
        "winning": winning,
        "melds": join([*map(_meld, marked.melds, layout.calls), set_aside(marked.aside)]),
        "pointers": draw_indicators(table, count, slip) if count else "",
        "wall": None if count else _dead_wall(table),
        "call_and_stick": _call_and_stick(table, layout),
    }
    return render_to_string("puzzles/real_table.html", context)


def _call_and_stick(table: Table, layout: Layout) -> SafeString:
    """The count that another player announces, and the riichi stick, where there are such."""
    stick = format_html('<span class="stick" role="img" aria-label="{}"></span>', gettext("Riichi stick"))
    call = gettext("“Dora %(number)s!”") % {"number": layout.announced} if layout.announced else gettext("“No dora.”")
    said = "" if layout.announced is None else format_html('<span class="call">{}</span>', call)
    return join([said, stick if table.riichi else ""])


def _dead_wall(table: Table) -> dict[str, SafeString]:
    """The wall's tiles from the break: what is left of the replacement tiles, the indicators' stacks, and the rest."""
    players, gap = table.rules.players, SafeString('<span class="gap"></span>')
    spare_stacks = range(1, wall.indicator_place(players).stack)
    others_kans = 0 if table.rules.dice_doubles else len(table.indicators) - 1
    drawn = max(table.hand.kans, others_kans) + len(table.hand.aside)  # one for each kan, and each tile set aside
    gone = {wall.replacement_place(number) for number in range(drawn)}

    def spare(top: bool) -> SafeString:
        return join(gap if wall.WallPlace(stack, top) in gone else faces()[None] for stack in spare_stacks)

    return {
        "upper_spare": spare(top=True),
        "lower_spare": spare(top=False),
        "indicators": draw_faces(table.indicators),
        "ura": draw_faces(table.ura),
        "covers": draw_faces([None] * len(table.indicators)),
        "rest": draw_faces([None] * (wall.stacks(players) - len(spare_stacks) - len(table.indicators))),
    }


def _sizes(hand: Hand) -> str:
    """The classes that size the tiles: for the run alone across an upright phone, and for all in one line."""
    line = len(hand.concealed) + len(hand.aside) + sum(len(meld.tiles) + _MELD_MARGIN for meld in hand.melds)
    run = next((length for length in (8, 11) if len(hand.concealed) <= length), 14)
    return f"run-{run} line-{next((length for length in (14, 17, 20) if line <= length), 23)}"


def _meld(tiles: Sequence[Marked], call: Call) -> SafeString:
    """The called tile lies sideways on its giver's side, and a tile that was added to a pon lies against it."""
    if not call.giver:
        return closed_kan(tiles)
    rest = list(tiles)
    called = rest.pop(call.tile).draw(lying="sideways")
    if call.added:
        called = format_html('<span class="stacked">{}{}</span>', called, rest.pop().draw(lying="added"))
    drawn = [marked.draw() for marked in rest]
    drawn.insert({"left": 0, "across": 1, "right": len(rest)}[call.giver], called)
    return apart("meld", str(_CALLED[call.giver]), join(drawn))
