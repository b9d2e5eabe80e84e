"""The lessons beyond the count: the wall, the timing of a kan, and what dora do for a score."""

from django.utils.translation import gettext_lazy as _

from quizzes.course.figures import can_it_win, ladder, limit, named, timing, timing_table, wall_plan
from quizzes.course.lesson import Lesson, Point

DEAD_WALL = (
    Point(
        _("Count from the break"),
        _(
            "The dead wall is the seven stacks beside the break, the gap where the deal began. "
            "The rest is the live wall, which the players draw from. Stacks 1 and 2 hold the replacement tiles "
            "for kans, drawn top before bottom. The top of stack 3 is the first indicator."
        ),
        wall_plan(4),
    ),
    Point(
        _("Onwards, and underneath"),
        _(
            "Each kan turns the top of the next stack, away from the break. The ura lie underneath. "
            "The break is on the left for the player behind the dead wall, and on the right from across the table."
        ),
        wall_plan(4, across=True),
    ),
    Point(
        _("Three players"),
        _(
            "Norths need replacements too, so there are eight. "
            "The first indicator is on the fifth stack, and the kan indicators run on into the live wall."
        ),
        wall_plan(3),
    ),
    Point(
        _("Who turns it?"),
        _("At some tables the dealer, who plays first; at others the player who sits behind it."),
        named(("3p", _("The first indicator"))),
    ),
)
KAN_TIMING = (
    Point(
        _("Three kinds of kan"),
        _(
            "A closed kan is four that you drew. An open kan is three of yours and a discard. "
            "An added kan is a pon, with the fourth tile added when you draw it."
        ),
        named(("_88s_", _("Closed kan")), ("888s 8s", _("Open or added kan"))),
    ),
    Point(
        _("A closed kan"),
        _("A win straight after a kan may come before its indicator is turned. With a closed kan it never does."),
        timing("closed", "replacement"),
    ),
    Point(
        _("Turned late"),
        _("Online, an open or added kan waits for the discard. Win on the replacement tile, and there is no discard."),
        timing("open", "replacement"),
    ),
    Point(
        _("Turned at once"),
        _("Under M.League and EMA rules, every completed kan turns its indicator straight away."),
        timing("open", "replacement", "m-league"),
    ),
    Point(
        _("Ron on the discard"),
        _("By then the indicator is face up under either rule."),
        timing("added", "discard"),
    ),
    Point(
        _("A robbed kan"),
        _("You may win on the tile that another player adds to a pon: robbing a kan. Then the kan is never made."),
        timing("added", "robbed"),
    ),
    Point(
        _("In short"),
        _(
            "So a real win can show fewer kan indicators than kans. Servers differ on two kans in a row "
            "where the second is robbed, and on a kan followed by a North, so we ask about neither."
        ),
        timing_table,
    ),
)
NEEDS_YAKU = (
    Point(
        _("No yaku, no win"),
        _("A hand needs a yaku: a scoring pattern, or a way of winning such as riichi. No number of dora replaces it."),
        can_it_win("123m678p456s99s (333z)", "2z8s", win="6s"),
    ),
    Point(
        _("Dragons, and two of the winds"),
        _(
            "A set of dragons is a yaku. So is a set of your seat wind: the dealer is East, and the others follow "
            "in turn. So is a set of the round wind, which the whole table shares: East at first, and then South."
        ),
        named(("777z", _("Always")), ("333z", _("If you sit West")), ("111z", _("In the East round"))),
    ),
    Point(
        _("One yaku is enough"),
        _("Move to the West seat, and the first hand of this lesson can win."),
        can_it_win("123m678p456s99s (333z)", "2z8s", win="6s", seat="3z"),
    ),
    Point(
        _("All simples"),
        _("A hand of 2s to 8s only, with no 1, 9 or honour, has the yaku tanyao. It may be open."),
        can_it_win("234m678p456s88s (333p)", "7s", win="6s"),
    ),
    Point(
        _("Closed hands"),
        _("Riichi is a yaku. So is a self-draw, but only in a closed hand. Being closed is no yaku by itself."),
        can_it_win("123m567m444p789s22p", "1p", win="8s", tsumo="1"),
    ),
    Point(
        _("The wait"),
        _("The wait is the gap that your winning tile fills. It is two-sided if either end of a run would do."),
        named(("78s", _("Two-sided: 6 or 9")), ("79s", _("Middle: only 8")), ("89s", _("Edge: only 7"))),
    ),
    Point(
        _("Pinfu"),
        _(
            "Pinfu is a yaku for a closed hand: four runs, a two-sided wait, and a pair that would be no yaku "
            "as a set. Here the 9 came to a 7 and an 8."
        ),
        can_it_win("123m567m456p789s22p", "1p", win="9s"),
    ),
    Point(
        _("Not pinfu"),
        _("The same tiles, won on the 8. That wait is in the middle of a run."),
        can_it_win("123m567m456p789s22p", "1p", win="8s"),
    ),
    Point(
        _("Twin runs"),
        _("The same run twice, in a closed hand."),
        can_it_win("223344m678p456s99s", "8s", win="5s"),
    ),
    Point(
        _("A straight"),
        _("1-2-3, 4-5-6 and 7-8-9 of one suit. The hand may be open."),
        can_it_win("123456p567m99s (789p)", "8s", win="6m"),
    ),
    Point(
        _("Three-suit runs"),
        _("The same run in all three suits. The hand may be open."),
        can_it_win("345m345p789m99s (345s)", "8s", win="4m"),
    ),
    Point(
        _("A two-han minimum"),
        _(
            "Some tables ask for two han after many repeats. Both must come from yaku. "
            "A straight is worth two han closed but only one open, and so are three-suit runs."
        ),
        can_it_win("123m567m456p789s22p", "1p", 2, win="8s", ura="4m", riichi="1"),
    ),
    Point(
        _("What the questions leave out"),
        _(
            "If you have discarded a tile that would complete your hand, you are in furiten and cannot win by ron. "
            "Under most rules, a win within one turn of riichi earns ippatsu, a yaku of pure luck. "
            "No question here depends on either."
        ),
        named(("45s", _("You wait with these")), ("3s", _("You discarded this: furiten"))),
    ),
)
LIMITS = (
    Point(
        _("Han and fu"),
        _(
            "A small hand is paid by its han and its fu. Fu are small points for sets, awkward waits and the way "
            "of winning, and each han doubles the payment. You need not count fu here."
        ),
        named(("345p", _("A run: no fu")), ("777s", _("A hidden set: 4 fu")), ("999m", _("Of 1s or 9s: 8 fu"))),
    ),
    Point(
        _("The doubling stops"),
        _(
            "A large hand is paid a fixed amount, called a limit. The lowest is mangan, 8,000 points. Then come "
            "haneman, 12,000; baiman, 16,000; sanbaiman, 24,000; and yakuman, 32,000. "
            "The dealer gets half as much again."
        ),
        ladder("online"),
    ),
    Point(
        _("Five han and up"),
        _(
            "Add the dora to the han of the yaku. From five han, the total alone names the limit. "
            "Three or four han can also reach mangan, depending on fu and the rules."
        ),
        limit("234m666p234s678s88m", "5p", ura="1z", riichi="1", win="2s"),
    ),
    Point(
        _("Dora do the lifting"),
        _("One red five more, and the same cheap hand is a step higher."),
        limit("340m666p234s678s88m", "5p", ura="1z", riichi="1", win="2s"),
    ),
    Point(
        _("A counted yakuman"),
        _("Where the rules have it, 13 han pay a yakuman, even if nearly all of them are dora."),
        limit("123m777p444s789s22m", "6p3s", ura="6p3s", riichi="1", win="8s"),
    ),
    Point(
        _("Or no more than sanbaiman"),
        _("M.League and EMA have no counted yakuman."),
        ladder("m-league"),
    ),
    Point(
        _("A true yakuman"),
        _("A few rare patterns, such as a set of each dragon, are a yakuman by themselves."),
        limit("234p99s777z (555z) (666z)", "5z8s", win="2p"),
    ),
    Point(
        _("No-limit scoring"),
        _("Under this house rule (aotenjou) every han doubles the payment, and dora add even to a yakuman."),
        limit("234p99s777z (555z) (666z)", "5z8s", win="2p", rules="online.han13-no-limit"),
    ),
)

LESSONS = {
    "dead-wall": Lesson(
        DEAD_WALL,
        _("Count from the break in the wall: replacement tiles, the first indicator, then the kans' indicators."),
        other_rules=("online", "online-sanma"),
    ),
    "kan-timing": Lesson(
        KAN_TIMING,
        _("A kan's indicator counts only once it is turned. After an open kan, some rules wait for the discard."),
        timing("open", "replacement"),
        other_rules=("online", "m-league"),
        see_also=("rule-sets",),
    ),
    "needs-yaku": Lesson(
        NEEDS_YAKU,
        _("Dora alone cannot win. A hand needs a yaku, such as riichi, tanyao, pinfu or a set of dragons."),
        can_it_win("123m678p456s99s (222p)", "1p", win="6s"),
    ),
    "limits": Lesson(
        LIMITS,
        _("Add the dora to the han of the yaku. From five han, the total names the limit."),
        ladder("online"),
        other_rules=("online", "m-league", "online.han13-no-limit"),
        see_also=("rule-sets", "most-dora"),
    ),
}
