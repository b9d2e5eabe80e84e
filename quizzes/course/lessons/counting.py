"""The lessons on finding and counting dora."""

from django.utils.translation import gettext_lazy as _

from quizzes.course.figures import LoopSteps, counted, loops, named, some
from quizzes.course.lesson import Lesson, Point
from quizzes.words.mistakes import MISTAKE_WORDS

SANMA = "online-sanma"

NEXT_TILE = (
    Point(
        _("The indicator points"),
        _(
            "Dora are bonus tiles. Before play, all the tiles are stacked face down in a wall, and one is turned up: "
            "the indicator. It is not the dora. The dora is the tile after it."
        ),
        LoopSteps("3p"),
    ),
    Point(
        _("Five loops"),
        _(
            "Each suit is a loop, and so are the winds and the dragons. "
            "Go one step forwards, and never leave the loop: its last tile points back at its first."
        ),
        loops(),
    ),
    Point(_("The name"), _("“Dora” is said to come from the English word “dragon”."), some("567z")),
)
BASICS = (
    Point(
        _("A winning hand"),
        _(
            "Your hand is the tiles that you hold. Nearly every win is four groups and a pair. "
            "A group is a run, three numbers in a row in one suit, or a set, three tiles alike."
        ),
        named(("345p", _("A run")), ("777s", _("A set")), ("99m", _("A pair"))),
    ),
    Point(
        _("One han for each"),
        _(
            "A win is valued in han: the more han, the more points. "
            "Find the dora, then look for it in your hand. Each one adds one han, and is marked +1 here."
        ),
        counted("234m678m456p34599s", "5p"),
    ),
    Point(
        _("Every copy counts"),
        _("Count tiles, not kinds: in runs, sets and the pair. The tile that you win on counts too."),
        counted("345m234p66678s777z", "5s"),
    ),
    Point(
        _("Often there are none"),
        _("A tile that matches the indicator is worth nothing, and so is the tile before it."),
        counted("123m456m234p67888s", "4p"),
    ),
)
WRAPAROUND = (
    Point(
        _("After 9 comes 1"),
        _("A run cannot go round the corner, but an indicator does. It stays in its own suit."),
        LoopSteps("9s"),
    ),
    Point(_("In a hand"), _("Only the 1 of the same suit counts."), counted("123m789m11p123456s", "9p")),
    Point(
        _("After North comes East"),
        _("The four winds are a loop too. North is the last, so it points at East, and never at a dragon."),
        LoopSteps("4z"),
    ),
    Point(
        _("North in a hand"), _("The Easts count. North itself is worth nothing."), counted("234m567p678s11144z", "4z")
    ),
    Point(
        _("After red comes white"),
        _("The three dragons are a loop of their own. Red is the last, so it points at white, and never at a wind."),
        LoopSteps("7z"),
    ),
    Point(_("Red in a hand"), _("The white dragons count."), counted("345m123p456789s55z", "7z")),
)
WINDS = (
    Point(
        _("The order of play"),
        _("The winds go East, South, West, North, as the players take their turns. Where you sit makes no difference."),
        loops(3),
    ),
    Point(_("South follows East"), _("Do not cross the compass to West."), counted("234m456p789s22233z", "1z")),
    Point(
        _("North points at East"),
        _("The winds never lead on to the dragons."),
        counted("345m678p234s11555z", "4z"),
    ),
)
DRAGONS = (
    Point(
        _("White, green, red"),
        _("Players say it as one chant: haku, hatsu, chun. The dragons are a loop of their own."),
        loops(4),
    ),
    Point(_("Green follows white"), _("Red comes last."), counted("456m123p678s66677z", "5z")),
    Point(
        _("Red points at white"),
        _("The dragons never lead back to the winds."),
        counted("678m345p123s11555z", "7z"),
    ),
)
MELDS = (
    Point(
        _("Chi and pon"),
        _(
            "Each turn a player draws a tile and throws one away: the discard. You may call a discard to finish "
            "a run (chi) or a set (pon). The group is then a meld, and lies face up beside your hand."
        ),
        named(("456p", _("Chi")), ("777m", _("Pon"))),
    ),
    Point(
        _("Four alike: a kan"),
        _(
            "A kan is a meld of four. If you drew all four yourself it is a closed kan, and two lie face down. "
            "A hand that has called no discard is a closed hand; any other is open."
        ),
        named(("2222s", _("Kan")), ("_33p_", _("Closed kan"))),
    ),
    Point(
        _("Called tiles are yours"),
        _("A dora in a chi, a pon or a kan is worth as much as one that you hide. Calling never makes it cheaper."),
        counted("678m345s22p (777m) (456p)", "6m"),
    ),
)
RED_FIVES = (
    Point(
        _("Dora by themselves"),
        _("In many games one five of each suit is painted red. Each is worth one, whatever the indicator is."),
        some("0m0p0s"),
    ),
    Point(
        _("Add them to the rest"),
        _("Look in your melds too. In every other way a red five is an ordinary five."),
        counted("340m678p234s88s (067p)", "7s"),
    ),
    Point(
        _("A red indicator"),
        _("It points at the six, like any five. It is in nobody's hand, so nobody scores for its colour."),
        counted("234m567p345678s22p", "0p"),
    ),
)
KAN_DORA = (
    Point(
        _("One more indicator"),
        _(
            "Whoever makes a kan draws a replacement tile, and another indicator is turned, up to four more. "
            "It counts for everyone, whoever made the kan, and the first indicator stays in force."
        ),
        counted("234m456p678p34588s", "2m7s"),
    ),
    Point(
        _("A kan is four tiles"),
        _("All four count, even the two that lie face down in a closed kan."),
        counted("456m678s234s88p [3333p]", "2p1z"),
    ),
    Point(
        _("The names"),
        _(
            "The first dora is also called the original dora, and a kan's the new dora. "
            "Some say “face-up dora” for the first alone; here it means all that are face up."
        ),
        named(("2m", _("The first indicator")), ("7s", _("A kan's indicator"))),
    ),
)
URA_DORA = (
    Point(
        _("Riichi"),
        _("When a closed hand is one tile from a win, you may say “riichi” and bet 1,000 points that it will come."),
        named(("234m 678p 111z 99p 45s", _("One tile from a win")), ("3s 6s", _("Either wins"))),
    ),
    Point(
        _("Ron and self-draw"),
        _("A win on another player's discard is a ron. A win on a tile that you draw is a self-draw, or tsumo."),
        named(("45s 6s", _("Ron: from a discard")), ("45s _", _("Self-draw: from the wall"))),
    ),
    Point(
        _("A reward for riichi"),
        _("If you win in riichi, turn over the tile under the indicator. It is one more indicator, for the ura dora."),
        counted("123m567m456p23499s", "5p", ura="8s", riichi="1"),
    ),
    Point(
        _("Kan ura"),
        _("There is an ura under every face-up indicator, a kan's included."),
        counted("345m22p678p123789s", "2z7p", ura="9s1p", riichi="1"),
    ),
    Point(
        _("For nobody else"),
        _(
            "A closed hand or a self-draw is not enough. "
            "If two players win on one discard, only one who is in riichi uses the ura."
        ),
        counted("234m678m345p23488s", "2p", ura="7s"),
    ),
)
DOUBLE_DORA = (
    Point(
        _("Identical indicators"),
        _("Each indicator counts by itself, face up or ura. Two alike make each dora worth two, and so on."),
        counted("234m77p345p456678s", "6p6p"),
    ),
    Point(
        _("A red five that is indicated"),
        _("It gets one for being red and one for the indicator."),
        counted("340m234p678p45688s", "4m"),
    ),
    Point(
        _("Add, never multiply"),
        _("A second indicator adds one more to the red five. It does not double it."),
        counted("678m067p234s567s99s", "4p", ura="4p", riichi="1"),
    ),
)
THREE_PLAYER = (
    Point(
        _("A short suit"),
        _(
            "With three players there is no chi, and no 2 to 8 of characters. "
            "The 1 and the 9 point at each other, and the red fives are in circles and bamboo."
        ),
        counted("999m340p678p234s77s", "1m", rules=SANMA),
    ),
    Point(
        _("North, set aside"),
        _("You may set a North aside and draw a replacement. Each is worth one. Unlike a kan, it turns no indicator."),
        counted("234p567p345678s22s", "1z", aside="44z", rules=SANMA),
    ),
    Point(
        _("West points at North"),
        _("A North set aside gets one more for each West indicator, ura included."),
        counted("123p789p456789s11m", "3z", aside="44z", rules=SANMA),
    ),
    Point(
        _("North, kept"),
        _("In your hand a North is an ordinary tile. It scores only if an indicator points at it."),
        counted("345p123789s44666z", "2p", rules=SANMA),
    ),
)
HOUSE_RULES = (
    Point(
        _("Agree before you play"),
        _(
            "Dora add luck, so some competitive rules drop red fives, ura or kan dora, and some parlours add more. "
            "You can set each of these options in Settings."
        ),
        named(("0p", _("A red five")), ("1f", _("A flower")), ("0z", _("A dotted white dragon"))),
    ),
    Point(
        _("No red fives, or four"),
        _("With four, two of them are in circles."),
        counted("234m340067p678s22s", "1z", rules="online.reds-121"),
    ),
    Point(
        _("No ura"),
        _("Even in riichi, only the face-up indicators count."),
        counted("123m456m789p23455s", "3m", ura="4s", riichi="1", rules="online.ura-off"),
    ),
    Point(
        _("No kan dora"),
        _("A kan brings no new indicator. If one is turned anyway, ignore it."),
        counted("345m678p456s22s [8888m]", "1s7m", rules="online.kandora-off"),
    ),
    Point(
        _("No kan ura"),
        _("A kan's indicator counts, but of the ura only the first does."),
        counted("234m567m123p67899s", "6z1p", ura="2m8s", riichi="1", rules="online.kanura-off"),
    ),
    Point(
        _("Doubles on the dice"),
        _("If the two dice that break the wall match, the hand starts with two indicators."),
        counted("456m234p678p34577s", "3m6s", rules="online.dice-on"),
    ),
    Point(
        _("Permanent dora"),
        _("The table names tiles that are always worth one, as some three-player games do."),
        counted("234p777p456s678s22s", "3s", rules=SANMA + ".permanent-7p"),
    ),
    Point(
        _("Flowers"),
        _(
            "A flower is set aside and is worth one. It is never part of the hand. "
            "Tables differ on a flower as the indicator, so we never deal one."
        ),
        counted("234m567m456p23488s", "5p", aside="15f", rules="online.flowers-on"),
    ),
    Point(
        _("The dotted white dragon"),
        _("One white dragon has a dot, and is worth one. Most parlours use it as a wild tile instead, so ask."),
        counted("345m678p123s99s550z", "1z", rules="online.dotted-on"),
    ),
)

LESSONS = {
    "next-tile": Lesson(
        NEXT_TILE, _("Dora are bonus tiles. One tile is turned up, and the dora is the tile after it.")
    ),
    "basics": Lesson(
        BASICS, _("Find the dora, then count every copy of it in your hand."), counted("345m234p66678s777z", "5s")
    ),
    "wraparound": Lesson(WRAPAROUND, MISTAKE_WORDS["no-wrap"].rule, LoopSteps("9p4z7z")),
    "winds": Lesson(WINDS, _("The winds go East, South, West, North, and then back to East.")),
    "dragons": Lesson(DRAGONS, _("The dragons go white, green, red, and then back to white.")),
    "melds": Lesson(
        MELDS,
        _("Melds lie on the table beside your hand. Their dora count, even the two face down in a closed kan."),
        counted("678m345s22p (777m) [3333p]", "6m2p"),
    ),
    "red-fives": Lesson(RED_FIVES, MISTAKE_WORDS["red-missed"].rule),
    "kan-dora": Lesson(KAN_DORA, _("Each kan turns one more indicator, and every indicator counts for everyone.")),
    "ura-dora": Lesson(
        URA_DORA,
        _("If you win in riichi, the tiles under the indicators are indicators too. If not, ignore them."),
        counted("123m567m456p23499s", "5p", ura="8s", riichi="1"),
    ),
    "double-dora": Lesson(DOUBLE_DORA, MISTAKE_WORDS["double-once"].rule, see_also=("most-dora",)),
    "three-player": Lesson(
        THREE_PLAYER,
        _("With three players the 1 of characters points at the 9, and each North set aside is worth one."),
        counted("999m345p678p234s77s", "1m", aside="4z", rules=SANMA),
    ),
    "house-rules": Lesson(
        HOUSE_RULES,
        _("Some tables add dora or take them away. Read the labels above the tiles before you count."),
        counted("234m567m456p23488s", "5p", aside="15f", rules="online.flowers-on"),
        see_also=("rule-sets",),
    ),
}
