"""Reads the winning hands out of Tenhou XML and tenhou.net/6 JSON. No names or game ids leave this package.

`read_record(data)` takes a file's bytes and `read_pasted(text)` takes what was pasted. Each gives a `Record` with at
least one win, or raises `RecordError`. `check_file_count(number)` guards a whole upload. wins.py
has the fields of a win.

A `RecordError` has one of the codes in `REFUSALS`:

| Code | Values | Cause |
|---|---|---|
| `empty` | | nothing but white space |
| `too-large` | `megabytes` | over the limit, once unpacked |
| `too-many-files` | `most` | from `check_file_count` |
| `too-many-rounds` | `most` | in one file or text |
| `too-deep` | `most` | tags or brackets nested far deeper than that |
| `cut-off` | | the text or the gzip stream ends early |
| `bad-gzip` | | a damaged gzip stream, or one packed again and again |
| `archive` | | zip, 7z, RAR, tar and the like: unpack it first |
| `image` | | a picture, such as a screenshot |
| `document` | | PDF, RTF or an office document |
| `web-page` | | HTML, saved instead of the record |
| `replay-link` | `site`: `tenhou` or `mahjong-soul` | a link or game id that does not hold the game |
| `not-a-record` | | any other text or binary |
| `other-xml`, `other-json` | | XML or JSON of something else, or a game in a format that we do not read |
| `xml-entities` | | a DOCTYPE, which could declare entities |
| `bad-xml`, `bad-json` | `line` | a syntax error |
| `bad-rules` | | the game's rules are missing or unreadable |
| `no-wins` | | every round was drawn, or there are no rounds |
| `broken-rounds` | `number`, `first` (a `Problem`) | no win could be read, or too many rounds could not |

A `Problem` is a round, or one of several lines or links, that was left out. It has one of the codes in `PROBLEMS`:

| Code | Values | Cause |
|---|---|---|
| `bad-field` | `field`, one of `FIELDS` | that part of the round is missing or unreadable |
| `tile-not-held` | `tile` | the winner gives up a tile that they do not have |
| `wrong-size` | `number` | the winning hand has that many tiles, not 14 |
| `not-a-win` | | the 14 tiles are not a complete hand |
| `impossible-table` | `error` (a `MahjongError`) | the tiles could not lie on one table |
| `bad-xml`, `bad-json`, `cut-off`, `other-json`, `bad-rules`, `replay-link` | as above | the same, in one part only |
"""

from .errors import FIELDS, PROBLEMS, REFUSALS, RecordError
from .limits import MOST_BYTES, MOST_FILES, check_file_count
from .reading import read_pasted, read_record
from .wins import Problem, Record, RecordedWin, Round

__all__ = [
    "FIELDS",
    "MOST_BYTES",
    "MOST_FILES",
    "PROBLEMS",
    "REFUSALS",
    "Problem",
    "Record",
    "RecordError",
    "RecordedWin",
    "Round",
    "check_file_count",
    "read_pasted",
    "read_record",
]
