"""What the lock and the recipe of a bridged image hold."""

import json

import pytest

from builder import paths
from builder.errors import InputError
from builder.lock.format import dump_lock, parse_lock
from builder.lock.locker import Locker
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.recipe.labels import labels
from builder.recipe.render import Base, render
from builder.recipe.templates import Templates
from tests.support.specs import shipped, spec_of


def locked(entry):
    """The shipped lock has every part, so no index is needed."""
    spec = spec_of(entry)
    return spec, Locker(None, {}, LockFile(paths.BUILT_IN_LOCK).read()).lock(spec)


def recipe(entry):
    return render(*locked(entry), Base("debian"), Templates())


def test_it_has_the_cpu_images_packages_and_the_later_images_cuda_and_wheel():
    _, bridged = locked("{tensorflow: 1.4, cuda: 12.9}")
    cpu, later = shipped(spec_of("{tensorflow: 1.4, cuda: none}")), shipped(spec_of("{tensorflow: 2.21, cuda: 12.9}"))
    assert bridged.groups == {
        **cpu.groups,
        Group.CUDA: later.files(Group.CUDA),
        Group.NCCL: later.files(Group.NCCL),
        Group.KERNELS: later.files(Group.TENSORFLOW),
        Group.KERNELS_PYTHON: later.files(Group.PYTHON),
    }


def test_a_lock_that_has_lost_its_kernels_is_damaged():
    spec, image = locked("{tensorflow: 1.15, cuda: none, kernels: 2.21}")
    lines = dump_lock({spec.full_tag: image}).splitlines(keepends=True)
    with pytest.raises(InputError, match="has lost its group kernels"):
        parse_lock("matrix.lock", "".join(line for line in lines if not line.startswith("      kernels:")).encode())


def test_all_below_python_is_the_same_for_every_release():
    def below_python(release):
        rendered = recipe(f"{{tensorflow: {release}, cuda: 12.9}}")
        text = rendered.files["Dockerfile"].data.decode()
        steps = text[text.index("FROM") : text.index("FROM kernels AS python")]
        return steps, [rendered.group(group) for group in (Group.CUDA, Group.NCCL, Group.KERNELS, Group.KERNELS_PYTHON)]

    assert below_python("0.12") == below_python("1.15")


@pytest.mark.parametrize(("cuda", "kernels"), [("12.9", "2.21.0"), ("10.0", None)])
def test_the_image_says_whose_kernels_run(cuda, kernels):
    entry = f"{{tensorflow: 1.15, cuda: {cuda}}}"
    rendered = recipe(entry)
    described = json.loads(rendered.files["image/image.json"].data)
    assert (described["tensorflow"], described["kernels"]) == ("1.15.5", kernels)
    assert labels(*locked(entry), "debian").get("tfmatrix.kernels") == kernels
    assert (b"NVIDIA_TF32_OVERRIDE=0" in rendered.files["Dockerfile"].data) == bool(kernels)
    assert kernels or not any("tfmatrix_bridge" in name for name in rendered.files)
