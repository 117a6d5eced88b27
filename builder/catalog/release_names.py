"""From a version that somebody wrote to a release of the catalog, and from a release to its shortest tag."""

from builder.catalog.load import releases
from builder.catalog.model import Release, Toolkit
from builder.catalog.tags import spell_tag
from builder.catalog.versions import is_version, nearest, series_of
from builder.errors import InputError


def find_release(version: str) -> Release:
    """A series means its best patch. So does a patch that the catalog does not list."""
    known = releases()
    if not is_version(version) or "." not in version or series_of(version) not in known:
        first, *_, last = known
        fix = f"Name a series from {first} to {last}. The nearest is {nearest(version, known)}."
        raise InputError(f"There is no TensorFlow {version} in the catalog.", fix)
    patches = known[series_of(version)]
    return next((patch for patch in patches if patch.version == version), patches[0])


def short_tag(release: Release, toolkit: Toolkit | None = None, *, cpu: bool = False) -> str:
    """A tag that the built-in matrix can build. A series in it stands for the best patch."""
    best = releases()[release.series][0]
    name = release.version if not cpu and release in releases()[release.series] and release != best else release.series
    return spell_tag(name, None if cpu else toolkit.version if toolkit else release.cuda)
