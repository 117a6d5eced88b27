"""The only way to a session of the old release itself, on its own CPU kernels."""

import threading
from contextlib import contextmanager

MYPY = False
if MYPY:
    from typing import Iterator  # noqa: F401

_thread = threading.local()


@contextmanager
def old_kernels():
    # type: () -> Iterator[None]
    """A session that this thread makes meanwhile belongs to the old release, for all of its life."""
    before, _thread.wanted = is_wanted(), True
    try:
        yield
    finally:
        _thread.wanted = before


def is_wanted():
    # type: () -> bool
    return getattr(_thread, "wanted", False)
