"""Which TensorFlow, CUDA, cuDNN and Python fit together, and the nearest that do when they don't."""

from dataclasses import dataclass, replace

from builder.catalog.load import buildable_releases, toolkits
from builder.catalog.model import Release, Stack, Toolkit
from builder.catalog.versions import nearest, numbers, series_of
from builder.errors import either

NO_CUDA = "none"


@dataclass(frozen=True)
class Misfit:
    """Why the value of one matrix key cannot work."""

    key: str
    reason: str
    fix: str


@dataclass(frozen=True)
class OwnBuild:
    """A wheel that is not a stock one, as far as its name tells."""

    package: str
    version: str
    python: str


def fit(
    tensorflow: str,
    cuda: str | None = None,
    cudnn: str | None = None,
    python: str | None = None,
    own: OwnBuild | None = None,
) -> Stack | list[Misfit]:
    """Fill in the versions that are None, or give every reason why the others cannot work."""
    patches = _own_patch(own, tensorflow, cuda, python) if own else _patches(tensorflow)
    if isinstance(patches, Misfit):
        return [patches]

    python = python or patches[0].python
    release = next((patch for patch in patches if python in patch.pythons), None)
    misfits = [] if release else [_no_wheel(tensorflow, python, patches)]
    release = release or patches[0]
    if cuda == NO_CUDA:
        return misfits or Stack(release, python)

    fitting = fitting_toolkits(release)
    toolkit = fitting.get(series_of(cuda or release.cuda))
    if not toolkit:
        misfits.append(_wrong_cuda(release, cuda or release.cuda, fitting))
    toolkit = toolkit or fitting[release.cuda]

    usable = [version for version in toolkit.cudnn if _cudnn_serves(version, release)]
    chosen = next((version for version in usable if not cudnn or _same_start(version, cudnn)), None)
    if not chosen:
        misfits.append(_wrong_cudnn(release, cudnn or release.cudnn, toolkit, usable))
    return misfits or Stack(release, python, toolkit, chosen)


def fitting_toolkits(release: Release) -> dict[str, Toolkit]:
    return {version: toolkit for version, toolkit in toolkits().items() if not _missing_sonames(release, toolkit)}


def _missing_sonames(release: Release, toolkit: Toolkit) -> list[str]:
    built_with = toolkits()[release.cuda].sonames
    return [name for key, name in built_with.items() if key in release.libraries and toolkit.sonames.get(key) != name]


def _patches(tensorflow: str) -> tuple[Release, ...] | Misfit:
    """The releases that a series or an exact version stands for, best first."""
    known = buildable_releases()
    if tensorflow in known:
        return known[tensorflow]
    siblings = {patch.version: patch for patch in known.get(series_of(tensorflow), ())}
    if tensorflow in siblings:
        return (siblings[tensorflow],)
    if "." not in tensorflow:
        reason = f"TensorFlow {tensorflow} is not a release series."
    elif siblings:
        reason = f"TensorFlow {tensorflow} has no Linux wheel on the index."
    else:
        first, *_, last = known
        reason = f"TensorFlow {tensorflow} is not among the releases that tfmatrix builds, {first} to {last}."
    return Misfit("tensorflow", reason, f'The nearest is tensorflow: "{nearest(tensorflow, siblings or known)}".')


def _own_patch(own: OwnBuild, tensorflow: str, cuda: str | None, python: str | None) -> tuple[Release] | Misfit:
    """It is taken to be built for the CUDA that was asked for. Locking reads the file, and checks that."""
    series = series_of(own.version)
    if tensorflow not in (series, own.version):
        return Misfit(
            "tensorflow", f"The wheel is TensorFlow {own.version}, not {tensorflow}.", f'Use tensorflow: "{series}".'
        )
    if python not in (None, own.python):
        return Misfit("python", f"The wheel is for Python {own.python}, not {python}.", "Leave python out.")
    stock = _patches(series)
    if isinstance(stock, Misfit):
        return stock
    pythons = sorted({each for patches in buildable_releases().values() for one in patches for each in one.pythons})
    if own.python not in pythons:
        return Misfit("wheel", f"The wheel is for Python {own.python}.", f"Build it for Python {either(pythons)}.")
    known = [version for version, toolkit in toolkits().items() if toolkit.conda]
    built_for = stock[0].cuda if cuda in (None, NO_CUDA) else series_of(str(cuda))
    if built_for not in known:
        return Misfit("cuda", f"tfmatrix cannot supply CUDA {cuda}.", f"Build the wheel for CUDA {either(known)}.")
    release = replace(stock[0], version=own.version, cuda=built_for, gpu=own.package, cpu=own.package)
    return (replace(release, python=own.python, pythons=(own.python,)),)


def _no_wheel(tensorflow: str, python: str, patches: tuple[Release, ...]) -> Misfit:
    pythons = sorted({version for patch in patches for version in patch.pythons}, key=numbers)
    if series_of(python) in pythons:
        reason = f"Python is chosen by its series, not as {python}."
        return Misfit("python", reason, f'Use python: "{series_of(python)}".')
    fix = f'Use python: "{nearest(python, pythons)}"'
    others = [patch.version for series in buildable_releases().values() for patch in series if python in patch.pythons]
    if others:
        other = nearest(patches[0].version, others)
        fix += f', or tensorflow: "{other if series_of(other) == patches[0].series else series_of(other)}"'
    reason = f"TensorFlow {tensorflow} cannot use Python {python}: it can be had for {either(pythons)}."
    return Misfit("python", reason, fix + ".")


def _wrong_cuda(release: Release, cuda: str, fitting: dict[str, Toolkit]) -> Misfit:
    other = toolkits().get(series_of(cuda))
    soname = _missing_sonames(release, other)[0] if other else toolkits()[release.cuda].sonames["cudart"]
    reason = f"TensorFlow {release.series} cannot use CUDA {cuda}: it loads {soname}."
    return Misfit("cuda", reason, f'Use cuda: "{nearest(cuda, fitting)}", or leave cuda out.')


def _cudnn_serves(cudnn: str, release: Release) -> bool:
    """cuDNN must have the major version that the wheel was built with, and at least its minor."""
    have, need = numbers(cudnn), numbers(release.cudnn)
    return have[0] == need[0] and have >= need


def _same_start(one: str, other: str) -> bool:
    return all(a == b for a, b in zip(numbers(one), numbers(other), strict=False))


def _wrong_cudnn(release: Release, cudnn: str, toolkit: Toolkit, usable: list[str]) -> Misfit:
    serves = nearest(cudnn, usable)
    major = numbers(release.cudnn)[0]
    if numbers(cudnn)[0] != major:
        reason = f"TensorFlow {release.series} cannot use cuDNN {cudnn}: it loads libcudnn.so.{major}."
    elif not _cudnn_serves(cudnn, release):
        reason = f"TensorFlow {release.series} cannot use cuDNN {cudnn}: it needs {release.cudnn} or later."
    else:
        reason = f"cuDNN {cudnn} cannot be had for CUDA {toolkit.version}; {serves} serves TensorFlow {release.series}."
    return Misfit("cudnn", reason, f'Use cudnn: "{serves}", or leave cudnn out.')
