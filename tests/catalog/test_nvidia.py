import json

import pytest

from builder.catalog.advice import alternatives
from builder.catalog.release_names import find_release
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.matrix.document import MatrixError
from builder.recipe.manifest import gpu_advice
from tests.support.cli import tfmatrix
from tests.support.mirror import Mirror
from tests.support.specs import spec_of

TAG = "1.15-nv23.03"


def offered(version, capability, driver=None):
    found = alternatives(find_release(version), capability, driver)
    return [each for each in found if each.kind in ("flavor", "untried")]


@pytest.mark.parametrize("version", ["1.4", "1.12", "1.15"])
@pytest.mark.parametrize("capability", ["8.0", "8.9", "9.0"])
def test_it_is_offered_for_tensorflow_1_on_a_new_gpu(version, capability):
    (nvidia,) = offered(version, capability)
    assert (nvidia.tag, nvidia.verdict) == (TAG, "native")
    assert "8 GB" in nvidia.text and "untested" in nvidia.text


@pytest.mark.parametrize(("version", "capability"), [("1.12", "7.5"), ("1.15", "3.0"), ("2.2", "8.6")])
def test_it_is_not_offered_where_it_is_not_the_answer(version, capability):
    assert offered(version, capability) == []


def test_a_driver_that_is_too_old_is_named():
    assert all("needs driver 525.60.13" in each.text for each in offered("1.15", "8.6", "470.57"))


def test_it_is_not_recommended_for_blackwell():
    (nvidia,) = offered("1.15", "12.0")
    assert nvidia.tag is None
    assert "cuDNN 8.8" in nvidia.text and "may work" in nvidia.text


def test_the_images_warnings_name_it_after_the_bridge():
    stock, nvidia = (gpu_advice(spec_of(e).stack) for e in ("{tensorflow: 1.15}", "{tensorflow: 1.15, flavor: nvidia}"))
    assert f"Use the tag 1.15-cu12.2, {TAG}" in stock["8.6"]["text"]
    assert "Use the tag 1.15-cu12.9 (jit)" in nvidia["12.0"]["text"]
    assert nvidia["3.5"]["text"].endswith("Use the tag 1.15-cu10.0.")


def test_its_tag_is_in_the_built_in_matrix():
    (listed,) = json.loads(tfmatrix("list", "--json", TAG).stdout)
    assert (listed["flavor"], listed["built_by_project"]) == ("nvidia", False)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{tensorflow: 1.15, flavor: ngc}", "Use stock, compat or nvidia"),
        ("{tensorflow: 1.15, flavor: nvidia, cuda: none}", "Leave cuda out"),
        ("{tensorflow: 1.15, flavor: nvidia, pip: [numpy<1.20]}", "built with this NumPy"),
        ("{tensorflow: 1.15, flavor: nvidia, override: [numpy==1.24.0]}", "built with this NumPy"),
        ("{tensorflow: 1.15, flavor: nvidia, wheel: own.whl}", "has its own TensorFlow"),
        ("{tensorflow: 1.14, flavor: nvidia}", 'Use tensorflow: "1.15"'),
    ],
)
def test_an_entry_that_contradicts_its_flavor_is_refused(entry, words):
    with pytest.raises(MatrixError) as error:
        spec_of(entry)
    assert words in str(error.value)


def test_packages_for_nvidias_image_are_locked_around_its_tensorflow_and_numpy(server, tmp_path):
    mirror = Mirror(server).stock()
    mirror.add_wheel("addon", "1.0", ["tensorflow-gpu (>=1.13)", "numpy", "protobuf"])
    mirror.add_wheel("addon", "2.0", ["tensorflow (>=2)"])
    (tmp_path / "matrix.yaml").write_text(mirror.matrix("{tensorflow: 1.15, flavor: nvidia, pip: [addon]}"))
    tfmatrix("lock")
    (locked,) = LockFile(tmp_path / "matrix.lock").read().values()
    assert [(each.name, each.version) for each in locked.files(Group.PACKAGES)] == [
        ("addon", "1.0"),
        ("protobuf", "3.10.0"),
    ]
    assert set(locked.groups) == {Group.INSTALLER, Group.INIT, Group.PACKAGES}


def test_a_series_does_not_bring_in_nvidias_large_image_but_its_tag_does():
    assert "Skipped 1 untested image" in (tfmatrix("lock", "--check", "1.15").stderr)
    assert "1.15.5-nv23.03-py3.8 is not locked" in tfmatrix("lock", "--check", "1.15-nv23.03", expect=1).stderr
