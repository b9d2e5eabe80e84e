"""Names of rule sets and house rules."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.rules import Rules

from .tiles import listed, tile_name

RULE_SET_NAMES = {
    "online": _("Tenhou · Mahjong Soul"),
    "online-sanma": _("Tenhou · Mahjong Soul, three players"),
    "m-league": _("M.League"),
    "wrc-2025": _("WRC 2025"),
    "ema-2025": _("EMA 2025"),
    "jpml-a": _("JPML A"),
}
RULE_SET_USERS = {  # who plays by each, for a reader who has not met the name
    "online": _("The two big online games"),
    "online-sanma": _("The two big online games, at tables of three"),
    "m-league": _("Japan's professional team league"),
    "wrc-2025": _("The World Riichi Championship, and clubs that follow it"),
    "ema-2025": _("The European Mahjong Association, and most clubs in Europe"),
    "jpml-a": _("The Japan Professional Mahjong League"),
}
_OPTIONS: dict[str, dict[object, object]] = {
    "thirteen_han": {
        "yakuman": _("13 han is a yakuman"),
        "sanbaiman": _("13 han is a sanbaiman"),
        "no-limit": _("No-limit scoring"),
        "unknown": _("13 han: not known"),
    },
    "open_kan": {
        "late": _("An open kan's indicator is turned late"),
        "at-once": _("An open kan's indicator is turned at once"),
        "unknown": _("When an open kan's indicator is turned: not known"),
    },
    "kan_dora": {False: _("No kan dora"), True: _("With kan dora")},
    "ura": {False: _("No ura dora"), True: _("With ura dora")},
    "kan_ura": {False: _("No kan ura"), True: _("With kan ura")},
    "dice_doubles": {False: _("Doubles on the dice change nothing"), True: _("Doubles on the dice: two indicators")},
    "flowers": {False: _("No flowers"), True: _("Flowers are dora")},
    "dotted_white": {False: _("No dotted white dragon"), True: _("The dotted white dragon is a dora")},
    "round_up": {False: _("No rounding up to mangan"), True: _("4 han 30 fu and 3 han 60 fu are a mangan")},
    "double_wind_fu": {2: _("A pair of double winds is 2 fu"), 4: _("A pair of double winds is 4 fu")},
}


def option(rules: Rules, field: str) -> str:
    """One option of the rules, as it stands."""
    if field == "permanent":
        return gettext("Always dora: %(tiles)s") % {"tiles": listed([tile_name(tile) for tile in rules.permanent])}
    if field != "reds":
        return str(_OPTIONS[field][getattr(rules, field)])
    if number := rules.red_fives:
        return ngettext("%(number)s red five", "%(number)s red fives", number) % {"number": number}
    return gettext("No red fives")


def rules_parts(rules: Rules) -> list[str]:
    """The rule set's name, then each house rule."""
    # Somebody who reads "With kan dora" and "With ura dora" takes kan ura for granted.
    unsaid = ["kan_ura"] * (rules.kan_dora and rules.ura and not rules.kan_ura and "kan_ura" not in rules.changes)
    return [str(RULE_SET_NAMES[rules.base]), *(option(rules, field) for field in (*rules.changes, *unsaid))]


def rules_name(rules: Rules) -> str:
    return " · ".join(rules_parts(rules))
