"""Runs the short form of the gpu tier, which proves an image on the user's own GPU before a repo relies on it."""

from builder.engine.interface import Runner
from builder.engine.model import ContainerSpec, GpuRequest, up_to
from builder.gpu.container_probe import require_room
from builder.gpu.requests import gpu_container
from builder.smoke.results import Check, Status, not_run, planned, read_gpu_checks

# Where a GPU has no machine code, the driver first compiles the kernels of TensorFlow, cuBLAS and cuDNN.
_SECONDS = 3600
_IMPORT_SECONDS = 300
_TIER = "first-use"
_ON_THE_CPU = """
from tfmatrix_image import keras_fit, layers, workloads
workloads.matmul("CPU")
workloads.lstm("CPU")
if layers.keras():
    keras_fit.convnet("CPU")
"""


def check_first_use(runner: Runner, image: str, request: GpuRequest) -> list[Check]:
    """Return the checks. They count as not run where the image fails for a reason that is not the GPU.

    Raise GpuBusy if other programs are in the way.
    """
    require_room(runner, image, request)
    command = ["tfmatrix-selftest", "--json", _TIER]
    finished = runner.run(gpu_container(runner.info(), image, request, command), up_to(_SECONDS))
    plan = planned(finished, [_TIER])
    if not plan:
        return not_run([(_TIER, _TIER)], "the image's self-test does not start")
    checks = read_gpu_checks(finished, _TIER)
    if all(check.status != Status.FAILED for check in checks):
        return checks
    require_room(runner, image, request)
    if not _works_on_the_cpu(runner, image):
        return not_run(plan, "TensorFlow does not work with this image's packages, even on the CPU")
    return checks


def _works_on_the_cpu(runner: Runner, image: str) -> bool:
    """A repo's packages can break TensorFlow. That must not be held against every other repo on this GPU."""
    command = ["python", "-c", _ON_THE_CPU]
    container = ContainerSpec(
        image, command, environment={"NVIDIA_VISIBLE_DEVICES": "void", "CUDA_VISIBLE_DEVICES": "-1"}
    )
    return runner.run(container, up_to(_IMPORT_SECONDS)).exit_code == 0
