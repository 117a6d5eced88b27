"""Says how to ask an engine for GPUs, and what every container that gets one is like."""

import os
from collections.abc import Sequence

from builder.engine.model import ALL_GPUS, APPTAINER, VISIBLE, ContainerSpec, EngineInfo, GpuRequest, Mount
from builder.gpu.devices import Devices, Gpu


def offered_requests(info: EngineInfo, names: Sequence[str]) -> list[GpuRequest]:
    """Return the requests for these GPUs that are worth trying on an engine, the best first.

    A CDI file may have no UUIDs: under WSL2, it has only `all`. CUDA then keeps the container to the right GPUs.
    """
    requests = [GpuRequest(method, tuple(names)) for method in info.gpu_methods]
    if all(name.startswith(("GPU-", "MIG-")) for name in names):
        requests += [GpuRequest(method, (ALL_GPUS,), {VISIBLE: ",".join(names)}) for method in info.gpu_methods]
    return requests


def only(gpu: Gpu, devices: Devices, request: GpuRequest) -> GpuRequest:
    """Narrow a request to one of the `devices` that it gets. A MIG instance is always alone."""
    return request.adding(**{VISIBLE: devices.names([gpu])[0]}) if len(devices.gpus) > 1 else request


def jit_cache(info: EngineInfo) -> Mount:
    """Return the volume for the kernels that the driver compiles. Only the user who wrote them can use them."""
    is_shared = not info.is_rootless and info.name != APPTAINER
    name = f"tfmatrix-jit-cache-{os.getuid()}" if is_shared else "tfmatrix-jit-cache"
    return Mount(name, "/var/cache/cuda", is_volume=True)


def gpu_container(
    info: EngineInfo,
    image: str,
    request: GpuRequest,
    command: Sequence[str] = (),
    entrypoint: Sequence[str] | None = None,
) -> ContainerSpec:
    """Describe a container with the same rights as the user's program. Some hosts keep /dev/nvidia* to a group."""
    return ContainerSpec(image, command, entrypoint, user=info.caller, groups=info.caller_groups, gpus=request)
