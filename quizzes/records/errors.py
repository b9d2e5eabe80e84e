"""Refusals, as a code and its values."""


class RecordError(ValueError):
    """A file or pasted text that cannot be read as a game."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values


def bad_field(field: str) -> RecordError:
    return RecordError("bad-field", field=field)
