"""Usernames that are easy to type on any keyboard, and say nothing about their owner."""

from random import Random

from quizzes.models import User

_WORDS = """
    acorn amber apple aspen badger bamboo beaver birch bison cedar cherry cloud comet crane daisy eagle fern finch fox
    gecko ginger heron iris jade kiwi koala koi lark lemon lotus mango maple melon mint moon moss ocean olive orchid
    otter owl panda peach pear pine plum poppy quail rain raven river robin sparrow star swan tiger tulip willow zebra
"""
WORDS = _WORDS.split()


def free_usernames(number: int, rng: Random) -> list[str]:
    """A word and two digits, and more digits as the site fills up. No 0 or 1, which look like letters."""
    digits = 2
    found: set[str] = set()
    while len(found) < number:
        tried = {rng.choice(WORDS) + "".join(rng.choices("23456789", k=digits)) for _ in range(number * 3 // 2 + 5)}
        found |= tried - set(User.objects.filter(folded_username__in=tried).values_list("folded_username", flat=True))
        digits += 1
    return rng.sample(sorted(found), number)
