"""Tapping a hand into /explain/."""

import pytest
from playwright.sync_api import expect

from .looking import assert_sound

HAND = ["2m", "3m", "4m", "1p", "1p", "7p", "8p", "9p", "3s", "4s", "5s", "0s", "6s", "7s"]


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)


def tap(page, *keys):
    for key in keys:
        page.locator(f'#key-{key}, [data-call="{key}"], [name=into][value="{key}"], [name=key][value="{key}"]').click()


def on_the_table(page, zone="hand"):
    return page.locator(f'[data-zone="{zone}"] [data-tile]').evaluate_all("tiles => tiles.map(t => t.dataset.tile)")


def expect_total(page, total):
    expect(page.locator("#count:not([aria-busy]) [data-total]")).to_have_attribute("data-total", str(total))


@pytest.mark.parametrize("on_phone", [True, False])
def test_fast_clicks_on_a_slow_network_show_at_once_and_none_is_lost(device, on_phone):
    page = device(phone=on_phone)
    page.goto("/explain/")
    slow_down(page)
    places = {code: page.locator(f"#key-{code}").bounding_box() for code in {*HAND, "9p"}}
    for number, code in enumerate([*HAND, "9p"], start=1):
        page.mouse.move(places[code]["x"] + 15, places[code]["y"] + 20)
        page.mouse.down()
        page.wait_for_timeout(number % 4 * 130)  # so that replies arrive while a key is held down
        page.mouse.up()
        assert on_the_table(page) == HAND[:number]
    assert on_the_table(page, "indicators") == ["9p"]
    expect_total(page, 3)
    assert page.evaluate("scrollY") == 0
    for part in ("#tray", "#count", "#palette"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_sound(page)


def test_a_meld_takes_two_taps_and_any_tile_can_be_taken_back(phone):
    phone.goto("/explain/")
    tap(phone, "1p", "2p", "chi", "3m")
    phone.click("#redden")
    tap(phone, "pon", "7z", "kan", "5p", "closed-kan", "9s", "indicators", "8s")
    expect(phone.locator("[name=hand]")).to_have_value("12p (340m) (777z) (5550p) [9999s]")
    expect_total(phone, 6)
    phone.get_by_role("button", name="Take back: 1 of circles").click()
    phone.click("[data-zone=closed-kan] button")
    expect_total(phone, 2)
    tap(phone, "undo")
    phone.reload()
    expect(phone.locator("[name=hand]")).to_have_value("2p (340m) (777z) (5550p) [9999s]")
    assert on_the_table(phone, "closed-kan") == ["back", "9s", "9s", "back"]


def test_choosing_a_winning_tile_asks_how_it_was_won(phone):
    phone.goto("/explain/?hand=234m11p789p345s06s&indicators=9p&into=win")
    tap(phone, "7s")
    expect(phone.locator("#how")).to_be_in_viewport(ratio=1)
    expect_total(phone, 3)
    assert_sound(phone)
    phone.select_option("#how [name=seat]", "1z")
    phone.get_by_role("button", name="Self-draw").click()
    expect(phone.locator(".gist")).to_have_text("The dealer wins 4,000 all")
    assert len(on_the_table(phone)) == 14


@pytest.mark.parametrize("hand", ["234m11p789p345s067s", "234m1p789p345s067s"])
def test_correcting_one_tile_keeps_the_winning_tile_and_counts_it_once(phone, hand):
    phone.goto(f"/explain/?hand={hand}&indicators=9p&win=1p&riichi=1&into=hand")
    phone.get_by_role("button", name="Take back: 2 of characters").click()
    phone.reload()
    expect_total(phone, 3)
    assert len(on_the_table(phone)) == 13
    tap(phone, "5m")
    expect(phone.locator(".gist")).to_contain_text("wins 8,000")
    phone.click(".won-on")
    expect_total(phone, 2)
    tap(phone, "1p")
    expect(phone.locator("[name=win]")).to_have_value("1p")
    expect_total(phone, 3)


def test_taps_go_on_from_whatever_was_typed(laptop):
    laptop.goto("/explain/")
    expect(laptop.locator("[name=hand]")).to_be_hidden()
    laptop.click("#start-typing")
    expect(laptop.locator("#palette")).to_be_hidden()
    laptop.fill("[name=hand]", "一二三 東東")
    laptop.fill("[name=indicators]", "北")
    expect_total(laptop, 2)
    laptop.click("#start-tapping")
    tap(laptop, "hand", "1z")
    assert on_the_table(laptop) == ["1m", "2m", "3m", "1z", "1z", "1z"]
    laptop.select_option("[name=rules]", "online-sanma")
    expect(laptop.locator("#key-2m")).to_be_hidden()
    expect(laptop.locator("#explain-error")).to_contain_text("with three players")


def test_a_link_opens_on_its_explanation_and_one_tap_leads_to_the_palette(phone):
    phone.goto("/explain/?hand=234m11p067s345s789p&indicators=9p&win=2m")
    expect(phone.locator("[data-note=can-win]")).to_be_in_viewport()
    phone.click("#start-tapping")
    expect(phone.locator("#palette")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Take back: red 5 of bamboo").click()
    expect_total(phone, 2)
    assert len(on_the_table(phone)) == 13


def test_taps_made_with_no_connection_are_counted_when_it_returns(phone):
    phone.goto("/explain/")
    phone.context.set_offline(True)
    tap(phone, "1p", "1p", "indicators", "9p")
    expect(phone.locator("#notice")).to_be_visible()
    phone.context.set_offline(False)
    tap(phone, "hand", "1p")
    expect_total(phone, 3)
