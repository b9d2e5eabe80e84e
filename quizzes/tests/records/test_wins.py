"""What holds for both formats."""

import pytest

from quizzes.mahjong.dora import count
from quizzes.mahjong.tiles import EAST, NORTH, SOUTH, WEST, tile
from quizzes.records import Round, read_record

from .builders import SAMPLES, Deal, Won, json_game, problems, refusal, totals, xml_game

ORPHANS = "19m19p19s12345677z"
THREE_PLAYER = "999m067p234s44777z"


@pytest.fixture(params=[xml_game, json_game])
def game(request):
    return request.param


def only_win(data):
    record = read_record(data)
    assert record.problems == ()
    (win,) = record.wins
    return win


def test_a_win_has_its_table_its_round_and_the_servers_count(game):
    win = only_win(game(Deal(index=6, honba=2, wins=(Won(who=1, loser=0),))))
    assert win.table.query() == {"hand": "234678m067p23488s", "indicators": "4p", "rules": "online"}
    assert (win.round, win.seat, win.tsumo, win.tile) == (Round(SOUTH, 3, 2), NORTH, False, tile("4s"))
    assert (win.recorded, win.yaku_han, win.yakuman) == (2, 1, False)
    assert win.how.query() == {"win": "4s", "seat": "4z", "round": "2z"}


def test_a_self_draw_in_the_west_round_can_be_won_on_a_red_five(game):
    win = only_win(game(Deal(index=8, wins=(Won(who=0, loser=0, tile="0p"),))))
    assert (win.round.wind, win.seat, win.tsumo, win.tile) == (WEST, EAST, True, tile("0p"))


@pytest.mark.parametrize("added", [False, True])
@pytest.mark.parametrize("meld", ["(406m)", "(789p)", "(456s)", "(055p)", "(555p)", "(777z)", "(0555s)", "[0555m]"])
def test_every_kind_of_meld_is_rebuilt_with_its_red_five(game, meld, added):
    win = only_win(game(Deal((Won(f"123m123p23488s {meld}", added=added),), "1z")))
    (rebuilt,) = win.table.hand.melds
    assert sorted(str(rebuilt)) == sorted(meld)
    assert count(win.table).total == meld.count("0")


def test_four_kans_come_with_five_indicators_and_five_ura(game):
    won = Won("88s [1111m] [2222p] [3333s] [7777z]", "8s", riichi=True)
    assert totals(read_record(game(Deal((won,), "9m1p2s6z7s", "9m1z1z2z2z")))) == [22]


def test_of_a_double_ron_only_the_winner_in_riichi_has_ura(game):
    quiet = Won("111m234p23488s777z", who=3, yaku=((20, 1),))
    record = read_record(game(Deal((Won(riichi=True), quiet), "1z", "7s")))
    assert [(win.table.riichi, win.table.ura) for win in record.wins] == [(True, (tile("7s"),)), (False, ())]
    assert totals(record) == [3, 0]


def test_with_red_fives_off_their_numbers_are_plain_fives(game):
    win = only_win(game(Deal((Won("067p23488s (406m) [0555s]", tile="0p"),), "4p"), reds=False))
    assert str(win.table.hand) == "567p23488s (456m) [5555s]"
    assert (win.table.rules.code, win.tile, count(win.table).total) == ("online.reds-000", tile("5p"), 1)


def test_three_players_set_norths_aside_and_have_three_seats(game):
    win = only_win(game(Deal((Won(THREE_PLAYER, who=0, loser=1, norths=2),), "1m3z", index=5), players=3))
    assert (win.table.rules.code, win.table.hand.aside, win.seat) == ("online-sanma", (NORTH, NORTH), WEST)
    assert count(win.table).by_kind[:4] == (7, 0, 1, 2)


def test_a_yakuman_has_no_recorded_count_but_keeps_its_riichi(game):
    win = only_win(game(Deal((Won(ORPHANS, "1m", riichi=True, yakuman=47),), "6z", "8s")))
    assert (win.yakuman, win.recorded, win.yaku_han, count(win.table).total) == (True, None, None, 3)


def test_a_counted_yakuman_is_an_ordinary_win(game):
    won = Won("123p23488s [9999m] [1111z]", riichi=True, yaku=((1, 1), (52, 12), (53, 0)))
    win = only_win(game(Deal((won,), "8m8m4z", "5z5z6z")))
    assert (win.yakuman, win.recorded, win.yaku_han, count(win.table).total) == (False, 12, 1, 12)


@pytest.mark.parametrize(("won", "yakuman"), [(Won(yaku=()), False), (Won(ORPHANS, "1m", yaku=()), True)])
def test_with_no_yaku_listed_nothing_is_recorded_and_the_hand_says_if_it_is_a_yakuman(game, won, yakuman):
    win = only_win(game(Deal((won,))))
    assert (win.recorded, win.yaku_han, win.yakuman) == (None, None, yakuman)


def test_a_count_that_differs_from_ours_is_kept_as_recorded(game):
    win = only_win(game(Deal((Won(yaku=((8, 1), (52, 7))),))))
    assert (win.recorded, count(win.table).total) == (7, 2)


@pytest.mark.parametrize(
    ("won", "code", "values"),
    [
        (Won("234678m067p2348s"), "wrong-size", {"number": 13}),
        (Won("234678m067p23489s"), "not-a-win", {}),
    ],
)
def test_a_broken_round_is_reported_and_the_rest_load(game, won, code, values):
    record = read_record(game(Deal(), Deal(()), Deal((won,), index=1, honba=3), Deal(index=2)))
    assert [win.round.number for win in record.wins] == [1, 3]
    assert problems(record) == [(3, code, values)]
    assert record.problems[0].round == Round(EAST, 2, 3)


def test_one_broken_winner_does_not_lose_the_other(game):
    record = read_record(game(Deal((Won("234678m067p23489s", who=3), Won()))))
    assert (totals(record), problems(record)) == ([2], [(1, "not-a-win", {})])


def test_tiles_that_cannot_lie_on_one_table_give_the_reason(game):
    (problem,) = read_record(game(Deal(), Deal(indicators="8s8s8s"))).problems
    assert (problem.code, problem.values["error"].code) == ("impossible-table", "fifth-copy")


def test_a_game_without_wins_is_refused(game):
    assert refusal(game(Deal(()))) == refusal(game()) == ("no-wins", {})


def test_a_game_whose_every_win_is_broken_is_refused_with_the_first_cause(game):
    assert refusal(game(*[Deal((Won("234678m067p23489s"),))] * 2)) == ("not-a-win", {})


def test_reading_stops_after_hundreds_of_broken_rounds(game):
    code, values = refusal(game(Deal(), *[Deal((Won("234678m067p23489s"),))] * 300))
    assert (code, values) == ("too-many-problems", {"most": 200})


def test_no_name_is_kept(game):
    data = game(Deal())
    assert b"Second" in data
    assert "Second" not in repr(read_record(data))


@pytest.mark.parametrize(
    "other",
    [Deal(honba=1), Deal(index=4), Deal(indicators="3p"), Deal((Won(tile="2s"),)), Deal((Won(who=3),))],
)
def test_another_win_has_another_fingerprint(game, other):
    assert read_record(game(other)).fingerprint != read_record(game(Deal())).fingerprint


def test_a_win_has_the_same_fingerprint_alone_and_in_its_game(game):
    whole = read_record(game(Deal(index=1), Deal()))
    assert whole.wins[1].fingerprint == only_win(game(Deal())).fingerprint != whole.wins[0].fingerprint


def test_the_two_sample_files_are_one_game():
    from_xml, from_json = (read_record((SAMPLES / name).read_bytes()) for name in ("game.xml", "game.json"))
    assert from_xml == from_json
    assert from_xml.fingerprint == from_json.fingerprint
    assert totals(from_xml) == [4, 3, 6, 0, 2]
    assert [win.recorded for win in from_xml.wins] == [4, 3, 6, 0, None]
