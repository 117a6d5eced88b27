"""Installs a program that the host lacks from conda-forge, with its libraries, into a folder of the store."""

import asyncio
import hashlib
import platform
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from builder import files
from builder.errors import HostError
from builder.fetch.sources import Sources
from builder.scratch import scratch_folder

_COMPLETE = ".complete"


def can_install_programs() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "x86_64")


def installed_prefix(store: Path, name: str, specs: Sequence[str]) -> Path | None:
    prefix = _prefix(store, name, specs)
    return prefix if _is_whole(prefix) else None


def install_programs(sources: Sources, name: str, specs: Sequence[str]) -> Path:
    """Return a conda prefix that holds these packages. Only the first call needs the network."""
    prefix = _prefix(sources.store.root, name, specs)
    if _is_whole(prefix):
        return prefix
    if not can_install_programs():
        raise HostError(f"{name} is not installed, and tfmatrix can fetch it only on x86-64 Linux.", "Install it.")
    with FileLock(sources.cache / "mutex" / prefix.name), sources.progress.task(name, "fetching from conda-forge"):
        if not _is_whole(prefix):
            artifacts = sources.channel.solve(specs)
            sources.require(*artifacts)
            shutil.rmtree(prefix, ignore_errors=True)
            with scratch_folder(sources.store.root, "partial") as folder:
                for each in artifacts:
                    sources.store.export(each.sha256, folder / each.file)
                asyncio.run(_link([folder / each.file for each in artifacts], prefix, folder / "unpacked"))
            code = (
                path for folder in ("bin", "lib", "libexec") for path in prefix.glob(f"{folder}/*") if path.is_file()
            )
            files.write_text(
                prefix / _COMPLETE, "".join(f"{each.stat().st_size} {each.relative_to(prefix)}\n" for each in code)
            )
    return prefix


def _is_whole(prefix: Path) -> bool:
    """A cluster deletes old files from its scratch disk, so each program and library is looked for."""
    try:
        listed = (line.split(" ", 1) for line in (prefix / _COMPLETE).read_text().splitlines())
        return all((prefix / name).stat().st_size == int(size) for size, name in listed)
    except (OSError, ValueError):
        return False


def _prefix(store: Path, name: str, specs: Sequence[str]) -> Path:
    """A prefix holds its own path, so a store that was moved gets a new one."""
    return store / f"program-{name}-{hashlib.sha256(repr([str(store), *specs]).encode()).hexdigest()[:12]}"


async def _link(packages: Sequence[Path], prefix: Path, unpacked: Path) -> None:
    import rattler
    from rattler.exceptions import InstallerError

    records = [await rattler.RepoDataRecord.from_package_archive(path) for path in packages]
    try:
        await rattler.install(records, prefix, cache_dir=unpacked, execute_link_scripts=False, show_progress=False)
    except InstallerError as error:
        raise HostError(f"Cannot install into {prefix}: {error}", "Check the free disk space and quota.") from None
