import contextlib
import json
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.mahjong.errors import MahjongError, Malformed
from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.notation import read_hand, read_tiles
from quizzes.mahjong.tiles import KINDS, TILES
from quizzes.tests.shared import DATA, needs_shared

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=400)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("123M 456p, 7s8s9s", "123m456p789s"),
        (" 12 34m\t5p\n", "1234m5p"),
        ("１２３ｍ　４５６Ｐ，（７８９ｓ）", "123m456p (789s)"),
        ("m123p456", "123m456p"),
        ("東東 m123 (p555)", "11z123m (555p)"),
        ("0m r5p 5sr", "0m0p0s"),
        ("34r5m赤5p67p", "340m067p"),
        ("123mr5p", "123m0p"),
        ("345r6m", "3406m"),
        ("5mr 5p", "0m5p"),
        ("5m r5p", "5m0p"),
        ("5m赤5p", "5m0p"),
        ("5zr5p", "5z0p"),
        ("m34r5p5r", "340m0p"),
        ("東南西北白發中", "1234567z"),
        ("东发発 红中 白板 发财", "166756z"),
        ("123万 456筒 789索", "123m456p789s"),
        ("1萬2饼3餅4条5條", "1m23p45s"),
        ("一二三万 四赤五六筒 伍萬", "123m406p5m"),
        ("🀇🀏🀐🀘🀙🀡🀀🀃", "19m19s19p14z"),
        ("🀄\ufe0f🀅🀆", "765z"),
        ("一二三①②③１２３中中", "123m123p123s77z"),
        ("赤五赤⑤赤5", "0m0p0s"),
        ("①②③ 456s", "123p456s"),
        ("11m 【1111z】(4r56p)", "11m [1111z] (406p)"),
        ("0z 18f", "0z18f"),
        ("E S W N P F C", "1234567z"),
        ("ESWNWhGR", "1234567z"),
        ("ee ss wh ggg rr", "1122566677z"),
        ("1m 4p 5pr 6p S S 7s P P", "1m406p22z7s55z"),
        ("S 123m", "2z123m"),
        ("123mSS456pFF (PPP)", "123m22z456p66z (555z)"),
        ("123M456P789SEE", "123m456p789s11z"),
        ("123 S", "123s"),
        ("M123 P456 S789 SS", "123m456p789s22z"),
        ("m123 S p456", "123m2z456p"),
        ("345mRRR567p", "345m777z567p"),
        ("R5m 5PR 5s(R) 4R56m", "0m0p0s406m"),
        ("5m R 5p", "5m7z5p"),
        ("ＥＥ Ｗｈ", "115z"),
        (":3m::0m: :5pr::r5s::m1::E: (:7z::7z::7z:)", "30m0p0s1m1z (777z)"),
        ("m12:3p:", "12m3p"),
        ("<:3m:123456789012345678><a:4m:123456789012345678>" * 7, "34" * 7 + "m"),
        ("https://tenhou.net/2/?q=456m340p11z", "456m340p11z"),
        (" tenhou.net/2?p=123m ", "123m"),
    ],
)
def test_what_people_type_is_read_as_they_meant_it(typed, meant):
    assert str(read_hand(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("8z", "no-such-tile"),
        ("9f", "no-such-tile"),
        ("123m456", "no-suit"),
        ("123", "no-suit"),
        ("12東3m", "no-suit"),
        ("一二三 456p", "no-suit"),
        ("一二三 四五六筒", "no-suit"),
        ("12(345m)6m", "no-suit"),
        ("m123 (456)", "no-suit"),
        ("123mp", "no-number"),
        ("m123 456p", "no-number"),
        ("5mr5p", "ambiguous-red"),
        ("r4m", "red-not-five"),
        ("456mr", "red-not-five"),
        ("r5z", "red-not-five"),
        ("5zr", "red-not-five"),
        ("z5r", "red-not-five"),
        *((marked, "meld-mark") for marked in ("1-3m", "z555+", "9p＋789p", "s4-56", "z666=", "[77=7z]", "0220z")),
        *((marked, "meld-mark") for marked in ("12'3m", "123m*", "m123_", "{123m}", "123m|456p", "m234s88,z5555")),
        *((either, "ambiguous-letter") for either in ("S123 P456 S", "345mR", "R567p", "EE R5m", "123mR567p")),
        *(
            (word, "unknown-character")
            for word in ("GREEN", "Green", "Ew", "<3m>", "east", ":smile:", ":12m:", "\ue000")
        ),
        ("green", "red-not-five"),
        ("123w456p", "no-suit"),
        ("123m 456 SS", "no-suit"),
        ("12:3m:", "no-suit"),
        ("M123 456P", "no-number"),
        ("https://tenhou.net/0/?log=2020", "unknown-link"),
        ("https://tenhou.net/2/?q=123m&q=456p", "unknown-link"),
        ("²m", "unknown-character"),
        ("٣m", "unknown-character"),
        ("(123m", "unmatched-bracket"),
        ("(123m]", "unmatched-bracket"),
        ("((123m))", "unmatched-bracket"),
        ("1m" * 200, "too-long"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(typed, code):
    with pytest.raises(Malformed) as refusal:
        read_hand(typed)
    assert refusal.value.code == code


def test_indicators_have_no_melds():
    with pytest.raises(Malformed, match="meld-outside-hand"):
        read_tiles("(123m)")


melds = st.builds(
    lambda kind, size, closed: Meld((kind,) * size, closed and size == 4),
    st.sampled_from(KINDS),
    st.integers(3, 4),
    st.booleans(),
)


@seeded
@given(st.lists(st.sampled_from(list(TILES.values())), max_size=14), st.lists(melds, max_size=4))
def test_a_written_hand_reads_back_the_same(concealed, melds):
    hand = Hand(tuple(concealed), tuple(melds))
    assert read_hand(str(hand)) == hand


@seeded
@given(st.text() | st.text("0159mpszfrSPRWh:赤五一⑤東🀄()[] ,Ｍ〇⓪"))
def test_any_text_is_read_stably_or_refused_with_our_own_error(text):
    hand = None
    with contextlib.suppress(MahjongError):
        hand = read_hand(text)
    assert hand is None or read_hand(str(hand)) == hand


def reading(text):
    with contextlib.suppress(MahjongError):
        return read_hand(text)


SPELLINGS = [
    *("123m", "4r56p", "5sr", "(789s)", "[1111z]", "m123", "(z555)", "123M", "東東", "一二三万", "①②③", "🀇🀄"),
    *("EE", "S", "Wh", "P F C", "RR", "nn", ":3m:", ":0p:"),
]
MARKS = set(string.ascii_letters + string.digits + string.punctuation + "＋－＝’〜→×〇⓪赤五🀫") - set(",;")


@settings(seeded, max_examples=60)
@given(st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=3), st.data())
def test_no_character_but_spacing_is_ignored(groups, data):
    text = " ".join(groups)
    if (hand := reading(text)) is None:
        return
    at = data.draw(st.integers(0, len(text)))
    for mark in MARKS | {data.draw(st.characters(categories=["L", "N", "S"]))}:
        repeats_a_suit = mark.lower() in {tile.suit for tile in hand.tiles}  # 1m23m is 123m
        assert repeats_a_suit or reading(text[:at] + mark + text[at:]) != hand, mark
    for place, character in enumerate(text):
        assert character in " mpszM万" or reading(text[:place] + text[place + 1 :]) != hand, character


@needs_shared
def test_every_reported_hand_is_read_rightly_or_refused_for_its_meld_marks(client, db):
    for case in map(json.loads, (DATA / "reported/hands.jsonl").read_text().splitlines()):
        reply = client.get("/explain.json", case["query"]).json()
        if "error" in reply:
            assert (case.get("may_refuse"), reply["code"]) == (True, "meld-mark"), case
        else:
            found = reply | reply.get("win", {})
            assert all(found[key] == case[key] for key in ("total", "han", "fu", "points") if key in case), case


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("东风東風南风西風北风", "11234z"),
        ("四五(赤)六", "406m"),
        ("④⑤（赤）⑥5(赤)", "406p0s"),
        ("5m(赤)5p", "0m5p"),
        ("m45(r)6", "406m"),
        ("(四五(赤)六)", "(406m)"),
        ("1m「1111s」", "1m [1111s]"),
    ],
)
def test_what_chinese_and_japanese_keyboards_type_is_read(typed, read):
    assert read_hand(typed) == read_hand(read)


@pytest.mark.parametrize("typed", ["456m(赤)", "5(赤)z", "z5(赤)", "风"])
def test_a_mark_that_belongs_to_no_tile_is_refused(typed):
    with pytest.raises(MahjongError):
        read_hand(typed)
