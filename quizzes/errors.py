class CodedError(Exception):
    """A refusal, as a code and its values. The words for each are in `quizzes.words`."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code, self.values = code, values
