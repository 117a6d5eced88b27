"""Keeps tar archives on the host from which layers are put together: one for each wheel, and what `set-up` writes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from builder import files, paths
from builder.files import TIME
from builder.parallel import pause


def _folder() -> Path:
    return paths.cache_dir() / "layers"


def find(key: str, link: Path) -> Path | None:
    """Return the piece as `link`, which outlives a `prune`. A piece that was written to has lost its time."""
    with suppress(OSError):
        if (path := _folder() / "pieces" / key).stat().st_mtime == TIME and os.access(path, os.R_OK):
            files.link_or_copy(path, link)
            return link
    return None


def keep(key: str, made: Path) -> Path:
    os.utime(made, (TIME, TIME))
    with files.replacing(_folder() / "pieces" / key) as scratch:
        files.link_or_copy(made, scratch)
    return made


def remove_all() -> None:
    for path in _folder().glob("pieces/[0-9a-f]*"):
        path.unlink(missing_ok=True)


@contextmanager
def turn(key: str) -> Iterator[None]:
    """Keep other threads and processes from making the same layer at the same time."""
    lock = FileLock(_folder() / "mutex" / key)
    while not lock.is_locked:
        pause()
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
    try:
        yield
    finally:
        lock.release()
