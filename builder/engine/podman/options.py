"""Translates a container's description into the flags of `podman create`."""

import json
import os
from collections.abc import Iterator, Mapping

from builder.engine.commands import csv_line
from builder.engine.model import ContainerSpec, Mount, Port

# Podman refuses a line of 64 KiB in an --env-file.
_LONGEST_LINE = 60_000


def create_flags(container: ContainerSpec, *, keep_groups: bool) -> Iterator[str]:
    """`keep_groups` gives a rootless container the caller's other groups, which only the runtime crun can do."""
    yield "--pull=never"
    if container.entrypoint:
        yield f"--entrypoint={json.dumps(list(container.entrypoint))}"
    optional = {"user": container.user, "workdir": container.workdir, "shm-size": container.shared_memory}
    yield from (f"--{name}={value}" for name, value in optional.items() if value)
    if container.network != "default":
        yield f"--network={container.network or 'none'}"
    if container.read_only:
        yield from ("--read-only", "--read-only-tmpfs=false")
    yield from (f"--group-add={each}" for each in (["keep-groups"] if keep_groups else container.groups))
    yield from (f"--mount={_mount(each)}" for each in container.all_mounts)
    yield from (f"--publish={_port(each)}" for each in container.ports)
    if container.gpus and container.gpus.method:
        yield from (f"--device=nvidia.com/gpu={each}" for each in container.gpus.devices)
    if container.all_mounts or container.gpus:  # Under SELinux, the other way is to relabel the user's own files.
        yield "--security-opt=label=disable"


def split_variables(variables: Mapping[str, str]) -> tuple[bytes, dict[str, str]]:
    """Return the text of an --env-file, and the variables that fit on no line of it. Podman must inherit those.

    Every user of the host can read a command line. And Podman cannot inherit them all: it would obey HOME and PATH.
    """
    lines = {name: os.fsencode(f"{name}={value}") for name, value in variables.items()}
    fitting = {name: line for name, line in lines.items() if line.splitlines() == [line] and len(line) < _LONGEST_LINE}
    return b"\n".join(fitting.values()), {name: value for name, value in variables.items() if name not in fitting}


def _mount(mount: Mount) -> str:
    fields = [f"type={'volume' if mount.is_volume else 'bind'}", f"source={mount.source}", f"target={mount.target}"]
    return csv_line([*fields, *(["ro=true"] if mount.read_only else [])])


def _port(port: Port) -> str:
    address = f"[{port.address}]" if ":" in port.address else port.address
    outside = f"{address}:{port.host_port or ''}:" if address else f"{port.host_port}:" if port.host_port else ""
    return f"{outside}{port.container_port}/{port.protocol}"
