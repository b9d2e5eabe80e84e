import pytest

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.notation import read_hand
from quizzes.mahjong.points import limit_of
from quizzes.mahjong.rules import read_rules
from quizzes.mahjong.shapes import display_groups
from quizzes.mahjong.table import read_table
from quizzes.mahjong.tiles import write_tiles
from quizzes.mahjong.yaku import read_win, score
from quizzes.tests.shared import needs_shared, real_wins


def scored(hand, indicators, win, **rest):
    query = {"hand": hand, "indicators": indicators, "win": win, **rest}
    return score(read_table(query), read_win(query))


def test_a_hand_with_dora_alone_cannot_win():
    result = scored("123m678p99340s (111p)", "9p", "3m")
    assert (result.dora, result.can_win(), result.han) == (4, False, 0)


def test_dora_never_meet_a_two_han_minimum():
    result = scored("234m678p22340s (666p)", "5p", "3m")
    assert (result.han, result.can_win(), result.can_win(minimum=2)) == (6, True, False)


def test_a_true_yakuman_adds_no_dora_except_with_no_limits():
    limited = scored("123m99p555666z (777z)", "5z", "9p")
    assert (limited.dora, limited.han, limited.limit) == (3, 13, "yakuman")
    assert scored("123m99p555666z (777z)", "5z", "9p", rules="m-league").limit == "yakuman"
    unlimited = scored("123m99p555666z (777z)", "5z", "9p", rules="online.han13-no-limit")
    assert (unlimited.han - unlimited.yaku_han, unlimited.limit) == (3, "no-limit")


@pytest.mark.parametrize(
    ("hand", "win", "yakuman"),
    [
        ("111999m111999p11s", "1s", "Chinroutou"),
        ("11223344556677z", "7z", "Tsuu Iisou"),
        ("11122233344455z", "5z", "Dai Suushii"),
    ],
)
def test_several_yakuman_at_once_are_scored_with_no_limits(hand, win, yakuman):
    names = {each.name for each in scored(hand, "6p", win, rules="online.han13-no-limit").yaku}
    assert yakuman in names
    assert not names & {"Toitoi", "Honroutou"}


def test_a_kan_ends_ippatsu():
    luck = dict.fromkeys(("riichi", "ippatsu", "tsumo", "replacement-tile"), "1")
    with pytest.raises(MahjongError, match="kan-ends-ippatsu"):
        scored("234m678p22345s [1111z]", "9p", "2m", **luck)


def test_a_north_set_aside_ends_ippatsu():
    luck = dict.fromkeys(("riichi", "ippatsu", "tsumo", "replacement-tile"), "1")
    with pytest.raises(MahjongError, match="north-ends-ippatsu"):
        scored("234567p23467899s", "1z", "2p", aside="4z", rules="online-sanma", **luck)


def test_han_reach_their_limits():
    limits = ["", "mangan", *["haneman"] * 2, *["baiman"] * 3, *["sanbaiman"] * 2, "yakuman", "yakuman"]
    assert [limit_of(han, read_rules("online")) for han in range(4, 15)] == limits


@pytest.mark.parametrize(("rules", "limit"), [("online", "yakuman"), ("m-league", "sanbaiman"), ("jpml-a", "unknown")])
def test_thirteen_han_are_a_counted_yakuman_only_where_the_rules_have_one(rules, limit):
    assert limit_of(13, read_rules(rules)) == limit


def test_an_incomplete_hand_has_no_score():
    assert scored("123m678p99345s124z", "9p", "3m") is None
    assert scored("123m", "9p", "3m") is None


@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ({"win": "9m"}, "winning-tile-not-held"),
        ({"win": "0s"}, "winning-tile-not-held"),
        ({"win": "23m"}, "one-winning-tile"),
        ({"seat": "5z"}, "not-a-wind"),
        ({"ippatsu": "1"}, "needs-riichi"),
        ({"replacement-tile": "1", "tsumo": "1"}, "replacement-needs-kan"),
        ({"robbed-kan": "1", "tsumo": "1"}, "robbed-needs-ron"),
        ({"robbed-kan": "1", "win": "2s"}, "robbed-fifth-copy"),
        ({"robbed-kan": "1", "last-tile": "1"}, "last-tile-and-kan"),
    ],
)
def test_a_win_that_could_not_happen_is_refused(rest, code):
    with pytest.raises(MahjongError, match=code):
        scored("234m678p22345s666p", "1z", **{"win": "2m"} | rest)


@pytest.mark.parametrize(
    ("hand", "groups"),
    [
        ("11123m340567p777z", "11m 123m 345p 067p 777z"),
        ("1199m2255p336s6s11z", "11m 99m 22p 55p 33s 66s 11z"),
        ("19m2p137z", "19m 2p 137z"),
    ],
)
def test_a_hand_is_spaced_by_its_shape(hand, groups):
    assert " ".join(map(write_tiles, display_groups(read_hand(hand)))) == groups


TENHOU_YAKU = [
    *("Menzen Tsumo", "Riichi", "Ippatsu", "Chankan", "Rinshan Kaihou", "Haitei Raoyue", "Houtei Raoyui"),
    *("Pinfu", "Tanyao", "Iipeiko"),
    *(f"Yakuhai ({of} wind {wind})" for of in ("seat", "round") for wind in ("east", "south", "west", "north")),
    *(f"Yakuhai ({dragon})" for dragon in ("haku", "hatsu", "chun")),
    *("Double Riichi", "Chiitoitsu", "Chantai", "Ittsu", "Sanshoku Doujun", "Sanshoku Doukou", "San Kantsu", "Toitoi"),
    *("San Ankou", "Shou Sangen", "Honroutou", "Ryanpeikou", "Junchan", "Honitsu", "Chinitsu"),
]
TENHOU_LUCK = {
    2: "ippatsu",
    3: "robbed-kan",
    4: "replacement-tile",
    5: "last-tile",
    6: "last-tile",
    21: "double-riichi",
}


@needs_shared
def test_the_yaku_of_every_real_win_are_the_servers():
    differences = []
    for row in real_wins():
        win = row["win"]
        query = {"win": win["tile"], "tsumo": str(win["tsumo"]), "seat": win["seat"], "round": win["round"]}
        query |= {TENHOU_LUCK[number]: "1" for number in win["yaku"] if number in TENHOU_LUCK}
        ours = {each.name for each in score(read_table(row["query"]), read_win(query)).yaku}
        if ours != {TENHOU_YAKU[number] for number in win["yaku"]}:
            differences.append((row, ours))
    assert differences == []
