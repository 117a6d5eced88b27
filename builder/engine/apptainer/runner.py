"""Runs containers on Apptainer. They always run as the caller, and leave nothing behind."""

import io
import os
import platform
import posixpath
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from builder import paths
from builder.engine.apptainer.images import ApptainerImages
from builder.engine.apptainer.options import ENTRYPOINT, WORKDIR, exec_flags, host_variables, variables
from builder.engine.apptainer.program import Apptainer
from builder.engine.commands import complaint, run_limited
from builder.engine.foreground import run_in_foreground
from builder.engine.local_folder import private_folder
from builder.engine.model import APPTAINER, ContainerSpec, EngineInfo, Finished, GpuMethod, Mount, TimeLimit
from builder.errors import HostError
from builder.scratch import scratch_folder

_FIX = "Apptainer needs either user namespaces, or an installation with setuid. Tell the host's administrator."


class ApptainerRunner:
    def __init__(self, apptainer: Apptainer, images: ApptainerImages) -> None:
        self._apptainer = apptainer
        self._images = images
        self._usable: dict[str, Path] = {}

    def info(self) -> EngineInfo:
        return EngineInfo(
            version=self._apptainer.version,
            hostname=platform.node(),
            architecture=platform.machine(),
            storage=paths.images_dir(),
            gpu_methods=(GpuMethod.HOST_DRIVER,),
            name=APPTAINER,
            keeps_packed_layers=True,  # Buildah has the layers too, and hands them over as an archive.
        )

    def run(self, container: ContainerSpec, limit: TimeLimit) -> Finished:
        with self._command(container, self._files(container.image)) as (command, environment):
            return run_limited(command, environment, limit)

    def require_host_mounts(self) -> None:
        """Apptainer always runs on this host."""

    def run_attached(self, container: ContainerSpec) -> tuple[int, bytes]:
        with self._command(container, self._files(container.image)) as (command, environment):
            return run_in_foreground(command, environment)

    def abandoned(self) -> list[str]:
        return []

    def remove(self, container: str) -> None:
        """There is never a container to remove."""

    def _files(self, image: str) -> Path:
        """Return a form of the image that starts here. A compute node may not mount what its login node does."""
        if image not in self._usable:
            files = self._images.files_of(image)
            problem = self._problem(image, files)
            if problem and files.suffix == ".sif":
                files = self._images.sandbox_of(image)
                problem = self._problem(image, files)
            if problem:
                raise HostError(f"Apptainer cannot start a container: {problem}", _FIX)
            self._usable[image] = files
        return self._usable[image]

    def _problem(self, image: str, files: Path) -> str | None:
        with self._command(ContainerSpec(image, entrypoint=["true"], network="host"), files) as (command, environment):
            finished = run_limited(command, environment)
        return complaint(finished) if finished.exit_code else None

    @contextmanager
    def _command(self, container: ContainerSpec, files: Path) -> Iterator[tuple[list[str], dict[str, str]]]:
        with scratch_folder(private_folder() / "containers", "container") as scratch:
            own = [Mount(str(scratch / "workspace"), WORKDIR), Mount("/etc/hosts", "/etc/hosts", read_only=True)]
            wanted = [*own, *_unpacked(container, scratch), *map(_on_the_host, container.all_mounts)]
            mounts = sorted({each.target: each for each in wanted}.values(), key=lambda each: len(each.target))
            for name in ("home", "workspace"):
                (scratch / name).mkdir()
            flags = exec_flags(container, mounts, scratch, as_root=os.getuid() == 0)
            program = [*(container.entrypoint or ENTRYPOINT), *container.command]
            yield (
                [self._apptainer.path, "--silent", "exec", *flags, str(files), *program],
                self._apptainer.environment(variables(container)) | host_variables(container),
            )


def _on_the_host(mount: Mount) -> Mount:
    if not mount.is_volume:
        return mount
    folder = paths.cache_dir() / "volumes" / mount.source
    folder.mkdir(parents=True, exist_ok=True)
    return replace(mount, source=str(folder), is_volume=False)


def _unpacked(container: ContainerSpec, scratch: Path) -> Iterator[Mount]:
    """Unpack the archives on the host, and mount the folders that they fill. They are tfmatrix's own, or pinned."""
    for folder, data in container.archives:
        with tarfile.open(fileobj=io.BytesIO(data) if isinstance(data, bytes) else data) as archive:
            archive.extraction_filter = lambda member, path: member
            archive.extractall(scratch / "archives" / folder.lstrip("/"))
            target = folder if folder != "/" else "/" + posixpath.commonpath(map(posixpath.dirname, archive.getnames()))
        yield Mount(str(scratch / "archives" / target.lstrip("/")), target)
