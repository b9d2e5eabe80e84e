from .accounts import ThrottleCount, User
from .attempts import Attempt, Learner, Mode
from .classes import Classroom, ListDraft, Member, SetupCode, Teaching
from .games import Game, GameWin
from .homework import HandSet, Homework, SavedHand
from .live import LiveRound

__all__ = [
    "Attempt",
    "Classroom",
    "Game",
    "GameWin",
    "HandSet",
    "Homework",
    "Learner",
    "ListDraft",
    "LiveRound",
    "Member",
    "Mode",
    "SavedHand",
    "SetupCode",
    "Teaching",
    "ThrottleCount",
    "User",
]
