import pytest

from builder.pipeline.building import CANDIDATES
from tests.support.docker import REPOSITORY, Project, docker


@pytest.fixture(scope="session", autouse=True)
def remove_test_images():
    def references(repository):
        return set(docker("images", "--format={{.Repository}}:{{.Tag}}", repository).stdout.split())

    users = references(CANDIDATES)
    yield
    for reference in references(REPOSITORY) | references(CANDIDATES) - users:
        docker("rmi", reference, expect=None)


@pytest.fixture(scope="session")
def gpu_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("gpu"), "{tensorflow: [1.15, 1.13]}")


@pytest.fixture(scope="session")
def gpu_builds(gpu_project):
    """1.15-cu10.0, and 1.13 for its driver stub, built in one call."""
    return gpu_project.build("--all")


@pytest.fixture(scope="session")
def tf115(gpu_builds):
    return gpu_builds["1.15-cu10.0"]["image"]


@pytest.fixture(scope="session")
def tf113(gpu_builds):
    return gpu_builds["1.13-cu10.0"]["image"]
