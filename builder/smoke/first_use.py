"""Runs the short form of the gpu tier, which proves an image on the user's own GPU before a repo relies on it."""

from builder.engine.interface import Runner
from builder.engine.model import ContainerSpec, GpuRequest, up_to
from builder.smoke.results import Check, Status, not_run, planned, read_checks

# Where a GPU has no machine code, the driver first compiles the kernels of TensorFlow, cuBLAS and cuDNN.
_SECONDS = 3600
_IMPORT_SECONDS = 300
_TIER = "first-use"


def check_first_use(runner: Runner, image: str, request: GpuRequest) -> list[Check]:
    """Return the checks. They count as not run where the image fails for a reason that is not the GPU."""
    command = ["tfmatrix-selftest", "--json", _TIER]
    finished = runner.run(ContainerSpec(image, command, user=runner.info().caller, gpus=request), up_to(_SECONDS))
    plan = planned(finished, [_TIER])
    if not plan:
        return not_run([(_TIER, _TIER)], "the image's self-test does not start")
    checks = read_checks(finished, [_TIER])
    if any(check.status == Status.FAILED for check in checks) and not _works_on_the_cpu(runner, image):
        return not_run(plan, "TensorFlow does not work with this image's packages, even on the CPU")
    return checks


def _works_on_the_cpu(runner: Runner, image: str) -> bool:
    """A repo's packages can break TensorFlow. That must not be held against every other repo on this GPU."""
    command = ["python", "-c", "from tfmatrix_image import workloads; workloads.matmul('CPU'); workloads.lstm('CPU')"]
    container = ContainerSpec(
        image, command, environment={"NVIDIA_VISIBLE_DEVICES": "void", "CUDA_VISIBLE_DEVICES": "-1"}
    )
    return runner.run(container, up_to(_IMPORT_SECONDS)).exit_code == 0
