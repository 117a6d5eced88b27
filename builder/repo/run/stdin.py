"""Gives a program that is started again the same input as the first time, where that can be done."""

import os
import stat
from contextlib import suppress


class Stdin:
    """Make it before the program first starts."""

    def __init__(self) -> None:
        self._start: int | None = None
        self._is_stream = False
        with suppress(OSError):
            mode = os.fstat(0).st_mode
            self._is_stream = stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)
            self._start = os.lseek(0, 0, os.SEEK_CUR) if stat.S_ISREG(mode) or stat.S_ISBLK(mode) else None

    def rewind(self, *, was_read: bool) -> bool:
        """Return whether the input is whole again. On a terminal, the user types it again."""
        if self._start is not None:
            os.lseek(0, self._start, os.SEEK_SET)
        return not (self._is_stream and was_read)
