"""Why input was refused."""

from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.tiles import Tile

from .tiles import tile_name

MAHJONG_ERRORS = {
    "too-long": _("That is too long to be tiles: the limit is %(most)s characters."),
    "unknown-character": _("“%(text)s” is not part of any tile notation. Write tiles like 123m 456p 789s 11z."),
    "meld-mark": _(
        "“%(text)s” may mark a meld in another tool, but not here. "
        "Write a called meld as (555s) and a closed kan as [1111z]."
    ),
    "unknown-link": _("Only a link like tenhou.net/2/?q=123m456p holds a hand. A game's record goes in My games."),
    "ambiguous-letter": _(
        "A capital S, P, F or R here could be an honour, or a suit or a red five. Write honours as 1z to 7z."
    ),
    "no-suit": _("“%(text)s” has no suit. Add m (characters), p (circles), s (bamboo) or z (honours)."),
    "no-number": _("The suit “%(text)s” has no numbers. Put every suit after its numbers, or every suit before them."),
    "no-such-tile": _("There is no tile %(text)s. Honours run from 1z to 7z, and flowers from 1f to 8f."),
    "ambiguous-red": _("In “%(text)s” either five could be the red one. Write the red five as 0."),
    "red-not-five": _("Only a five of characters, circles or bamboo can be red. Write it as 0m, 0p or 0s."),
    "unmatched-bracket": _("A bracket has no partner. Write a called meld as (555s) and a closed kan as [1111z]."),
    "meld-outside-hand": _("Brackets mark melds, and only the hand has melds."),
    "not-a-meld": _("(%(tiles)s) is not a meld. A meld is a run of three in one suit, or three or four alike."),
    "not-a-closed-kan": _("[%(tiles)s] is not a closed kan, which is four tiles alike."),
    "not-yes-or-no": _("“%(text)s” is neither yes nor no. Use 1 or 0."),
    "no-hand": _("The hand has no tiles yet."),
    "too-many-tiles": _("The hand has %(number)s tiles. The most is 14, counting a kan as three."),
    "flower-in-hand": _("A flower is never part of the hand. Put it with the tiles set aside."),
    "chi-with-three": _("There is no chi with three players."),
    "riichi-open-hand": _("A hand with a called meld cannot be in riichi."),
    "cannot-set-aside": _("The %(tile)s cannot be set aside. Only flowers can, and North with three players."),
    "no-indicator": _("There is no indicator yet. Every hand has at least one."),
    "too-many-indicators": _("There are %(number)s indicators. The dead wall holds five at most."),
    "too-many-ura": _("There are more ura than face-up indicators. Each ura lies under one."),
    "flower-indicator": _("Tables differ on a flower as indicator, so it cannot be counted here."),
    "no-flowers": _("These rules have no flowers."),
    "not-with-three": _("There is no %(tile)s with three players."),
    "fifth-copy": _("The %(tile)s appears %(number)s times, indicators included. A set has only four."),
    "not-in-set": _("These rules have no %(tile)s."),
    "too-many-copies": _("The %(tile)s appears too often, indicators included. The set has only %(most)s."),
    "one-is-marked": _(
        "Under these rules the set has only %(most)s plain copies of the %(tile)s. Write a red or dotted one as 0."
    ),
    "unknown-rules": _("There is no rule set called “%(text)s”."),
    "unknown-option": _("“%(text)s” is not a house rule."),
    "too-many-permanent": _("At most %(most)s kinds of tile can be permanent dora."),
    "permanent-not-in-set": _("The %(tile)s cannot be a permanent dora: no hand holds it under these rules."),
    "one-winning-tile": _("Give just one winning tile."),
    "not-a-wind": _("“%(text)s” is not a wind. Use E, S, W or N."),
    "winning-tile-not-held": _("The winning tile, the %(tile)s, must be among the hand's concealed tiles."),
    "no-north-seat": _("Nobody sits North with three players."),
    "needs-riichi": _("Ippatsu and double riichi need riichi."),
    "replacement-needs-kan": _("A win on the replacement tile is a self-draw after a kan or a tile set aside."),
    "robbed-needs-ron": _("Robbing a kan is a ron, not a self-draw."),
    "robbed-fifth-copy": _("A robbed kan holds the other three copies of the %(tile)s, so no more can be on view."),
    "kan-ends-ippatsu": _("Your own kan ends ippatsu, so a win on its replacement tile never has it."),
    "north-ends-ippatsu": _("Setting a North aside ends ippatsu, as a kan does: a replacement tile never has it."),
    "last-tile-and-kan": _("A win on a replacement tile or a robbed kan does not also count as a last-tile win."),
    "not-a-minimum": _("The minimum is 1 or 2 han."),
}
BAD_ANSWERS = {
    "empty": _("No answer was given, so nothing was stored. Pick one."),
    "not-a-number": _("That is not a whole number from 0 to 99, so nothing was stored. Try again."),
    "out-of-range": _("The answer is a number from 0 to 99. Nothing was stored: try again."),
    "not-a-choice": _("That is not one of the choices, so nothing was stored. Pick one."),
}
BAD_TICKETS = {
    "tampered": _("This puzzle was changed on its way here, so nothing was stored. Load a new one."),
    "signed-out": _("Your sign-in has ended, so this answer was not stored. Sign in to go on."),
    "somebody-else": _("This puzzle was dealt to somebody else on this device, so nothing was stored. Load a new one."),
}


def explain_error(error: MahjongError) -> str:
    values = {name: tile_name(value) if isinstance(value, Tile) else value for name, value in error.values.items()}
    return MAHJONG_ERRORS[error.code] % values
