import gzip
import json
from itertools import product

import pytest
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.hand_calculating.scores import ScoresCalculator

from quizzes.mahjong.points import base_points, pay
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.mahjong.yaku import read_won_table, score
from quizzes.tests.shared import DATA, needs_shared
from quizzes.words.yaku import FU_NAMES

PINFU = {"hand": "345m234567p23499s", "win": "3m", "riichi": "1"}  # 2 han 30 fu, and 9s is its pair
EAST_PAIR = {"hand": "234p567p999s11z (777z)", "win": "2p", "seat": "E", "tsumo": "1"}  # 20 + 8 + 4 + 2, and the pair
TWO_YAKUMAN = {"hand": "11122z555666z (777z)", "win": "2z"}


def won(query, dora=None):
    table, win = read_won_table({"indicators": "3z"} | query)
    return score(table, win, dora), win


def points(query, dora=None):
    scored, win = won(query, dora)
    return scored.payment(win).total


def test_every_payment_is_the_mahjong_packages():
    for dealer, tsumo in product((False, True), repeat=2):
        config = HandConfig(is_tsumo=tsumo, player_wind=EAST if dealer else SOUTH)
        for han, fu in product(range(1, 30), (20, 25, *range(30, 120, 10))):
            ours = pay(base_points(han, fu, DEFAULT_RULES), dealer=dealer, tsumo=tsumo)
            assert ours.total == ScoresCalculator.calculate_scores(han, fu, config)["total"]


def test_dora_double_the_payment_up_to_the_limits():
    assert [points(PINFU, dora) for dora in range(5)] == [2000, 3900, 7700, 8000, 12000]


def test_fu_make_four_han_a_mangan_though_its_limit_by_han_is_none():
    scored, win = won(PINFU | {"win": "4m"}, dora=3)
    assert (scored.han, scored.fu, scored.limit, scored.payment(win).total) == (4, 40, "", 8000)


@pytest.mark.parametrize(
    ("rules", "total"), [("online", 32000), ("m-league", 24000), ("online.han13-no-limit", 3932200)]
)
def test_thirteen_han_pay_what_the_rules_say(rules, total):
    assert points(PINFU | {"rules": rules}, dora=11) == total


def test_each_yakuman_in_a_hand_is_paid_and_its_dora_are_not():
    assert points(TWO_YAKUMAN | {"indicators": "5z"}) == 64000


def test_three_players_pay_two_shares_of_a_self_draw():
    assert pay(2000, dealer=False, tsumo=True, players=3).total == 6000
    assert pay(2000, dealer=True, tsumo=True, players=3).total == 8000


@pytest.mark.parametrize(
    ("query", "dora", "doubts"),
    [
        (PINFU | {"rules": "ema-2025"}, 2, ()),
        (PINFU | {"rules": "jpml-a"}, 11, ("thirteen-han",)),
        (EAST_PAIR | {"rules": "online-sanma"}, 0, ()),
        (TWO_YAKUMAN | {"rules": "wrc-2025"}, 0, ()),
        ({"hand": "19m19p19s12345677z", "win": "7z"}, 0, ("double-yakuman",)),
        ({"hand": "19m19p19s12345677z", "win": "7z", "rules": "ema-2025"}, 0, ()),
    ],
)
def test_a_doubt_is_raised_only_where_the_payment_rests_on_it(query, dora, doubts):
    assert won(query, dora)[0].doubts == doubts


@pytest.mark.parametrize(
    ("rules", "near_mangan", "double_wind", "two_yakuman", "with_ippatsu"),
    [
        ("online", 7700, 40, 64000, 3),
        ("online-sanma", 7700, 40, 64000, 3),
        ("m-league", 8000, 30, 64000, 3),
        ("wrc-2025", 8000, 30, 64000, 3),
        ("ema-2025", 8000, 30, 32000, 3),
        ("jpml-a", 7700, 30, 64000, 2),
        ("online.roundup-on.doublewind-2", 8000, 30, 64000, 3),
        ("ema-2025.roundup-off.doublewind-4", 7700, 40, 32000, 3),
    ],
)
def test_each_rule_set_pays_as_its_tables_do(rules, near_mangan, double_wind, two_yakuman, with_ippatsu):
    under = {"rules": rules}
    pinfu = {"hand": "234567p23467899s", "win": "2p", "riichi": "1"} | under
    sixty_fu = {"hand": "234p567p99s [7777z] (222s)", "win": "2p"} | under
    assert (won(sixty_fu)[0].fu, points(sixty_fu, dora=2), points(pinfu, dora=2)) == (60, near_mangan, near_mangan)
    assert won(EAST_PAIR | {"hand": "234p567p444s11z (777z)", "tsumo": ""} | under)[0].fu == double_wind
    assert points(TWO_YAKUMAN | under) == two_yakuman
    assert won(pinfu | {"ippatsu": "1"}, dora=0)[0].han == with_ippatsu


def test_no_limit_scoring_has_no_mangan_to_round_up_to():
    assert points(PINFU | {"rules": "wrc-2025.han13-no-limit"}, dora=2) == 7700


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        (PINFU, {"base": 20, "closed_ron": 10}),
        ({"hand": "1133m5577p2299s11z", "win": "1z"}, {"seven_pairs": 25}),
        (
            EAST_PAIR | {"rules": "ema-2025"},
            {"base": 20, "double_valued_pair": 2, "closed_terminal_pon": 8, "open_terminal_pon": 4, "tsumo": 2},
        ),
    ],
)
def test_the_fu_come_with_their_parts(query, parts):
    assert dict(won(query)[0].fu_parts) == parts


@needs_shared
def test_every_real_win_pays_what_the_server_paid():
    for row in map(json.loads, gzip.decompress((DATA / "real-points.jsonl.gz").read_bytes()).splitlines()):
        scored, win = won(row["query"])
        assert (scored.han, scored.payment(win).total) == (row["han"], row["points"]), row
        assert scored.han >= 5 or scored.fu == row["fu"], row
        assert 0 <= scored.fu - sum(part.fu for part in scored.fu_parts) < 10, row
        assert all(part.reason in FU_NAMES for part in scored.fu_parts), row
