"""Keeps a workspace's lock in step with its matrix, and fills the store from it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from builder import paths
from builder.catalog.model import UNBUILT, Release
from builder.catalog.packages import name_of, pairs_for
from builder.catalog.release_names import short_tag
from builder.errors import HostError, TfmatrixError
from builder.fetch.artifact import OWN, Artifact
from builder.fetch.nvidia_apt import OutOfReach
from builder.fetch.sources import Sources
from builder.lock.lockfile import LockFile
from builder.lock.model import LockedImage, broken_pair, current
from builder.matrix.spec import ImageSpec
from builder.pipeline.prebuilt import unasked_images
from builder.progress import Progress
from builder.workspace import Workspace


@dataclass
class Locking:
    images: dict[ImageSpec, LockedImage] = field(default_factory=dict)
    changed: list[ImageSpec] = field(default_factory=list)
    errors: dict[ImageSpec, TfmatrixError] = field(default_factory=dict)


def sources_for(workspace: Workspace, progress: Progress) -> Sources:
    return Sources(paths.cache_dir(), workspace.matrix.mirrors, progress)


def lock_file(workspace: Workspace) -> LockFile:
    return LockFile(workspace.lock_path, under=paths.BUILT_IN_LOCK if workspace.built_in else None)


def choose_images(workspace: Workspace, selectors: Sequence[str], say: Callable[[str], None]) -> list[ImageSpec]:
    """Return the selected images. With no selector, skip those that the project never built and nobody has locked."""
    specs = workspace.select(selectors)
    unasked = unasked_images(workspace, selectors, specs)
    lock = lock_file(workspace).read() if unasked else {}
    waiting = [spec for spec in unasked if spec.full_tag not in lock]
    if waiting:
        say(
            f"Skipped {len(waiting)} {UNBUILT} image{'s' * (len(waiting) > 1)}, which `tfmatrix list` marks. "
            f"Name one to include it, as in `tfmatrix lock {waiting[0].tag}`."
        )
    return [spec for spec in specs if spec not in waiting]


def lock_images(
    workspace: Workspace, specs: Sequence[ImageSpec], sources: Sources, *, upgrade: bool = False, dry_run: bool = False
) -> Locking:
    """Lock the images whose entries are missing or stale, or all of them with `upgrade`."""
    file = lock_file(workspace)
    lock = file.read()
    result = Locking()
    locker = None
    unreachable: dict[tuple[str, ...], HostError] = {}
    for spec in specs:
        if (entry := current(lock, spec)) and not upgrade:
            result.images[spec] = entry
            continue
        if spec.indexes in unreachable:  # Do not wait for the same unreachable server again.
            result.errors[spec] = unreachable[spec.indexes]
            continue
        from builder.lock.locker import Locker  # Slow to import, and seldom needed.

        locker = locker or Locker(sources, lock, LockFile(paths.BUILT_IN_LOCK).read(), upgrade=upgrade)
        try:
            with sources.progress.task(spec.tag, "locking"):
                result.images[spec] = locker.lock(spec)
        except OutOfReach as error:
            result.errors[spec] = offering_cpu(spec, error)
        except HostError as error:
            result.errors[spec] = unreachable[spec.indexes] = error
        except TfmatrixError as error:
            result.errors[spec] = type(error)(f"Cannot lock {spec.tag}. {error.message}", error.fix)
        else:
            if result.images[spec] != entry:
                result.changed.append(spec)
    file.update({} if dry_run else {spec.full_tag: result.images[spec] for spec in result.changed})
    return result


def unused_entries(workspace: Workspace) -> list[str]:
    """Return the locked tags that the matrix no longer has. The built-in matrix keeps all, as any tag can be built."""
    if workspace.built_in:
        return []
    return sorted(lock_file(workspace).read().keys() - {spec.full_tag for spec in workspace.matrix.images})


def staleness(workspace: Workspace, specs: Sequence[ImageSpec]) -> list[str]:
    """Return a sentence for each of these images that needs locking. No index is read."""
    lock = lock_file(workspace).read()

    def why(spec: ImageSpec) -> str:
        if spec.full_tag not in lock:
            return "is not locked"
        pair = broken_pair(lock[spec.full_tag], spec)
        return f"needs {pair.keep}: {pair.reason}" if pair else "has changed since it was locked"

    return [f"{spec.full_tag} {why(spec)}." for spec in specs if not current(lock, spec)]


def tensorflow_limits(release: Release) -> dict[str, list[tuple[SpecifierSet, str]]]:
    """Return, for each package, the versions that a release works with, and why. No index is read."""
    wanted = {f"{package}=={release.version}" for package in (release.cpu, release.gpu)}
    images = () if release.vendor.image else LockFile(paths.BUILT_IN_LOCK).read().values()
    ranges = next((each.ranges for each in images if each.request.tensorflow in wanted), ())
    reasons = [(text, f"TensorFlow {release.version} needs {text}") for text in ranges]
    limits: dict[str, list[tuple[SpecifierSet, str]]] = {}
    for text, why in [*reasons, *((pair.keep, pair.reason) for pair in pairs_for(release))]:
        limits.setdefault(name_of(text), []).append((Requirement(text).specifier, why))
    return limits


def fetch_images(images: Iterable[tuple[ImageSpec, LockedImage]], sources: Sources) -> dict[ImageSpec, TfmatrixError]:
    """Fill the store. Return the first error of each image that still lacks a file."""
    pairs = [(spec, artifact) for spec, locked in images for artifact in locked.artifacts]
    failures = sources.fetch((artifact, places_of(spec, artifact)) for spec, artifact in pairs)
    return {spec: offering_cpu(spec, failures[artifact]) for spec, artifact in reversed(pairs) if artifact in failures}


def offering_cpu(spec: ImageSpec, error: TfmatrixError) -> TfmatrixError:
    if not isinstance(error, OutOfReach):
        return error
    offer = f"The CPU image needs nothing from there: `tfmatrix build {short_tag(spec.stack.release, cpu=True)}`."
    return OutOfReach(error.message, f"{error.fix}\n{offer}")


def places_of(spec: ImageSpec, artifact: Artifact) -> Sequence[str]:
    return [spec.wheel.location] if spec.wheel and artifact.source == OWN else spec.indexes
