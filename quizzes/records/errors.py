"""Refusals as codes and values. The package's docstring says what each code means."""

REFUSALS = (
    "empty",
    "too-large",
    "too-many-files",
    "too-many-rounds",
    "too-deep",
    "cut-off",
    "bad-gzip",
    "archive",
    "image",
    "document",
    "web-page",
    "replay-link",
    "not-a-record",
    "other-xml",
    "other-json",
    "xml-entities",
    "bad-xml",
    "bad-json",
    "bad-rules",
    "no-wins",
    "broken-rounds",
)
PROBLEMS = (
    "bad-field",
    "tile-not-held",
    "wrong-size",
    "not-a-win",
    "impossible-table",
    "bad-xml",
    "bad-json",
    "cut-off",
    "other-json",
    "bad-rules",
    "replay-link",
)
FIELDS = ("round", "result", "players", "hand", "melds", "moves", "winning-tile", "indicators", "ura", "yaku")


class RecordError(ValueError):
    """A file or pasted text that cannot be read as a game."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values


def bad_field(field: str) -> RecordError:
    return RecordError("bad-field", field=field)
