"""From a file's bytes to its text."""

import gzip
import io
import zlib

from quizzes.files import encoding_of, kind_of

from .errors import RecordError
from .limits import MOST_BYTES, check_size

_MOST_LAYERS = 3  # a .mjlog is often packed already when somebody packs it
_REFUSALS = {"gzip": "bad-gzip", "zip": "archive", "archive": "archive", "image": "image"}
_REFUSALS |= dict.fromkeys(("pdf", "rtf", "office", "old-office"), "document")
_LEGACY_ENCODINGS = ("cp932", "gb18030", "big5hkscs", "euc_jis_2004")


def unpack(data: bytes) -> str:
    check_size(len(data))
    for _ in range(_MOST_LAYERS):
        if kind_of(data) == "gzip":
            data = _gunzip(data)
    if (kind := kind_of(data)) in _REFUSALS:
        raise RecordError(_REFUSALS[kind])
    return data.decode(encoding_of(data, *_LEGACY_ENCODINGS), errors="replace")


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            data = file.read(MOST_BYTES + 1)
    except EOFError:
        raise RecordError("cut-off") from None
    except (OSError, zlib.error):
        raise RecordError("bad-gzip") from None
    check_size(len(data))
    return data
