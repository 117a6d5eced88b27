"""Passes on the terminal's keys, but only while this job is in the foreground. Otherwise they are the shell's."""

import os
import select
import signal
import termios
import threading
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

# A shell sends no signal when `fg` takes a job that is running.
_POLL_SECONDS = 0.05
_CTRL_Z = b"\x1a"


@contextmanager
def forwarding_keys(target: int, on_raw: Callable[[], None] | None = None, *, suspends: bool = False) -> Iterator[None]:
    """Write the keys to the descriptor `target`, and close it at their end.

    With `on_raw`, the target is a terminal that edits lines and makes signals, so ours must not. It is called each time
    that ours is taken over. With `suspends`, Ctrl-Z still stops this job.
    """
    keyboard = _Keyboard(on_raw, suspends)
    os.set_blocking(
        target, bool(on_raw)
    )  # A terminal's flag is shared with the descriptor that its output is read from.
    thread = threading.Thread(target=keyboard.forward, args=[target], daemon=True)
    thread.start()
    try:
        yield
    finally:
        keyboard.has_ended.set()
        thread.join(1)
        keyboard.restore()


class _Keyboard:
    def __init__(self, on_raw: Callable[[], None] | None, suspends: bool) -> None:
        self.has_ended = threading.Event()
        self._on_raw, self._suspends = on_raw, suspends
        self._usual: list[Any] | None = None
        self._raw: list[Any] | None = None

    def forward(self, target: int) -> None:
        with open(target, "wb", buffering=0), suppress(OSError, termios.error):
            while keys := self._read():
                while keys and not self.has_ended.is_set():
                    if select.select([], [target], [], _POLL_SECONDS)[1]:
                        keys = keys[os.write(target, keys) :]

    def restore(self) -> None:
        with suppress(termios.error):
            if self._usual and self._is_ours():
                termios.tcsetattr(0, termios.TCSADRAIN, self._usual)

    def _read(self) -> bytes:
        while not self.has_ended.is_set():
            if not self._is_ours():
                self.has_ended.wait(_POLL_SECONDS)
                continue
            self._make_raw()
            if select.select([0], [], [], _POLL_SECONDS)[0] and self._is_ours() and not self.has_ended.is_set():
                keys = os.read(0, 1024)
                if not (self._suspends and keys == _CTRL_Z):
                    return keys
                self.restore()
                os.killpg(0, signal.SIGTSTP)
                self.has_ended.wait(_POLL_SECONDS)  # The stop reaches this thread a moment later.
        return b""

    def _make_raw(self) -> None:
        if self._on_raw and (mode := termios.tcgetattr(0)) != self._raw:
            self._usual = self._usual or mode
            tty.setraw(0, termios.TCSADRAIN)
            self._raw = termios.tcgetattr(0)
            self._on_raw()

    def _is_ours(self) -> bool:
        try:
            return os.tcgetpgrp(0) == os.getpgrp()
        except OSError:  # After setsid there is no job control. A run whose output goes elsewhere is then a daemon.
            return bool(self._on_raw)
