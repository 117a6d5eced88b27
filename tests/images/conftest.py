import pytest

from builder.pipeline.building import CANDIDATES
from tests.support.docker import REPOSITORY, Project, docker


@pytest.fixture(scope="session", autouse=True)
def remove_test_images():
    def references(repository):
        return set(docker("images", "--format={{.Repository}}:{{.Tag}}", repository).stdout.split())

    def remove(found):
        for reference in found:
            docker("rmi", reference, expect=None)

    remove(references(REPOSITORY))  # Left by a run that was killed.
    users = references(CANDIDATES)
    yield
    remove(references(REPOSITORY) | references(CANDIDATES) - users)


@pytest.fixture(scope="session", autouse=True)
def own_results(tmp_path_factory):
    """The store is the user's, to spare downloads. Their stored results are not touched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TFMATRIX_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def gpu_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("gpu"), "{tensorflow: [1.15, 1.13, 2.3]}")


@pytest.fixture(scope="session")
def gpu_builds(gpu_project):
    """1.15-cu10.0, 1.13 for its driver stub and 2.3 for TensorFlow 2, built in one call."""
    return gpu_project.build("--all")


@pytest.fixture(scope="session")
def tf115(gpu_builds):
    return gpu_builds["1.15-cu10.0"]["image"]


@pytest.fixture(scope="session")
def tf113(gpu_builds):
    return gpu_builds["1.13-cu10.0"]["image"]
