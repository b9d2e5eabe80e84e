"""The lesson on what dora are worth in points. How to count fu is not our subject."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from quizzes.course.figures import Worked
from quizzes.course.lesson import Lesson, Point
from quizzes.display.points import draw_payments
from quizzes.puzzles.questions.points import PointsPuzzle
from quizzes.puzzles.questions.won import WonPuzzle


def _paid(**more: str) -> Worked:
    """One hand throughout, so that only its dora and the way it was won change."""
    won = WonPuzzle.read_shown({"hand": "234m345678p22s (666s)", "win": "2m"} | more)
    return Worked(PointsPuzzle(**won, skill="points"), lambda shown: shown.solution())


POINTS = (
    Point(
        _("Han and fu make the payment"),
        _("Fu are small points for a hand's shape, most often 30 or 40. Here they are given, and so are the yaku."),
        _paid(indicators="9m"),
    ),
    Point(
        _("Each dora doubles it"),
        _("A dora is one more han, and each han about doubles the payment. Here is the same hand with two dora."),
        _paid(indicators="1s"),
    ),
    Point(
        _("Up to mangan"),
        _("The doubling stops at mangan, 8,000. Five han always reach it, and fewer can with enough fu."),
        partial(draw_payments, (30, 40, 50)),
    ),
    Point(
        _("Above mangan"),
        _("Fu no longer matter. Haneman pays 12,000, baiman 16,000, sanbaiman 24,000 and yakuman 32,000."),
        _paid(indicators="5s1s"),
    ),
    Point(
        _("The dealer gets half as much again"),
        _("The dealer is the player who sits East. On a ron, the discarder pays it all."),
        partial(draw_payments, (30, 40), dealer=True),
    ),
    Point(
        _("A self-draw is shared"),
        _("“1,000 / 2,000” means that each non-dealer pays 1,000 and the dealer 2,000."),
        partial(draw_payments, (30, 40), tsumo=True),
    ),
    Point(
        _("The dealer's self-draw"),
        _("“2,000 all” means that each of the other players pays 2,000."),
        partial(draw_payments, (30, 40), dealer=True, tsumo=True),
    ),
    Point(
        _("Where tables differ"),
        _(
            "M.League, WRC and EMA round 4 han 30 fu and 3 han 60 fu up to mangan. "
            "Tenhou, Mahjong Soul and JPML A do not. "
            "With three players, nobody pays the missing player's share of a self-draw."
        ),
    ),
)

LESSONS = {
    "points": Lesson(
        POINTS,
        _("Add the dora to the han of the yaku. Each han about doubles the payment, up to mangan."),
        partial(draw_payments, (30, 40)),
    ),
}
