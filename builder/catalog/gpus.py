"""Which GPUs an image is for."""

from builder.catalog.model import Stack
from builder.catalog.versions import numbers


def capabilities(stack: Stack) -> tuple[str, ...]:
    """The compute capabilities that both TensorFlow and the CUDA libraries have machine code for, lowest first.

    Machine code also runs on later minors of its major. PTX does not count: CUDA 10 has PTX that Ampere can compile,
    yet gives failed products or NaN there.
    """
    if not stack.toolkit:
        return ()
    newest = numbers(stack.toolkit.newest_gpu)
    built = map(numbers, stack.release.machine_code)
    runs_on = {(major, minor) for major, first in built for minor in range(first, 10)}
    return tuple(f"{major}.{minor}" for major, minor in sorted(runs_on) if (major, minor) <= newest)


def capability_range(stack: Stack) -> str:
    """In words, as `5.2-5.9, 6.0-6.9, 7.0-7.5`."""
    by_major: dict[str, list[str]] = {}
    for capability in capabilities(stack):
        by_major.setdefault(capability.partition(".")[0], []).append(capability)
    return ", ".join(f"{each[0]}-{each[-1]}" if len(each) > 1 else each[0] for each in by_major.values())


def why_not(stack: Stack, capability: str, driver_cuda: str) -> str | None:
    """Why the image is not for a GPU, if it is not. `driver_cuda` is the newest CUDA that the driver runs."""
    if not stack.toolkit:
        return "this is a CPU image"
    if numbers(capability) > numbers(stack.toolkit.newest_gpu):
        return f"CUDA {stack.cuda} is older than compute capability {capability}, and fails or gives NaN there"
    if capability not in capabilities(stack):
        return f"TensorFlow {stack.release.version} has no machine code for compute capability {capability}"
    if numbers(driver_cuda) < numbers(stack.toolkit.version):
        return f"CUDA {stack.cuda} needs driver {stack.toolkit.driver} or later"
    return None
