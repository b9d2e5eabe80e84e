import json
from urllib.parse import quote

import pytest

from quizzes.mahjong.tiles import tile
from quizzes.records import read_pasted, read_record

from .builders import Deal, Won, encode, json_document, json_game, problems, refusal, totals

DEALS = Deal(), Deal(index=1), Deal(index=2)
GAME = json_game(*DEALS)
LINES = [json_game(deal) for deal in DEALS]
VIEWER = "https://tenhou.net/6/#json="
DEALT, TAKES, GIVES, LOSER_TAKES, LOSER_GIVES, RESULT = 7, 8, 9, 11, 12, 16


def changed(changes, deal=DEALS[0], players=4):
    """A whole round, then this one with some of its lists replaced."""
    document = json_document(DEALS[2], players=4)
    document["log"] += json_document(deal, players=players)["log"]
    for place, value in changes.items():
        document["log"][1][place] = value
    return read_record(encode(document))


@pytest.mark.parametrize(
    ("rule", "reds"),
    [
        ({"aka": 1}, (1, 1, 1)),
        ({"aka": 0}, (0, 0, 0)),
        ({"aka": "0"}, (0, 0, 0)),
        ({"aka51": 1, "aka52": 2, "aka53": 1}, (1, 2, 1)),
        ({"aka51": 0, "aka52": 0, "aka53": 0}, (0, 0, 0)),
        ({"aka": 0, "aka52": 1}, (0, 1, 0)),
        (["", "", "00a9", 0], (1, 1, 1)),
        (["", "", "00ab", 0], (0, 0, 0)),
        (["", "", "0010"], (1, 1, 1)),
        ({"disp": "般南喰"}, (0, 0, 0)),
        ({"disp": "般南喰赤"}, (1, 1, 1)),
        (None, (1, 1, 1)),
    ],
)
def test_every_form_of_rule_gives_its_red_fives(rule, reds):
    record = read_record(encode(json_document(Deal((Won("234678m567p23488s", yaku=()),))) | {"rule": rule}))
    assert record.wins[0].table.rules.reds == reds


UNLISTED, UNCOUNTED = Deal((Won(yaku=()),)), Deal((Won(yaku=((8, 1), (52, 1))),))


@pytest.mark.parametrize(
    ("rule", "deals", "expected", "in_doubt"),
    [
        ({"aka": 0}, [Deal(), UNLISTED], [2, 2], False),
        ({"aka": 0}, [UNCOUNTED, UNLISTED], [1, 1], False),
        ({"aka": 1}, [UNCOUNTED], [1], False),
        ({"aka": 0, "disp": "般南喰"}, [UNLISTED], [1], False),
        ({"aka": 0}, [UNLISTED], [2], True),
        ({"aka": 1}, [Deal((Won("234678m005p23488s", yaku=()),), "1z")], [2], False),
        ({"aka": 1}, [Deal((Won("234678m456p23488s", yaku=()),), "555p")], [3], False),
    ],
)
def test_the_tiles_and_the_yaku_settle_a_rule_that_contradicts_them(rule, deals, expected, in_doubt):
    record = read_record(encode(json_document(*deals) | {"rule": rule}))
    assert (totals(record), record.problems, record.wins[-1].reds_in_doubt) == (expected, (), in_doubt)


def test_a_yakuman_may_carry_chips():
    assert changed({RESULT: ["和了", [], [1, 2, 1, "", "地和(役満5枚)"]]}).wins[1].yakuman


@pytest.mark.parametrize("log", [[[{"qipai": {}}, {"hule": {}}]], [{"type": "start_kyoku"}]])
def test_another_programs_log_is_another_format_and_not_broken(log):
    assert refusal(encode({"log": log})) == ("other-json", {})


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(
    "written",
    [str, lambda n: f"{n % 10}{'mpszmm'[n // 10 - 1]}", lambda n: {"tile": n}, lambda n: [n], lambda n: n * 3 - 33],
    ids=["digits", "notation", "objects", "lists", "other-numbers"],
)
def test_tiles_written_in_another_way_are_another_format(written, rounds):
    document = json_document(*DEALS[:rounds])
    for entry in document["log"]:
        entry[2:16] = [[written(each) if isinstance(each, int) else each for each in part] for part in entry[2:16]]
    assert refusal(encode(document)) == refusal(VIEWER.encode() + encode(document)) == ("other-json", {})


def test_results_written_in_another_way_are_another_format():
    document = json_document(Deal())
    document["log"][0][RESULT] = {"agari": []}
    assert refusal(encode(document)) == ("other-json", {})


@pytest.mark.parametrize("rule", [{"aka52": 9}, {"aka": []}, ["", ""], ["", "", "xyz"], "red"])
def test_unreadable_rules_are_refused(rule):
    assert refusal(encode(json_document(Deal()) | {"rule": rule})) == ("bad-rules", {})


def test_two_red_fives_of_circles_both_count():
    document = json_document(Deal((Won("234678m005p23488s"),), "1z"))
    assert totals(read_record(encode(document | {"rule": {"aka51": 1, "aka52": 2, "aka53": 1}}))) == [2]


@pytest.mark.parametrize(
    ("takes", "gives"),
    [([11], [34]), ([34], [60]), ([34], ["r60"]), ([11], ["r34"]), (["34p3434", 34], [11, "34k343434"])],
)
def test_the_ron_tile_is_the_losers_last_give(takes, gives):
    assert changed({LOSER_TAKES: takes, LOSER_GIVES: gives}).wins[1].tile == tile("4s")


def test_a_robbed_kan_gives_the_tile_that_was_added():
    deal = Deal((Won(tile="0p"),))
    assert changed({LOSER_GIVES: ["2525k5225"]}, deal).wins[1].tile == tile("0p")


def test_thirteen_orphans_can_rob_a_closed_kan():
    deal = Deal((Won("19m19p19s12345677z", "1m", yakuman=47),))
    assert changed({LOSER_GIVES: ["111111a11"]}, deal).wins[1].tile == tile("1m")


def test_a_north_can_be_won_on_as_it_is_set_aside():
    win = changed({LOSER_GIVES: ["f44"]}, Deal((Won("999m067p234s44777z", "4z"),)), players=3).wins[1]
    assert (win.tile, win.table.hand.aside) == (tile("4z"), ())


@pytest.mark.parametrize(("takes", "gives"), [([11], ["r60"]), ([11, 19], ["r11", 60])])
def test_riichi_is_read_from_the_winners_gives(takes, gives):
    assert changed({TAKES: takes, GIVES: gives}).wins[1].table.riichi


@pytest.mark.parametrize(
    ("yaku", "recorded", "han"),
    [
        (["立直(1飜)", "ドラ(1飜)", "裏ドラ(2飜)", "赤ドラ(1飜)", "抜きドラ(3飜)"], 7, 1),
        (["Riichi(1飜)", "Dora(1飜)", "Ura Dora(0飜)", "Red Five(1飜)", "Kita(2飜)"], 4, 1),
        (["Red Dragon(1飜)", "役牌 北(1飜)", "自風 北（１飜）"], 0, 3),
        (["一発(1飜1枚)", "ドラ(1飜)", "赤ドラ(1飜1枚)"], 2, 1),
        (["立直(1飜)", "ドラ"], None, None),
    ],
)
def test_the_servers_dora_are_told_from_its_yaku(yaku, recorded, han):
    win = changed({RESULT: ["和了", [], [1, 2, 1, "", *yaku]]}).wins[1]
    assert (win.recorded, win.yaku_han) == (recorded, han)


def test_a_win_whose_words_were_lost_to_an_encoding_is_still_a_win():
    assert changed({RESULT: ["??", [], [1, 2, 1, "", "??(1?)"]]}).wins[1].recorded is None


@pytest.mark.parametrize("result", [["流局", [0, 0, 0, 0]], ["九種九牌"], ["流し満貫", [0, 0, 0, 0]], ["不明"]])
def test_any_other_result_is_no_win(result):
    record = changed({RESULT: result})
    assert (len(record.wins), record.problems) == (1, ())


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({0: None}, "round"),
        ({0: [16, 0, 0]}, "round"),
        ({2: [48]}, "indicators"),
        ({2: [[24]]}, "indicators"),
        ({DEALT: ["12"]}, "hand"),
        ({TAKES: 5}, "moves"),
        ({TAKES: []}, "moves"),
        ({TAKES: ["p1212"]}, "moves"),
        ({TAKES: ["c111213"], GIVES: [60]}, "moves"),
        ({GIVES: [None]}, "moves"),
        ({GIVES: [0]}, "moves"),
        ({GIVES: ["k21212121"]}, "melds"),
        ({LOSER_GIVES: []}, "winning-tile"),
        ({RESULT: []}, "result"),
        ({RESULT: ["和了", [0, 0, 0, 0]]}, "result"),
        ({RESULT: ["和了", [], [-1, 2, 1, ""]]}, "players"),
        ({RESULT: ["和了", [], [1, 2, 1, "", 5]]}, "yaku"),
    ],
)
def test_an_unreadable_part_of_a_round_is_named(changes, field):
    record = changed(changes)
    assert (len(record.wins), problems(record)) == (1, [(2, "bad-field", {"field": field})])


@pytest.mark.parametrize("give", [47, "474747a47"])
def test_a_tile_that_the_winner_never_had_is_named(give):
    assert problems(changed({GIVES: [give]})) == [(2, "tile-not-held", {"tile": tile("7z")})]


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(json.loads(GAME)).encode(),
        encode(json.loads(GAME), indent=2),
        encode(json.loads(GAME), indent=0),
        encode(json.loads(GAME) | {"ver": 2.3, "ref": "//[[{", "title": ['"//', "#json="]}),
        encode(json.loads(GAME) | {"ver": "2.3"}),
        b'// from "a {viewer\n' + GAME.replace(b'"log": [', b'"log": [ // rounds ]\n') + b" // end",
        b"/* saved\nby hand */" + GAME,
        b"\n\n".join(LINES),
        b"\n// next\n".join(LINES),
        b"".join(LINES),
        b"[\n" + b",\n".join(LINES) + b"\n]",
        b"\n".join(encode(json.loads(line), indent=1) for line in LINES),
    ],
    ids=range(12),
)
def test_layout_and_comments_change_nothing(data):
    assert read_record(data) == read_record(GAME)


def test_a_document_of_something_else_does_not_lose_the_others():
    record = read_record(b"\n".join([LINES[0], b"{}", LINES[2]]))
    assert (len(record.wins), problems(record)) == (2, [(2, "other-json", {})])


def test_a_syntax_error_among_several_documents_gives_its_line():
    assert refusal(b"\n".join([LINES[0], b"", b'{"log": [,]}', LINES[2]])) == ("bad-json", {"line": 3})


def test_a_file_that_ends_in_the_middle_of_a_line_is_cut_off():
    assert refusal(b"\n".join(LINES)[:-30]) == ("cut-off", {})


@pytest.mark.parametrize("data", [b'{\n"log": [1 2]}', b'\n{"log": [' + b"9" * 5000 + b"]}"], ids=["comma", "number"])
def test_a_syntax_error_gives_its_line(data):
    assert refusal(data) == ("bad-json", {"line": 2})


@pytest.mark.parametrize("between", ["\n", " ", "\r\n\r\nNext round: "])
@pytest.mark.parametrize(
    "written",
    [bytes.decode, quote, lambda line: quote(line, safe='{}[],:"'), lambda line: quote(line) + "&ts=0"],
    ids=["bare", "encoded", "half-encoded", "with-options"],
)
def test_links_are_read_encoded_or_not(written, between):
    text = between.join(VIEWER + written(line) for line in LINES)
    assert read_pasted(text) == read_record(text.encode()) == read_record(GAME)


def test_a_link_wrapped_by_mail_is_read():
    link = quote(GAME)
    assert read_pasted(f"<{VIEWER}{link[:100]}\n{link[100:]}>") == read_record(GAME)


def test_a_cut_link_and_a_replay_link_among_others_are_reported():
    record = read_pasted(f"{VIEWER}{quote(LINES[0])[:99]}\n{VIEWER}{quote(LINES[1])}\nhttps://tenhou.net/0/?log=x")
    assert len(record.wins) == 1
    assert problems(record) == [(1, "cut-off", {}), (3, "replay-link", {"site": "tenhou"})]


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ("https://tenhou.net/0/?log=2020010100gm-00a9-0000-00000000&tw=1", "tenhou"),
        ("see tenhou.net/6/?tw=2&log=x", "tenhou"),
        ("2020010100gm-00a9-0000-00000000", "tenhou"),
        ("https://mahjongsoul.game.yo-star.com/?paipu=200101-0_a1", "mahjong-soul"),
        ("雀魂牌谱:https://game.maj-soul.com/1/?paipu=200101-0", "mahjong-soul"),
        ("200101-00000000-0000-0000-0000-000000000000", "mahjong-soul"),
    ],
)
def test_a_replay_link_is_refused_with_its_site(text, site):
    assert refusal(text, read_pasted) == ("replay-link", {"site": site})
