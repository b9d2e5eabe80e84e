"""A teacher's own sets of hands."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.db.models import Max

from quizzes.classes.classes import Denied
from quizzes.models import HandSet, SavedHand, User
from quizzes.models.assignments import MOST_PUZZLES
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle


@transaction.atomic
def save_hand(owner: User, set_name: str, puzzle: Puzzle, note: str) -> SavedHand:
    """Makes the set if need be. A hand that is already in it stays where it is, and takes any new note."""
    puzzle = replace(puzzle, view="", layout={})  # the work that is set from it chooses the view
    hand_set, _ = HandSet.objects.select_for_update().get_or_create(owner=owner, name=set_name)
    same = (puzzle.kind, puzzle.shown())
    hand = next((saved for saved in hand_set.hands.all() if (saved.puzzle.kind, saved.puzzle.shown()) == same), None)
    if hand is None:
        if hand_set.hands.count() >= MOST_PUZZLES:
            raise Denied("set-full", limit=MOST_PUZZLES)
        place = (hand_set.hands.aggregate(last=Max("place"))["last"] or 0) + 1
        hand = SavedHand(hand_set=hand_set, place=place, shown=kinds.store(puzzle))
    hand.note = note or hand.note
    hand.save()
    return hand


def change(hand_set: HandSet, name: str, notes: Mapping[int, str]) -> None:
    """`notes` are by hand id. They are saved even if the name is refused."""
    for hand_id, note in notes.items():
        hand_set.hands.filter(pk=hand_id).update(note=note)
    try:
        with transaction.atomic():
            HandSet.objects.filter(pk=hand_set.pk).update(name=name)
    except IntegrityError:
        raise Denied("set-name-taken", name=name) from None


@transaction.atomic
def move_up(hand: SavedHand) -> None:
    hands = list(SavedHand.objects.select_for_update().filter(hand_set=hand.hand_set))
    if hand in hands[1:]:
        index = hands.index(hand)
        above, below = hands[index - 1 : index + 1]
        above.place, below.place = below.place, above.place
        SavedHand.objects.bulk_update([above, below], ["place"])
