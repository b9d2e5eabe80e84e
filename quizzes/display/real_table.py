"""A hand as it lies on a real table, with the indicators in the dead wall."""

from collections.abc import Iterable, Sequence

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong import wall
from quizzes.mahjong.dora import Count
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.sheet import Marks
from quizzes.puzzles.views import Call, Layout

from .marks import Marked, legend, mark_hand
from .table import apart, closed_kan, draw_indicators, felt, rules_line, set_aside, upright
from .tiles import faces

_CALLED = {
    "left": _("Meld called from the left"),
    "across": _("Meld called from across"),
    "right": _("Meld called from the right"),
}
_GAP = '<span class="gap"></span>'


def draw_real_table(
    table: Table, layout: Layout, count: Count | None = None, facts: Iterable[str] = (), slip: Marks | None = None
) -> SafeString:
    """Takes what `draw_table` takes. After the count the tiles stay where they lay, and the pointers are added."""
    stick = format_html('<span class="stick" role="img" aria-label="{}"></span>', gettext("Riichi stick"))
    call = "" if layout.announced is None else format_html('<p class="call">{}</p>', _announcement(layout.announced))
    middle = f'<div class="middle">{_dead_wall(table, count)}<div>{call}{stick if table.riichi else ""}</div></div>'
    pointers = draw_indicators(table, count, slip) if count else ""
    hand = _hand(table, layout, count, slip)
    side, parts = (
        ("ours", middle + pointers + hand) if layout.announced is None else ("theirs", hand + middle + pointers)
    )
    return felt(
        rules_line(table.rules, facts),
        f'<div class="real {side} no-corners">{parts}</div>',
        legend(count.total, slip.total, get_language()) if count and slip else "",
    )


def _announcement(number: int) -> str:
    return gettext("“Dora %(number)s!”") % {"number": number} if number else gettext("“No dora.”")


def _dead_wall(table: Table, count: Count | None) -> str:
    """Seen from the side, with the break on the left."""
    players, back = table.rules.players, faces()[None]
    before = wall.indicator_place(players).stack - 1
    after = wall.stacks(players) - before - len(table.indicators)
    gone = {wall.replacement_place(drawn) for drawn in range(_replacements_drawn(table))}

    def level(top: bool, turned: str) -> str:
        spare = "".join(_GAP if wall.Place(stack + 1, top) in gone else back for stack in range(before))
        return f"<div>{_unspoken(spare)}{turned}{_unspoken(back * after)}</div>"

    covers = _unspoken(back * len(table.ura))
    if count:  # the pointers below name the indicators
        turned = any(pointer.is_ura and not pointer.ignored for pointer in count.pointers)
        lower = _unspoken(_faces(table.ura)) if turned else covers
        return f'<div class="dead read">{level(True, _unspoken(_faces(table.indicators)))}{level(False, lower)}</div>'
    upper = _zone("indicators", gettext("Indicators"), table.indicators)
    ura = _zone("ura", gettext("Ura indicators"), table.ura)
    lower = f'<details class="turn"><summary>{covers}<b>{escape(gettext("Turn the ura"))}</b></summary>{ura}</details>'
    label = escape(gettext("Dead wall, break on the left"))
    return f'<div class="dead" role="group" aria-label="{label}">{level(True, upper)}{level(False, lower)}</div>'


def _replacements_drawn(table: Table) -> int:
    """One for each kan on the table, and for each tile that this player has set aside."""
    others_kans = 0 if table.rules.dice_doubles else len(table.indicators) - 1
    return max(table.hand.kans, others_kans) + len(table.hand.aside)


def _faces(tiles: Iterable[Tile]) -> str:
    drawn = faces()
    return "".join(drawn[face] for face in tiles)


def _unspoken(tiles: str) -> str:
    return f'<span class="tiles" aria-hidden="true">{tiles}</span>' if tiles else ""


def _zone(name: str, label: str, tiles: Iterable[Tile]) -> str:
    return f'<span class="tiles" data-zone="{name}" role="group" aria-label="{escape(label)}">{_faces(tiles)}</span>'


def _hand(table: Table, layout: Layout, count: Count | None, slip: Marks | None) -> str:
    marked = mark_hand(table.hand, count, slip)
    run, won = [marked.concealed[index] for index in layout.run], ""
    if table.hand.size == 14:
        label = escape(gettext("Winning tile"))
        won = f'<span class="won" role="group" aria-label="{label}">{run.pop().draw()}</span>'
    melds = [
        _called(tiles, call) if call.giver else closed_kan(tiles)
        for tiles, call in zip(marked.melds, layout.calls, strict=True)
    ]
    concealed = f'<span class="tiles" data-zone="hand">{upright(run)}{won}</span>'
    classes = f"laid run-{_room_for(len(layout.run))}{' counted' if count else ''}"
    whose = escape(gettext("Your hand") if layout.announced is None else gettext("Their hand"))
    tiles = "".join([concealed, *melds, set_aside(marked.aside)])
    return f'<div class="{classes}" role="group" aria-label="{whose}">{tiles}</div>'


def _room_for(tiles: int) -> int:
    """The style sheet has a size of tile for each of these lengths."""
    return next((length for length in (8, 11) if tiles <= length), 14)


def _called(tiles: Sequence[Marked], call: Call) -> str:
    """The called tile lies sideways on its giver's side, and a tile that was added to a pon lies against it."""
    rest = list(tiles)
    called = rest.pop(call.tile).draw(sideways="data-sideways")
    if call.added:
        called = f'<span class="stacked">{called}{rest.pop().draw(sideways="data-added")}</span>'
    drawn = [marked.draw() for marked in rest]
    drawn.insert({"left": 0, "across": 1, "right": len(rest)}[call.giver], called)
    return apart("meld", escape(_CALLED[call.giver]), "".join(drawn))
