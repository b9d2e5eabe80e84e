"""Class lists as people save or paste them. docs/class-lists.md says what is read, for teachers.

`read_list` takes the bytes of a file and `read_pasted` a text. Each returns a `ClassList`, or raises `ListError` with
a `Refusal`. A row with one of the `problems` gives no name and spoils no other; `notes` are worth showing. Names are
tidied but not escaped: `=1+1` and `<b>` stay as they are.

>>> found = read_pasted("No.;Name\\n1;Test Learner\\n2;\\n3;Ann Tester")
>>> found.names
['Test Learner', 'Ann Tester']
>>> [(problem.line, problem.code.value) for problem in found.problems]
[(3, 'no-name')]

`choices` says how the list was read, by setting: `encoding`, `sheet`, `separator`, `header` and `columns`. `doubts`
holds those that the teacher should confirm. Each setting is also a keyword, which takes the `value` of one of its
options; None or an empty string leaves it to the reader.

>>> list(read_pasted("Tester\\tAnn\\nMadeup\\tRobin").doubts)
['columns']
>>> read_pasted("Tester\\tAnn\\nMadeup\\tRobin", columns="B+A").names
['Ann Tester', 'Robin Madeup']

A setting's options depend on the settings before it in `choices`. When one changes, drop the later ones.
"""

from .names import MAX_NAME_LENGTH
from .reading import read_list, read_pasted
from .values import MAX_BYTES, MAX_ROWS, ClassList, ListError, Refusal

__all__ = ["MAX_BYTES", "MAX_NAME_LENGTH", "MAX_ROWS", "ClassList", "ListError", "Refusal", "read_list", "read_pasted"]
