import json

import pytest

from builder.catalog.advice import alternatives, find_release
from builder.catalog.flavors import fit_flavor, flavor_tag
from builder.catalog.load import flavors
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.matrix.document import MatrixError
from builder.recipe.manifest import gpu_advice
from tests.support.cli import tfmatrix
from tests.support.mirror import Mirror
from tests.support.specs import spec_of

BOTH = ["2.15-cu12.2-tf1", "1.15-nv23.03"]


def offered(version, capability, driver=None):
    found = alternatives(find_release(version), capability, driver)
    return [each for each in found if each.kind in ("flavor", "untried")]


@pytest.mark.parametrize("version", ["1.4", "1.12", "1.15"])
@pytest.mark.parametrize(("capability", "tag"), [("8.0", BOTH[0]), ("8.9", BOTH[0]), ("9.0", "2.22-cu12.9-tf1")])
def test_tensorflow_1_on_a_new_gpu_is_offered_both(version, capability, tag):
    compat, nvidia = offered(version, capability)
    assert ([compat.tag, nvidia.tag], compat.verdict, nvidia.verdict) == ([tag, BOTH[1]], "native", "native")
    assert "native" in compat.text
    assert "8 GB" in nvidia.text and "untested" in nvidia.text


@pytest.mark.parametrize(("version", "capability"), [("1.12", "7.5"), ("1.15", "3.0"), ("2.2", "8.6")])
def test_they_are_not_offered_where_they_are_not_the_answer(version, capability):
    assert offered(version, capability) == []


def test_a_driver_that_is_too_old_is_named():
    assert all("needs driver 525.60.13" in each.text for each in offered("1.15", "8.6", "470.57"))


def test_blackwell_is_offered_the_later_edition_and_nvidias_build_is_not_recommended():
    compat, nvidia = offered("1.15", "12.0")
    assert (compat.tag, compat.verdict, nvidia.tag) == ("2.22-cu12.9-tf1", "jit", None)
    assert "cuDNN 8.8" in nvidia.text and "may work" in nvidia.text
    assert "needs driver 575" in offered("1.15", "12.0", "570.86")[0].text


def test_the_later_edition_has_its_own_cuda_and_one_python():
    stack = spec_of("{tensorflow: 2.22, flavor: compat}").stack
    assert (stack.cuda, stack.python, stack.flavor.api) == ("12.9", "3.10", "1.15.5")
    (misfit,) = fit_flavor(stack.flavor, python="3.12")
    assert misfit.reason == "On TensorFlow 2.22.0, the compat flavor has Python 3.10."


def test_the_images_warnings_name_them():
    stock, compat = (gpu_advice(spec_of(e).stack) for e in ("{tensorflow: 1.15}", "{tensorflow: 2.15, flavor: compat}"))
    assert "Use the tag 1.15-cu12.2, 2.15-cu12.2-tf1, 1.15-nv23.03" in stock["8.6"]["text"]
    assert "Use the tag 1.15-cu12.9, 2.22-cu12.9-tf1, 1.15-nv23.03" in stock["9.0"]["text"]
    assert [compat[each]["verdict"] for each in ("8.6", "9.0", "12.0")] == ["native", "jit", "unsupported"]
    assert compat["12.0"]["text"].endswith("1.15-cu12.9 (jit), 2.22-cu12.9-tf1 (jit), 2.22-cu12.9 (jit) or 1.15-cpu.")
    assert compat["3.5"]["text"].endswith("Use the tag 1.15-cu10.0.")


def test_the_tags_that_advice_names_are_in_the_built_in_matrix():
    assert list(map(flavor_tag, flavors().values())) == BOTH
    listed = json.loads(tfmatrix("list", "--json", *BOTH).stdout)
    assert [(each["flavor"], each["built_by_project"]) for each in listed] == [("compat", True), ("nvidia", False)]
    assert spec_of("{tensorflow: 2.15, cuda: none, flavor: compat, variant: lab}").tag == "2.15-cpu-tf1-lab"


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{tensorflow: 1.15, flavor: compat}", 'Use tensorflow: "2.15"'),
        ("{tensorflow: 1.15, flavor: ngc}", "Use stock, compat or nvidia"),
        ("{tensorflow: 1.15, flavor: nvidia, cuda: none}", "Leave cuda out"),
        ("{tensorflow: 1.15, flavor: nvidia, pip: [numpy<1.20]}", "built with this NumPy"),
        ("{tensorflow: 1.15, flavor: nvidia, override: [numpy==1.24.0]}", "built with this NumPy"),
        ("{tensorflow: 2.15, flavor: compat, pip: [numpy>=1.24]}", "np.float"),
        ("{tensorflow: 2.15, flavor: compat, wheel: own.whl}", "has its own TensorFlow"),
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
