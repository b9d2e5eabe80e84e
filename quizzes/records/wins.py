"""What both formats are read into."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.hands import Hand
from quizzes.mahjong.rules import RULE_SETS, Rules, house_rules
from quizzes.mahjong.shapes import winning_groups
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import KINDS, WINDS, Tile, write_tiles
from quizzes.mahjong.yaku import Win, score

from .errors import MOST_PROBLEMS, RecordError, bad_field, check_rounds

_GO_NO_REDS = 0x02  # a bit of Tenhou's game type
_ORPHANS = {kind for kind in KINDS if kind.is_honour or kind.rank in (1, 9)}


class Round(NamedTuple):
    """South 3 with one honba is `Round(SOUTH, 3, 1)`."""

    wind: Tile
    number: int
    honba: int


@dataclass(frozen=True)
class RecordedWin:
    table: Table  # checked, with its tiles and melds sorted; it has ura only if this winner is in riichi
    round: Round
    seat: Tile
    tsumo: bool
    tile: Tile  # the winning tile, which is among the concealed ones
    recorded: int | None = None  # the server's dora of all kinds; None for a yakuman or a result with no yaku
    yaku_han: int | None = None  # the server's han without dora, on the same terms
    yakuman: bool = False  # a true one, not a counted one
    yakuman_listed: int = 0  # how many the server lists
    luck: frozenset[str] = frozenset()  # those of `yaku.LUCK` that the server lists
    reds_in_doubt: bool = False  # the rules say no red fives, the hand has one, and nothing settles which is right

    @property
    def how(self) -> Win:
        """The win as `yaku.score` and `/explain/` take it."""
        return Win(self.tile, self.tsumo, self.seat, self.round.wind, self.luck)

    @property
    def fingerprint(self) -> str:
        """The same for this win in either format, alone or as part of its game."""
        table = self.table
        rows = map(write_tiles, (table.hand.aside, table.indicators, table.ura))
        return _digest([table.hand, *rows, table.riichi, *self.round, self.seat, self.tsumo, self.tile])


@dataclass(frozen=True)
class Problem:
    """Something left out. `position` counts the file's rounds from 1; `round` is None if it could not be read."""

    position: int
    round: Round | None
    code: str
    values: dict[str, object]


@dataclass(frozen=True)
class Record:
    wins: tuple[RecordedWin, ...]
    problems: tuple[Problem, ...] = ()

    @property
    def fingerprint(self) -> str:
        """64 hexadecimal digits, the same for the same wins however they were saved."""
        return _digest(sorted({win.fingerprint for win in self.wins}))


class Collector:
    """Gathers a record round by round, so that a broken round costs only itself."""

    def __init__(self) -> None:
        self.wins: list[RecordedWin] = []
        self.problems: list[Problem] = []
        self.position = 0
        self.round: Round | None = None

    def next_round(self) -> None:
        self.position += 1
        check_rounds(self.position)
        self.round = None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Notes a failure as a problem of the current round."""
        try:
            yield
        except MahjongError as error:
            self.report(RecordError("impossible-table", error=error.with_traceback(None)))
        except RecordError as error:
            self.report(error)

    def leave_out(self, error: RecordError) -> None:
        """For a whole document or link, which counts as one round."""
        self.next_round()
        self.report(error)

    def report(self, error: RecordError) -> None:
        if error.code in ("too-deep", "too-many-problems"):
            raise error
        self.problems.append(Problem(self.position, self.round, error.code, error.values))
        if len(self.problems) > MOST_PROBLEMS:
            raise RecordError("too-many-problems", most=MOST_PROBLEMS)

    def record(self) -> Record:
        """A file with no win is refused for its first problem."""
        if not self.wins and self.problems:
            raise RecordError(self.problems[0].code, **self.problems[0].values)
        if not self.wins:
            raise RecordError("no-wins")
        return Record(tuple(self.wins), tuple(self.problems))


def game_rules(players: int, reds: tuple[int, ...]) -> Rules:
    return house_rules(RULE_SETS["online" if players == 4 else "online-sanma"], reds=reds)


def reds_of_type(game_type: int) -> tuple[int, ...]:
    return (0, 0, 0) if game_type & _GO_NO_REDS else (1, 1, 1)


def round_of(index: int, honba: int) -> Round:
    """Both formats count four rounds to a wind, even with three players."""
    if not (0 <= index < 16 and 0 <= honba < 1000):
        raise bad_field("round")
    return Round(WINDS[index // 4], index % 4 + 1, honba)


def seat_of(winner: int, loser: int, dealer: int, players: int) -> Tile:
    """The winner's seat wind, once all three are known to sit at the table."""
    if not all(0 <= each < players for each in (winner, loser, dealer)):
        raise bad_field("players")
    return WINDS[(winner - dealer) % players]


def checked(win: RecordedWin) -> RecordedWin:
    """The win in its one sorted form. Where the server lists no yaku, the hand itself says if it is a yakuman."""
    table, hand = win.table, win.table.hand
    if hand.size != 14:
        raise RecordError("wrong-size", number=hand.size)
    if win.tile not in hand.concealed:
        raise bad_field("winning-tile")
    hand = Hand(tuple(sorted(hand.concealed)), tuple(sorted(hand.melds, key=lambda meld: meld.tiles)), hand.aside)
    table = replace(table, hand=hand, ura=table.ura if table.riichi else ())
    table.check()
    if not winning_groups(hand) and set(hand.concealed) != _ORPHANS:
        raise RecordError("not-a-win")
    ours = score(table, win.how) if win.recorded is None and not win.yakuman_listed else None
    return replace(win, table=table, yakuman=bool(win.yakuman_listed or (ours and ours.yakuman)))


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256("|".join(map(str, parts)).encode()).hexdigest()
