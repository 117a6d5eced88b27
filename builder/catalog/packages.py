"""Which Python packages a TensorFlow release can live with."""

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from builder.catalog.load import broken_pairs
from builder.catalog.model import BrokenPair, Release

# One module under three names. Whichever a package asks for, the image's own wheel answers.
TENSORFLOW_NAMES = ("tensorflow", "tensorflow-gpu", "tensorflow-cpu")


def name_of(requirement: Requirement | str) -> str:
    return canonicalize_name((Requirement(requirement) if isinstance(requirement, str) else requirement).name)


def pairs_for(release: Release) -> list[BrokenPair]:
    return [pair for pair in broken_pairs() if release.version in SpecifierSet(pair.tensorflow)]


def broken_by(requirement: Requirement, release: Release) -> BrokenPair | None:
    """The pair that rules out everything that `requirement` allows, judging by the lowest version it names."""
    floors = [
        Version(specifier.version.removesuffix(".*"))
        for specifier in requirement.specifier
        if specifier.operator in ("==", ">=", ">", "~=")
    ]
    for pair in pairs_for(release) if floors else ():
        keep = Requirement(pair.keep)
        if name_of(keep) == name_of(requirement) and not keep.specifier.contains(max(floors), prereleases=True):
            return pair
    return None
