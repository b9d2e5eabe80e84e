"""Where the names are in a table: below which row, and in which columns."""

import re
from collections import Counter
from itertools import pairwise

from openpyxl.utils import get_column_letter

from .headings import Heading, header_weight, heading_of, headings_in, is_footer, is_title
from .names import is_cjk, is_data, join, likeness, most, samples
from .values import SPARE_ROWS, Choice, ListError, ListRow, Option, Refusal, bad_choice

Columns = tuple[int, ...]  # one column, or given names and then the family name

JUDGED_COLUMNS = 60


def find_header(rows: list[ListRow], asked: str | None) -> tuple[int, Choice]:
    """How many rows come before the names. The last of those is the header, or a title where there is no header."""
    # Names run together on one line are several rows, and a header cannot end among them.
    counts = {"none": 0} | {str(row.line): count for count, row in enumerate(rows, 1)}
    if asked and asked not in counts:
        raise bad_choice("header", asked)
    likeliest, in_doubt = (counts[asked], False) if asked else _likeliest_header(rows[:SPARE_ROWS])
    chosen = [value for value, count in counts.items() if count <= likeliest][-1]
    options = [
        Option(value, samples(row.text for row in rows[count:]))
        for value, count in counts.items()
        if value == chosen or count < min(len(rows), max(likeliest + 2, 4))
    ]
    return counts[chosen], Choice.among(chosen, options, in_doubt=in_doubt)


def _likeliest_header(rows: list[ListRow]) -> tuple[int, bool]:
    """The row with the best headings. Without one, whatever looks like a title is passed over, in doubt."""
    weights = list(map(header_weight, rows))
    best, sure = weights.index(max(weights)), max(weights) >= 4
    if sure or weights.count(3) == 1:
        learners_above = sum(len(row.cells) >= len(rows[best].cells) and not is_title(row.text) for row in rows[:best])
        if sure or not learners_above:
            return best + 1, learners_above > 2 or (not sure and len(rows[best].cells) > 1)
        return 0, True
    numbered = [index for index, row in enumerate(rows) if row.marked]
    if len(numbered) > 1 and numbered[0]:
        return numbered[0], True
    titles = [is_title(row.text) if len(row.cells) == 1 else row.first.endswith((":", "：")) for row in rows]
    count = 0 if all(titles) else titles.index(False)
    count += _heads_data(rows[count], rows[count + 1 :])
    return count, count > 0


def _heads_data(first: ListRow, below: list[ListRow]) -> bool:
    """Whether a row has only words, one of them above a column of numbers or addresses."""
    columns = ([row.cells[column] for row in below if column in row.cells] for column in first.cells)
    return not re.search(r"\d|@", first.text) and any(cells and all(map(is_data, cells)) for cells in columns)


def find_columns(header: ListRow, body: list[ListRow], asked: str | None) -> tuple[Columns, Choice]:
    """The columns asked for, else those that the headings name, else those that look most like names."""
    labels, headed = header.cells, headings_in(header)
    filled = Counter(column for row in body for column in row.cells)
    judged = [row for row in body[:100] if not is_footer(row.first)] or body
    scores = {
        column: _score(column, judged) * (0.3 if headed.get(column) is Heading.OTHER else 1)
        for column, _ in sorted(filled.most_common(JUDGED_COLUMNS))
    }
    ranked = sorted(scores, key=lambda column: -scores[column])
    readings = _by_headings({column: headed[column] for column in headed if filled[column]}, judged)
    if asked:
        columns, in_doubt = _parse(asked, filled), False
    elif readings:
        columns = readings[0]
        unknown = [column for column in scores if scores[column] and column not in headed]
        parts = [other for other in unknown if _may_be_part(other, columns, labels, judged)]
        readings += [tuple(sorted((*columns, other))) for other in parts if len(columns) < 3]
        in_doubt = len(readings) > 1 or not any(scores.get(column, 1) for column in columns)
    elif not scores[ranked[0]] or (headed and scores[ranked[0]] <= 0.3):
        raise ListError(Refusal.NO_NAMES)
    else:
        columns, in_doubt = _by_content(scores, judged)
        in_doubt |= len(scores) > 1 and any(heading is not Heading.OTHER for heading in headed.values())
    wordy = sorted(column for column in ranked[:4] if scores[column] > 0.3)
    pairs = [pair for left, right in pairwise(wordy) for pair in ((left, right), (right, left))]
    options = [
        Option(spell(each), samples(name_in(row, each) for row in body), " + ".join(samples(map(labels.get, each))))
        for each in (columns, *readings, *((column,) for column in ranked), *pairs)
    ]
    return columns, Choice.among(spell(columns), options, in_doubt=in_doubt)


def _by_headings(headed: dict[int, Heading], body: list[ListRow]) -> list[Columns]:
    """The readings that the headings support equally well."""
    of = {kind: [column for column in headed if headed[column] is kind] for kind in Heading}
    whole, given, family = of[Heading.FULL] + of[Heading.NAME], of[Heading.GIVEN], of[Heading.FAMILY]
    if whole and not of[Heading.FULL] and bool(given) != bool(family):  # Name and Surname, or Vorname and Name
        name, part = whole[0], (given or family)[0]
        if not most(row.cells.get(part, "") in row.cells.get(name, "") for row in body):
            return [(name, part) if family else (part, name)]
    if given and family and not (whole and all(likeness(row.cells.get(whole[0], "")) for row in body)):
        return [(given[0], *of[Heading.MIDDLE][:1], family[0])]
    return [(column,) for column in whole or of[Heading.PERSON] + given]


def _by_content(scores: dict[int, float], body: list[ListRow]) -> tuple[Columns, bool]:
    best = max(scores, key=scores.__getitem__)
    for left, right in ((best - 1, best), (best, best + 1)):
        if all(scores.get(column, 0) > 0.55 and _has_single_words(column, body) for column in (left, right)):
            return ((right, left) if most(is_cjk(row.cells.get(left, "")) for row in body) else (left, right)), True
    rivals = [column for column in scores if scores[column] > 0.75 * scores[best]]
    return (rivals[0],), len(rivals) > 1


def _score(column: int, body: list[ListRow]) -> float:
    """High for a column that is well filled with names that mostly differ."""
    cells = [row.cells[column] for row in body if column in row.cells]
    return sum(map(likeness, cells)) / len(body) * (0.4 + 0.6 * len(set(cells)) / len(cells)) if cells else 0


def _may_be_part(other: int, columns: Columns, labels: dict[int, str], body: list[ListRow]) -> bool:
    """Whether an unknown column stands between the names' parts, is headed like one, or is beside half a name."""
    beside = [column for column in columns if abs(column - other) == 1]
    if len(beside) > 1 or any(labels[column].casefold() in labels.get(other, "").casefold() for column in beside):
        return True
    alone = beside == list(columns) and heading_of(labels[beside[0]]) is not Heading.FULL
    return alone and _has_single_words(beside[0], body) and _score(other, body) > 0.55


def _has_single_words(column: int, body: list[ListRow]) -> bool:
    return most(len(cell) < 3 if is_cjk(cell := row.cells.get(column, "")) else " " not in cell for row in body)


def _parse(asked: str, filled: Counter[int]) -> Columns:
    known = {spell((column,)): column for column in filled}
    letters = asked.upper().replace(" ", "").split("+")
    if len(known.keys() & letters) < len(letters) or len(letters) > 3:
        raise bad_choice("columns", asked)
    return tuple(known[letter] for letter in letters)


def name_in(row: ListRow, columns: Columns) -> str:
    return join([row.cells.get(column, "") for column in columns])


def spell(columns: Columns) -> str:
    return "+".join(get_column_letter(column + 1) for column in columns)
