"""Keeps a repo's program from leaving commands that git would later run on the host.

What exists is mounted read-only. A link, or a path that does not exist yet, cannot be. Those are checked after the run.
"""

import fcntl
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from builder import files
from builder.repo.run.git_paths import GIT, git_entries, is_plain, steps_to, trusted_by
from builder.repo.run.kept import aside
from builder.text import printable


@dataclass(frozen=True)
class Guard:
    """`links` has each link's target. `missing` has, for each trusted path that does not exist, its first such part."""

    entries: Sequence[str]
    read_only: Sequence[str]
    links: Mapping[str, str]
    missing: Mapping[str, str]

    def folders(self, root: Path) -> dict[Path, bool]:
        """Return what to mount on itself, and whether read-only. A parent is mounted so that it cannot be renamed."""
        closed = set(map(Path, self.read_only))
        guarded = map(Path, (*self.read_only, *self.links, *self.missing.values()))
        found = {up: False for path in guarded for up in path.parents if root in up.parents}
        return {
            path: read_only
            for path, read_only in sorted((found | dict.fromkeys(closed, True)).items())
            if closed.isdisjoint(path.parents) and _is_real(path)
        }


def git_folders_of(folders: Iterable[Path]) -> dict[Path, bool]:
    """Guard the .git at the top of other mounted folders. They may be large, so they are not searched."""
    return {folder / GIT: True for folder in folders if _is_real(folder / GIT)}


def find_guard(root: Path) -> Guard:
    entries = list(git_entries(root))
    around = [up / GIT for up in root.parents if os.path.lexists(up / GIT)]
    read_only, links, missing = set(), {}, {}
    for path in {path for entry in (*entries, *around) for path in trusted_by(entry)}:
        for step in (each for each in steps_to(path) if root in each.parents):
            if not os.path.lexists(step):
                missing[str(path)] = str(step)
            elif step.is_symlink():
                links[str(step)] = str(step.readlink())
            else:
                read_only.add(str(step))
    return Guard(list(map(str, entries)), sorted(read_only), links, missing)


def _set_aside_new(root: Path, guard: Guard) -> Iterator[str]:
    """Rename what git would now trust, and did not before. Yield what to tell the user."""
    for link, target in guard.links.items():
        if _is_real((path := Path(link)).parent) and not (path.is_symlink() and str(path.readlink()) == target):
            yield from _set_aside(path)
            with suppress(OSError):
                path.symlink_to(target)
    for trusted, first in guard.missing.items():
        if os.path.lexists(trusted) and set(map(Path, guard.read_only)).isdisjoint(Path(first).parents):
            yield from _set_aside(Path(first))
    yield from _set_aside_entries(root, guard.entries)


def _set_aside_entries(folder: Path, known: Sequence[str] = ()) -> Iterator[str]:
    for entry in list(git_entries(folder)):
        if str(entry) not in known and not is_plain(entry):
            yield from _set_aside(entry if entry.name == GIT else entry / "HEAD")


@contextmanager
def guarding(root: Path, kept: Path, say: Callable[[str], None]) -> Iterator[Guard]:
    """Runs that overlap share the first one's guard, since a running program could swap a newer path for a link.

    The guard is stored until the last of them ends, so the check also follows a run that was killed.
    """
    record = kept / ".git-guard.json"

    def check(guard: Guard) -> None:
        # The user goes into the kept folder too, and a shell's prompt may run git there.
        for note in (*_set_aside_new(root, guard), *_set_aside_entries(kept)):
            say(note)

    with (kept / ".lock").open("a+") as lock:
        if _is_alone(lock):
            if left := _read(record):
                check(left)
            guard = find_guard(root)
            files.write_text(record, json.dumps(asdict(guard)))
            _share(lock)
        else:
            _share(lock)
            guard = _read(record) or find_guard(root)
        try:
            yield guard
        finally:
            check(guard)
            if _is_alone(lock):
                record.unlink(missing_ok=True)


def _is_real(path: Path) -> bool:
    return os.path.lexists(path) and os.path.realpath(path) == str(path)


def _set_aside(path: Path) -> Iterator[str]:
    if not _is_real(path.parent) or not os.path.lexists(path):
        return
    found = printable(f"{path} appeared during a run, and git on this host could run commands from it.")
    try:
        mode = path.parent.stat().st_mode
        if not os.access(path.parent, os.W_OK):
            path.parent.chmod(mode | 0o700)
        new = path.rename(path.with_name(aside(path.name)))
        yield f"{found} It is now named {printable(new.name)}. If you trust it, rename it back."
    except OSError as error:
        yield f"{found} It cannot be renamed: {error.strerror}. Remove it before you use git there."


def _read(record: Path) -> Guard | None:
    with suppress(OSError, ValueError, TypeError):
        return Guard(**json.loads(record.read_text()))
    return None


def _is_alone(lock: IO[str]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # Some network file systems cannot lock.
        return not isinstance(error, BlockingIOError)
    return True


def _share(lock: IO[str]) -> None:
    with suppress(OSError):
        fcntl.flock(lock, fcntl.LOCK_SH)
