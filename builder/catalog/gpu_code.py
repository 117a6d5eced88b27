"""Which of a wheel's modules a GPU can load, and whether a cuDNN holds code for it."""

from builder.catalog.load import broken_cudnn, cudnn_code
from builder.catalog.model import BrokenCudnn, Module, Release, Toolkit
from builder.catalog.versions import numbers

# From this major version on, NVIDIA promises that cuDNN runs on GPUs that are later than itself:
# https://docs.nvidia.com/deeplearning/cudnn/frontend/latest/developer/forward-compatibility.html
FORWARD_COMPATIBLE_CUDNN = 9


def capability_of(target: str) -> str:
    """Return 9.0 for sm_90 and for sm_90a."""
    (number,) = numbers(target)
    return f"{number // 10}.{number % 10}"


def _serves(target: str, capability: str, *, later_majors: bool) -> bool:
    """A target that ends in "a" is for one capability alone, and one that ends in "f" for one major."""
    built, gpu = numbers(capability_of(target)), numbers(capability)
    if target.endswith("a"):
        return built == gpu
    return built <= gpu and (built[0] == gpu[0] or (later_majors and not target.endswith("f")))


def ptx_only(release: Release, capability: str) -> list[Module]:
    """Return the modules of TensorFlow's kernels that have no machine code for this GPU."""
    return [
        module
        for module in release.kernel_modules
        if not any(_serves(target, capability, later_majors=False) for target in module.machine_code)
    ]


def newest_ptx(release: Release, capability: str) -> str | None:
    """Return the newest version of PTX that the driver must compile for this GPU, or None if it compiles none."""
    return max((module.ptx_version for module in ptx_only(release, capability)), key=numbers, default=None)


def compiles_for(module: Module, capability: str) -> bool:
    return any(_serves(target, capability, later_majors=True) for target in module.ptx)


def cudnn_fault(release: Release, cudnn: str) -> BrokenCudnn | None:
    """Return what is known to go wrong when this release loads this cuDNN."""
    known = broken_cudnn().get(release.series)
    return known if known and numbers(cudnn) < numbers(known.least) else None


def cudnn_problem(release: Release, toolkit: Toolkit, capability: str, version: str | None = None) -> str | None:
    """Say why a cuDNN cannot run on the GPU, if its code shows that. By default it is the one that the release gets."""
    code, gpu = cudnn_code().get((toolkit.version, version or _usual_cudnn(release, toolkit))), numbers(capability)
    if not code:
        return None
    cudnn = f"cuDNN {code.version} for CUDA {toolkit.version}"
    if gpu < numbers(code.lowest):
        return f"{cudnn} holds no code for compute capability {capability}: it starts at {code.lowest}."
    if gpu[0] > numbers(code.highest)[0] and not code.ptx and numbers(code.version)[0] < FORWARD_COMPATIBLE_CUDNN:
        return (
            f"{cudnn} cannot run convolutions on compute capability {capability}:"
            f" its machine code ends at {code.highest}, and much of it has no PTX."
        )
    return None


def _usual_cudnn(release: Release, toolkit: Toolkit) -> str:
    needed = numbers(release.cudnn)
    serving = (each for each in toolkit.cudnn if numbers(each)[0] == needed[0] and numbers(each) >= needed)
    return next((each for each in serving if not cudnn_fault(release, each)), "")
