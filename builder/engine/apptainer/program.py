"""Runs the `apptainer` command, or SingularityCE's `singularity`."""

import os
import re
import shutil
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from builder import paths
from builder.engine.commands import complaint, run_limited
from builder.engine.model import Finished
from builder.errors import HostError, InputError
from builder.scratch import scratch_folder

COMMANDS = ("apptainer", "singularity")
_PREFIXES = ("APPTAINER", "SINGULARITY")
# A cluster's modules set such variables, and they would open more of the host to a container than was asked for.
_WIDENING = re.compile(
    r"(APPTAINER|SINGULARITY)(ENV_.*|_(BIND|BINDPATH|MOUNT|HOME|OVERLAY|SCRATCH|ENV|ENV_FILE|NV|NVCCLI))"
)
# Level 1 packs several times faster than the default, and every kernel reads gzip.
_QUICK_PACKING = "--mksquashfs-args=-comp gzip -Xcompression-level 1"


def installed_command() -> str | None:
    return next(filter(None, map(shutil.which, COMMANDS)), None)


def require_plain_path(path: Path, fix: str) -> None:
    """While it builds, Apptainer 1.4 reads the image's path as shell text."""
    if unsafe := re.search(r"[^\w /.,+@=~%-]", str(path)):
        raise InputError(f"Apptainer cannot write an image in {path}, because of the character {unsafe[0]!r}.", fix)


class Apptainer:
    def __init__(self, path: str | None = None) -> None:
        self._path = path

    @cached_property
    def path(self) -> str:
        if found := self._path or installed_command():
            return found
        fix = "On a cluster, try `module load apptainer`. Or choose another engine with --engine."
        raise HostError("Neither apptainer nor singularity is installed.", fix)

    @cached_property
    def _settings(self) -> dict[str, str]:
        finished = run_limited([self.path, "buildcfg"], os.environ)
        if finished.exit_code:
            raise HostError(f"{self.path} does not work: {complaint(finished)}", "Tell the host's administrator.")
        return dict(line.partition("=")[::2] for line in finished.stdout.splitlines())

    @property
    def version(self) -> str:
        return self._settings.get("PACKAGE_VERSION", "") + ("" if self.prefix == _PREFIXES[0] else " (SingularityCE)")

    @property
    def prefix(self) -> str:
        """Return the start of its variables' names. Apptainer also installs itself as `singularity`."""
        return _PREFIXES[self._settings.get("PACKAGE_NAME") != "apptainer"]

    @property
    def mounts_sif(self) -> bool:
        """Mounting needs root, an installation with setuid, or FUSE."""
        is_setuid = self._settings.get(f"{self.prefix}_SUID_INSTALL") == "1"
        return os.getuid() == 0 or is_setuid or os.access("/dev/fuse", os.R_OK | os.W_OK)

    def environment(self, inside: Mapping[str, str], /, **own: str) -> dict[str, str]:
        """Return the command's variables. Those for `inside` go here, since other users can read a command line."""
        if self.prefix != _PREFIXES[0]:  # SingularityCE before 3.10 always reads values as shell text.
            inside = {name: re.sub(r"([$`\\])", r"\\\1", value) for name, value in inside.items()}
        else:
            own = {"NO_EVAL": "1", **own}
        return {
            **{name: value for name, value in os.environ.items() if not _WIDENING.fullmatch(name)},
            # An Apptainer from conda-forge has its helpers, such as mksquashfs, beside it.
            "PATH": os.pathsep.join([*os.get_exec_path(), str(Path(self.path).resolve().parent)]),
            **{f"{self.prefix}_{name}": value for name, value in own.items()},
            **{f"{self.prefix}ENV_{name}": value for name, value in inside.items()},
        }

    def build(self, target: Path, source: str, *flags: str, **own: str) -> Finished:
        """Make a SIF file, or a sandbox if `target` does not end in .sif. It appears only once it is complete."""
        require_plain_path(target.parent, paths.MOVE_HINT)
        if target.suffix != ".sif":
            flags = (*flags, "--sandbox")
        elif "--mksquashfs-args" in run_limited([self.path, "build", "--help"], os.environ).stdout:
            flags = (*flags, _QUICK_PACKING)
        with scratch_folder(target.parent, "partial") as folder:
            command = [self.path, "build", "--fix-perms", *flags, str(folder / target.name), source]
            finished = run_limited(
                command, self.environment({}, **own, TMPDIR=str(folder), CACHEDIR=str(folder / "cache"))
            )
            if finished.exit_code == 0:
                (folder / target.name).replace(target)
        return finished

    def convert(self, target: Path, source: str) -> None:
        if (finished := self.build(target, source)).exit_code:
            fix = f"Check the free disk space and your quota. {paths.MOVE_HINT}"
            raise HostError(f"Cannot write {target}: {complaint(finished)}", fix)
