"""Usernames that are easy to type on any keyboard, and say nothing about their owner."""

import re
from random import Random

from quizzes.models import User

_WORDS = """
    acorn amber apple aspen badger bamboo beaver birch bison cedar cherry cloud comet crane daisy eagle fern finch fox
    gecko ginger heron iris jade kiwi koala koi lark lemon lotus mango maple melon mint moon moss ocean olive orchid
    otter owl panda peach pear pine plum poppy quail rain raven river robin sparrow star swan tiger tulip willow zebra
"""


def free_usernames(number: int, rng: Random) -> list[str]:
    """A word and two digits, and more digits as the site fills up. No 0 or 1, which look like letters."""
    words, digits = _WORDS.split(), 2
    found: set[str] = set()
    while len(found) < number:
        tried = {rng.choice(words) + "".join(rng.choices("23456789", k=digits)) for _ in range(number * 3 // 2 + 5)}
        found |= tried - set(User.objects.filter(folded_username__in=tried).values_list("folded_username", flat=True))
        digits += 1
    return rng.sample(sorted(found), number)


def is_suggested(username: str) -> bool:
    """Whether it is one that `free_usernames` makes, and so says nothing of who chose it.

    >>> is_suggested("otter47"), is_suggested("brisa47")
    (True, False)
    """
    parts = re.fullmatch("([a-z]+)[2-9]{2,}", username)
    return parts is not None and parts[1] in _WORDS.split()
