"""Whether a hand can win, its han and what it pays, in words."""

from collections.abc import Iterator

from django.template.loader import render_to_string
from django.utils.translation import gettext, ngettext

from quizzes.mahjong.points import MANGAN, YAKUMAN, Payment, is_rounded_up, pay
from quizzes.mahjong.table import Table
from quizzes.mahjong.yaku import Score, Win
from quizzes.mahjong.yaku import score as score_hand
from quizzes.words.tiles import listed, tile_name
from quizzes.words.yaku import DOUBTS, FU_NAMES, LIMIT_NAMES, LUCK_NAMES, YAKU_NAMES

from .base import Note


def win_facts(win: Win) -> list[str]:
    """All that the yaku depend on, besides the tiles and riichi."""
    how = gettext("Self-draw: %(tile)s") if win.tsumo else gettext("Ron: %(tile)s")
    return [
        how % {"tile": tile_name(win.tile)},
        gettext("Seat: %(wind)s") % {"wind": tile_name(win.seat)},
        gettext("Round: %(wind)s") % {"wind": tile_name(win.round)},
        *(str(name) for luck, name in LUCK_NAMES.items() if luck in win.luck),
    ]


def yaku_line(score: Score) -> str:
    line = gettext("%(yaku)s: %(number)s han")
    return listed([line % {"yaku": YAKU_NAMES[yaku.name], "number": yaku.han} for yaku in score.yaku])


def short_of_minimum(score: Score) -> str:
    values = {"yaku": yaku_line(score), "dora": score.dora}
    return gettext("%(yaku)s. Its %(dora)s dora cannot supply the second han.") % values


def han_sum(score: Score) -> str:
    values = {"yaku": score.yaku_han, "dora": score.dora, "han": score.han}
    return gettext("%(yaku)s han of yaku + %(dora)s dora = %(han)s han") % values


def win_notes(table: Table, win: Win, minimum: int = 1) -> list[Note]:
    """Whether the hand can win, and if it can, what it pays."""
    score = score_hand(table, win)
    pays = worth_notes(table, win) if score and score.can_win(minimum) else []
    if "ippatsu" in win.luck and not table.rules.ippatsu:
        text = gettext("These rules do not have it, so it adds nothing.")
        pays.insert(0, Note("no-ippatsu", gettext("No ippatsu"), text))
    return [*_yaku_notes(score, minimum), *pays]


def _yaku_notes(score: Score | None, minimum: int) -> Iterator[Note]:
    if score is None:
        text = gettext("A winning hand is four runs or sets and a pair, seven pairs, or thirteen orphans.")
        yield Note("incomplete", gettext("This hand is not complete"), text)
    elif not score.can_win():
        text = gettext("It has no yaku, and dora are not a yaku: they only add to a hand that has one.")
        yield Note("no-yaku", gettext("This hand cannot win"), text)
    elif not score.can_win(minimum):
        yield Note("no-yaku", gettext("This hand cannot win"), short_of_minimum(score))
    elif not score.adds_dora:
        names = listed([str(YAKU_NAMES[yaku.name]) for yaku in score.yaku])
        yield Note("can-win", gettext("This hand can win"), names)
        yield Note("yakuman", value_name(score), gettext("A true yakuman adds no dora."))
    else:
        yield Note("can-win", gettext("This hand can win"), yaku_line(score), sum=han_sum(score))


def announce(payment: Payment, tsumo: bool) -> str:
    """A payment as it is said at the table: "8,000", "2,000 / 4,000" or "4,000 all"."""
    if payment.from_dealer:
        return f"{payment.each:,} / {payment.from_dealer:,}"
    return gettext("%(points)s all") % {"points": f"{payment.each:,}"} if tsumo else f"{payment.each:,}"


def value_name(score: Score) -> str:
    """For example "2 han 30 fu", "4 han 40 fu: Mangan" or "6 han: Haneman"."""
    if not score.adds_dora:
        several = gettext("%(number)s yakuman in one hand") % {"number": len(score.yaku)}
        return several if len(score.yaku) > 1 else str(LIMIT_NAMES["yakuman"])
    values = {"han": score.han, "fu": score.fu}
    if score.rules.thirteen_han == "no-limit":
        return gettext("%(han)s han %(fu)s fu, with no limits") % values
    if score.base < MANGAN:
        return gettext("%(han)s han %(fu)s fu") % values
    if not score.limit:
        return gettext("%(han)s han %(fu)s fu: %(limit)s") % (values | {"limit": LIMIT_NAMES["mangan"]})
    names = LIMIT_NAMES | {"yakuman": gettext("Counted yakuman"), "unknown": gettext("At least a sanbaiman")}
    return gettext("%(han)s han: %(limit)s") % {"han": score.han, "limit": names[score.limit]}


def who_pays(payment: Payment, tsumo: bool) -> str:
    values = {"each": f"{payment.each:,}", "dealer": f"{payment.from_dealer:,}", "total": f"{payment.total:,}"}
    if not tsumo:
        return gettext("The discarder pays %(total)s.") % values
    if not payment.from_dealer:
        return gettext("Each player pays %(each)s: %(total)s in all.") % values
    return gettext("Each non-dealer pays %(each)s and the dealer %(dealer)s: %(total)s in all.") % values


def worth_notes(table: Table, win: Win) -> list[Note]:
    """What a win pays, what it would pay without its dora, and anything in those figures that is unconfirmed."""
    score, bare = score_hand(table, win), score_hand(table, win, dora=0)
    if not (score and bare and score.can_win()):
        return []
    notes = [payment_note(score, win)]
    if score.dora and score.adds_dora:
        notes.append(without_dora_note(score, bare, win))
    yakuman = announce(pay(YAKUMAN, dealer=win.by_dealer, tsumo=win.tsumo, players=score.rules.players), win.tsumo)
    for doubt in score.doubts:
        notes.append(Note("unconfirmed", gettext("Check with your table"), DOUBTS[doubt] % {"other": yakuman}))
    return notes


def payment_note(score: Score, win: Win) -> Note:
    payment = score.payment(win)
    title = gettext("The dealer wins %(payment)s") if win.by_dealer else gettext("A non-dealer wins %(payment)s")
    lines = [value_name(score), who_pays(payment, win.tsumo)]
    if score.limit and score.limit != "no-limit" and score.adds_dora:
        lines.append(gettext("From five han on, its %(fu)s fu make no difference.") % {"fu": score.fu})
    if is_rounded_up(score.han, score.fu, score.rules):
        lines.insert(1, gettext("These rules round it up to mangan."))
    if len(score.yaku) > 1 and not score.adds_dora:
        each, once = gettext("These rules pay each yakuman in a hand."), gettext("These rules pay only one of them.")
        lines.insert(1, each if score.rules.yakuman_add_up else once)
    return Note("points", title % {"payment": announce(payment, win.tsumo)}, "\n".join(lines), _draw_fu(score))


def _draw_fu(score: Score) -> str:
    """Where the fu come from, folded away. A true yakuman has no use for them."""
    if not (score.adds_dora and score.fu_parts):
        return ""
    parts = [(FU_NAMES[reason], fu) for reason, fu in score.fu_parts]
    return render_to_string("explain/fu.html", {"fu": score.fu, "parts": parts, "sum": sum(fu for _, fu in parts)})


def without_dora_note(score: Score, bare: Score, win: Win) -> Note:
    payment = bare.payment(win)
    gain = score.payment(win).total - payment.total
    if gain:
        text = ngettext("Its %(number)s dora added %(points)s.", "Its %(number)s dora added %(points)s.", score.dora)
    else:
        text = gettext("Its dora added nothing: it reaches the same limit without them.")
    title = gettext("Without its dora: %(payment)s") % {"payment": announce(payment, win.tsumo)}
    return Note("without-dora", title, f"{value_name(bare)}\n" + text % {"number": score.dora, "points": f"{gain:,}"})
