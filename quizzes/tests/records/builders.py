"""Writes made-up games in both formats. A game has only the moves that its wins need."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from quizzes.mahjong.dora import count
from quizzes.mahjong.notation import read_hand, read_tiles
from quizzes.mahjong.tiles import KINDS, tile
from quizzes.records import RecordError, read_record

SAMPLES = Path(__file__).parent / "samples"
YAKU_NAMES = {
    0: "門前清自摸和",
    1: "立直",
    2: "一発",
    7: "平和",
    8: "断幺九",
    20: "役牌 中",
    21: "両立直",
    47: "国士無双",
    52: "ドラ",
    53: "裏ドラ",
    54: "赤ドラ",
}
SPARE = 21  # the tile that is drawn only to be discarded


@dataclass(frozen=True)
class Won:
    hand: str = "234678m067p23488s"
    tile: str = "4s"
    who: int = 1
    loser: int = 2
    riichi: bool = False
    yaku: tuple = ((8, 1), (52, 1), (54, 1))
    yakuman: int | None = None
    norths: int = 0
    added: bool = False  # whether an open kan was a pon first


@dataclass(frozen=True)
class Deal:
    wins: tuple = (Won(),)
    indicators: str = "4p"
    ura: str = ""
    index: int = 0
    honba: int = 0


def totals(record):
    return [count(win.table).total for win in record.wins]


def problems(record):
    return [(each.position, each.code, each.values) for each in record.problems]


def refusal(data, reader=read_record):
    with pytest.raises(RecordError) as caught:
        reader(data)
    return caught.value.code, caught.value.values


def xml_game(*deals, players=4, reds=True):
    game_type = 0xA9 | 0x10 * (players == 3) | 0x02 * (not reds)
    head = [f'<GO type="{game_type}" lobby="0"/>', '<UN n0="%E6%9D%B1" n1="Second" n2="Third" n3=""/>']
    tags = head + [tag for deal in deals for tag in _xml_round(deal)]
    return "\n  ".join(['<mjloggm ver="2.3">', *tags]).encode() + b"\n</mjloggm>\n"


def _xml_round(deal):
    first = _ids(deal.indicators)[0]
    yield f'<INIT seed="{deal.index},{deal.honba},0,2,3,{first}" oya="{deal.index % 4}"/>'
    yield from (f'<REACH who="{won.who}" step="1"/>' for won in deal.wins if won.riichi)
    for won in deal.wins:
        hand = read_hand(won.hand)
        values = {
            "hai": _ids(won.hand.split()[0]),
            "m": [_meld_code(meld, won.added) for meld in reversed(hand.melds)]
            + [(120 + copy) << 8 | 32 for copy in range(won.norths)],
            "machi": _ids(won.tile),
            "yaku": [] if won.yakuman else [number for pair in won.yaku for number in pair],
            "yakuman": [won.yakuman] if won.yakuman else [],
            "doraHai": _ids(deal.indicators),
            "doraHaiUra": _ids(deal.ura) if won.riichi else [],
            "who": [won.who],
            "fromWho": [won.loser],
        }
        written = (f'{name}="{",".join(map(str, numbers))}"' for name, numbers in values.items() if numbers)
        yield f"<AGARI {' '.join(written)}/>"
    if not deal.wins:
        yield "<RYUUKYOKU/>"


def _ids(text):
    """Copy 0 of a five is the red one."""
    seen = Counter()
    ids = []
    for each in read_tiles(text):
        ids.append(KINDS.index(each.kind) * 4 + (0 if each.marked else 3 - seen[each]))
        seen[each] += 1
    return ids


def _meld_code(meld, added):
    kind = KINDS.index(meld.tiles[0].kind)
    if meld.is_run:
        copies = sum((0 if each.marked else 1) << 3 + 2 * step for step, each in enumerate(meld.tiles))
        return (kind // 9 * 7 + kind % 9) * 3 << 10 | copies | 4 | 3
    if not meld.is_kan:
        return kind * 3 << 9 | any(each.marked for each in meld.tiles) << 5 | 8 | 1
    return kind * 3 << 9 | 16 | 1 if added and not meld.closed else kind << 10 | (not meld.closed)


def json_game(*deals, players=4, reds=True):
    return encode(json_document(*deals, players=players, reds=reds))


def encode(document, **options):
    return json.dumps(document, ensure_ascii=False, **options).encode()


def json_document(*deals, players=4, reds=True):
    log = [json_round(deal, players) for deal in deals]
    return {"name": ["東", "Second", "Third", ""], "rule": {"aka": int(reds)}, "log": log}


def json_round(deal, players=4):
    others = [11, 19, 21, 22, 29, 31, 39, 41, 42, 43, 45, 46, 47]
    lists = [[list(others) if seat < players else [], [], []] for seat in range(4)]
    result = ["和了"] if deal.wins else ["流局"]
    for won in deal.wins:
        lists[won.who] = _json_winner(won)
        if won.loser != won.who:
            lists[won.loser][1:] = [_numbers(won.tile), [60]]
        yaku = [f"{YAKU_NAMES[number]}({han}飜)" for number, han in won.yaku]
        yaku = [f"{YAKU_NAMES[won.yakuman]}(役満)"] if won.yakuman else yaku
        result += [[0, 0, 0, 0], [won.who, won.loser, won.who, "", *yaku]]
    head = [[deal.index, deal.honba, 0], [25000] * 4, _numbers(deal.indicators), _numbers(deal.ura)]
    return [*head, *(each for player in lists for each in player), result]


def _json_winner(won):
    hand = read_hand(won.hand)
    dealt = list(map(_number, hand.concealed))
    dealt.remove(_number(tile(won.tile)))
    turns = [(44, "f44")] * won.norths
    for meld in hand.melds:
        a, b, c, *fourth = map(_number, meld.tiles)
        if meld.closed:
            dealt += [a, b, c]
            turns += [(fourth[0], f"{a}{b}{c}a{fourth[0]}"), (SPARE, 60)]
        elif fourth and not won.added:
            dealt += [a, b, c]
            turns += [(f"{a}m{fourth[0]}{b}{c}", 0), (SPARE, 60)]
        else:
            dealt += [b, c, SPARE]
            turns.append((f"c{a}{b}{c}" if meld.is_run else f"{b}p{a}{c}", SPARE))
            turns += [turn for last in fourth for turn in ((last, f"{b}k{last}{a}{c}"), (SPARE, 60))]
    turns.append((SPARE, "r60" if won.riichi else 60))
    takes, gives = map(list, zip(*turns, strict=True))
    return [dealt, takes + _numbers(won.tile) * (won.who == won.loser), gives]


def _number(face):
    suit = "mpsz".index(face.suit) + 1
    return 50 + suit if face.marked else 10 * suit + face.rank


def _numbers(text):
    return list(map(_number, read_tiles(text)))
