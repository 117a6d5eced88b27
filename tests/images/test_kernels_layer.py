"""What a bridged image holds of the later TensorFlow."""

import json

import pytest

from tests.support.docker import Project, inspect, run
from tests.support.temporary import temporary_image

pytestmark = pytest.mark.docker

VERSION = """
import ctypes
library = ctypes.CDLL("/opt/kernels/lib/libtf_kernels_cc.so.2")
library.TF_Version.restype = ctypes.c_char_p
print(library.TF_Version().decode())
"""


def files(image, folder):
    return run(image, "ls", folder).stdout.split()


def test_the_library_loads_by_its_path_and_is_off_the_loaders(bridged):
    assert run(bridged, "python", "-c", VERSION).stdout == "2.21.0\n"
    by_name = "import ctypes; ctypes.CDLL('libtf_kernels_cc.so.2')"
    assert "cannot open shared object file" in run(bridged, "python", "-c", by_name, expect=1).stderr


def test_only_the_libraries_and_their_licences_are_there(bridged):
    assert files(bridged, "/opt/kernels") == ["lib", "licenses"]
    assert files(bridged, "/opt/kernels/lib") == ["libtf_kernels_cc.so.2", "libtf_kernels_framework.so.2"]
    assert "Apache License" in run(bridged, "cat", "/opt/kernels/licenses/LICENSE").stdout
    assert "tensorflow==1.15.5" in run(bridged, "pip", "freeze").stdout.split()


def test_the_sbom_names_both_releases(bridged, bridged_project):
    components = json.loads(bridged_project.tfmatrix("sbom", bridged).stdout)["components"]
    found = {each["version"]: each["licenses"] for each in components if each["name"] == "tensorflow"}
    assert found.keys() == {"1.15.5", "2.21.0"}
    assert found["2.21.0"] == [{"license": {"id": "Apache-2.0"}}]


@pytest.mark.slow
def test_another_release_on_another_python_shares_the_layer_and_its_devel_image_has_the_headers(bridged, tmp_path):
    project = Project(tmp_path, "{tensorflow: 1.4, cuda: none, kernels: 2.21, python: 2.7, devel: true}")
    with temporary_image(project, "1.4-cpu-k2.21-devel", "--no-test") as built:
        image = built["image"]
        # The base, the mount points and the kernels.
        assert inspect(image)["RootFS"]["Layers"][:3] == inspect(bridged)["RootFS"]["Layers"][:3]
        assert run(image, "python", "-c", VERSION).stdout == "2.21.0\n"
        assert "op_kernel.h" in files(image, "/opt/kernels/include/tensorflow/core/framework")
        assert "llvm-project" not in files(image, "/opt/kernels/include/external")


@pytest.mark.slow
@pytest.mark.xdist_group("bridge")
@pytest.mark.parametrize(("kernels", "version"), [("2.15", "2.15.1"), ("2.22", "2.22.1")])
def test_the_other_kernels_load(tmp_path, kernels, version):
    project = Project(tmp_path, f"{{tensorflow: 1.15, cuda: none, kernels: {kernels}}}")
    with temporary_image(project, "--all", "--no-test") as built:
        assert run(built["image"], "python", "-c", VERSION).stdout == f"{version}\n"
