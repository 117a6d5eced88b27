"""Runs an image's benchmark on the CPU and on each GPU that it works on."""

from dataclasses import dataclass

from builder.catalog.model import Stack
from builder.catalog.verdicts import Verdict
from builder.engine.model import ContainerSpec, GpuRequest, up_to
from builder.gpu.container_probe import GpuBusy, require_room
from builder.gpu.requests import gpu_container
from builder.gpu.targets import GpuAccess
from builder.smoke.results import Status, cause_of_death, marked_lines

WORKLOADS = ("matmul", "cnn")
_SECONDS = 3600
_CPU_ONLY = {"NVIDIA_VISIBLE_DEVICES": "void", "CUDA_VISIBLE_DEVICES": "-1"}


@dataclass(frozen=True)
class Timing:
    """The times are None unless it passed. `steady_seconds` is the median of ten steps."""

    name: str
    device: str
    status: Status
    first_seconds: float | None = None
    steady_seconds: float | None = None
    detail: str = ""


def bench(access: GpuAccess, stack: Stack, image: str, *, require_gpu: bool = False) -> list[Timing]:
    runner = access.runner

    def run(device: str, gpus: GpuRequest | None) -> list[Timing]:
        command = ["python", "-m", "tfmatrix_image.bench", "GPU" if gpus else "CPU"]
        on_the_cpu = ContainerSpec(image, command, environment=_CPU_ONLY)
        container = gpu_container(runner.info(), image, gpus, command) if gpus else on_the_cpu
        finished = runner.run(container, up_to(_SECONDS))
        done = {
            line["name"]: Timing(device=device, status=Status.PASSED, **line) for line in marked_lines(finished.stdout)
        }
        return [
            done.get(name) or Timing(name, device, Status.FAILED, detail=cause_of_death(finished)) for name in WORKLOADS
        ]

    def skip(device: str, reason: str) -> list[Timing]:
        status = Status.FAILED if require_gpu else Status.NOT_RUN
        return [Timing(name, device, status, detail=reason) for name in WORKLOADS]

    timings = run("CPU", None)
    verdicts = {verdict for verdict in Verdict if require_gpu or verdict.works}
    for target in access.targets(stack, image, verdicts)[1]:
        device = str(target.gpu or "GPU")
        if not target.request:
            timings += skip(device, target.reason)
            continue
        try:
            require_room(runner, image, target.request)
            timings += run(device, target.request)
        except GpuBusy as busy:
            timings += skip(device, str(busy))
    return timings
