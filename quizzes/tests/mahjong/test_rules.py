import pytest

from quizzes.mahjong.errors import Malformed
from quizzes.mahjong.rules import RULE_SETS, read_rules


@pytest.mark.parametrize(
    ("code", "tiles", "reds", "extra_indicators", "open_kan", "thirteen_han"),
    [
        ("online", 136, 3, True, "late", "yakuman"),
        ("online-sanma", 108, 2, True, "late", "yakuman"),
        ("m-league", 136, 3, True, "at-once", "sanbaiman"),
        ("wrc-2025", 136, 0, True, "unknown", "yakuman"),
        ("ema-2025", 136, 0, True, "at-once", "sanbaiman"),
        ("jpml-a", 136, 0, False, "unknown", "unknown"),
    ],
)
def test_the_six_rule_sets(code, tiles, reds, extra_indicators, open_kan, thirteen_han):
    rules = read_rules(code)
    assert (sum(rules.tile_set.values()), rules.red_fives) == (tiles, reds)
    assert rules.kan_dora == rules.ura == rules.kan_ura == extra_indicators
    assert (rules.open_kan, rules.thirteen_han, rules.code) == (open_kan, thirteen_han, code)


def test_house_rules_survive_both_written_forms():
    code = "m-league.reds-121.kandora-off.ura-off.kanura-off.han13-no-limit.dice-on.permanent-7p4z.flowers-on.dotted-on"
    rules = read_rules(code)
    assert rules.code == code
    assert read_rules(rules.full_code) == rules


def test_stored_rules_keep_their_meaning_if_the_rule_set_changes():
    stored = RULE_SETS["ema-2025"].full_code.replace("ema-2025", "online")
    assert (read_rules(stored).red_fives, read_rules(stored).thirteen_han) == (0, "sanbaiman")


def test_rules_stored_by_earlier_releases_are_still_their_rule_set_with_no_house_rule():
    stored = "ema-2025.reds-000.kandora-on.ura-on.kanura-on.openkan-unknown.han13-sanbaiman.dice-off.permanent-none"
    assert read_rules(stored + ".flowers-off.dotted-off") == RULE_SETS["ema-2025"]
    assert read_rules(stored.replace("unknown", "late")).code == "ema-2025.openkan-late"


def test_three_players_have_no_red_five_of_characters():
    assert read_rules("online-sanma.reds-111") == RULE_SETS["online-sanma"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("chess", "unknown-rules"),
        ("online.ura-maybe", "unknown-option"),
        ("online.reds-9", "unknown-option"),
        ("online.permanent-8z", "unknown-option"),
        ("online.permanent-12345p", "too-many-permanent"),
        ("online-sanma.permanent-5m", "permanent-not-in-set"),
    ],
)
def test_unknown_rules_are_refused(text, code):
    with pytest.raises(Malformed, match=code):
        read_rules(text)
