"""Reads tiles as people type them. What could mean two things is refused, never guessed."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from .errors import MahjongError, Malformed
from .hands import Hand, Meld
from .tiles import BAMBOO, CHARACTERS, CIRCLES, FLOWERS, GREEN, RED, TILES, WHITE, WINDS, Tile

LONGEST_TEXT = 300  # with each chat emoji as one character
LONGEST_PASTE = 1000

# Only width is folded. NFKC would also turn ① (a circles tile) and ² into plain digits.
_FOLD: dict[int, str | None] = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_FOLD |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_FOLD |= dict.fromkeys(map(ord, ",，、､;；・·"), " ")
_FOLD |= {
    ord(typed): meant
    for typed, meant in zip("【】「」｢｣『』万萬筒饼餅索条條红紅伍風", "[][][][]mmpppsss赤赤五风", strict=True)
}
_WORDS = {"赤中": "中", "白板": "白", "发财": "發", "發財": "發"} | {wind + "风": wind for wind in "东東南西北"}

_UNICODE_ORDER = (*WINDS, RED, GREEN, WHITE, *CHARACTERS, *BAMBOO, *CIRCLES)
_UNICODE_ORDER += (FLOWERS[0], FLOWERS[1], FLOWERS[3], FLOWERS[2], *FLOWERS[4:])
_WHOLE_TILES = {chr(0x1F000 + offset): face for offset, face in enumerate(_UNICODE_ORDER)}
_WHOLE_TILES |= dict(zip("東南西北白發中东发発", (*WINDS, WHITE, GREEN, RED, WINDS[0], GREEN, GREEN), strict=True))
_WHOLE_TILES |= dict(zip("①②③④⑤⑥⑦⑧⑨", CIRCLES, strict=True))
# Unicode has no red fives, so while a chat emoji is read, a private-use character stands for its tile.
_STAND_INS = {face: chr(0xE000 + offset) for offset, face in enumerate(TILES.values())}
_STANDING_FOR = {character: face for face, character in _STAND_INS.items()}
_HONOUR_LETTERS = str.maketrans("ESWNPFCGR", "東南西北白發中發中")
_NUMERALS = "一二三四五六七八九"
_DIGITS = str.maketrans(_NUMERALS, "123456789")

_SUIT = "[mpszf]"
_DIGIT = f"[0-9{_NUMERALS}]"
_KNOWN = set("0123456789mpszfrMZESWNPFCGR赤()[] " + _NUMERALS) | set(_WHOLE_TILES)
_EMOJI = re.compile(r"<a?:(\w{1,32}):[0-9]{1,32}>|:(\w{1,32}):", re.ASCII)
_LINK = re.compile(r"(?:(?:https?://)?(?:www\.)?tenhou\.net/2/?)?\?[pq]=(\w+)", re.IGNORECASE)
_MELD_MARK = re.compile(r"[-+=*'\"_^#@|{}]|0([1-7])\1[0]z")  # other tools' marks; 0220z is a closed kan
# Where S, P or F names a suit and not an honour, if suits follow their numbers and if they lead them.
_CAPITAL_SUITS = (
    re.compile(rf"(?<={_DIGIT})[SPF]|(?<=5[r赤])[SPF]|(?<={_DIGIT} )[SPF](?![SPF])"),
    re.compile(rf"(?<={_DIGIT})[SPF]|[SPF](?=[r赤]?{_DIGIT})|(?<![SPF])[SPF](?= [r赤]?{_DIGIT})"),
)
_BRACKETS = re.compile(r"(\([^()\[\]]*\)|\[[^()\[\]]*\])")
_SUIT_LAST = re.compile(rf"(?P<ranks>[0-9][0-9 ]*|[{_NUMERALS}〇]+ ?)(?P<suit>{_SUIT})?|(?P<other>\S)")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_SUIT}) *(?P<ranks>[0-9][0-9 ]*|[{_NUMERALS}〇]+)|(?P<other>[0-9]+|\S)")
_RED_FACES = {"5": "0", "五": "〇", "⑤": "⓪"}


def read_hand(text: str) -> Hand:
    """A hand with its melds: `(555s)` is called, `[1111z]` is a closed kan.

    >>> str(read_hand("123M r5p67p 東東 (555s)"))
    '123m067p11z (555s)'
    >>> str(read_hand(":3m::0m: 789S SS WhWh"))
    '30m789s2255z'
    """
    text = _plain(text)
    hands, refusals = set(), []
    for spelling in dict.fromkeys(_spell_honours(text, suits) for suits in _CAPITAL_SUITS):
        try:
            hands.add(_read(spelling))
        except MahjongError as refusal:
            refusals.append(refusal)
    if len(hands) > 1:
        raise Malformed("ambiguous-letter")
    if not hands:
        raise refusals[-1 if re.match(f"[MPSZmpsz]{_DIGIT}", text) else 0]
    return hands.pop()


def _read(text: str) -> Hand:
    style = _style(text)
    text = _unbracket_reds(text, style)
    concealed: list[Tile] = []
    melds = []
    for position, part in enumerate(_BRACKETS.split(text)):
        if position % 2:
            melds.append(Meld(tuple(_tiles(part[1:-1], style)), closed=part[0] == "["))
        elif set(part) & set("()[]"):
            raise Malformed("unmatched-bracket")
        else:
            concealed += _tiles(part, style)
    return Hand(tuple(concealed), tuple(melds))


@lru_cache(maxsize=4096)  # stored puzzles repeat a few indicators, and reading those took half the time of loading one
def read_tiles(text: str) -> tuple[Tile, ...]:
    """Loose tiles, in the order typed.

    >>> read_tiles("m19z7")
    (tile('1m'), tile('9m'), tile('7z'))
    """
    hand = read_hand(text)
    if hand.melds:
        raise Malformed("meld-outside-hand")
    return hand.concealed


def _plain(text: str) -> str:
    """The text in the characters that the rest of this module knows. Only spacing is dropped."""
    if len(text) > LONGEST_PASTE or len(_EMOJI.sub("_", text)) > LONGEST_TEXT:
        raise Malformed("too-long", most=LONGEST_TEXT)
    if kan := re.search(r",[mpsz](?:([1-9])\1{3}|[05]{4})(?=,|\s*$)", text):  # a closed kan, as Majiang writes it
        raise Malformed("meld-mark", text=kan[0])
    text = " ".join(unicodedata.normalize("NFC", text).translate(_FOLD).split())
    if link := _LINK.fullmatch(text):
        text = link[1]
    elif re.search(r"://|\.net/", text):
        raise Malformed("unknown-link")
    parts = _EMOJI.split(text)  # text, then the two places where an emoji's name can be, and so on
    text = _known(parts[0])
    for custom, name, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        text += _STAND_INS[_emoji_tile(custom or name)] + _known(after)
    return _settle_capital_r(text)


def _known(text: str) -> str:
    if mark := _MELD_MARK.search(text):
        raise Malformed("meld-mark", text=mark[0])
    for word, meaning in _WORDS.items():
        text = text.replace(word, meaning)
    if text.islower():  # beside capitals, a small letter may mean something else: "Ew" is the East wind
        text = re.sub(r"wh|[ewncg]|\b([spfr])\1+\b", lambda letters: letters[0].upper(), text)
    text = re.sub("W[hH]", "白", text)
    if "GREEN" in text:  # a word, though each of its letters is an honour
        raise Malformed("unknown-character", text="GREEN")
    for character in text:
        if character not in _KNOWN:
            raise Malformed("unknown-character", text=character)
    return text


def _emoji_tile(name: str) -> Tile:
    with suppress(MahjongError):
        if len(tiles := read_tiles(name)) == 1:
            return tiles[0]
    raise Malformed("unknown-character", text=f":{name}:")


def _settle_capital_r(text: str) -> str:
    """One R that touches a five makes it red, unless it could as well be the red dragon. Any other R is the dragon."""
    marked = re.sub(r"(?<!R)R(?=[5五⑤])|(?:(?<=[5五⑤])|(?<=[5五][mpsMPS]))R(?!R)|(?<=[(\[])R(?=[)\]])", "r", text)
    beside_a_group = re.search(r"[0-9]5[mpsMPS]R(?!R)|(?<![0-9RmpsMPS])R5[0-9]|[0-9][mps]R5[0-9]+[mps]", text)
    if marked != text and (beside_a_group or re.search("[EWNCGR]", marked)):
        raise Malformed("ambiguous-letter")
    return marked


def _spell_honours(text: str, suits: re.Pattern[str]) -> str:
    """The text in small letters, with a character for each capital that is an honour."""
    return suits.sub(lambda suit: suit[0].lower(), text).translate(_HONOUR_LETTERS).lower()


def _style(text: str) -> str:
    """Whether suits follow their numbers, lead them, or go unwritten as in Japanese prose."""
    if not re.search(_SUIT, text):
        return "prose" if re.search(f"[{_NUMERALS}①-⑨]", text) else "suit-last"
    return "suit-first" if re.match(f"[^0-9{_NUMERALS}]*?{_SUIT}", text) else "suit-last"


def _unbracket_reds(text: str, style: str) -> str:
    """Rewrites `五(赤)` and `5m(赤)` as `赤五` and `赤5m`, before the brackets are taken for a meld's."""
    suit = "[mps]?" if style == "suit-last" else ""
    return re.sub(rf"([5五⑤]{suit}) ?(?:\([r赤]\)|\[[r赤]\])", r"赤\1", text)


def _mark_reds(text: str, style: str) -> str:
    """Rewrites `r5m`, `5mr` and `赤5m` with a zero for the five."""
    if "r" not in text and "赤" not in text:
        return text
    if style == "suit-last" and (both := re.search("[5五][mps]r[5五]", text)):
        raise Malformed("ambiguous-red", text=both[0])
    if re.search("[r赤][5五][0-9 ]*[zf]|[5五][zf][r赤](?![5五])", text) and style == "suit-last":
        raise Malformed("red-not-five")
    if re.search("[zf][0-9 ]*([r赤][5五]|[5五][r赤])", text) and style == "suit-first":
        raise Malformed("red-not-five")
    text = re.sub("[r赤]([5五⑤])", lambda found: _RED_FACES[found[1]], text)
    suit = "[mps]?" if style == "suit-last" else ""
    text = re.sub(f"([5五⑤])({suit})[r赤]", lambda found: _RED_FACES[found[1]] + found[2], text)
    if re.search("[r赤]", text):
        raise Malformed("red-not-five")
    return text


def _tiles(text: str, style: str) -> Iterator[Tile]:
    pattern = _SUIT_FIRST if style == "suit-first" else _SUIT_LAST
    for found in pattern.finditer(_mark_reds(text, style)):
        if other := found["other"]:
            yield _whole_tile(other)
            continue
        ranks = found["ranks"].replace(" ", "")
        if not found["suit"] and style != "prose":
            raise Malformed("no-suit", text=ranks)
        suit = found["suit"] or ("s" if ranks.isascii() else "m")
        for rank in ranks.translate(_DIGITS).replace("〇", "0"):
            if rank + suit not in TILES:
                raise Malformed("no-such-tile", text=rank + suit)
            yield TILES[rank + suit]


def _whole_tile(text: str) -> Tile:
    if text == "⓪":
        return TILES["0p"]
    if face := _WHOLE_TILES.get(text) or _STANDING_FOR.get(text):
        return face
    raise Malformed("no-number" if re.fullmatch(_SUIT, text) else "no-suit", text=text)
