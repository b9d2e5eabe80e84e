"""The gradebook as Canvas and Moodle import it. The headings are theirs, so they are not translated.

It is given without live rounds, which are practice. Missing work is 0, as in a learner's average.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from quizzes.assignments.marks import Mark
from quizzes.models import Member
from quizzes.words.assignments import assignment_title

from .exports import Row, inert
from .gradebook import Gradebook

# Canvas takes a row or column with these words for one of its own, though not in small letters.
_RESERVED = re.compile("Points Possible|(Current|Final|Override) (Score|Points|Grade)")


def canvas(book: Gradebook) -> Iterator[Row]:
    """Its own ID column stays empty: a school's number there would be taken for another Canvas user."""
    identified = with_ids(book.members)
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *_headings(book)]
    yield ["Points Possible", "", "", "", "", *(column.assignment.number for column in book.columns)]
    uses = Counter(member.name for member in book.members)
    for member, marks, _ in book.lines:
        login = member.school_id if member in identified else ""
        # Failing an ID it takes the first student of that name, so a namesake's name is made to match nobody.
        name = member.name if uses[member.name] == 1 else member.label
        scores = ["EX" if mark.status == "excused" else _score(mark, mark.right) for mark in marks]
        yield [_text(name), "", "" if "@" in login else login, login, "", *scores]


def moodle(book: Gradebook) -> Iterator[Row]:
    """Percentages, since its new items are out of 100. A dash is no grade."""
    matched = for_moodle(book.members)
    key = "Email address" if any("@" in member.school_id for member in matched) else "ID number"
    yield [key, "Full name", *_headings(book)]
    for member, marks, _ in book.lines:
        if member in matched:
            scores = (_score(mark, mark.percent) for mark in marks)
            yield [member.school_id, _text(member.name), *("-" if score is None else score for score in scores)]


SYSTEMS = {"canvas": canvas, "moodle": moodle}


def with_ids(members: Sequence[Member]) -> set[Member]:
    """Those with an ID that is theirs alone, and that a spreadsheet would not take for a formula."""
    uses = Counter(member.school_id.casefold() for member in members)
    own = (member for member in members if member.school_id and uses[member.school_id.casefold()] == 1)
    return {member for member in own if inert(member.school_id) == member.school_id}


def for_moodle(members: Sequence[Member]) -> set[Member]:
    """Those with the commoner kind of ID. Moodle matches by one column, and gives a blank one to the row above."""
    identified = with_ids(members)
    by_email = {member for member in identified if "@" in member.school_id}
    return max(by_email, identified - by_email, key=len)


def _score(mark: Mark, score: int | None) -> int | None:
    return (score or 0) if mark.in_learner_average else None


def _headings(book: Gradebook) -> list[object]:
    """The number keeps two of one title apart, and the same from one export to the next."""
    return [_text(f"{assignment_title(column.assignment)} #{column.assignment.pk}") for column in book.columns]


def _text(text: str) -> object:
    return inert(_RESERVED.sub(lambda words: words[0].lower(), text))
