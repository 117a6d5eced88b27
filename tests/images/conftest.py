import zipfile

import pytest

from builder import paths
from builder.fetch.sources import Sources
from builder.lock.model import Group
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.apt import OldCuda, linked_symbols
from tests.support.docker import REPOSITORY, Project, docker
from tests.support.server import Server

# A group runs on one worker, which builds its images once. The longest group sets the time of the whole run.
# Tests that build the same release on the same layers share a group, since a temporary image takes its layers with it.
GROUP_OF_FILE = {
    "test_bridge.py": "bridge",
    "test_eager.py": "bridge",
    "test_repo_kernels.py": "bridge",
    "test_bridge_gpu.py": "bridged-gpu",
    "test_eager_gpu.py": "bridged-gpu",
    "test_rehearsal.py": "rehearsal",
}
GROUP_OF_FIXTURE = {"gpu_builds": "gpu", "bridged": "bridge"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("docker") and not item.get_closest_marker("xdist_group"):
            by_fixture = (group for name, group in GROUP_OF_FIXTURE.items() if name in item.fixturenames)
            item.add_marker(pytest.mark.xdist_group(next(by_fixture, GROUP_OF_FILE.get(item.path.name, "other"))))


@pytest.fixture(scope="session", autouse=True)
def remove_test_images():
    def remove():
        for reference in docker("images", "--format={{.Repository}}:{{.Tag}}", REPOSITORY).stdout.split():
            docker("rmi", reference, expect=None)

    remove()  # Left by a run that was killed.
    yield
    remove()


@pytest.fixture(scope="session", autouse=True)
def own_results(tmp_path_factory):
    """The store is the user's, to spare downloads. Their stored results are not touched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TFMATRIX_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def gpu_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("gpu"), "{tensorflow: 1.15}")


@pytest.fixture(scope="session")
def gpu_builds(gpu_project):
    return gpu_project.build("--all")


@pytest.fixture(scope="session")
def tf115(gpu_builds):
    return gpu_builds["1.15-cu10.0"]["image"]


@pytest.fixture(scope="session")
def cpu_builds(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("cpu"), "{tensorflow: 0.12, cuda: none}").build("--all")


@pytest.fixture(scope="session")
def newest(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("newest"), "{tensorflow: 2.22, cuda: none}").build("--all")["2.22-cpu"]


@pytest.fixture(scope="session")
def bridged_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("bridged"), "{tensorflow: 1.15, cuda: none, kernels: 2.21}")


@pytest.fixture(scope="session")
def bridged(bridged_project):
    """1.15 on the kernels of 2.21, for the CPU."""
    return bridged_project.build("--all", "--no-test")["1.15-cpu-k2.21"]["image"]


@pytest.fixture(scope="session")
def old_cuda(tmp_path_factory):
    with Server() as server:
        yield OldCuda(Project(tmp_path_factory.mktemp("old")), server)


@pytest.fixture(scope="session")
def tf11(old_cuda):
    """The real 1.1 GPU wheel, which needs the driver stub, on stand-ins that have each function that it links."""
    (wheel,) = Sources(paths.cache_dir(), Mirrors(), Progress()).require(*old_cuda.lock({}).files(Group.TENSORFLOW))
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith("_pywrap_tensorflow_internal.so"))
        library = archive.extract(name, old_cuda.project.folder)
    old_cuda.lock(linked_symbols(library, OldCuda.SPEC.stack))
    return old_cuda.project.build("--all", "--no-test")[OldCuda.SPEC.tag]["image"]
