"""GPUs as a driver reports them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gpu:
    """`capability` is empty if neither the driver nor the name tells it. `memory` is in bytes."""

    index: int
    name: str
    capability: str
    memory: int | None = None

    def __str__(self) -> str:
        return f"GPU {self.index} ({self.name})"


@dataclass(frozen=True)
class Devices:
    """With no `gpus`, `problem` says why. `fix` is what to do about it."""

    gpus: tuple[Gpu, ...] = ()
    driver: str | None = None
    problem: str = ""
    fix: str = ""
