"""What each mistake is called, how it is suggested to a learner, and the rule that mends it."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class MistakeWords(NamedTuple):
    name: Promise
    suggestion: Promise
    rule: Promise


MISTAKE_WORDS = {
    "indicator-as-dora": MistakeWords(
        _("Taking the indicator for the dora"),
        _("You may have taken the indicator itself for the dora."),
        _("The indicator only points: the dora is the tile after it."),
    ),
    "backwards": MistakeWords(
        _("Going backwards"),
        _("You may have taken the tile before the indicator."),
        _("Always go forwards: 3 points at 4."),
    ),
    "kinds-not-tiles": MistakeWords(
        _("Counting a pair or a set once"),
        _("You may have counted several copies of a dora as one."),
        _("Every copy counts: a pair is two dora, and a set is three."),
    ),
    "no-wrap": MistakeWords(
        _("Stopping at the end of a loop"),
        _("You may have thought that the last tile of a loop points at nothing."),
        _("Every loop starts again: 9 points at 1, North at East, and red at white."),
    ),
    "wind-order": MistakeWords(
        _("Winds in the wrong order"),
        _("You may have gone East, West, South, North."),
        _("The winds go East, South, West, North."),
    ),
    "honours-chain": MistakeWords(
        _("Joining winds and dragons"),
        _("You may have run the winds and dragons together in one loop."),
        _("They are two loops: North points at East, and red at white."),
    ),
    "dragon-order": MistakeWords(
        _("Dragons in the wrong order"),
        _("You may have gone white, red, green."),
        _("The dragons go white, green, red."),
    ),
    "melds-ignored": MistakeWords(
        _("Leaving out melds"),
        _("You may have left out the tiles in melds and kans."),
        _("Melds and kans are part of your hand, and their dora count."),
    ),
    "kan-as-three": MistakeWords(
        _("Counting a kan as three"),
        _("You may have counted three tiles of a kan."),
        _("All four tiles of a kan count, even those that lie face down."),
    ),
    "kan-indicator-missed": MistakeWords(
        _("Reading only the first indicator"),
        _("You may have read only the first indicator."),
        _("Every indicator counts for everyone, whoever made the kan."),
    ),
    "red-missed": MistakeWords(
        _("Missing red fives"),
        _("You may have missed a red five."),
        _("A red five is worth one by itself, whatever the indicators are."),
    ),
    "red-indicator-scores": MistakeWords(
        _("Scoring a red indicator"),
        _("You may have added one for a red five among the indicators."),
        _("As an indicator a red five is an ordinary five, and scores for nobody."),
    ),
    "ura-missed": MistakeWords(
        _("Leaving out ura"),
        _("You may have left out the ura dora."),
        _("In riichi, the tiles under the indicators count too."),
    ),
    "ura-without-riichi": MistakeWords(
        _("Counting ura without riichi"),
        _("You may have counted ura that somebody else turned."),
        _("Only a winner who is in riichi uses ura."),
    ),
    "double-once": MistakeWords(
        _("Counting identical indicators once"),
        _("You may have counted identical indicators once."),
        _("Each indicator counts by itself: two alike make each dora worth two."),
    ),
    "red-stack-once": MistakeWords(
        _("Counting an indicated red five once"),
        _("You may have dropped the red bonus of a five that is also indicated."),
        _("Bonuses add: one for being red, and one for each indicator."),
    ),
    "sanma-1m": MistakeWords(
        _("Looking for the missing 2 of characters"),
        _("You may have thought that the 1 of characters points at the 2."),
        _("With three players there is no 2 to 8 of characters, so the 1 and the 9 point at each other."),
    ),
    "north-missed": MistakeWords(
        _("Leaving out Norths set aside"),
        _("You may have left out the Norths set aside."),
        _("Each North that is set aside is worth one."),
    ),
    "north-once": MistakeWords(
        _("Missing West for a North set aside"),
        _("You may have forgotten that a West indicator also counts for Norths set aside."),
        _("A North set aside is worth one, plus one for each West indicator."),
    ),
    "north-in-hand": MistakeWords(
        _("Scoring a North in the hand"),
        _("You may have given the bonus to a North kept in the hand."),
        _("A North kept in the hand is an ordinary tile."),
    ),
}
