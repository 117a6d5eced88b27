"""Turns what host.py saw on a host into findings, each with its fix. It does no I/O."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from builder.catalog.advice import advise
from builder.catalog.card_names import Card
from builder.catalog.load import releases
from builder.catalog.verdicts import Verdict, architecture_of
from builder.catalog.versions import numbers, span
from builder.diagnose.error_rules import apply_rule, rules
from builder.diagnose.log import Setup
from builder.diagnose.wording import Wording
from builder.engine.model import APPTAINER, DOCKER, PODMAN, CannotBuild
from builder.errors import TfmatrixError
from builder.gpu.devices import Devices, Gpu
from builder.paths import MOVE_HINT

# Enough for one GPU image, its downloads and BuildKit's copies of both.
ENOUGH_DISK = 10e9
# The containerd store holds each layer twice more, once packed.
_ENOUGH_WITH_PACKED_LAYERS = 17e9
_TOOLKIT_FIXES = {
    DOCKER: "Install nvidia-container-toolkit, run `sudo nvidia-ctk runtime configure --runtime=docker`, "
    "restart Docker.",
    PODMAN: "Install nvidia-container-toolkit, and run `sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml`.",
    APPTAINER: "Check that `ldconfig -p` lists libcuda.so.1. Apptainer's --nv takes the driver from there.",
}
# An older Podman drops a CDI file that has `additionalGids` (NVIDIA/nvidia-container-toolkit#1860).
_PODMAN_WITH_GROUPS_IN_CDI = (5, 1)
_FOR_OLD_PODMAN = (
    "Podman before 5.1 cannot read the file that toolkit 1.19.1 and later write. With such a toolkit, add "
    "`--feature-flag no-additional-gids-for-device-nodes`. A service writes a second file, so also set "
    "NVIDIA_CTK_CDI_GENERATE_FEATURE_FLAGS to that name in /etc/nvidia-container-toolkit/nvidia-cdi-refresh.env, "
    "and restart nvidia-cdi-refresh."
)
_DISK_FIXES = {
    DOCKER: "`docker system df` shows what Docker holds.",
    PODMAN: "`podman system df` shows what Podman holds.",
    APPTAINER: MOVE_HINT,
}


@dataclass(frozen=True)
class Finding:
    """An error means that images cannot be built or run. A warning does not."""

    name: str
    status: Literal["ok", "warning", "error", "not-run"]
    detail: str
    fix: str = ""


@dataclass(frozen=True)
class Host:
    """`engine` is the engine's version, or the error from reaching it.

    `in_container` is None if there was no image to test GPU access with.
    """

    engine: str | TfmatrixError
    machine: str
    devices: Devices
    cpu_flags: frozenset[str] | None = None
    buildx: str | None = None
    can_fetch_buildx: bool = True
    toolkit_signs: tuple[str, ...] = ()
    in_container: Devices | None = None
    wsl: bool = False
    free_bytes: Mapping[str, int] = field(default_factory=dict)
    keeps_packed_layers: bool = False
    engine_name: str = DOCKER
    build_lack: str | None = None


def findings(host: Host) -> list[Finding]:
    return [_engine(host), _builder(host), *_processor(host), *_disks(host), *_gpus(host), _toolkit(host)]


def _engine(host: Host) -> Finding:
    if isinstance(host.engine, TfmatrixError):
        return Finding("engine", "error", host.engine.message, host.engine.fix)
    return Finding("engine", "ok", f"{host.engine_name} {host.engine}")


def _builder(host: Host) -> Finding:
    name = "buildx" if host.engine_name == DOCKER else "buildah"
    if host.build_lack:
        return Finding(name, "warning", f"this host cannot build images: {host.build_lack}", CannotBuild.FIX)
    if host.buildx:
        return Finding(name, "ok", host.buildx)
    if host.can_fetch_buildx:
        return Finding(name, "ok", f"{'not installed, so ' if name == 'buildx' else ''}tfmatrix uses conda-forge's")
    if name == "buildah":
        return Finding(name, "not-run", "there is no engine to ask")
    return Finding(name, "error", "not installed", "Install Docker's buildx plugin.")


def _processor(host: Host) -> Iterator[Finding]:
    if host.machine.lower() not in ("x86_64", "amd64"):
        detail = f"{host.machine}: the images are x86-64, and emulators are slow and may lack AVX"
        yield Finding("processor", "error", detail, "Use an x86-64 engine, through DOCKER_HOST or a Docker context.")
        return
    yield Finding("processor", "ok", "x86-64")
    if host.cpu_flags is None:
        yield Finding("avx", "not-run", "the engine's processor cannot be seen from here")
    elif "avx" in host.cpu_flags:
        yield Finding("avx", "ok", "present")
    else:
        fix = "Use TensorFlow 1.5 or older, or build your own. In a virtual machine, pass the host's processor through."
        yield Finding("avx", "error", "missing: TensorFlow from 1.6 on stops with an illegal instruction", fix)


def _disks(host: Host) -> Iterator[Finding]:
    enough = _ENOUGH_WITH_PACKED_LAYERS if host.keeps_packed_layers else ENOUGH_DISK
    for folder, free in host.free_bytes.items():
        detail = f"{free / 1e9:.0f} GB free for {folder}"
        fix = f"A GPU image needs up to {enough / 1e9:.0f} GB. {_DISK_FIXES[host.engine_name]}"
        yield Finding("disk", "ok", detail) if free >= enough else Finding("disk", "warning", detail, fix)


def _gpus(host: Host) -> Iterator[Finding]:
    devices = host.devices
    if not devices.gpus:
        yield Finding("driver", "warning", f"{devices.problem}, so images compute on the CPU", devices.fix)
        return
    yield Finding("driver", "ok", f"{devices.driver}{' (from Windows, through WSL2)' if host.wsl else ''}")
    for gpu in devices.gpus:
        yield _gpu(gpu, devices.driver)
    for index, reason in devices.lost.items():
        fix = "The other GPUs are used. `dmesg` may say why, in a line with Xid. A reboot may bring it back."
        yield Finding(f"gpu {index}", "warning", f"it does not answer: {reason}", fix)


def _gpu(gpu: Gpu, driver: str | None) -> Finding:
    name = f"gpu {gpu.index}"
    if not gpu.capability:
        fix = "Look it up at https://developer.nvidia.com/cuda-legacy-gpus, and give it to `tfmatrix advise --gpu`."
        return Finding(name, "warning", f"{gpu.name}, whose compute capability the driver does not report", fix)
    architecture = architecture_of(gpu.capability)
    detail = f"{gpu.name}, compute capability {gpu.capability}" + (f" ({architecture.name})" if architecture else "")
    detail += f", {gpu.memory >> 20} MiB" if gpu.memory else ""

    def is_native(series: str) -> bool:
        return advise(releases()[series][0], Card(gpu.name, gpu.capability), driver).verdict == Verdict.NATIVE

    if native := [span(list(run)) for yes, run in itertools.groupby(releases(), is_native) if yes]:
        return Finding(name, "ok", f"{detail}; native: {', '.join(native)}")
    return Finding(
        name, "warning", f"{detail}; no image supports it natively", "`tfmatrix advise` says what works, and why."
    )


def _toolkit(host: Host) -> Finding:
    name, tried = "nvidia toolkit" if host.engine_name != APPTAINER else "--nv", host.in_container
    if isinstance(host.engine, TfmatrixError):
        return Finding(name, "not-run", "there is no engine to ask")
    if tried and tried.gpus:
        return Finding(name, "ok", f"a container gets {', '.join(gpu.name for gpu in tried.gpus)}")
    if host.toolkit_signs and not tried:
        detail = f"found {', '.join(host.toolkit_signs)}, but there is no GPU image to try it with"
        return Finding(name, "not-run", detail, "Build one, and run doctor again.")
    detail = tried.problem if tried else "not found"
    if not host.devices.gpus:
        return Finding(name, "warning", detail, f"Once there is a GPU and its driver: {_toolkit_fix(host)}")
    wording = Wording(host.engine_name.lower())
    known = (apply_rule(rule, detail, Setup(), wording) for rule in rules() if not rule.get("fallback"))
    fix = " ".join(f"{each.cause} {each.fix}" for each in known if each) or _toolkit_fix(host)
    return Finding(name, "error", f"{detail}, so containers cannot use this host's GPU", fix)


def _toolkit_fix(host: Host) -> str:
    is_old_podman = host.engine_name == PODMAN and numbers(str(host.engine)) < _PODMAN_WITH_GROUPS_IN_CDI
    return _TOOLKIT_FIXES[host.engine_name] + (f" {_FOR_OLD_PODMAN}" if is_old_podman else "")
