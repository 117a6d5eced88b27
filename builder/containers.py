"""Runs one command in a container that is always removed, and never outlives its time limit."""

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from docker import DockerClient

from builder.parallel import pause


@dataclass(frozen=True)
class Finished:
    """`exit_code` is None if the time ran out."""

    exit_code: int | None
    stdout: str
    stderr: str


def run_container(
    client: DockerClient, image: str, command: Sequence[str], seconds: float, options: Mapping[str, Any]
) -> Finished:
    """`options` are the SDK's. The container has no network, and the image is never pulled."""
    container = client.containers.create(
        image, list(command), network_mode="none", labels={"tfmatrix.run": str(os.getpid())}, **options
    )
    try:
        container.start()
        deadline = time.monotonic() + seconds
        container.reload()
        while container.status == "running" and time.monotonic() < deadline:
            pause(0.2)
            container.reload()
        return Finished(
            exit_code=None if container.status == "running" else container.attrs["State"]["ExitCode"],
            stdout=container.logs(stderr=False).decode(errors="replace"),
            stderr=container.logs(stdout=False).decode(errors="replace"),
        )
    finally:
        container.remove(force=True)
