"""What han and fu pay, without counters or riichi sticks."""

from typing import Literal, NamedTuple

from .rules import Rules

Limit = Literal["", "mangan", "haneman", "baiman", "sanbaiman", "yakuman", "no-limit", "unknown"]

MANGAN, YAKUMAN = 2000, 8000
_BASES = {"mangan": MANGAN, "haneman": 3000, "baiman": 4000, "sanbaiman": 6000, "unknown": 6000, "yakuman": YAKUMAN}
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


def limit_of(han: int, rules: Rules) -> Limit:
    """The limit that han alone reach. Under five there is none, though fu can still make three or four a mangan."""
    if han < 5:
        return ""
    if rules.thirteen_han == "no-limit" or han >= 13:
        return rules.thirteen_han
    return "sanbaiman" if han >= 11 else "baiman" if han >= 8 else "haneman" if han >= 6 else "mangan"


def base_points(han: int, fu: int, rules: Rules) -> int:
    """The figure that each payment is a multiple of. Where 13 han are not known, they are a sanbaiman."""
    doubled = fu << (han + 2)
    if rules.thirteen_han == "no-limit":
        return doubled
    if limit := limit_of(han, rules):
        return _BASES[limit]
    return MANGAN if is_rounded_up(han, fu, rules) else min(doubled, MANGAN)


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
