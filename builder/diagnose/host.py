"""Looks at the host and its engine, for `doctor`. It downloads and builds nothing."""

import platform
import shutil
from dataclasses import replace
from pathlib import Path

from builder.catalog.versions import numbers
from builder.diagnose.doctor import Host
from builder.engine import disk
from builder.engine.interface import Engine
from builder.engine.model import EngineInfo, GpuMethod
from builder.errors import TfmatrixError
from builder.gpu.nvml import host_devices
from builder.gpu.targets import gpu_access
from builder.recipe.identity import LABEL_PREFIX

_CUDA = f"{LABEL_PREFIX}cuda"


def look_at_host(engine: Engine) -> Host:
    host = Host(
        engine="",
        machine=platform.machine(),
        devices=host_devices(),
        cpu_flags=_cpu_flags(),
        buildx=engine.builder.installed_version(),
        can_fetch_buildx=engine.builder.can_fetch_tools(),
        wsl="microsoft" in platform.release().lower(),
        free_bytes=disk.free_bytes(),
        engine_name=engine.name,
        build_lack=engine.builder.lack(),
    )
    try:
        info = engine.runner.info()
        images = engine.images.with_label(_CUDA)
        # The toolkit refuses an image whose CUDA is too new for the driver, which is no fault of the host.
        oldest = min(images, key=lambda image: numbers(image.labels[_CUDA]), default=None)
        tried = gpu_access(engine.runner).probe(oldest.id)[0] if oldest else None
    except TfmatrixError as error:
        return replace(host, engine=error)

    return replace(
        host,
        engine=info.version + ("" if info.is_local else f" on {info.hostname}"),
        machine=info.architecture,
        cpu_flags=host.cpu_flags if info.is_local or info.is_desktop else None,
        toolkit_signs=_toolkit_signs(info),
        in_container=tried,
        free_bytes=disk.free_bytes(info),
        keeps_packed_layers=info.keeps_packed_layers,
    )


def _toolkit_signs(info: EngineInfo) -> tuple[str, ...]:
    signs = {
        "the nvidia runtime": GpuMethod.NVIDIA_RUNTIME in info.gpu_methods,
        "NVIDIA's hook": info.is_local and shutil.which("nvidia-container-runtime-hook"),
        "a CDI device": info.cdi_gpus,
        "Apptainer's own support for GPUs": GpuMethod.HOST_DRIVER in info.gpu_methods,
        "Docker Desktop": info.is_desktop,
    }
    return tuple(sign for sign, seen in signs.items() if seen)


def _cpu_flags() -> frozenset[str] | None:
    try:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
    except OSError:
        return None
    return next((frozenset(line.split()) for line in lines if line.startswith("flags")), None)
