"""Names of yaku and limits. The keys of `YAKU_NAMES` are the `mahjong` package's own names."""

from django.utils.translation import gettext_lazy as _

YAKU_NAMES = {
    "Riichi": _("Riichi"),
    "Double Riichi": _("Double riichi"),
    "Ippatsu": _("Ippatsu"),
    "Menzen Tsumo": _("Closed self-draw (menzen tsumo)"),
    "Chankan": _("Robbing a kan (chankan)"),
    "Rinshan Kaihou": _("Win on the replacement tile (rinshan)"),
    "Haitei Raoyue": _("Last tile drawn (haitei)"),
    "Houtei Raoyui": _("Last discard (houtei)"),
    "Pinfu": _("Pinfu"),
    "Tanyao": _("All simples (tanyao)"),
    "Iipeiko": _("Twin runs (iipeikou)"),
    "Yakuhai (haku)": _("White dragons"),
    "Yakuhai (hatsu)": _("Green dragons"),
    "Yakuhai (chun)": _("Red dragons"),
    **{f"Yakuhai (seat wind {wind})": _("Seat wind") for wind in ("east", "south", "west", "north")},
    **{f"Yakuhai (round wind {wind})": _("Round wind") for wind in ("east", "south", "west", "north")},
    "Sanshoku Doujun": _("Three-suit runs (sanshoku)"),
    "Ittsu": _("Straight (ittsu)"),
    "Chantai": _("Outside hand (chanta)"),
    "Honroutou": _("Terminals and honours (honroutou)"),
    "Toitoi": _("All sets (toitoi)"),
    "San Ankou": _("Three concealed sets (sanankou)"),
    "San Kantsu": _("Three kans (sankantsu)"),
    "Sanshoku Doukou": _("Three-suit sets (sanshoku doukou)"),
    "Chiitoitsu": _("Seven pairs (chiitoitsu)"),
    "Shou Sangen": _("Little three dragons (shousangen)"),
    "Honitsu": _("Half flush (honitsu)"),
    "Junchan": _("Pure outside hand (junchan)"),
    "Ryanpeikou": _("Two twin runs (ryanpeikou)"),
    "Chinitsu": _("Full flush (chinitsu)"),
    **dict.fromkeys(["Kokushi Musou", "Kokushi Musou Juusanmen Matchi"], _("Thirteen orphans (kokushi)")),
    **dict.fromkeys(["Chuuren Poutou", "Daburu Chuuren Poutou"], _("Nine gates (chuuren poutou)")),
    **dict.fromkeys(["Suu Ankou", "Suu Ankou Tanki"], _("Four concealed sets (suuankou)")),
    "Daisangen": _("Big three dragons (daisangen)"),
    "Shousuushii": _("Little four winds (shousuushii)"),
    "Dai Suushii": _("Big four winds (daisuushii)"),
    "Ryuuiisou": _("All green (ryuuiisou)"),
    "Suu Kantsu": _("Four kans (suukantsu)"),
    "Tsuu Iisou": _("All honours (tsuuiisou)"),
    "Chinroutou": _("All terminals (chinroutou)"),
}
LIMIT_NAMES = {
    "mangan": _("Mangan"),
    "haneman": _("Haneman"),
    "baiman": _("Baiman"),
    "sanbaiman": _("Sanbaiman"),
    "yakuman": _("Yakuman"),
}
LUCK_NAMES = {
    "ippatsu": _("Ippatsu"),
    "double-riichi": _("Double riichi"),
    "replacement-tile": _("On the replacement tile"),
    "robbed-kan": _("Robbing a kan"),
    "last-tile": _("On the last tile"),
}
DOUBTS = {
    "rounding": _(
        "Some rules round %(han)s han %(fu)s fu up to mangan, which pays %(other)s. "
        "We could not confirm whether these do."
    ),
    "double-wind": _(
        "Some rules give a pair of double winds 2 fu, not 4. Then %(han)s han %(lesser)s fu pays %(other)s. "
        "We could not confirm whether these do."
    ),
    "three-player-draw": _(
        "Rules differ on how three players pay a self-draw. Here nobody makes up the missing player's share."
    ),
    "thirteen-han": _("We could not confirm whether these rules pay 13 han as a yakuman, which is %(other)s."),
    "several-yakuman": _(
        "Some rules pay only one yakuman in a hand, which is %(other)s. We could not confirm whether these do."
    ),
    "double-yakuman": _("Some rules pay this form of the yakuman twice. Here it is paid once."),
}
