"""Holds what the user asks for, on top of what a repo says. Importing this is cheap, for the sake of a repeat run."""

import datetime
import enum
from dataclasses import dataclass, field

from builder.gpu.devices import Devices


@dataclass(frozen=True)
class Overrides:
    tensorflow: str | None = None
    python: str | None = None
    date: datetime.date | None = None
    pip: tuple[str, ...] = ()
    apt: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    flavor: str | None = None
    devel: bool | None = None
    kernels: str | None = None


class GpuCheck(enum.Enum):
    """Says when an image gets the first-use check on a GPU."""

    ONCE = enum.auto()
    AGAIN = enum.auto()
    NEVER = enum.auto()


@dataclass(frozen=True)
class Options:
    """`devices` are the GPUs that may be used. With `require_gpu`, one is used whatever the verdict on it.

    With `simulate`, the one GPU in `devices` is simulated. With `check_imports`, nothing is built for a command that is
    sure to import a module that the image would lack.
    """

    overrides: Overrides = Overrides()
    command: tuple[str, ...] = ()
    workdir: str = ""
    devices: Devices = field(default_factory=Devices)
    require_gpu: bool = False
    notebook: bool = False
    simulate: bool = False
    gpu_check: GpuCheck = GpuCheck.ONCE
    check_imports: bool = False
    tensorboard: bool = False
