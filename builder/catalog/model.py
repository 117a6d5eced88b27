"""The facts in data/, as values. The data files say what each key means and where it comes from."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Release:
    """One TensorFlow version."""

    version: str
    series: str
    date: datetime.date
    cuda: str
    cudnn: str
    machine_code: tuple[str, ...]
    ptx: tuple[str, ...]
    libraries: tuple[str, ...] = ()
    gpu: str = ""
    cpu: str = ""
    python: str = ""
    pythons: tuple[str, ...] = ()
    links_driver: bool = False

    @property
    def buildable(self) -> bool:
        return bool(self.python)


@dataclass(frozen=True)
class GpuCode:
    """The compute capabilities that a wheel holds code for."""

    machine_code: tuple[str, ...]
    ptx: tuple[str, ...]


@dataclass(frozen=True)
class Toolkit:
    """One CUDA version."""

    version: str
    driver: str
    newest_gpu: str
    on_newer_gpus: Mapping[str, str] = field(hash=False)
    minor_driver: str | None = None
    jit_on: str | None = None
    requires: str = ""
    sonames: Mapping[str, str] = field(default_factory=dict, hash=False)
    conda: str = ""
    cudnn: Mapping[str, str] = field(default_factory=dict, hash=False)
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Architecture:
    name: str
    capabilities: tuple[str, ...]
    last_driver: str | None = None


@dataclass(frozen=True)
class BrokenPair:
    tensorflow: str
    keep: str
    reason: str
    source: str


@dataclass(frozen=True)
class Tools:
    installer: str
    with_python: tuple[str, ...]
    driver_stub: str
    pip: str
    with_tensorflow: tuple[str, ...]
    buildx: Mapping[str, str]
    compiler: tuple[Mapping[str, str], ...]


@dataclass(frozen=True)
class Stack:
    """Versions that fit together. A CPU stack has no toolkit and no cuDNN."""

    release: Release
    python: str
    toolkit: Toolkit | None = None
    cudnn: str | None = None

    def with_code(self, code: GpuCode | None) -> "Stack":
        """For one's own build, whose code is not the stock wheel's."""
        return replace(self, release=replace(self.release, **vars(code))) if code else self

    @property
    def cuda(self) -> str | None:
        return self.toolkit.version if self.toolkit else None

    @property
    def package(self) -> str:
        """The name under which this TensorFlow wheel is published."""
        return self.release.gpu if self.toolkit else self.release.cpu

    @property
    def sonames(self) -> tuple[str, ...]:
        """Every CUDA library that TensorFlow links or opens."""
        if not self.toolkit or not self.cudnn:
            return ()
        names = {**self.toolkit.sonames, "cudnn": f"libcudnn.so.{self.cudnn.partition('.')[0]}"}
        return tuple(names[library] for library in self.release.libraries)

    @property
    def needs_driver_stub(self) -> bool:
        return self.toolkit is not None and self.release.links_driver
