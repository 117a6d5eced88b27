"""Makes a container through the API, and has the `docker` command attach it to this process's streams."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from docker import DockerClient
from docker.errors import APIError
from docker.types import LogConfig

from builder.engine.foreground import Foreground, has_terminal
from builder.engine.model import ContainerSpec
from builder.errors import HostError

# Docker's default, Ctrl-P Ctrl-Q, would swallow a shell's Ctrl-P.
_DETACH_KEYS = "ctrl-^,ctrl-^,ctrl-^"


def run_attached(
    client: DockerClient,
    spec: ContainerSpec,
    options: Mapping[str, Any],
    environment: Mapping[str, str],
    *,
    reads_stdin: bool,
) -> tuple[int, bytes]:
    """Return the exit code and the last output. `environment` is for the `docker` command."""
    docker = shutil.which("docker")
    if not docker:
        raise HostError("The docker command is not installed.", "Install Docker's client; it attaches your terminal.")
    terminal = has_terminal()
    if terminal:
        options = {**options, "environment": {"TERM": "xterm-256color", **options["environment"]}}
    container = client.containers.create(
        spec.image,
        list(spec.command),
        stdin_open=True,
        tty=terminal,
        auto_remove=True,
        log_config=LogConfig(type="none"),
        **options,
    )

    def send_signal(number: int) -> bool:
        try:
            container.kill(number)
        except APIError:  # The container has not started yet, or has already stopped.
            return False
        return True

    try:
        start = [docker, "start", "--attach", "--interactive", f"--detach-keys={_DETACH_KEYS}", str(container.id)]
        return Foreground(start, environment, spec.command, reads_stdin, send_signal).run()
    finally:
        with suppress(APIError):
            container.remove(force=True)
