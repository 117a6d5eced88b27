"""Reads --gpus, for every command that takes it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from builder.engine.model import ALL_GPUS
from builder.errors import HostError, InputError
from builder.gpu.devices import Devices


def parse_gpus(text: str) -> tuple[str, ...]:
    """Read `all`, or numbers and UUIDs as nvidia-smi shows them. Docker's `"device=0,2"` is read too."""
    chosen = tuple(part.strip() for part in text.strip("\"'").removeprefix("device=").split(","))
    if chosen != (ALL_GPUS,) and not all(re.fullmatch(r"\d+(:\d+)?|(GPU|MIG)-[\w/-]+", part) for part in chosen):
        raise InputError(f"--gpus cannot be {text!r}.", "Give all, or numbers or UUIDs from `nvidia-smi -L`: 0,2.")
    return tuple(dict.fromkeys(chosen))


def select_gpus(devices: Devices, chosen: Sequence[str]) -> Devices:
    """Keep the chosen GPUs, which must all be there."""
    if not devices.gpus:
        raise HostError(f"--gpus was given, but {devices.problem}.", f"{devices.fix} Or leave it out, to use the CPU.")
    if ALL_GPUS in chosen:
        return devices
    by_number = {str(gpu.index): gpu for gpu in devices.gpus}
    known = by_number | {devices.uuids[gpu.index]: gpu for gpu in devices.gpus if gpu.index in devices.uuids}
    if unknown := [each for each in chosen if each not in known]:
        fix = f"Give all, or some of {','.join(by_number)}, or their UUIDs. A MIG instance cannot be chosen here."
        raise InputError(f"--gpus cannot be {unknown[0]!r}: this host has no such GPU.", fix)
    return replace(devices, gpus=tuple(dict.fromkeys(known[each] for each in chosen)))
