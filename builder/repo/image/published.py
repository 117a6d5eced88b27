"""Finds a published image that a repo's image can start from, so that its CUDA and TensorFlow need not be built."""

from dataclasses import dataclass

from builder.engine.interface import Engine
from builder.errors import TfmatrixError
from builder.lock.model import Group, LockedImage
from builder.matrix.spec import ImageSpec, Matrix
from builder.progress import Progress
from builder.publish.image_contents import locked_files
from builder.recipe.render import Base

_MUST_HAVE = (
    Group.CUDA,
    Group.KERNELS,
    Group.PYTHON,
    Group.TENSORFLOW,
    Group.NCCL,
    Group.DRIVER_STUB,
    Group.COMPILERS,
    Group.NVCC,
)
_ON_TOP = (Group.DEPENDENCIES, Group.PACKAGES, Group.COMPILED)


@dataclass(frozen=True)
class PublishedBase:
    """`is_enough` means that the image already has everything that the repo needs."""

    base: Base
    is_enough: bool


def published_base(
    engine: Engine, matrix: Matrix, spec: ImageSpec, locked: LockedImage, progress: Progress, *, pull: bool = True
) -> PublishedBase | None:
    """Return a published base, or None if the matrix has no such image, it is built locally, or it is unavailable."""
    twins = [each for each in matrix.images if each.stack == spec.stack and not (each.variant or each.wheel)]
    twins = [each for each in twins if each.keeps_float32 == spec.keeps_float32]
    if not matrix.registry or not twins:
        return None
    reference = f"{matrix.registry}:{twins[0].full_tag}"
    if not pull and not engine.images.find(reference):
        return None
    try:
        with progress.task(reference, "looking") as status:
            if matrix.repository != matrix.registry and engine.images.find(twins[0].reference):
                return None
            image = engine.images.find(reference) or engine.images.pull(reference, status)
            has = frozenset(each.sha256 for each in locked_files(engine.runner, image.id))
    except TfmatrixError as error:
        progress.notice(f"{error.message.rstrip('.')}. The image is built here instead.")
        return None

    def lacks(groups: tuple[Group, ...]) -> bool:
        return any(each.sha256 not in has for group in groups for each in locked.files(group))

    if lacks(_MUST_HAVE):
        progress.notice(f"{reference} was built from another lock. The image is built here instead.")
        return None
    progress.notice(f"Starting from {reference}.")
    base = Base(reference, image.layers, has)
    return PublishedBase(base, is_enough=not (lacks(_ON_TOP) or spec.apt or spec.trees))
