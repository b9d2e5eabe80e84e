"""What han and fu pay, without counters or riichi sticks."""

from typing import NamedTuple

from .rules import Rules

MANGAN, YAKUMAN = 2000, 8000
_LIMIT_BASES = ((11, 6000), (8, 4000), (6, 3000), (5, MANGAN))  # from so many han
NEAR_MANGAN = {(4, 30), (3, 60)}  # the han and fu that some rules round up


class Payment(NamedTuple):
    """What the winner is paid. `each` comes from the discarder, or on a self-draw from each non-dealer.

    >>> from quizzes.mahjong.rules import DEFAULT_RULES
    >>> pay(base_points(3, 30, DEFAULT_RULES), dealer=False, tsumo=True)
    Payment(each=1000, payers=2, from_dealer=2000)
    """

    each: int
    payers: int = 1
    from_dealer: int = 0  # on a non-dealer's self-draw

    @property
    def total(self) -> int:
        return self.each * self.payers + self.from_dealer


def base_points(han: int, fu: int, rules: Rules) -> int:
    """The figure that each payment is a multiple of. Where 13 han are not known, they are a sanbaiman."""
    doubled = fu << (han + 2)
    if rules.thirteen_han == "no-limit":
        return doubled
    if is_rounded_up(han, fu, rules):
        return MANGAN
    if han >= 13 and rules.thirteen_han == "yakuman":
        return YAKUMAN
    return next((base for least, base in _LIMIT_BASES if han >= least), min(doubled, MANGAN))


def pay(base: int, *, dealer: bool, tsumo: bool, players: int = 4) -> Payment:
    """With three players, nobody makes up the missing player's share of a self-draw."""

    def share(times: int) -> int:
        return -(-base * times // 100) * 100

    if not tsumo:
        return Payment(share(6 if dealer else 4))
    return Payment(share(2), players - 1) if dealer else Payment(share(1), players - 2, share(2))


def is_rounded_up(han: int, fu: int, rules: Rules) -> bool:
    """Whether these han and fu are a mangan only because the rules round them up."""
    return rules.round_up and (han, fu) in NEAR_MANGAN and rules.thirteen_han != "no-limit"
