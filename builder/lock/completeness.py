"""Finds parts that are missing from a lock entry, for example after a bad merge."""

from contextlib import suppress

from builder.catalog.fit import fit
from builder.catalog.model import NVIDIA, Stack
from builder.catalog.packages import TENSORFLOW_NAMES, name_of
from builder.lock.model import Group, LockedImage


def missing_part(image: LockedImage) -> str | None:
    """Name a part that the entry's request needs, but that the entry lacks."""
    request = image.request
    for group in _required_groups(image):
        if not image.files(group):
            return f"group {group}"
    if request.wheel and request.cuda and not image.gpu_code:
        return "gpu_code"
    if request.flavor == NVIDIA:  # Its base image may already have the requested packages.
        return None
    names = {*TENSORFLOW_NAMES, *(artifact.name for artifact in image.artifacts)}
    with suppress(ValueError):
        return next((f"package {text}" for text in request.pip if ";" not in text and name_of(text) not in names), None)
    return "list of packages"


def _required_groups(image: LockedImage) -> list[Group]:
    request = image.request
    if request.flavor == NVIDIA:
        return [Group.INSTALLER, Group.INIT]
    groups = [Group.INSTALLER, Group.PYTHON, Group.PIP, Group.TENSORFLOW, Group.DEPENDENCIES]
    groups += [Group.COMPILERS] if request.devel else []
    groups += [Group.NVCC] if request.nvcc else []
    groups += [Group.KERNELS, Group.KERNELS_PYTHON] if request.kernels else []
    if request.cuda:
        groups.append(Group.CUDA)
        stack = fit(request.tensorflow.partition("==")[2], request.cuda, request.cudnn, request.python, request.kernels)
        if isinstance(stack, Stack):
            groups += [Group.NCCL] if stack.nccl_package else []
            groups += [Group.DRIVER_STUB] if stack.needs_driver_stub else []
    return groups
