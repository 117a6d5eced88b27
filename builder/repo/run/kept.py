"""Gives each repo a private folder on the host for what its programs write outside the repo.

The folder mirrors the container: its home/user is the program's home, and its tmp is /tmp. A program may have left
anything in there, so no link in it is followed.
"""

import os
import stat
import uuid
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from builder import paths
from builder.engine.model import Mount
from builder.errors import HostError
from builder.repo.source.checkout import name_for

_PLACES = ("home", "tmp", "var/tmp")
_HOME = "home/user"


def kept_folder(root: Path) -> Path:
    return paths.data_dir().resolve() / "kept" / name_for(str(root))


def kept_mounts(kept: Path) -> list[Mount]:
    return [Mount(str(kept / place), f"/{place}") for place in _PLACES]


def kept_places(kept: Path) -> list[Path]:
    """Return the folders in it that hold what a container sees."""
    return [folder for place in _PLACES if (folder := kept / place.partition("/")[0]).is_dir()]


def make_kept(kept: Path) -> None:
    kept.mkdir(mode=0o700, parents=True, exist_ok=True)
    kept.chmod(0o700)
    is_new = not os.path.lexists(kept / _HOME)
    for place in (*_PLACES, f"{_HOME}/.keras" if is_new else _HOME):
        _make(kept, PurePosixPath(place))


def make_mount_points(kept: Path, mounts: Sequence[Mount]) -> None:
    """Docker would make them root's."""
    by_target = {PurePosixPath(each.target): each for each in mounts}
    for target, mount in by_target.items():
        if next((by_target[up] for up in target.parents if up in by_target), None) in kept_mounts(kept):
            _make(kept, target.relative_to("/"), is_file=not mount.is_volume and not Path(mount.source).is_dir())


def kept_note(kept: Path) -> str:
    return f"What the program writes to its home, to /tmp or to ../ is kept in {kept}"


def shared_keras_note(kept: Path) -> str:
    """No repo gets that folder's files unasked, since any other repo may have written them."""
    shared = paths.cache_dir() / "keras"
    if not any(shared.glob("*/*")):
        return ""
    return (
        f"Each repo now has its own ~/.keras. Earlier downloads are still in {shared}\n"
        f"To use them here, copy them to {kept / _HOME / '.keras'}"
    )


def aside(name: str) -> str:
    """Return a new name for something that may not keep its own."""
    return f"{name}.set-aside-{uuid.uuid4().hex[:6]}"


def _make(kept: Path, path: PurePosixPath, *, is_file: bool = False) -> None:
    """Make a folder or an empty file, and its parents. Anything else that has one of their names is renamed."""
    with ExitStack() as opened:
        try:
            parent = os.open(kept, os.O_RDONLY)
            opened.callback(os.close, parent)
            for name in path.parent.parts if is_file else path.parts:
                _clear(parent, name, stat.S_IFDIR)
                with suppress(FileExistsError):
                    os.mkdir(name, dir_fd=parent)
                parent = os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
                opened.callback(os.close, parent)
            if is_file:
                _clear(parent, path.name, stat.S_IFREG)
                with suppress(FileExistsError):
                    os.close(os.open(path.name, os.O_CREAT | os.O_EXCL, 0o644, dir_fd=parent))
        except OSError as error:
            fix = f"Make it writable for you, or move it away. {paths.MOVE_HINT}"
            raise HostError(f"Cannot make {kept / path}: {error.strerror}.", fix) from None


def _clear(parent: int, name: str, kind: int) -> None:
    with suppress(FileNotFoundError):
        if stat.S_IFMT(os.stat(name, dir_fd=parent, follow_symlinks=False).st_mode) != kind:
            os.rename(name, aside(name), src_dir_fd=parent, dst_dir_fd=parent)
