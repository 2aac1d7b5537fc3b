"""Errors that a user can cause and mend. Each message is one sentence that names the cause."""


class WordprobsError(Exception):
    """The base of every error that is not a bug."""


class InputError(WordprobsError, ValueError):
    """A problem, an equation or a file that cannot be read. `reason` is a fixed code for programs."""

    def __init__(self, message: str, reason: str = "bad_input") -> None:
        super().__init__(message)
        self.reason = reason


class ModelError(WordprobsError):
    """A model file that cannot be read or written."""
