"""The words that players use. A term is the same in every language of the site; only its meaning is translated."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

_UNSPACED = ("ja", "zh-hans", "zh-hant")  # where a term is found without regard to the ends of words


class Term(NamedTuple):
    english: str
    simplified: str
    traditional: str
    japanese: str
    romaji: str
    skill: str  # whose lesson explains it; no earlier lesson may use it
    meaning: Promise
    example: str  # groups of tiles, with a space between them; "_" is a tile's back
    forms: Mapping[str, str]  # by language, a pattern for its uses where the headword will not do

    @property
    def id(self) -> str:
        return self.english.replace(" ", "-")

    @property
    def headword(self) -> str:
        """In the reader's language."""
        return {"zh-hans": self.simplified, "zh-hant": self.traditional, "ja": self.japanese}.get(
            get_language() or "", self.english
        )

    @property
    def pattern(self) -> str:
        """What finds it in a text of the reader's language."""
        language = get_language() or ""
        if language in _UNSPACED:
            return self.forms.get(language.removeprefix("zh-"), self.headword)
        return self.forms.get("en", f"{self.english}s?")


def _term(names: str, skill: str, meaning: Promise, example: str = "", **forms: str) -> Term:
    english, simplified, traditional, japanese, romaji = names.split("|")
    return Term(english, simplified, traditional, japanese, romaji, skill, meaning, example, forms)


GLOSSARY = (
    (
        _("Tiles and hands"),
        (
            _term(
                "honours|字牌|字牌|字牌|jihai",
                "tiles",
                _("The tiles with no number: four winds and three dragons."),
                "1234z 567z",
                en="honours?",
            ),
            _term(
                "run|顺子|順子|順子|shuntsu",
                "basics",
                _("Three numbers in a row, in one suit."),
                "345p",
                en="(?<!have )(?<!indicators )runs?",
            ),
            _term(
                "set|刻子|刻子|刻子|koutsu",
                "basics",
                _("Three tiles alike."),
                "777s",
                en=r"(?<!rule )(?<!can )(?<!may )sets?(?! aside| a North)",
            ),
            _term(
                "pair|雀头|雀頭|雀頭|jantou",
                "basics",
                _("Two tiles alike."),
                "99p",
                hans="雀头|对子",
                hant="雀頭|對子",
                ja="雀頭|対子",
            ),
            _term(
                "discard|舍牌|捨牌|捨て牌|sutehai",
                "melds",
                _("The tile that a player throws away to end a turn."),
                hans="舍牌|打出的牌",
                hant="捨牌|打出的牌",
                ja="捨て牌|打牌",
            ),
            _term(
                "chi|吃|吃|チー|chii",
                "melds",
                _("A run finished with a tile that the player before you threw away."),
                "456p",
                ja="チー(?!マン|、パー)",
            ),
            _term("pon|碰|碰|ポン|pon", "melds", _("A set finished with a tile that any player threw away."), "777m"),
            _term(
                "kan|杠|槓|カン|kan",
                "melds",
                _("Four tiles alike, declared and laid on the table."),
                "2222s",
                ja="カン(?!チャン)",
            ),
            _term(
                "called meld|副露|副露|副露|fuuro",
                "melds",
                _("A run (chi), set (pon) or kan made with another player's discard."),
                "456p 777m",
                en="(?:called )?melds?",
            ),
            _term(
                "closed hand|门前清|門前清|門前|menzen",
                "melds",
                _("A hand with no called meld. A closed kan keeps it closed."),
                "234m 678p 345s 111z 99p",
                hans="门前清|门清",
                hant="門前清|門清",
            ),
            _term(
                "wait|听牌形|聽牌形|待ち|machi",
                "needs-yaku",
                _("The gap that the winning tile fills. A two-sided wait can be filled at either end."),
                "3p 45p 6p",
                en="waits?(?! for)",
                hans="两面听|听牌形",
                hant="兩面聽|聽牌形",
            ),
        ),
    ),
    (
        _("Dora"),
        (
            _term(
                "dora|宝牌|寶牌|ドラ|dora", "next-tile", _("A bonus tile. Each one makes a winning hand worth more.")
            ),
            _term(
                "dora indicator|宝牌指示牌|寶牌指示牌|ドラ表示牌|dora hyoujihai",
                "next-tile",
                _("A tile of the wall that is turned face up. The tile after it is the dora."),
                "3p___",
                en="(?:dora )?indicators?",
            ),
            _term(
                "face-up dora|表宝牌|表寶牌|表ドラ|omote dora",
                "kan-dora",
                _("The dora of the indicators that everyone can see."),
            ),
            _term("original dora|原宝牌|原寶牌|元ドラ|moto dora", "kan-dora", _("The dora of the first indicator.")),
            _term(
                "kan dora|杠宝牌|槓寶牌|槓ドラ|kan dora", "kan-dora", _("The dora of an indicator that a kan turned.")
            ),
            _term(
                "ura dora|里宝牌|裏寶牌|裏ドラ|ura dora",
                "ura-dora",
                _("The dora of the tile under an indicator, for a winner in riichi."),
                en="ura(?: dora)?",
            ),
            _term("kan ura|杠里宝牌|槓裏寶牌|槓ウラ|kan ura", "ura-dora", _("The ura dora under a kan's indicator.")),
            _term(
                "red five|赤宝牌|赤寶牌|赤ドラ|aka dora",
                "red-fives",
                _("A five painted red, worth one by itself."),
                "0m0p0s",
            ),
            _term(
                "double dora|双倍宝牌|雙倍寶牌|ダブドラ|dabu dora",
                "double-dora",
                _("A tile that is a dora twice over."),
            ),
            _term(
                "nukidora|拔北宝牌|拔北寶牌|抜きドラ|nuki dora",
                "three-player",
                _("A North set aside for a bonus, with three players."),
            ),
            _term(
                "permanent dora|常驻宝牌|常駐寶牌|常時ドラ|jouji dora",
                "house-rules",
                _("A kind of tile that is a dora in every hand."),
            ),
            _term(
                "doubles on the dice|开局双宝牌|開局雙寶牌|ゾロ目ダブドラ|zorome dabu dora",
                "house-rules",
                _("A house rule: matching dice start the hand with two indicators."),
            ),
            _term(
                "dotted white dragon|白ポッチ|白ポッチ|白ポッチ|shiro pocchi",
                "house-rules",
                _("A marked white dragon: a dora at some tables, and a wild tile at most others."),
            ),
            _term(
                "flowers|花牌|花牌|花牌|hanahai", "house-rules", _("Eight extra tiles that are set aside when drawn.")
            ),
        ),
    ),
    (
        _("The wall and kans"),
        (
            _term(
                "dead wall|王牌|王牌|王牌|wanpai",
                "dead-wall",
                _("The end of the wall that is kept for indicators and replacement tiles."),
            ),
            _term(
                "wall break|开门|開門|開門|kaimen",
                "house-rules",
                _("The gap, chosen by the dice, where the deal starts."),
            ),
            _term(
                "replacement tile|岭上牌|嶺上牌|嶺上牌|rinshanpai",
                "kan-dora",
                _("The tile that you draw after a kan."),
            ),
            _term(
                "closed kan|暗杠|暗槓|暗槓|ankan",
                "melds",
                _("Four alike that you drew yourself. The hand stays closed."),
                "_33p_",
            ),
            _term(
                "open kan|大明杠|大明槓|大明槓|daiminkan",
                "kan-timing",
                _("Three alike from your hand, and a discard."),
                "888s 8s",
            ),
            _term(
                "added kan|加杠|加槓|加槓|kakan", "kan-timing", _("A pon with its fourth tile added later."), "888s 8s"
            ),
            _term(
                "robbing a kan|抢杠|搶槓|槍槓|chankan",
                "kan-timing",
                _("Winning on the tile that another player adds to a pon."),
            ),
            _term(
                "turned at once|即翻|即翻|即めくり|soku mekuri",
                "kan-timing",
                _("A kan's indicator is shown before the replacement tile is drawn."),
            ),
            _term(
                "turned late|后翻|後翻|後めくり|ato mekuri",
                "kan-timing",
                _("A kan's indicator is shown at the discard."),
                hans="(?<![往之开])后翻",
                hant="(?<![往之開])後翻",
            ),
        ),
    ),
    (
        _("Winning and scoring"),
        (
            _term(
                "riichi|立直|立直|リーチ|riichi",
                "ura-dora",
                _("Announcing, with a bet, that your closed hand is one tile from a win."),
                "234m 678p 111z 99p 45s",
            ),
            _term("ron|荣和|榮和|ロン|ron", "ura-dora", _("A win on another player's tile."), "45s 6s"),
            _term(
                "self-draw|自摸|自摸|ツモ|tsumo",
                "ura-dora",
                _("A win on a tile that you draw."),
                "45s _",
                ja="ツモ(?!山)",
            ),
            _term(
                "furiten|振听|振聽|フリテン|furiten",
                "needs-yaku",
                _("Being barred from ron, as when you have discarded a tile that would complete your hand."),
                "45s 3s",
            ),
            _term(
                "ippatsu|一发|一發|一発|ippatsu",
                "needs-yaku",
                _("A win within one turn of declaring riichi, with no call in between. It adds one han."),
            ),
            _term(
                "seat wind|自风|自風|自風|jikaze",
                "needs-yaku",
                _("Your own wind. The dealer is East, and the others follow in turn. A set of it is a yaku."),
                "333z",
                en="seat winds?|seat(?=:)",
            ),
            _term(
                "round wind|场风|場風|場風|bakaze",
                "needs-yaku",
                _("The whole table's wind: East at first, and then South. A set of it is a yaku."),
                "111z",
                en="round winds?|round(?=:)",
            ),
            _term(
                "tanyao|断幺九|斷么九|タンヤオ|tanyao",
                "needs-yaku",
                _("All simples: a yaku for a hand of 2s to 8s only, with no 1, 9 or honour."),
                "234m 678p 345s 666s 88p",
            ),
            _term(
                "pinfu|平和|平和|平和|pinfu",
                "needs-yaku",
                _("A yaku for a closed hand: four runs, a two-sided wait, and a pair that would be no yaku as a set."),
                "123m 567m 456p 22p 78s",
                ja="平和|ピンフ",
            ),
            _term(
                "yaku|役|役|役|yaku",
                "needs-yaku",
                _("A pattern or a way of winning that earns han. Every win needs one."),
            ),
            _term(
                "twin runs|一杯口|一盃口|一盃口|iipeikou",
                "needs-yaku",
                _("A yaku for a closed hand: the same run twice."),
                "234m 234m",
            ),
            _term(
                "straight|一气通贯|一氣通貫|一気通貫|ittsu",
                "needs-yaku",
                _("A yaku: 1-2-3, 4-5-6 and 7-8-9 of one suit."),
                "123p 456p 789p",
                en="straight(?! a)",
            ),
            _term(
                "three-suit runs|三色同顺|三色同順|三色同順|sanshoku doujun",
                "needs-yaku",
                _("A yaku: the same run in all three suits."),
                "345m 345p 345s",
            ),
            _term(
                "dealer|庄家|莊家|親|oya",
                "dead-wall",
                _("The player who sits East and plays first. The dealer's wins pay half as much again."),
                "1z",
            ),
            _term(
                "limit|满贯以上|滿貫以上|満貫以上|mangan ijou",
                "limits",
                _("A fixed payment for a large hand, from mangan up to yakuman."),
                hans="档位",
            ),
            _term(
                "han minimum|缚|縛|縛り|shibari",
                "needs-yaku",
                _("The han of yaku that a hand needs in order to win."),
                en="(?:two-)?han minimum",
            ),
            _term(
                "han|番|番|翻|han",
                "basics",
                _("The unit of a winning hand's value. Each dora adds one."),
                ja="翻(?!訳)",
            ),
            _term(
                "fu|符|符|符|fu",
                "limits",
                _("Small points for sets and waits. They matter only below the limits."),
                "999m",
                hans="符(?![合号])",
                hant="符(?![合號])",
            ),
            _term("mangan|满贯|滿貫|満貫|mangan", "limits", _("The lowest limit: 5 han, or fewer with enough fu.")),
            _term("haneman|跳满|跳滿|跳満|haneman", "limits", _("One and a half mangan: 6 or 7 han.")),
            _term("baiman|倍满|倍滿|倍満|baiman", "limits", _("Two mangan: 8 to 10 han.")),
            _term("sanbaiman|三倍满|三倍滿|三倍満|sanbaiman", "limits", _("Three mangan: from 11 han.")),
            _term("yakuman|役满|役滿|役満|yakuman", "limits", _("Four mangan, paid for one of a few rare patterns.")),
            _term(
                "counted yakuman|累计役满|累計役滿|数え役満|kazoe yakuman",
                "limits",
                _("13 han or more from ordinary yaku and dora, paid as a yakuman."),
            ),
            _term(
                "no-limit scoring|青天井|青天井|青天井|aotenjou",
                "limits",
                _("Scoring in which every han doubles the payment, without end."),
            ),
        ),
    ),
)

TERMS = tuple(term for _heading, terms in GLOSSARY for term in terms)


def uses(text: str) -> Iterator[tuple[re.Match[str], Term]]:
    """Each use of a term in a text that is in the active language. "Closed kan" is one use, and not also "kan"."""
    terms, pattern = _finder(get_language() or "en")
    for use in pattern.finditer(text):
        yield use, terms[int(str(use.lastgroup).removeprefix("t"))]


@lru_cache(maxsize=8)
def _finder(language: str) -> tuple[list[Term], re.Pattern[str]]:
    terms = sorted(TERMS, key=lambda term: -len(term.headword))
    patterns = (f"(?P<t{number}>{term.pattern})" for number, term in enumerate(terms))
    any_term = "|".join(patterns)
    return terms, re.compile(any_term if language in _UNSPACED else rf"\b(?=\w)(?:{any_term})\b", re.IGNORECASE)
