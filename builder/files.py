"""Writes files atomically, so that nobody reads a half-written file."""

import glob
import hashlib
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# The time of every file that tfmatrix packs: the start of 2000. A zip file cannot hold one from before 1980.
TIME = 946684800
# A locked file's name becomes a path, and appears in Dockerfiles.
PLAIN_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.+!-]*"
# These look like regular files when the shell has redirected them to one.
_DESCRIPTOR = re.compile(r"/dev/std(?:out|err)|/(?:dev|proc/\w+)/fd/\d+")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` if the block ends without an error."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def remove_unfinished(path: Path) -> None:
    """Remove the files that a killed `replacing` left. Call this only if nobody else is writing `path`."""
    path = path.resolve()
    for scratch in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.part"):
        scratch.unlink()


def write_text(path: Path, text: str) -> None:
    """Replace a file atomically. A device, a pipe or an open descriptor is written to instead of replaced."""
    data = text.encode(errors="replace")
    if (path.exists() and not path.is_file()) or _DESCRIPTOR.fullmatch(str(path)):
        with path.open("ab") as stream:
            stream.write(data)
        return
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def link_or_copy(source: Path, destination: Path) -> None:
    try:
        destination.hardlink_to(source)
    except OSError:
        shutil.copy2(source, destination)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
