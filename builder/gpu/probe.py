"""Finds out which GPUs a container gets, by starting one: what an engine lists does not tell."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from docker import DockerClient
from docker.errors import APIError
from docker.types import DeviceRequest

from builder.containers import run_container

_SECONDS = 60
_NO_WAY = "Docker cannot give a container a GPU: there is none, or the NVIDIA Container Toolkit is missing"


@dataclass(frozen=True)
class Gpu:
    index: int
    name: str
    capability: str


@dataclass(frozen=True)
class Probe:
    """`options` get a container these GPUs, and `cuda` is the newest that the driver runs. Else `problem` says why."""

    gpus: tuple[Gpu, ...] = ()
    cuda: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    problem: str = ""


def ways_to_ask(client: DockerClient) -> list[Mapping[str, Any]]:
    """Container options for `--gpus all`, then for the nvidia runtime and CDI where the engine has them."""
    info = client.info()
    ways: list[Mapping[str, Any]] = [{"device_requests": [DeviceRequest(count=-1, capabilities=[["gpu"]])]}]
    if "nvidia" in info.get("Runtimes", {}):
        ways.append({"runtime": "nvidia"})
    if info.get("CDISpecDirs"):
        ways.append({"device_requests": [DeviceRequest(driver="cdi", device_ids=["nvidia.com/gpu=all"])]})
    return ways


def probe(client: DockerClient, image: str, ways: Sequence[Mapping[str, Any]]) -> Probe:
    problems = []
    for options in ways:
        try:
            finished = run_container(client, image, ["python", "-m", "tfmatrix_image.probe"], _SECONDS, options)
        except APIError as error:
            said = str(error.explanation).strip()
            if not any(sign in said for sign in ("could not select device driver", "CDI")):
                problems.append(f"a container with a GPU does not start: {said.splitlines()[-1]}")
            continue
        if finished.exit_code != 0:
            problems.append("asking the NVIDIA driver for its GPUs " + ("crashed" if finished.exit_code else "hung"))
            continue
        found = json.loads(finished.stdout.splitlines()[-1])
        if found["gpus"]:
            return Probe(tuple(Gpu(**gpu) for gpu in found["gpus"]), found["cuda"], options)
        problems.append(found["problem"])
    return Probe(problem=next(iter(problems), _NO_WAY))
