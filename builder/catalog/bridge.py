"""Which old releases can run on a later one's kernels, which kernels a CUDA implies, and which suit a GPU."""

from packaging.specifiers import SpecifierSet

from builder.catalog.load import bridge, releases
from builder.catalog.model import Release, Stack
from builder.catalog.versions import numbers


def kernels_for(release: Release) -> dict[str, str]:
    """Return the series that this release can run on, each with its usual CUDA."""
    if release.version not in SpecifierSet(bridge().releases):
        return {}
    return {series: cuda for series, cuda in bridge().kernels.items() if numbers(series) > numbers(release.series)}


def implied_kernels(release: Release, cuda: str | None) -> str | None:
    """Return the series that this release runs on where this CUDA, which is not its own, is all that is named."""
    return next((series for series, usual in kernels_for(release).items() if usual == cuda), None)


def kernels_in_tag(stack: Stack, *, exact: bool = False) -> str | None:
    """Return the kernels as a tag names them, or None where they are implied. A series stands for its best patch."""
    if not (kernels := stack.kernels):
        return None
    is_best = kernels == releases()[kernels.series][0]
    if is_best and kernels.series == implied_kernels(stack.release, stack.cuda):
        return None
    return kernels.series if is_best and not exact else kernels.version
