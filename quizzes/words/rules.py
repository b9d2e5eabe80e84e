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
THIRTEEN_HAN = {
    "yakuman": _("13 han is a yakuman"),
    "sanbaiman": _("13 han is a sanbaiman"),
    "no-limit": _("No-limit scoring"),
    "unknown": _("13 han: not known"),
}
OPEN_KAN = {
    "late": _("An open kan's indicator is turned late"),
    "at-once": _("An open kan's indicator is turned at once"),
    "unknown": _("When an open kan's indicator is turned: not known"),
}
SWITCHES = {  # off, on
    "kan_dora": (_("No kan dora"), _("With kan dora")),
    "ura": (_("No ura dora"), _("With ura dora")),
    "kan_ura": (_("No kan ura"), _("With kan ura")),
    "dice_doubles": (_("Doubles on the dice change nothing"), _("Doubles on the dice: two indicators")),
    "flowers": (_("No flowers"), _("Flowers are dora")),
    "dotted_white": (_("No dotted white dragon"), _("The dotted white dragon is a dora")),
    "round_up": (_("No rounding up to mangan"), _("4 han 30 fu and 3 han 60 fu are a mangan")),
}
DOUBLE_WIND = {2: _("A pair of double winds is 2 fu"), 4: _("A pair of double winds is 4 fu")}


def red_fives(number: int) -> str:
    if not number:
        return gettext("No red fives")
    return ngettext("%(number)s red five", "%(number)s red fives", number) % {"number": number}


def option(rules: Rules, field: str) -> str:
    """One option of the rules, as it stands."""
    if field in SWITCHES:
        return str(SWITCHES[field][getattr(rules, field)])
    return {
        "reds": red_fives(rules.red_fives),
        "open_kan": str(OPEN_KAN[rules.open_kan]),
        "thirteen_han": str(THIRTEEN_HAN[rules.thirteen_han]),
        "double_wind_fu": str(DOUBLE_WIND[rules.double_wind_fu]),
        "permanent": gettext("Always dora: %(tiles)s") % {"tiles": listed([tile_name(t) for t in rules.permanent])},
    }[field]


def rules_parts(rules: Rules) -> list[str]:
    """The rule set's name, then each house rule."""
    # Somebody who reads "With kan dora" and "With ura dora" takes kan ura for granted.
    unsaid = ["kan_ura"] * (rules.kan_dora and rules.ura and not rules.kan_ura and "kan_ura" not in rules.changes)
    return [str(RULE_SET_NAMES[rules.base]), *(option(rules, field) for field in (*rules.changes, *unsaid))]


def rules_name(rules: Rules) -> str:
    return " · ".join(rules_parts(rules))
