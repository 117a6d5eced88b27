"""Puts ipykernel beside an image that lacks it, so that the tested image itself stays as it is."""

import datetime
import shutil
from dataclasses import replace

from builder import paths
from builder.engine.archives import archive_of
from builder.engine.interface import Runner
from builder.engine.model import ContainerSpec, Mount, up_to
from builder.errors import TfmatrixError
from builder.export.model import Export
from builder.fetch.sources import Sources
from builder.lock.model import Group
from builder.matrix.spec import ImageSpec, usual_date
from builder.pipeline.lock import lock_images
from builder.publish.image_contents import locked_files
from builder.repo.image.cached_lock import undamaged
from builder.workspace import Workspace

_SECONDS = 600
# By then every old Python had its last ipykernel, pyzmq and Tornado. Those of an image's own date often clash.
_SETTLED = datetime.date(2025, 1, 1)
_INSTALL = (
    "PIP_TARGET=/kernel sh /mnt/install-packages $1 && python -m compileall -q /kernel >/dev/null;"
    " PYTHONPATH=/kernel python -c 'import os, ipykernel.kernelapp as k;"
    " k.IPKernelApp.instance().initialize([]); os._exit(0)'"
)


def add_kernel_packages(export: Export, runner: Runner, workspace: Workspace, sources: Sources) -> None:
    """Install those of ipykernel's packages that the image does not have."""
    shutil.rmtree(export.kernel_packages, ignore_errors=True)
    export.kernel_packages.mkdir(parents=True)
    has = {each.name for each in locked_files(runner, export.image.id)}
    if "ipykernel" in has:
        return
    stack = replace(export.spec.stack, devel=False, nvcc=None)
    spec = ImageSpec(
        "kernel", (f"{export.spec.full_tag}-kernel",), stack, max(usual_date(stack), _SETTLED), pip=("ipykernel",)
    )
    own_lock = Workspace(workspace.matrix, undamaged(paths.cache_dir() / "repos" / f"{spec.full_tag}.lock"))
    locking = lock_images(own_lock, [spec], sources)
    for error in locking.errors.values():
        raise error
    locked = locking.images[spec]
    groups = {
        "packages": [
            e for e in (*locked.files(Group.DEPENDENCIES), *locked.files(Group.PACKAGES)) if e.name not in has
        ],
        "tools": list(locked.files(Group.BUILD_TOOLS)),
    }
    given = {"install-packages": (paths.DOCKERFILES / "scripts/install-packages").read_bytes()}
    for folder, artifacts in groups.items():
        stored = zip(artifacts, sources.require(*artifacts), strict=True)
        given |= {f"{folder}/{each.file}": path.read_bytes() for each, path in stored}
    container = ContainerSpec(
        export.image.id,
        [" ".join(f"/mnt/{folder}" for folder, artifacts in groups.items() if artifacts)],
        ["sh", "-c", _INSTALL, "sh"],
        user=runner.info().caller,
        environment={"NVIDIA_VISIBLE_DEVICES": "void"},
        mounts=[Mount(str(export.kernel_packages), "/kernel")],
        archives=[("/mnt", archive_of(given))],
    )
    if (finished := runner.run(container, up_to(_SECONDS))).exit_code != 0:
        raise TfmatrixError(f"ipykernel does not work in it: {finished.stderr.strip().rpartition(chr(10))[2][:200]}")
