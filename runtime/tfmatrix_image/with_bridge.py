"""Checks of a bridged image, where an old release's graphs run on a later release's kernels."""

from tfmatrix_image import comparisons, manifest
from tfmatrix_image.checks import expect, expect_version
from tfmatrix_image.sessions import session_on

_CASES = ("product", "convolution", "training", "recurrent")


def agreement():
    # type: () -> str
    with session_on("CPU") as session:
        is_on = type(session._session).__module__.startswith("tfmatrix_bridge.")
    expect(is_on, "the bridge is off, so the old kernels would run")
    from tfmatrix_bridge import notices  # This would load the kernels, which must never come after the old release.

    kernels = expect_version("the kernels of", notices.KERNELS, manifest.read()["kernels"])
    for name in _CASES:
        comparisons.compare(name, "CPU")
    return "%s run the graphs, and agree with the old release on %d of them" % (kernels, len(_CASES))
