"""The errors that users see. Each says what is wrong and what to do, and decides the exit code."""

import difflib
from collections.abc import Iterable


class TfmatrixError(Exception):
    """A build or a check failed."""

    exit_code = 1

    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message, fix)
        self.message = message
        self.fix = fix

    def __str__(self) -> str:
        return "\n  ".join([self.message, *self.fix.splitlines()])


class InputError(TfmatrixError):
    """A file or an argument is wrong."""

    exit_code = 2


class HostError(TfmatrixError):
    """The host lacks something: Docker, a network route, disk space."""

    exit_code = 3


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    return next(iter(difflib.get_close_matches(word.lower(), list(known), n=1)), None)


def either(words: Iterable[str]) -> str:
    """`a`, `a or b`, `a, b or c`."""
    *first, last = words
    return f"{', '.join(first)} or {last}" if first else last
