"""Checks a lock that is only a cache. A user's own lock is refused when it is damaged, but this one is made again."""

from pathlib import Path

from builder.errors import InputError
from builder.lock.lockfile import LockFile
from builder.repo.source.cached import discard


def undamaged(path: Path) -> Path:
    """Return `path`, after removing the lock there if it cannot be read."""
    try:
        LockFile(path).read()
    except (InputError, OSError):
        discard(path)
    return path
