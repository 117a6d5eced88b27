"""Finds out which GPUs a container gets, by starting one: Docker Desktop serves --gpus without listing a runtime."""

import json
from collections.abc import Sequence

from builder.engine.interface import Runner
from builder.engine.model import DOCKER, EngineRefused, GpuNotOffered, GpuRequest, up_to
from builder.gpu.devices import Devices, Gpu
from builder.gpu.requests import gpu_container

_SECONDS = 60
_NO_TOOLKIT = "There is none, or the NVIDIA Container Toolkit is missing; `tfmatrix doctor` tells which."
_ASK_DOCTOR = "Run `tfmatrix doctor`."


class GpuBusy(Exception):
    """Other programs leave no room on a GPU. That says nothing about the GPU or the image."""


def probe(runner: Runner, image: str, requests: Sequence[GpuRequest]) -> tuple[Devices, GpuRequest | None]:
    """Return the first request that gets any GPUs, with those GPUs. If none does, return the most telling problem."""
    failures, engine = [], DOCKER
    for request in requests:
        try:
            devices = _try(runner, image, request)
        except GpuNotOffered as error:
            engine = error.engine
            continue
        if devices.gpus:
            return devices, request
        failures.append(devices)
    return next(iter(failures), Devices(problem=f"{engine} cannot give a container a GPU", fix=_NO_TOOLKIT)), None


def _try(runner: Runner, image: str, request: GpuRequest) -> Devices:
    container = gpu_container(runner.info(), image, request, entrypoint=["python", "-m", "tfmatrix_image.probe"])
    try:
        finished = runner.run(container, up_to(_SECONDS))
    except GpuNotOffered:
        raise
    except EngineRefused as error:
        return Devices(problem=f"a container with a GPU does not start ({error.reason[-300:]})", fix=_ASK_DOCTOR)
    if finished.exit_code != 0:
        outcome = "crashed" if finished.exit_code else "hung"
        return Devices(problem=f"asking the driver for its GPUs {outcome}", fix=_ASK_DOCTOR)
    found = json.loads(finished.stdout.splitlines()[-1])
    if "problem" in found:
        return Devices(problem=found["problem"], fix=_ASK_DOCTOR)
    gpus = tuple(Gpu(gpu["index"], gpu["name"], gpu["capability"], gpu["memory"]) for gpu in found["gpus"])
    uuids, free = ({gpu["index"]: gpu[key] for gpu in found["gpus"] if key in gpu} for key in ("uuid", "free"))
    return Devices(gpus, found["driver"], uuids=uuids, free_memory=free)


def require_room(runner: Runner, image: str, request: GpuRequest) -> None:
    """Raise GpuBusy if the request's GPU is in use. Ask before a check, and again after one that failed."""
    container = gpu_container(runner.info(), image, request, entrypoint=["python", "-m", "tfmatrix_image.busy"])
    if reason := runner.run(container, up_to(_SECONDS)).stdout.strip():
        raise GpuBusy(f"the GPU is busy: {reason}")
