import json
import re

import pytest

from quizzes.tests.person import HTMX, values
from quizzes.tests.shared import DATA, needs_shared

HAND = {"hand": "234m11p067s345s789p", "indicators": "9p", "ura": "9p", "riichi": "1"}
TERM = re.compile(r'<label class="term".*?<span>(.*?)</span>.*?</label>')  # a word that opens its meaning


def notes(guest, **query):
    page = guest.get("/explain/", query)
    assert page.status_code == 200, page.text
    return values(page, "data-note"), TERM.sub(r"\1", page.text)


def test_the_json_has_the_sum_by_kind_and_its_reasons(guest):
    reply = guest.get("/explain.json", HAND).json()
    assert [reply[kind] for kind in ("total", "dora", "ura", "red", "aside")] == [5, 2, 2, 1, 0]
    assert reply["indicators"][0] == {
        "indicator": "9p",
        "dora": "1p",
        "ura": False,
        "wrapped": True,
        "held": 2,
        "ignored": None,
    }
    assert [(each["tile"], each["copies"]) for each in reply["tiles"]] == [("1p", 2), ("0s", 1)]


def test_the_json_says_whether_the_hand_can_win(guest):
    win = guest.get("/explain.json", HAND | {"win": "2m"}).json()["win"]
    assert (win["can_win"], win["han"], win["limit"]) == (True, 7, "haneman")
    no_yaku = guest.get("/explain.json", HAND | {"win": "3m", "riichi": ""}).json()["win"]
    assert (no_yaku["complete"], no_yaku["can_win"], no_yaku["han"]) == (True, False, 0)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"hand": "123m<b>"}, "is not part of any tile notation"),
        ({"hand": "123\x00m"}, "is not part of any tile notation"),
        ({"indicators": "8z"}, "There is no tile 8z"),
        ({"indicators": "111p"}, "The 1 of circles appears 5 times"),
        ({"rules": "chess"}, "no rule set called “chess”"),
        ({"rules": "ema-2025"}, "These rules have no red 5 of bamboo"),
        ({"riichi": "perhaps"}, "neither yes nor no"),
        ({"win": "9m"}, "must be among the hand"),
        ({"win": "2m", "seat": "5z"}, "is not a wind"),
    ],
)
def test_bad_input_names_the_cause_and_keeps_what_was_typed(guest, query, cause):
    page, reply = guest.get("/explain/", HAND | query), guest.get("/explain.json", HAND | query)
    assert (page.status_code, reply.status_code) == (400, 400)
    assert cause in page.text
    assert cause in reply.json()["error"]
    assert (HAND | query)["hand"] in values(page, "value")
    assert "<b>" not in page.text


def test_a_wraparound_and_a_double_dora_are_explained(guest):
    topics, text = notes(guest, **HAND)
    assert topics[:2] == ["wraparound", "double-dora"]
    assert "2 held × 2 indicators = 4" in text
    assert "2 dora + 2 ura + 1 red five = 5" in text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"indicators": "4z"}, "After North the winds start again at East."),
        ({"indicators": "7z"}, "After red the dragons start again at white."),
        ({"indicators": "1m", "rules": "online-sanma"}, "the 1 and the 9 point at each other"),
        ({"indicators": "44p"}, "1 for red + 2 for the indicators = 3"),
        ({"indicators": "1z", "ura": "4p"}, "Without riichi the ura do not count"),
        ({"indicators": "3z", "aside": "44z", "rules": "online-sanma"}, "2 × 2 = 4"),
        ({"indicators": "1z", "aside": "15f", "rules": "online.flowers-on"}, "1 red five + 2 set aside = 3"),
        ({"indicators": "1z", "rules": "online.permanent-6p"}, "Always dora: 6 of circles"),
    ],
)
def test_each_rule_that_comes_into_a_count_is_put_in_words(guest, query, words):
    assert words in notes(guest, hand="406p", **query)[1]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"hand": "123m99p555666z (777z)", "win": "9p"}, "A true yakuman adds no dora."),
        ({"hand": "19m19p19s12345677z", "win": "9p"}, "Thirteen orphans"),
        ({"hand": "123m678p99340s (111p)", "win": "3m"}, "This hand cannot win"),
        ({"hand": "123m", "win": "3m"}, "This hand is not complete"),
        (
            {"hand": "123m678p99345s (777z)", "win": "3m", "rules": "online.han13-no-limit"},
            "1 han 30 fu, with no limits",
        ),
        ({"hand": "11122z666777z (555z)", "win": "2z"}, "2 yakuman in one hand"),
    ],
)
def test_given_how_it_was_won_the_page_says_what_the_hand_is_worth(guest, query, words):
    assert words in notes(guest, indicators="5z", **query)[1]


PINFU = {"hand": "345m234567p23499s", "indicators": "8s", "win": "3m", "riichi": "1", "ura": "1z"}


@pytest.mark.parametrize(
    ("query", "phrases"),
    [
        ({}, ["A non-dealer wins 7,700", "4 han 30 fu", "Without its dora: 2,000", "Its 2 dora added 5,700."]),
        ({"tsumo": "1"}, ["wins 2,000 / 4,000", "5 han: Mangan", "Without its dora: 700 / 1,300"]),
        ({"tsumo": "1", "seat": "E"}, ["The dealer wins 4,000 all", "12,000 in all"]),
        ({"win": "4m", "ura": "2m"}, ["wins 8,000", "4 han 40 fu: Mangan"]),
        ({"rules": "ema-2025"}, ["wins 8,000", "4 han 30 fu: Mangan", "These rules round it up to mangan."]),
        ({"rules": "jpml-a", "ippatsu": "1"}, ["No ippatsu", "Without its dora: 2,000"]),
        ({"win": "4m"}, ["Why 40 fu?", "A closed hand won by ron", "Waiting on the middle of a run", "32, rounded up"]),
    ],
)
def test_the_page_gives_the_payment_as_announced_and_the_same_hand_without_its_dora(guest, query, phrases):
    topics, text = notes(guest, **PINFU | query)
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "unconfirmed" not in topics


def test_the_json_has_the_fu_and_all_that_the_winner_receives(guest):
    win = guest.get("/explain.json", PINFU | {"win": "4m", "ura": "2m"}).json()["win"]
    assert (win["han"], win["fu"], win["points"], win["limit"]) == (4, 40, 8000, None)
    assert guest.get("/explain.json", PINFU | {"rules": "m-league"}).json()["win"]["unconfirmed"] == []


@pytest.mark.parametrize(
    ("hand", "win", "total"),
    [("234m46p345s789s11z", "0p", 3), ("234m456p345s789s1z", "1z", 2), ("46p", "0p", 1), ("11z", "1z", 2)],
)
def test_a_winning_tile_that_lies_apart_is_counted_once(guest, hand, win, total):
    query = {"hand": hand, "indicators": "4z", "win": win}
    assert guest.get("/explain.json", query).json()["total"] == total
    assert values(guest.get("/explain/", query), "data-total") == [str(total)]


@pytest.mark.parametrize(
    ("query", "remarked"),
    [
        ({}, False),
        ({"ura": ""}, True),
        ({"indicators": "12z"}, True),
        ({"indicators": "12z", "rules": "online.kanura-off"}, False),
        ({"ura": "", "riichi": ""}, False),
        ({"ura": "", "rules": "online.ura-off"}, False),
    ],
)
def test_riichi_with_fewer_ura_than_would_count_is_remarked_on(guest, query, remarked):
    assert ("missing-ura" in notes(guest, **HAND | query)[0]) == remarked


def test_a_closed_kan_shows_two_backs_and_its_red_five(guest):
    page = guest.get("/explain/", {"hand": "[5055p]", "indicators": "1z"}, headers=HTMX)
    assert values(page, "data-tile")[2:6] == ["back", "5p", "0p", "back"]


def test_the_forms_house_rules_become_one_code_in_the_link(guest):
    page = guest.get("/explain/", HAND | {"rules": "m-league", "house_ura": "off"})
    assert values(page, "data-total") == ["3"]
    assert any(href.endswith("rules=m-league.ura-off") for href in values(page, "href"))


def test_a_reply_leaves_the_palette_alone_and_tells_the_script_what_was_typed(guest):
    reply = guest.get("/explain/", {"hand": "東東", "indicators": "北"}, headers=HTMX)
    assert 'name="key"' not in reply.text
    facts = json.loads(values(reply, "data-facts")[0])
    assert ["東東", "11z"] in facts["mpsz"]
    assert (facts["marks"]["hand"], facts["marks"]["indicators"]) == ({"1z": 1}, ["1z"])


def test_the_palette_works_without_javascript(guest):
    assert "indicators=4p9s" in guest.get("/explain/", {"indicators": "4p", "into": "indicators", "key": "9s"}).url
    assert "hand=1m#" in guest.get("/explain/", {"hand": "1m2m", "key": "undo"}).url
    assert "hand=1m78p#" in guest.get("/explain/", {"hand": "1m789p", "key": "undo"}).url
    assert "hand=123m1z4p#" in guest.get("/explain/", {"hand": "m123 E", "key": "4p"}).url


@pytest.mark.parametrize("hand", ["11p789p345s067s234m", "1p789p345s067s234m"])
def test_without_javascript_a_corrected_hand_counts_its_winning_tile_once(guest, hand):
    page = guest.get(guest.get("/explain/", {"hand": hand, "indicators": "9p", "win": "1p", "key": "undo"}).url)
    assert values(page, "data-total") == values(guest.get(page.context["link"]), "data-total") == ["3"]


@pytest.mark.parametrize(
    ("query", "hidden"),
    [
        ("", "typed"),
        ("typing=0&typing=1", "palette"),
        ("hand=1m&indicators=1p", "palette"),
        ("hand=1m&indicators=1p&into=ura", "typed"),
        ("hand=1m&indicators=1p&typing=0", "typed"),
    ],
)
def test_it_opens_with_the_palette_or_the_typed_form_and_not_both(guest, query, hidden):
    assert re.findall('id="(typed|palette)" hidden', guest.get(f"/explain/?{query}").text) == [hidden]


@pytest.mark.parametrize(
    "rules", ["online.reds-110", "m-league.han13-unknown", "online-sanma.reds-004.openkan-unknown"]
)
def test_any_rules_that_a_link_can_have_survive_the_form(guest, rules):
    form = guest.get("/explain/", {"hand": "1p", "indicators": "1p", "rules": rules}).context["form"]
    again = guest.get("/explain/", {field.name: field.value() or "" for field in form})
    assert any(href.endswith(f"rules={rules}") for href in values(again, "href"))


def test_a_rule_sets_name_is_explained_on_the_table_and_where_it_is_chosen(guest):
    assert "The European Mahjong Association" in guest.get("/practice/?skill=melds&rules=ema-2025").text
    assert "professional team league" in guest.get("/explain/").text


def test_the_form_offers_rounding_up_and_the_double_wind(guest):
    page = guest.get("/explain/", HAND | {"rules": "online", "house_round_up": "on", "house_double_wind_fu": "2"})
    assert page.context["table"].rules.code == "online.roundup-on.doublewind-2"


def test_a_two_han_minimum_is_not_met_by_dora(guest):
    query = {"hand": "234m678p22340s (666p)", "indicators": "5p", "win": "3m", "minimum": "2"}
    assert "cannot supply the second han" in notes(guest, **query)[1]
    assert guest.get("/explain.json", query).json()["win"]["can_win"] is False


def test_an_option_that_bears_on_the_count_is_shown_even_where_it_is_the_rule_sets_own(guest):
    assert '"chip">No kan ura' in notes(guest, hand="1p", indicators="1p", rules="jpml-a.kandora-on.ura-on")[1]


@needs_shared
@pytest.mark.parametrize("file", ["cases.jsonl", "reported/cases.jsonl"])
def test_the_shared_cases(guest, file):
    for case in map(json.loads, (DATA / file).read_text("utf-8").splitlines()):
        assert guest.get("/explain.json", case["query"]).json().get("total") == case.get("total"), case


def test_typing_is_offered_once(guest):
    assert guest.get("/explain/").text.count("Type or paste instead") == 1
