"""The names of skills and levels."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class SkillWords(NamedTuple):
    name: Promise
    summary: Promise
    emblem: str  # two tiles that stand for it


SKILL_WORDS = {
    "tiles": SkillWords(
        _("Reading the tiles"), _("The numbers in characters, the winds, the dragons and the bird."), "7m1s"
    ),
    "next-tile": SkillWords(_("The next tile"), _("Find the dora from its indicator."), "34p"),
    "basics": SkillWords(_("Counting dora"), _("Every copy that you hold is worth one."), "66s"),
    "wraparound": SkillWords(_("Wraparound"), _("After the last comes the first."), "91p"),
    "winds": SkillWords(_("Winds"), _("East, South, West, North, and round again."), "12z"),
    "dragons": SkillWords(_("Dragons"), _("White, green, red, and round again."), "67z"),
    "melds": SkillWords(_("Melds"), _("Called tiles count too."), "77m"),
    "red-fives": SkillWords(_("Red fives"), _("Worth one by themselves."), "0p0s"),
    "kan-dora": SkillWords(_("Kan dora"), _("Each kan turns another indicator."), "2s8p"),
    "ura-dora": SkillWords(_("Ura dora"), _("The tiles underneath, for riichi only."), "1s3m"),
    "double-dora": SkillWords(_("Double dora"), _("Bonuses add up."), "44p"),
    "three-player": SkillWords(_("Three players"), _("A short suit, and Norths set aside."), "9m4z"),
    "house-rules": SkillWords(_("House rules"), _("Flowers, permanent dora and more."), "1f0z"),
    "dead-wall": SkillWords(_("The dead wall"), _("Which tile to turn."), "2p5z"),
    "kan-timing": SkillWords(_("Kan timing"), _("Does the new indicator count yet?"), "88s"),
    "needs-yaku": SkillWords(_("Dora are not a yaku"), _("Can this hand win?"), "7z1m"),
    "limits": SkillWords(_("Limits"), _("From mangan to counted yakuman."), "1p0m"),
    "points": SkillWords(_("Points"), _("What the dora are worth."), "8p0s"),
    "mixed": SkillWords(_("Mixed"), _("Every counting skill, with no hint which."), "0s3z"),
}
LEVEL_NAMES = {"new": _("New"), "learning": _("Learning"), "practised": _("Practised"), "mastered": _("Mastered")}
