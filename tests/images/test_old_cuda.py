"""The real TensorFlow 1.1 GPU wheel, on stand-ins for NVIDIA's CUDA 8.0 packages. No real CUDA 8.0 is involved."""

import zipfile

import pytest

from builder import paths
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.lock.sources import Sources
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.apt import AptRepositories, linked_symbols, stand_in_deb
from tests.support.docker import Project, run
from tests.support.server import Server
from tests.support.specs import spec_of

pytestmark = pytest.mark.docker

SPEC = spec_of("{tensorflow: 1.1}")


@pytest.fixture(scope="module")
def nvidia(tmp_path_factory):
    """A project, and a way to fill its repositories and lock it afresh."""
    project = Project(tmp_path_factory.mktemp("old"))
    lock = LockFile(project.folder / "matrix.lock")
    with Server() as server:

        def fill(symbols, empty=""):
            repositories = AptRepositories(server)
            folder = tmp_path_factory.mktemp("debs")
            for spec in SPEC.stack.cuda_packages:
                holds = "apt:cuda-nothing-8-0=1" if empty and empty in spec else spec
                repositories.add(spec, stand_in_deb(holds, SPEC.stack, symbols, folder))
            project.write("{tensorflow: 1.1}", more=f'mirrors: {{nvidia: "{repositories.url}"}}\n')
            lock.update({}, drop=[SPEC.full_tag])
            project.tfmatrix("lock", SPEC.tag)
            return lock.read()[SPEC.full_tag]

        yield project, fill


@pytest.fixture(scope="module")
def image(nvidia):
    """The stand-ins have each function that the wheel links, so that it can be imported."""
    project, fill = nvidia
    (wheel,) = Sources(paths.cache_dir(), Mirrors(), Progress()).require(*fill({}).files(Group.TENSORFLOW))
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith("_pywrap_tensorflow_internal.so"))
        library = archive.extract(name, project.folder)
    fill(linked_symbols(library, SPEC.stack))
    return project.build("--all", "--no-test")[SPEC.tag]["image"]


def test_the_libraries_are_unpacked_where_tensorflow_finds_them(image):
    assert run(image, "tfmatrix-selftest", "cpu").stdout.count("passed") == 6
    found = run(image, "find", "/usr/local/cuda").stdout
    for name in ("lib64/libcudnn.so.5", "lib64/libcudnn.so\n", "lib64/libcupti.so.8.0", "EULA.txt"):
        assert name in found


def test_a_linked_library_that_is_missing_fails_the_check_that_the_build_runs(image):
    script = (paths.DOCKERFILES / "scripts/check-links").read_text()
    command = "rm /usr/local/cuda/lib64/libcufft.* && sh -s libcuda.so"
    result = run(image, "sh", "-c", command, options=["-i"], input=script, expect=1)
    assert result.stderr == "TensorFlow links libcufft.so.8.0, which the image lacks.\n"


def test_a_package_without_its_library_fails_the_build(nvidia):
    project, fill = nvidia
    fill({}, empty="cublas")
    assert "None of the packages holds libcublas.so.8.0" in project.build("--all", expect=1)[SPEC.tag]["error"]
