"""Lets a command name an image that somebody built on one of ours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from builder.catalog.devel import with_devel
from builder.catalog.load import toolkits
from builder.catalog.model import NVIDIA, Stack
from builder.catalog.nvidia import nvidia_stack
from builder.catalog.release_names import find_release
from builder.catalog.versions import series_of
from builder.engine.interface import Images
from builder.errors import HostError, InputError
from builder.matrix.spec import ImageSpec, usual_date
from builder.pipeline.lock import choose_images
from builder.recipe.identity import LABEL_PREFIX
from builder.recipe.labels import labelled_versions
from builder.workspace import Workspace


def choose_built(
    images: Images, workspace: Workspace, selectors: Sequence[str], say: Callable[[str], None]
) -> list[ImageSpec]:
    """As `choose_images`. A name that the matrix does not know may be that of an image in the engine."""
    ours, derived = [], []
    for name in " ".join(selectors).split() or selectors:
        try:
            workspace.select([name])
            ours.append(name)
        except InputError as unknown:
            derived.append(_derived(images, name, unknown))
    return [*(choose_images(workspace, ours, say) if ours or not selectors else ()), *derived]


def _derived(images: Images, name: str, unknown: InputError) -> ImageSpec:
    try:
        image = images.find(name)
    except HostError:
        image = None
    if not image:
        raise unknown
    if not (stack := _labelled_stack(image.labels)):
        raise InputError(
            f"{name} was not built on an image of tfmatrix.", "Start its Dockerfile with FROM and one of ours."
        )
    repository, _, tag = name.rpartition(":") if ":" in name.rpartition("/")[2] else (name, "", "latest")
    if not images.find(f"{repository}:{tag}"):  # It was named by its ID.
        repository, _, tag = image.id.partition(":")
    return ImageSpec(repository, (tag,), stack, usual_date(stack), is_derived=True)


def _labelled_stack(labels: Mapping[str, str]) -> Stack | None:
    versions = labelled_versions(labels)
    cuda, cudnn, python = (key in versions and series_of(versions[key]) for key in ("cuda", "cudnn", "python"))
    if "tensorflow" not in versions or not python:
        return None
    if labels.get(f"{LABEL_PREFIX}flavor") == NVIDIA:
        stack = nvidia_stack()
    else:
        release = replace(find_release(versions["tensorflow"]), version=versions["tensorflow"])
        kernels = find_release(versions["kernels"]) if "kernels" in versions else None
        stack = Stack(release, python, toolkits().get(cuda or ""), cudnn or None, kernels=kernels)
    compilers = labels.get(f"{LABEL_PREFIX}devel", "").split()
    return with_devel(stack, needs_nvcc="nvcc" in compilers) if compilers else stack
