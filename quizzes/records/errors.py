"""Refusals, as a code and its values, and the limits past which a file is refused."""

from quizzes.errors import CodedError

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_DEPTH = 20  # real XML nests two deep, and real JSON five
MOST_PROBLEMS = 200
MOST_ROUNDS = 500  # a long game has twenty


class RecordError(CodedError, ValueError):
    """A file or pasted text that cannot be read as a game."""


def bad_field(field: str) -> RecordError:
    return RecordError("bad-field", field=field)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RecordError("too-large", megabytes=MOST_MEGABYTES)


def check_rounds(number: int) -> None:
    if number > MOST_ROUNDS:
        raise RecordError("too-many-rounds", most=MOST_ROUNDS)
