"""Chooses, among the releases that a repo can use, the one to run on this host's GPUs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from builder.catalog.advice import best_toolkit
from builder.catalog.flavors import flavor_stack
from builder.catalog.model import UNBUILT, Flavor, Release, Stack, Toolkit
from builder.catalog.verdicts import Judgement, Verdict, judge
from builder.catalog.versions import numbers
from builder.errors import HostError
from builder.gpu.devices import Devices, FailedCheck, Gpu


@dataclass(frozen=True)
class Placement:
    """With no `toolkit` it runs on the CPU. `says` is why, or on what, in a sentence or two.

    `kernels` is the later release whose kernels run its graphs. With `is_fallback`, a fault that may be gone next time
    has ruled the GPU out.
    """

    release: Release
    says: str
    toolkit: Toolkit | None = None
    gpus: tuple[Gpu, ...] = ()
    flavor: Flavor | None = None
    kernels: Release | None = None
    is_fallback: bool = False


def usable_gpus(devices: Devices, *, insist: bool) -> list[Gpu]:
    gpus = [gpu for gpu in devices.gpus if gpu.capability]
    if insist and not gpus:
        raise HostError(f"A GPU was asked for, but {_lack(devices)}.", devices.fix or "Run `tfmatrix doctor`.")
    return gpus


def without_gpu(release: Release, devices: Devices) -> Placement:
    return Placement(release, f"On the CPU: {_lack(devices)}.")


def _lack(devices: Devices) -> str:
    return devices.problem or "no GPU reports its compute capability"


def on_gpus_text(working: Mapping[Gpu, Judgement]) -> str:
    first = next(iter(working.values()))
    slow = f" The first start is slow: {first.reason}" if first.verdict == Verdict.JIT else ""
    return f"On {', '.join(map(str, working))}.{slow}"


def place_flavor(flavor: Flavor, devices: Devices, *, insist: bool) -> Placement:
    stack = flavor_stack(flavor)
    found = place(stack.release, [], devices, insist=insist, toolkit=stack.toolkit)
    return replace(found, says=f"{found.says} This is {flavor.title}.", flavor=flavor)


def place(
    wanted: Release, usable: Sequence[Release], devices: Devices, *, insist: bool, toolkit: Toolkit | None = None
) -> Placement:
    """Keep `wanted` if it works. Otherwise take the nearest of `usable` that does, and prefer a native one.

    Each is put on the CUDA that suits the GPU best, unless a `toolkit` is given.
    """
    if not (gpus := usable_gpus(devices, insist=insist)):
        return without_gpu(wanted, devices)
    newest = max(gpus, key=lambda gpu: numbers(gpu.capability))

    def toolkit_of(release: Release) -> Toolkit:
        return toolkit or best_toolkit(release, newest.capability, devices.driver)

    def judgement(release: Release, gpu: Gpu) -> Judgement:
        return judge(release, gpu.capability, devices.driver, toolkit_of(release))

    def failure(release: Release, gpu: Gpu) -> FailedCheck | None:
        return devices.failure(gpu, release.series, toolkit_of(release).version)

    def working_gpus(release: Release) -> dict[Gpu, Judgement]:
        found = {gpu: judgement(release, gpu) for gpu in gpus if not failure(release, gpu)}
        return {gpu: each for gpu, each in found.items() if each.verdict.works}

    def badness(release: Release) -> tuple[float, ...]:
        working = working_gpus(release)
        minor = numbers(release.series)[1]
        # Where no run is known, the newest release is the likeliest to know the GPU.
        is_untried = any(each.untried for each in working.values())
        distance = -minor if is_untried else abs(minor - numbers(wanted.series)[1])
        is_jit = any(each.verdict == Verdict.JIT for each in working.values())
        return -len(working), toolkit_of(release).unbuilt, release != wanted, is_jit, is_untried, distance

    def is_worth_trying(release: Release) -> bool:
        """Each try is a large build. After a failed check, the same CUDA or an untested one is no better bet."""
        cuda = toolkit_of(release)
        return not any(cuda.unbuilt or cuda.version == each.cuda for each in devices.failures)

    best = min([wanted, *filter(is_worth_trying, usable)], key=badness)
    problem = judgement(wanted, newest)
    failed = next(filter(None, (failure(wanted, gpu) for gpu in (newest, *gpus))), None)
    if working := working_gpus(best):
        says = on_gpus_text(working)
        if best != wanted:
            why = f"the GPU image of {wanted.series} is {UNBUILT}." if problem.verdict.works else problem.reason
            says += f" TensorFlow {best.series} is taken in place of {wanted.series}, and the code can use it: "
            says += failed.reason if failed else why
        elif failed:
            says += f" {failed.reason}"
        return Placement(best, says, toolkit_of(best), tuple(working))
    verdict = (
        failed.reason if failed else f"TensorFlow {wanted.series} is {problem.verdict} on {newest}: {problem.reason}"
    )
    if insist:
        says = f"On the GPU, as asked, though {verdict}"
        return Placement(wanted, says, toolkit_of(wanted), tuple(gpus))
    others = " No other release that the code can use works there." if len(usable) > 1 and not failed else ""
    says = f"On the CPU. {verdict}{others} --require-gpu uses the GPU anyway."
    return Placement(wanted, says)


def gpu_stack(placement: Placement) -> Stack:
    """Return the stack of a placement on a GPU, with the usual Python."""
    release = placement.release
    return (
        flavor_stack(placement.flavor)
        if placement.flavor
        else Stack(release, release.python, placement.toolkit, kernels=placement.kernels)
    )
