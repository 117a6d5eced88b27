"""Translates a container's description into the flags of `podman create`."""

import json
from collections.abc import Iterator

from builder.engine.commands import csv_line
from builder.engine.model import ContainerSpec, Mount, Port


def create_flags(container: ContainerSpec, *, keep_groups: bool) -> Iterator[str]:
    """`keep_groups` gives a rootless container the caller's other groups, which only the runtime crun can do."""
    yield "--pull=never"
    if container.entrypoint:
        yield f"--entrypoint={json.dumps(list(container.entrypoint))}"
    optional = {"user": container.user, "workdir": container.workdir, "shm-size": container.shared_memory}
    yield from (f"--{name}={value}" for name, value in optional.items() if value)
    if container.network != "default":
        yield f"--network={container.network}"
    yield from (f"--group-add={each}" for each in (["keep-groups"] if keep_groups else container.groups))
    yield from (f"--env={name}={value}" for name, value in container.all_variables.items())
    yield from (f"--mount={_mount(each)}" for each in container.all_mounts)
    yield from (f"--publish={_port(each)}" for each in container.ports)
    if container.gpus and container.gpus.method:
        yield from (f"--device=nvidia.com/gpu={each}" for each in container.gpus.devices)
    if container.all_mounts or container.gpus:  # Under SELinux, the other way is to relabel the user's own files.
        yield "--security-opt=label=disable"


def _mount(mount: Mount) -> str:
    fields = [f"type={'volume' if mount.is_volume else 'bind'}", f"source={mount.source}", f"target={mount.target}"]
    return csv_line([*fields, *(["ro=true"] if mount.read_only else [])])


def _port(port: Port) -> str:
    address = f"[{port.address}]" if ":" in port.address else port.address
    outside = f"{address}:{port.host_port or ''}:" if address else f"{port.host_port}:" if port.host_port else ""
    return f"{outside}{port.container_port}/{port.protocol}"
