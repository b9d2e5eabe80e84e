"""A hand as it lies on a real table, with the indicators in the dead wall."""

from collections.abc import Iterable, Sequence

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong import wall
from quizzes.mahjong.dora import Count
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile
from quizzes.puzzles.counting_methods import Marks
from quizzes.puzzles.views import Call, Layout

from .marks import Marked, legend, mark_hand
from .table import apart, closed_kan, draw_indicators, felt, rules_line, set_aside, upright
from .tiles import faces

_CALLED = {
    "left": _("Meld called from the left"),
    "across": _("Meld called from across"),
    "right": _("Meld called from the right"),
}
_MELD_MARGIN = 0.9  # in tiles: the gap before a meld, and what its sideways tile adds
_GAP = '<span class="gap"></span>'


def draw_real_table(
    table: Table, layout: Layout, count: Count | None = None, facts: Iterable[str] = (), slip: Marks | None = None
) -> SafeString:
    """Takes what `draw_table` takes. After the count the tiles stay where they lay, and the pointers are added."""
    stick = format_html('<span class="stick" role="img" aria-label="{}"></span>', gettext("Riichi stick"))
    call = "" if layout.announced is None else format_html('<p class="call">{}</p>', _announcement(layout.announced))
    dead, pointers = _worked_wall(table, count, slip) if count else (_covered_wall(table), "")
    middle = f'<div class="middle">{dead}<div>{call}{stick if table.riichi else ""}</div></div>{pointers}'
    hand = _hand(table, layout, count, slip)
    side, parts = ("ours", middle + hand) if layout.announced is None else ("theirs", hand + middle)
    return felt(
        rules_line(table.rules, facts),
        f'<div class="real {side} no-corners">{parts}</div>',
        legend(count.total, slip.total) if count and slip else "",
    )


def _announcement(number: int) -> str:
    return gettext("“Dora %(number)s!”") % {"number": number} if number else gettext("“No dora.”")


def _covered_wall(table: Table) -> str:
    """The ura lie in a `<details>`, whose markup is the same whether or not they count."""
    upper = _zone("indicators", gettext("Indicators"), table.indicators)
    covers, ura = _unspoken(faces()[None] * len(table.ura)), _zone("ura", gettext("Ura indicators"), table.ura)
    turn = escape(gettext("Turn the ura"))
    lower = f'<details class="turn"><summary>{covers}<b>{turn}</b></summary>{ura}</details>'
    label = escape(gettext("Dead wall, break on the left"))
    return f'<div class="dead" role="group" aria-label="{label}">{_stacks(table, upper, lower)}</div>'


def _worked_wall(table: Table, count: Count, slip: Marks | None) -> tuple[str, str]:
    """The wall and its pointers. Ura that neither count nor were counted get no pointers, and stay in the wall."""
    counted = any(pointer.is_ura and not pointer.ignored for pointer in count.pointers)
    lifted = counted or (slip is not None and any(glance.read for glance in slip.ura))
    lower = _unspoken(_faces(table.ura)) if lifted else _zone("ura", gettext("Ura that do not count"), table.ura)
    stacks = _stacks(table, _unspoken(_faces(table.indicators)), lower)
    return f'<div class="dead read">{stacks}</div>', draw_indicators(table, count, slip, ura=lifted)


def _stacks(table: Table, indicators: str, ura: str) -> str:
    """The dead wall around these, seen from the side with the break on the left."""
    players, back = table.rules.players, faces()[None]
    before = wall.indicator_place(players).stack - 1
    after = wall.stacks(players) - before - len(table.indicators)
    gone = {wall.replacement_place(drawn) for drawn in range(_replacements_drawn(table))}

    def level(turned: str, top: bool) -> str:
        spare = "".join(_GAP if wall.Place(stack + 1, top) in gone else back for stack in range(before))
        return f"<div>{_unspoken(spare)}{turned}{_unspoken(back * after)}</div>"

    return level(indicators, top=True) + level(ura, top=False)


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
    classes = f"laid {_sizes(table.hand)}{' counted' if count else ''}"
    whose = escape(gettext("Your hand") if layout.announced is None else gettext("Their hand"))
    tiles = "".join([concealed, *melds, set_aside(marked.aside)])
    return f'<div class="{classes}" role="group" aria-label="{whose}">{tiles}</div>'


def _sizes(hand: Hand) -> str:
    """The classes that size the tiles: for the run alone across an upright phone, and for all in one line."""
    line = len(hand.concealed) + len(hand.aside) + sum(len(meld.tiles) + _MELD_MARGIN for meld in hand.melds)
    run = next((length for length in (8, 11) if len(hand.concealed) <= length), 14)
    return f"run-{run} line-{next((length for length in (14, 17, 20) if line <= length), 23)}"


def _called(tiles: Sequence[Marked], call: Call) -> str:
    """The called tile lies sideways on its giver's side, and a tile that was added to a pon lies against it."""
    rest = list(tiles)
    called = rest.pop(call.tile).draw(sideways="data-sideways")
    if call.added:
        called = f'<span class="stacked">{called}{rest.pop().draw(sideways="data-added")}</span>'
    drawn = [marked.draw() for marked in rest]
    drawn.insert({"left": 0, "across": 1, "right": len(rest)}[call.giver], called)
    return apart("meld", escape(_CALLED[call.giver]), "".join(drawn))
