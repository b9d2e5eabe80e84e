"""The display for each kind of puzzle. That of `puzzles/questions/NAME.py` is found in `display/NAME.py`."""

from importlib import import_module
from typing import Any, get_args

from quizzes.puzzles.kinds import KINDS
from quizzes.puzzles.puzzle import Puzzle

from .base import Display


def _display_of(kind: type[Puzzle]) -> type[Display[Any]]:
    """The class that is declared as a `Display[kind]`."""
    names = vars(import_module(f"{__package__}.{kind.__module__.rpartition('.')[2]}"))
    classes = (value for value in names.values() if isinstance(value, type) and issubclass(value, Display))
    for found in classes:
        if any(kind in get_args(base) for base in vars(found).get("__orig_bases__", ())):
            return found
    raise LookupError(f"{names['__name__']} has no Display[{kind.__name__}]")


DISPLAYS = {name: _display_of(kind) for name, kind in KINDS.items()}


def display(puzzle: Puzzle) -> Display[Any]:
    return DISPLAYS[puzzle.kind](puzzle)
