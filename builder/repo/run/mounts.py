"""Decides which of the host's folders a repo's container sees, and where."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from builder.engine.model import Mount
from builder.repo.source.checkout import MOUNT

# No engine can keep what is written to /, which is the parent of /workspace. So the program starts in a second mount
# of the repo, whose parent is kept.
_PARENT = "/home"
START = _PARENT + MOUNT
_NOT_DATA = ("", "bin", "dev", "etc", "home", "lib", "opt", "proc", "run", "sys", "tmp", "user", "usr", "var")


def mounts_for(repo: Path, own: Sequence[Mount], asked: Sequence[Mount], guarded: Mapping[Path, bool]) -> list[Mount]:
    """Return all mounts, parents first. The user's `asked` ones take priority over our `own`.

    `guarded` are paths that are mounted on themselves wherever they could be written, and whether read-only.
    """
    given = [Mount(str(repo), MOUNT), *(replace(each, target=_normal(each.target)) for each in asked)]
    # With this, ../data is still /data.
    again = [
        replace(each, target=_PARENT + each.target) for each in given if each.target.split("/")[1] not in _NOT_DATA
    ]
    taken = [PurePosixPath(each.target) for each in given]
    own = [each for each in own if not any(map(PurePosixPath(each.target).is_relative_to, taken))]
    mounts = {PurePosixPath(each.target): each for each in (*own, *again, *given)}
    guards = {
        inside: Mount(str(path), str(inside), read_only)
        for target, mount in mounts.items()
        for path, read_only in guarded.items()
        if not mount.read_only and Path(mount.source) in path.parents
        for inside in [target / path.relative_to(mount.source)]
        if next(each for each in (inside, *inside.parents) if each in mounts) == target
    }
    return [mount for _, mount in sorted((mounts | guards).items())]


def _normal(target: str) -> str:
    return posixpath.normpath("/" + target.lstrip("/"))
