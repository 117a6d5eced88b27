"""Runs one command in a container that is always removed, and never outlives its time limit."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any

from docker import DockerClient

from builder.engine.model import Finished, TimeLimit
from builder.parallel import pause

_POLL_SECONDS = 0.2


def run_container(
    client: DockerClient,
    image: str,
    command: Sequence[str],
    limit: TimeLimit,
    options: Mapping[str, Any],
    archives: Iterable[tuple[str, bytes | IO[bytes]]] = (),
) -> Finished:
    """Run a container with the SDK's `options`. Each archive is unpacked into its folder first."""
    container = client.containers.create(image, list(command), **options)

    def stdout() -> str:
        return container.logs(stderr=False).decode(errors="replace")

    try:
        for folder, archive in archives:
            container.put_archive(folder, archive)
        container.start()
        started = time.monotonic()
        container.reload()
        while container.status == "running" and limit(time.monotonic() - started, stdout):
            pause(_POLL_SECONDS)
            container.reload()
        exit_code = None if container.status == "running" else container.attrs["State"]["ExitCode"]
        return Finished(exit_code, stdout(), container.logs(stdout=False).decode(errors="replace"))
    finally:
        container.remove(force=True)
