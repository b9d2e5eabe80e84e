from .accounts import ThrottleCount, User
from .assignments import AssignedHand, Assignment, HandSet, Participation, SavedHand
from .attempts import Attempt, Learner, Mode
from .classes import Classroom, FormerMember, ListDraft, Member, SetupCode, SignInRequest, Teaching
from .games import Game, GameWin
from .live import LiveRound
from .weeks import Week

__all__ = [
    "AssignedHand",
    "Assignment",
    "Attempt",
    "Classroom",
    "FormerMember",
    "Game",
    "GameWin",
    "HandSet",
    "Learner",
    "ListDraft",
    "LiveRound",
    "Member",
    "Mode",
    "Participation",
    "SavedHand",
    "SetupCode",
    "SignInRequest",
    "Teaching",
    "ThrottleCount",
    "User",
    "Week",
]
