"""Reads the winning hands out of Tenhou XML and tenhou.net/6 JSON. No names or game ids leave this package.

`read_record(data)` takes a file's bytes and `read_pasted(text)` takes what was pasted. Each gives a `Record` with at
least one win, or raises `RecordError`. A round that is left out becomes one of the record's `problems`. wins.py has the
fields of a win, and quizzes/words/records.py says what the code of each error and problem means.
"""

from .errors import RecordError
from .reading import read_pasted, read_record
from .wins import Record, RecordedWin, Round

__all__ = ["Record", "RecordError", "RecordedWin", "Round", "read_pasted", "read_record"]
