"""How much is read."""

from .errors import RecordError

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_FILES = 50
MOST_DEPTH = 20  # real XML nests two deep, and real JSON five
MOST_PROBLEMS = 200
MOST_ROUNDS = 500  # a long game has twenty


def check_file_count(number: int) -> None:
    if number > MOST_FILES:
        raise RecordError("too-many-files", most=MOST_FILES)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RecordError("too-large", megabytes=MOST_MEGABYTES)


def check_rounds(number: int) -> None:
    if number > MOST_ROUNDS:
        raise RecordError("too-many-rounds", most=MOST_ROUNDS)


def check_depth(depth: int) -> None:
    if depth > MOST_DEPTH:
        raise RecordError("too-deep", most=MOST_DEPTH)
