"""The Docker engine: connecting to it, and saying what to do when that fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import docker
import requests
from docker.context.config import get_current_context_name
from docker.errors import APIError, DockerException, ImageNotFound
from docker.models.images import Image

from builder.errors import HostError, TfmatrixError

PLATFORM = "linux/amd64"
# Removing or committing a container of several gigabytes can take minutes on a slow disk.
_TIMEOUT = 600


def connect() -> docker.DockerClient:
    """The engine that `docker` would use: DOCKER_HOST, else the current context."""
    try:
        return docker.from_env(timeout=_TIMEOUT, use_ssh_client=True, max_pool_size=32)
    except (DockerException, requests.RequestException) as error:
        raise _unreachable(error) from None


def context_name() -> str:
    if os.environ.get("DOCKER_HOST"):
        return "default"
    return os.environ.get("DOCKER_CONTEXT") or str(get_current_context_name())


@contextmanager
def engine_errors() -> Iterator[None]:
    """Turn whatever the Docker SDK raises into a message."""
    try:
        yield
    except APIError as error:
        raise TfmatrixError(f"Docker refused: {error.explanation}", "`docker info` shows the engine's state.") from None
    except (DockerException, requests.RequestException) as error:
        raise _unreachable(error) from None


def find_image(client: docker.DockerClient, reference: str) -> Image | None:
    try:
        return client.images.get(reference)
    except ImageNotFound:
        return None


def _unreachable(error: Exception) -> HostError:
    host, context = os.environ.get("DOCKER_HOST"), context_name()
    where = f" at {host}" if host else "" if context == "default" else f" in the context {context}"
    if "Permission denied" in str(error):
        fix = "Run `sudo usermod -aG docker $USER` and log in again, or set up rootless Docker."
        return HostError(f"This user may not use Docker's socket{where}: permission denied.", fix)
    fix = "Start it (`sudo systemctl start docker`, or open Docker Desktop), or install it first."
    if where:
        fix += "\nIf that is the wrong engine, " + ("unset DOCKER_HOST." if host else "see `docker context ls`.")
    return HostError(f"Docker is not running{where}, or cannot be reached.", fix)
