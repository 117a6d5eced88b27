"""Which stack each flavor is, and for which GPUs the flavors are worth a thought."""

from dataclasses import replace

from builder.catalog.fit import NO_CUDA, NO_KERNELS, Misfit, fit
from builder.catalog.load import flavor_editions, flavors, releases, toolkits
from builder.catalog.model import COMPAT, NVIDIA, Flavor, Release, Stack
from builder.catalog.tags import spell_tag
from builder.catalog.verdicts import Verdict, is_newer_than, judge
from builder.catalog.versions import series_of
from builder.errors import either


def edition_of(name: str, tensorflow: str) -> Flavor | None:
    """Return the edition of a flavor that has this TensorFlow inside. Stock is no flavor, and has none."""
    editions = flavor_editions().get(name, ())
    return next((each for each in editions if tensorflow in (each.tensorflow, series_of(each.tensorflow))), None)


def editions_for(name: str, capability: str, driver: str | None = None) -> list[Flavor]:
    """Return a flavor's editions, the best for this GPU first. Of equals, the older is closer to 1.15."""

    def badness(edition: Flavor) -> tuple[bool, ...]:
        stack = flavor_stack(edition)
        here, anywhere = (judge(stack.release, capability, each, stack.toolkit).verdict for each in (driver, None))
        return not here.works, here != Verdict.NATIVE, not anywhere.works

    return sorted(flavor_editions()[name], key=badness)


def fit_flavor(
    flavor: Flavor,
    tensorflow: str | None = None,
    cuda: str | None = None,
    cudnn: str | None = None,
    python: str | None = None,
    kernels: str | None = None,
) -> Stack | list[Misfit]:
    """As `fit` does for a stock wheel. `tensorflow` can name another edition of the flavor."""
    if kernels not in (None, NO_KERNELS):
        reason = f"The {flavor.name} flavor runs on its own kernels."
        return [Misfit("kernels", reason, "Leave kernels or flavor out.")]
    editions = flavor_editions()[flavor.name]
    found = edition_of(flavor.name, tensorflow) if tensorflow else flavor
    if not found:
        reason = f"The {flavor.name} flavor is TensorFlow {either([each.tensorflow for each in editions])}"
        series = either([f'"{series_of(each.tensorflow)}"' for each in editions])
        return [Misfit("tensorflow", f"{reason}, not {tensorflow}.", f"Use tensorflow: {series}.")]
    flavor = found
    if not (image := flavor.prebuilt):
        if flavor.only_python and python not in (None, flavor.python):
            reason = f"On TensorFlow {flavor.tensorflow}, the {flavor.name} flavor has Python {flavor.python}."
            return [Misfit("python", reason, "Leave python out.")]
        stack = fit(flavor.tensorflow, cuda or flavor.cuda, cudnn, python or flavor.python, NO_KERNELS)
        return replace(stack, flavor=flavor) if isinstance(stack, Stack) else stack

    given = {"cuda": (cuda, image.cuda), "cudnn": (cudnn, image.cudnn), "python": (python, flavor.python)}
    misfits = [
        Misfit(key, f"{image.image} has {key} {fixed}, which cannot be changed.", f"Leave {key} out.")
        for key, (asked, fixed) in given.items()
        if asked not in (None, fixed)
    ]
    release = replace(api_of(flavor), cuda=image.like_cuda, gpu="tensorflow", opens=())
    release = replace(release, machine_code=image.machine_code, ptx=image.ptx, modules=())
    toolkit = replace(toolkits()[image.like_cuda], version=image.cuda, driver=image.driver, unbuilt=True)
    return misfits or Stack(release, flavor.python, toolkit, image.cudnn, flavor)


def flavor_stack(flavor: Flavor, *, cpu: bool = False, python: str | None = None) -> Stack:
    """A prebuilt image serves the CPU too."""
    stack = fit_flavor(flavor, cuda=NO_CUDA if cpu and not flavor.prebuilt else None, python=python)
    assert isinstance(stack, Stack)
    return stack


def api_of(flavor: Flavor) -> Release:
    return next(patch for patch in releases()[series_of(flavor.api)] if patch.version == flavor.api)


def needs_a_flavor(release: Release, capability: str) -> bool:
    """It is TensorFlow 1, and the GPU is too new for even the last stock wheel of that."""
    last = api_of(flavors()[COMPAT])
    return release.series.startswith("1.") and is_newer_than(toolkits()[last.cuda], capability)


def pythons_of(flavor: Flavor) -> tuple[str, ...]:
    return (flavor.python,) if flavor.prebuilt or flavor.only_python else flavor_stack(flavor).release.pythons


def flavor_tag(flavor: Flavor, *, cpu: bool = False) -> str:
    """Its tag in the built-in matrix."""
    stack = flavor_stack(flavor, cpu=cpu)
    return spell_tag(stack.release.series, stack.cuda, flavor=flavor)


def on_newest_gpus() -> str:
    """Say what is known of NVIDIA's build on the GPUs that are newer than its CUDA."""
    nvidia = flavor_stack(flavors()[NVIDIA])
    assert nvidia.prebuilt
    return (
        f"NVIDIA's build of 1.15 (a download of {nvidia.prebuilt.gigabytes} GB) is not known to work on this GPU: its"
        f" cuDNN {nvidia.cudnn} cannot run convolutions there. Code that needs no cuDNN may work after a slow start."
    )
