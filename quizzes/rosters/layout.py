"""Where the names are in a table: below which row, and in which columns."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from itertools import islice, pairwise
from statistics import mode

from openpyxl.utils import column_index_from_string, get_column_letter

from .headings import Role, is_footer, is_title, role_of
from .names import excerpt, is_cjk, is_data, join, likeness, most, samples
from .values import SPARE_ROWS, Choice, ListError, Option, Refusal, Row

Columns = tuple[int, ...]  # one column, or given names and then the family name

NO_HEADER = "none"

_STRENGTH = {Role.FULL: 3, Role.NAME: 3, Role.GIVEN: 2, Role.FAMILY: 2, Role.PERSON: 1.5, Role.MIDDLE: 1, Role.OTHER: 1}
_JUDGED_COLUMNS = 60
_JUDGED_ROWS = 100
_CLEAR_LEAD = 0.25


def find_header(rows: list[Row], asked: str | None) -> tuple[int, Choice]:
    """How many rows come before the names. The last of those is the header, or a title where there is no header."""
    # Names run together on one line are several rows, and a header cannot end among them.
    counts = {NO_HEADER: 0} | {str(row.line): count for count, row in enumerate(rows, 1)}
    if asked and asked not in counts:
        raise ListError(Refusal.BAD_CHOICE, setting="header", value=excerpt(asked))
    likeliest, in_doubt = (counts[asked], False) if asked else _likeliest_header(rows)
    chosen = [value for value, count in counts.items() if count <= likeliest][-1]
    options = [
        Option(value, samples(row.text for row in rows[count:]), excerpt(rows[count - 1].text) if count else "")
        for value, count in counts.items()
        if value == chosen or count < min(len(rows), max(likeliest + 2, 4))
    ]
    return counts[chosen], Choice.among(chosen, options, in_doubt=in_doubt)


def roles(row: Row) -> dict[int, Role]:
    found = {column: role for column, cell in islice(row.cells.items(), _JUDGED_COLUMNS) if (role := role_of(cell))}
    return {} if _is_field(row) and len(found) < 2 else found


def _usual_width(rows: list[Row]) -> int:
    return mode(len(row.cells) for row in reversed(rows))


def _is_field(row: Row) -> bool:
    """Whether a row is a label and its value, as in "Teacher:", "Pat Sample"."""
    return len(row.cells) == 2 and row.first.endswith((":", "："))


def _heading_strength(row: Row) -> float:
    found = list(roles(row).values())
    return sum(_STRENGTH[role] for role in found) if found != [Role.OTHER] else 0


def _likeliest_header(rows: list[Row]) -> tuple[int, bool]:
    start = rows[:SPARE_ROWS]
    width = _usual_width(rows[:_JUDGED_ROWS])
    best = max(range(len(start)), key=lambda index: _heading_strength(start[index]))
    if _heading_strength(start[best]):
        # What stands above is a title, unless it has the look of the rows below.
        alike = sum(
            len(row.cells) >= width and not is_title(row.text) and not is_footer(row.text) for row in rows[:best]
        )
        strength = _heading_strength(start[best])
        weak = (strength < 2 or (strength == 2 and len(start[best].text) < 7)) and len(start[best].cells) <= width
        if weak and best and alike == best:  # a learner called Student, or a column of roles
            return 0, True
        if not (weak and any(roles(row) == roles(start[best]) for row in rows[best + 1 : best + 4])):
            alone = weak and len(start[best].cells) > 1 and not _heads_data(start[best], start[best + 1 :])
            return best + 1, alike > 2 or alone
    count = 0
    while count < min(len(start), len(rows) - 1) and _looks_like_title(rows[count], rows[count + 1 :], width):
        count += 1
    first, below = rows[count], rows[count + 1 : count + _JUDGED_ROWS]
    if below and ((roles(first) and not roles(below[0])) or _heads_data(first, below)):
        return count + 1, True
    numbered = [index for index, row in enumerate(start) if row.marked]
    if len(numbered) > 1 and numbered[0] > count:  # what stands above a numbered list introduces it
        return numbered[0], True
    set_apart = len(below) > 1 and below[0].line > first.line + 1 and below[-1].line - below[0].line < len(below)
    other_script = len(below) > 2 and not is_cjk(first.text) and all(is_cjk(row.text) for row in below)
    return count, bool(count) or set_apart or other_script


def _looks_like_title(row: Row, below: list[Row], width: int) -> bool:
    if len(row.cells) > 1:
        return _is_field(row) and not _is_field(below[-1])
    if width > 1 and any(len(other.cells) > 1 for other in below) and len(below[-1].cells) > 1:
        column = next(iter(row.cells))
        if all(is_data(other.cells.get(column, "0")) for other in below[-3:]):
            return True
    return (is_title(row.text) or is_footer(row.text)) and not is_title(below[-1].text)


def _heads_data(first: Row, below: list[Row]) -> bool:
    """Whether a row has only words, one of them above a column of numbers or addresses."""
    if any(re.search(r"\d|@", cell) for cell in first.cells.values()):
        return False
    for column, cell in islice(first.cells.items(), _JUDGED_COLUMNS):
        cells = [row.cells[column] for row in below if column in row.cells]
        if cells and not is_data(cell) and all(map(is_data, cells)):
            return True
    return False


def find_columns(header: Row | None, body: list[Row], asked: str | None) -> tuple[Columns, Choice]:
    """The columns asked for, else those that the headings name, else those that look most like names."""
    labels = header.cells if header else {}
    headed = roles(header) if header else {}
    filled = Counter(column for row in body for column in row.cells)
    used = sorted(column for column, _ in filled.most_common(_JUDGED_COLUMNS))
    judged = [row for row in body[:_JUDGED_ROWS] if not is_footer(row.first)] or body
    usual = _usual_width(judged)
    judged = [row for row in judged if len(row.cells) >= usual - 2]
    scores = {column: _score(column, judged) * (0.3 if headed.get(column) is Role.OTHER else 1) for column in used}
    ranked = sorted(used, key=lambda column: -scores[column])
    named = _by_headings({column: role for column, role in headed.items() if filled[column]}, labels, judged)
    if asked:
        columns, in_doubt = _parse(asked, set(filled)), False
    elif named:
        columns = named[0]
        # Headings that have slipped sideways stand over the wrong cells.
        in_doubt = len(named) > 1 or not any(scores.get(column, 1) for column in columns)
        if len(columns) == 1 and headed[columns[0]] is not Role.FULL:
            beside = {columns[0] - 1, columns[0] + 1} - headed.keys()
            halves = [
                other
                for other in sorted(beside)
                if scores.get(other, 0) > 0.55 and _may_be_half(judged, labels, columns[0], other)
            ]
            in_doubt |= bool(halves)
            if halves and headed[columns[0]] is Role.FAMILY:
                columns = (halves[0], *columns)
        if fuller := _with_another_part(columns, labels, [column for column in used if scores[column]], headed):
            named, in_doubt = [*named, fuller], True
    elif set(headed.values()) - {Role.OTHER} and not any(score > 0.3 for score in scores.values()):
        raise ListError(Refusal.NO_NAMES)
    else:
        columns, in_doubt = _by_content(ranked, scores, judged)
        in_doubt = in_doubt or any(role is not Role.OTHER for role in headed.values())
    wordy = sorted(column for column in ranked[:4] if scores[column] > 0.3)
    pairs = [pair for left, right in pairwise(wordy) for pair in ((left, right), (right, left))]
    options = [
        Option(
            spell(option),
            samples(name_in(row, option) for row in body),
            excerpt(" + ".join(labels[column] for column in option if column in labels)),
        )
        for option in (columns, *named, *((column,) for column in ranked), *pairs)
    ]
    return columns, Choice.among(spell(columns), options, in_doubt=in_doubt)


def name_in(row: Row, columns: Columns) -> str:
    return join([row.cells.get(column, "") for column in columns])


def _by_headings(headed: dict[int, Role], labels: Mapping[int, str], body: list[Row]) -> list[Columns]:
    """The readings that the headings support equally well."""
    of = {role: [column for column in headed if headed[column] is role] for role in Role}
    whole, given, family = of[Role.FULL] + of[Role.NAME], of[Role.GIVEN], of[Role.FAMILY]
    if len(of[Role.NAME]) == 2 and [labels[column] for column in of[Role.NAME]] == ["名字", "名前"]:
        return [(of[Role.NAME][1], of[Role.NAME][0])]  # in Japanese, 名字 is the family name
    if of[Role.NAME] and not of[Role.FULL] and bool(given) != bool(family):  # Name and Surname, or Vorname and Name
        name, part = of[Role.NAME][0], (given or family)[0]
        if not most(row.cells.get(part, "") in row.cells.get(name, "") for row in body):
            return [(name, part) if family else (part, name)]
    parts = [(given[0], *of[Role.MIDDLE][:1], family[0])] if given and family else []
    if whole and (not parts or all(whole[0] in row.cells for row in body)):
        return [(column,) for column in whole]
    return parts or [(column,) for column in of[Role.PERSON] + given + family]


def _score(column: int, body: list[Row]) -> float:
    """High for a column that is well filled with names that mostly differ."""
    cells = [row.cells[column] for row in body if column in row.cells]
    return sum(map(likeness, cells)) / len(body) * (0.4 + 0.6 * len(set(cells)) / len(cells)) if cells else 0


def _by_content(ranked: list[int], scores: dict[int, float], body: list[Row]) -> tuple[Columns, bool]:
    best = ranked[0]
    if not scores[best]:
        raise ListError(Refusal.NO_NAMES)
    rivals = [column for column in ranked if scores[best] - scores[column] < _CLEAR_LEAD and scores[column]]
    for left in (best - 1, best):
        if min(scores.get(left, 0), scores.get(left + 1, 0)) > 0.55 and _are_halves(body, left, left + 1):
            return (
                (left + 1, left) if most(is_cjk(row.cells.get(left, "")) for row in body) else (left, left + 1)
            ), True
    return (min(column for column in rivals if scores[best] - scores[column] < 0.15),), len(rivals) > 1


def _may_be_half(body: list[Row], labels: Mapping[int, str], named: int, other: int) -> bool:
    """Whether a column's names are single words, or its heading is part of the other's, as Nome is of Último nome."""
    names = [(row.cells.get(named, ""), row.cells.get(other, "")) for row in body]
    short = most(len(name) < 3 and is_cjk(beside) if is_cjk(name) else " " not in name for name, beside in names)
    return short or labels[named].casefold() in labels.get(other, "").casefold()


def _with_another_part(columns: Columns, labels: Mapping[int, str], wordy: list[int], known: Container[int]) -> Columns:
    """With an unknown column of words that lies between a name's two parts, or is headed much as one of them is."""
    if len(columns) != 2:
        return ()
    given, family = columns
    for other in (column for column in wordy if column not in known):
        label = labels.get(other, "").casefold()
        if abs(other - family) == 1 and labels[family].casefold() in label:
            return given, family, other
        if abs(other - given) == 1 and (abs(other - family) == 1 or labels[given].casefold() in label):
            return given, other, family
    return ()


def _are_halves(body: list[Row], one: int, other: int) -> bool:
    """Whether two columns mostly hold a word each, as the two parts of a name would."""
    pairs = [(row.cells.get(one, ""), row.cells.get(other, "")) for row in body]
    return most(len(a) < 3 and len(b) < 4 and is_cjk(a + b) if is_cjk(a) else " " not in a + b for a, b in pairs)


def _parse(asked: str, filled: set[int]) -> Columns:
    letters = asked.upper().replace(" ", "")
    if re.fullmatch(r"[A-Z]{1,3}(\+[A-Z]{1,3}){0,2}", letters):
        columns = tuple(column_index_from_string(letter) - 1 for letter in letters.split("+"))
        if len(set(columns)) == len(columns) and filled.issuperset(columns):
            return columns
    raise ListError(Refusal.BAD_CHOICE, setting="columns", value=excerpt(asked))


def spell(columns: Columns) -> str:
    return "+".join(get_column_letter(column + 1) for column in columns)
