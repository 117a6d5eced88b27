from functools import cache

from builder import paths
from builder.lock.lockfile import LockFile
from builder.matrix.load import parse_matrix


def spec_of(entry):
    """The one image that a matrix entry in flow style makes."""
    (spec,) = parse_matrix("matrix.yaml", f"images: [{entry}]".encode()).images
    return spec


def shipped(spec):
    """The shipped lock's entry for the same versions."""
    return _lock().get(spec.full_tag) or _lock()[spec.full_tag.removesuffix(f"-{spec.variant}")]


@cache
def _lock():
    return LockFile(paths.BUILT_IN_LOCK).read()
